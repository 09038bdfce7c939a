//! `judge systest`: would the solution survive the system tests?
//!
//! The stages share one budget of time, and the cheapest comes first. Each is a source of
//! candidates for the same search, or a second program to hold the solution against.

mod bench;
mod budget;
mod builds;
mod checked_build;
mod outcome;
mod searches;
mod witness;

use std::path::PathBuf;
use std::time::Duration;

use bench::Bench;
use budget::Budget;
pub use outcome::{Evidence, Finding, Outcome, Stage, StageReport};
use searches::Searches;

use crate::build::Role;
use crate::fixtures::Fixture;
use crate::judging::programs::Programs;
use crate::judging::{judge_with, Event, Halt, Listener, Options};
use crate::problem::Problem;
use crate::search::ensure_satisfiable;
use crate::verdict::Verdict;

pub struct Plan<'a> {
    pub seed: u64,
    /// Builds and stored cases are not counted.
    pub time: Duration,
    pub cases: &'a [Fixture],
    /// The user's other solutions of the problem, the likeliest to be right first.
    pub peers: &'a [PathBuf],
}

/// `on_stage` hears of each stage as it ends.
pub fn systest(
    problem: &Problem,
    plan: &Plan,
    options: &Options,
    listener: Listener,
    on_stage: &mut dyn FnMut(&Outcome),
) -> Result<Outcome, Halt> {
    let constraints = problem.constraints()?;
    let roles = [&Role::KIT[..], &[Role::Solution]].concat();
    let programs = Programs::build_with_filters(problem, &roles, &constraints, options, listener)?;
    let mut outcome = Outcome::new(&constraints, problem);
    let official = problem.official_tests()?.tests_after(&mut |it| listener(Event::Warning(it)));
    for (stage, cases) in [(Stage::Examples, plan.cases), (Stage::Official, &official)] {
        if !cases.is_empty() {
            judge_stored(&programs, stage, cases, &mut outcome, listener)?;
            on_stage(&outcome);
        }
        if outcome.finding.as_ref().is_some_and(Finding::is_final) {
            return Ok(outcome);
        }
    }
    if !problem.has(Role::Generator) {
        ensure_satisfiable(problem, &constraints)?;
    }

    let peer = witness::peer(&programs, plan, &official, listener)?;
    let bench = Bench::new(&programs, &constraints, peer.as_ref(), plan);
    witness::vet_reference(&bench)?;
    outcome.peer = peer.as_ref().map(|program| program.source.path.clone());
    let mut searches = Searches::new(&bench, outcome);
    searches.run(Budget::new(plan.time), listener, on_stage)?;
    Ok(searches.outcome)
}

fn judge_stored(
    programs: &Programs,
    stage: Stage,
    cases: &[Fixture],
    outcome: &mut Outcome,
    listener: Listener,
) -> Result<(), Halt> {
    let (mut report, (shown, _)) =
        (StageReport::new(stage), programs.problem.statement.shown_and_held_back());
    judge_with(programs, cases, &mut |event| match event {
        Event::Judged(_) if outcome.finding.as_ref().is_some_and(Finding::is_final) => {}
        Event::Judged(judged) => match judged.ruling.verdict {
            Verdict::Accepted | Verdict::Unchecked if judged.doubt.is_none() => {
                report.runs += 1;
                outcome.peaks.note(judged);
                let is_new = || !shown.iter().any(|example| example.args == judged.case.args);
                if stage == Stage::Official
                    && judged.ruling.verdict == Verdict::Accepted
                    && is_new()
                {
                    outcome.official += 1;
                }
            }
            _ => {
                report.has_finding = true;
                outcome.finding = Some(Finding {
                    stage,
                    judged: judged.clone(),
                    is_legal: judged.doubt.is_none(),
                    evidence: Evidence::Fails,
                });
            }
        },
        event => listener(event),
    })?;
    outcome.stages.push(report);
    Ok(())
}
