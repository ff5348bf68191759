//! Finds the sentences of SEC Form 10-K and 20-F filings that bear on the UN Sustainable Development Goals.
//!
//! `docs/architecture.md` describes the modules and which may depend on which.

pub mod analytics;
pub mod api;
mod cancellation;
pub mod changes;
pub mod cli;
pub mod document;
pub mod domain;
pub mod edgar;
pub mod encoder;
pub mod engine;
pub mod export;
pub mod figures;
pub mod history;
pub mod ingest;
pub mod input;
pub mod jobs;
pub mod method;
mod niceness;
mod output;
mod pattern;
mod ranges;
pub mod report;
pub mod search;
pub mod store;
pub mod targets;
pub mod train;
mod underway;
