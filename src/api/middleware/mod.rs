//! What a request goes through before and after its route.

pub mod access;
pub mod admission;
pub mod caching;
pub mod consistency;
pub mod observe;
pub mod unknown_params;
