//! The modules that read users' files, without the hundreds of crates that the rest of sdglens needs.

#[path = "../../src/document/mod.rs"]
pub mod document;
#[path = "../../src/domain/mod.rs"]
pub mod domain;
#[path = "../../src/input/mod.rs"]
pub mod input;
#[path = "../../src/pattern.rs"]
mod pattern;
#[path = "../../src/ranges.rs"]
mod ranges;
#[allow(dead_code)]
#[path = "../../src/underway.rs"]
mod underway;

/// Nothing is cancelled here, and the real module needs an async runtime.
mod cancellation {
    pub fn checkpoint() {}
}
