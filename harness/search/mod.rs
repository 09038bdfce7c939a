//! Searches generated inputs for one that fails, and shrinks it.
//!
//! A *source* proposes candidates, a *generator* makes each into an input, a *tester* judges it,
//! and the *pool* shares that work among threads. Commands differ in the sources that they use.

mod generator;
mod inputs;
mod pool;
mod reach;
mod reduce;
mod shrink;
mod source;
mod stress;
mod tester;

pub use inputs::{generate, validate, Legality};
pub use stress::{stress, Outcome, Plan};
