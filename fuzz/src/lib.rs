//! The modules that read users' files, without the hundreds of crates that the rest of sdglens needs.

#[path = "../../src/domain/mod.rs"]
pub mod domain;
#[path = "../../src/document/mod.rs"]
pub mod document;
#[path = "../../src/input/mod.rs"]
pub mod input;
