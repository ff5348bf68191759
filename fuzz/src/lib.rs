//! The modules that read users' files, without the hundreds of crates that the rest of sdglens needs.

#[path = "../../src/domain/mod.rs"]
pub mod domain;
#[path = "../../src/filing/mod.rs"]
pub mod filing;
#[path = "../../src/input/mod.rs"]
pub mod input;
