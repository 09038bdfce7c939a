//! Searches generated inputs for one that fails, and shrinks it.
//!
//! A *source* proposes candidates, a *generator* makes each into an input, a *tester* judges it,
//! and the *pool* shares that work among threads. Commands differ in the sources that they use.

mod climb;
mod corners;
mod generator;
mod inputs;
mod peaks;
mod pool;
mod reach;
mod reduce;
mod shrink;
mod smallest;
mod source;
mod stress;
mod tester;

pub(crate) use corners::{corners, largest, mixed};
pub(crate) use generator::{Candidate, Generator};
pub(crate) use inputs::ensure_satisfiable;
pub use inputs::{generate, validate, Legality};
pub use peaks::Peaks;
pub(crate) use pool::{Found, Pool, Sweep};
pub(crate) use smallest::Smallest;
pub use stress::{stress, Outcome, Plan};
pub(crate) use tester::{Mode, Stop, Tester};
