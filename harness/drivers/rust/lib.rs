//! The crate that a Rust program knows as `judge`. It is compiled once and uses `std` alone.

mod crash;
#[path = "../../kit/mod.rs"]
pub mod kit;
mod roles;
mod server;
mod wire;

pub use roles::{check, generate, validate};
pub use server::serve;
pub use wire::{lend, Wire};
