//! `judge stress`: random inputs, each with its answer checked.

use std::time::{Duration, Instant};

use super::generator::Generator;
use super::inputs::ensure_satisfiable;
use super::pool::{Pool, Sweep};
use super::source::random;
use super::tester::{Mode, Tester};
use crate::build::Role;
use crate::constraints::Constraints;
use crate::error::Error;
use crate::judging::programs::Programs;
use crate::judging::solvers::Solvers;
use crate::judging::{EarlyVerdict, Event, Halt, Judged, Listener, Options};
use crate::problem::Problem;
use crate::verdict::Verdict;

const SHRINK_TIME: Duration = Duration::from_secs(20);
/// An input on which the reference takes longer than this, or than the solution may, is skipped.
const REFERENCE_TIME: Duration = Duration::from_secs(2);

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
    /// How many more were too large for the reference.
    pub skipped: u64,
    pub failure: Option<Judged>,
    pub is_unstable: bool,
    /// The constraints that the inputs came from, if they may have let an illegal one pass.
    pub doubts: Option<Constraints>,
}

pub fn stress(
    problem: &Problem,
    plan: Plan,
    options: &Options,
    listener: Listener,
) -> Result<Outcome, Halt> {
    if !problem.has(Role::Checker) {
        let checker = problem.command_to_start(Role::Checker);
        let lacks = [Role::Solution, Role::Reference].map(|role| problem.source(role).err());
        if lacks[1].is_some() {
            let lacks: Vec<_> = lacks.iter().flatten().map(Error::to_string).collect();
            let advice = format!("A checker would do in the reference's place: `{checker}`");
            return Err(Error::usage(format!("{}\n{advice}", lacks.join("\n"))).into());
        }
    }
    let roles = [&Role::KIT[..], &[Role::Solution]].concat();
    let constraints = (!problem.has(Role::Generator)).then(|| problem.constraints()).transpose()?;
    let programs = match &constraints {
        Some(constraints) => {
            ensure_satisfiable(problem, constraints)?;
            Programs::build_with_filters(problem, &roles, constraints, options, listener)?
        }
        None => Programs::build(problem, &roles, options, listener)?,
    };
    let tester = |_| {
        let mut solvers = Solvers::new(&programs);
        if let Some(reference) = &mut solvers.reference {
            reference.limits.time = REFERENCE_TIME.max(problem.rules.limits.time);
        }
        let generator: Box<dyn Generator> = match &constraints {
            Some(constraints) => Box::new(constraints),
            None => Box::new(programs.runner(Role::Generator).expect("it was built")),
        };
        Tester::new(&programs, generator, solvers)
    };
    let mode = Mode { isolate: plan.isolate, ..Mode::default() };
    let mut pool = Pool { testers: (0..options.jobs).map(tester).collect(), mode };
    let mut sweep = Sweep::new(random(plan.seed));
    sweep.end = plan.runs.unwrap_or(u64::MAX);
    let deadline = plan.time.map(|time| Instant::now() + time);

    let found = pool.search(&mut sweep, deadline, listener)?;
    let (runs, skipped) = (sweep.tally.passed, sweep.tally.skipped);
    let Some(mut found) = found else {
        if runs == 0 {
            let message = "no input was both legal and small enough for the reference".into();
            return Err(EarlyVerdict { verdict: Verdict::Fail, message }.into());
        }
        return Ok(Outcome { runs, skipped, failure: None, is_unstable: false, doubts: None });
    };
    if found.judged.ruling.verdict.blames_solution() {
        listener(Event::Shrinking);
        pool.testers[0].reduce(&mut found, &pool.mode, SHRINK_TIME)?;
    }
    let (runs, is_unstable) = (found.index + 1, found.is_unstable);
    drop(pool);
    let doubts = constraints.filter(|it| !it.is_complete() && !problem.has(Role::Validator));
    Ok(Outcome { runs, skipped, failure: Some(found.judged), is_unstable, doubts })
}
