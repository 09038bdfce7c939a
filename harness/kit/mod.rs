//! What a checker or a generator written in Rust imports.
//!
//! These files are also compiled into the Rust driver, so they use `std` alone.

mod choices;
mod review;

pub use choices::Choices;
#[doc(hidden)]
pub use choices::{Corner, Draw, Reach, Recipe};
#[doc(hidden)]
pub use review::Picture;
pub use review::Review;
