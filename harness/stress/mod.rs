//! Searches generated inputs for one that fails, and shrinks it.
//!
//! Input `i` depends on the seed and `i` alone, batches on `i` alone, and the failure with the
//! lowest `i` wins. So the number of workers changes nothing.

mod search;
mod shrink;
mod tester;

use std::time::Duration;

use tester::Tester;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::build::Role;
use crate::error::Error;
use crate::judging::lineup::Lineup;
use crate::judging::{Event, Halt, Judged, Listener, Options};
use crate::kit::{Corner, Recipe};
use crate::workspace::Problem;

#[derive(Clone, Copy)]
pub struct Plan {
    pub seed: u64,
    pub runs: Option<u64>,
    pub time: Option<Duration>,
    /// Whether every input gets a process of its own.
    pub isolate: bool,
}

pub struct Outcome {
    /// How many inputs were tried, up to the one that failed.
    pub runs: u64,
    pub failure: Option<Box<Judged>>,
}

pub fn stress(
    problem: &Problem,
    plan: Plan,
    options: &Options,
    listener: Listener,
) -> Result<Outcome, Halt> {
    problem.source(Role::Generator)?;
    if !problem.has(Role::Checker) {
        let advice = |error| Error::new(format!("{error}; a checker would do too"));
        problem.source(Role::Reference).map_err(advice)?;
    }
    let roles = [&Role::KIT[..], &[Role::Solution]].concat();
    let lineup = Lineup::build(problem, &roles, options, listener)?;
    let mut outcome = search::search(&lineup, plan, listener)?;
    if let Some(failure) = outcome.failure.as_mut().filter(|it| it.ruling.verdict.blames_solution())
    {
        listener(Event::Shrinking);
        let found = recipe(plan.seed, outcome.runs - 1);
        Tester::new(&lineup).shrink(&found, failure)?;
    }
    Ok(outcome)
}

/// Most inputs are nearly uniform, and some lean hard toward one kind of corner.
fn recipe(seed: u64, index: u64) -> Recipe {
    const BIASES: [u8; 8] = [0, 0, 1, 2, 4, 8, 13, 16];
    let hash = xxh3_64_with_seed(&index.to_le_bytes(), seed);
    let (bias, corner) = (BIASES[(hash >> 61) as usize], Corner::ALL[(hash >> 59) as usize % 4]);
    Recipe { replay: Vec::new(), seed: hash | 1, bias, corner }
}
