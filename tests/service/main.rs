//! The program as its users run it: real processes, HTTP, PostgreSQL and models. Each test has its own data folder.

mod access;
mod analytics;
mod backup;
mod changes;
mod classify;
mod cluster;
mod counting;
mod downloads;
mod errors;
mod faults;
mod harness;
mod identity;
mod import;
mod jobs;
mod kills;
mod limits;
mod lookup;
mod methods;
mod openapi;
mod operations;
mod shared;
mod shared_targets;
mod sync;
mod sync_rules;
mod sync_shared;
mod uploads;
