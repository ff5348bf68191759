//! The encoder, the methods and the trainer, on real checkpoints from the hub and on a tiny made-up one.

mod checkpoints;
mod encoder;
mod figures;
mod fixtures;
mod paper;
mod standard;
mod tagger;
mod trainer;
