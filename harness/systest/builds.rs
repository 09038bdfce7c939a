//! The stages that hold the solution against itself: in another build, or in another process.

use std::time::Instant;

use super::bench::Bench;
use super::budget::Budget;
use super::searches::{Searches, SHRINK_TIME};
use super::witness::first_mistake;
use super::{Evidence, Finding, Stage, StageReport};
use crate::build::BuildError;
use crate::error::{Error, Result};
use crate::judging::solvers::Solvers;
use crate::judging::{Event, Judged, Listener};
use crate::program::Program;
use crate::run::Failure;
use crate::search::{corners, largest, mixed, Candidate, Found, Pool, Stop, Sweep};
use crate::value::wire::encode;
use crate::verdict::Verdict;

impl Searches<'_> {
    pub fn with_checks(
        &mut self,
        checked: Result<&Program, &str>,
        share: f64,
        budget: &mut Budget,
        report: &mut StageReport,
        listener: Listener,
    ) -> Result<Option<Finding>> {
        let (bench, stage) = (self.bench, report.stage);
        let checked = match checked {
            Ok(program) => program,
            Err(cause) => {
                let cause = cause.lines().next().unwrap_or_default();
                self.outcome.warnings.push(format!("the checked build does not compile: {cause}"));
                return Ok(None);
            }
        };
        let mut pool = self.pair(checked, bench.solution);
        let deadline = budget.deadline(share);
        let Some(mut found) = self.compare(&mut pool, None, deadline, report, listener)? else {
            return Ok(None);
        };
        let args = encode(&found.judged.case.args);
        if let Err(Stop::Failed(judged)) = self.pool.testers[0].alone(&args, &self.pool.mode)? {
            if judged.ruling.verdict.blames_solution() {
                let found = Found { judged: *judged, ..found };
                return budget.not_counting(|| self.follow_up(found, stage, listener));
            }
        }
        let is_overflow = matches!(found.judged.returned, Err(Failure::Overflow(_)));
        if is_overflow && self.outcome.checked == 0 {
            let first = found.candidate.clone();
            if let Some(finding) =
                self.with_wider_numbers(checked, first, budget, report, listener)?
            {
                return Ok(Some(finding));
            }
        }
        budget.not_counting(|| shrink(&mut pool, &mut found, listener))?;
        if found.judged.returned.is_ok() {
            let message = "the answer changes with the build: is a variable read before it is set?";
            let labels = ["checked build", "ordinary build"];
            return Ok(Some(self.difference(found.judged, stage, message, labels)));
        }
        let (is_legal, evidence) = (self.outcome.is_complete, Evidence::Suspect);
        self.outcome.suspect = Some(Finding { stage, judged: found.judged, is_legal, evidence });
        Ok(None)
    }

    /// Wrap-around may be meant. It is not, if wider numbers pass the examples and give another answer.
    fn with_wider_numbers(
        &mut self,
        checked: &Program,
        first: Candidate,
        budget: &mut Budget,
        report: &mut StageReport,
        listener: Listener,
    ) -> Result<Option<Finding>> {
        let bench = self.bench;
        let Some(mut wider) = bench.solution.widened() else { return Ok(None) };
        listener(Event::Waiting("compiling with wider numbers"));
        match budget.not_counting(|| wider.build(&bench.programs.options.cancel)) {
            Err(BuildError::Other(Error::Cancelled)) => return Err(Error::Cancelled),
            Err(_) => return Ok(None),
            Ok(()) => {}
        }
        let examples = &bench.problem.statement.examples;
        if first_mistake(bench.programs, bench.start_helper(&wider), examples)?.is_some() {
            return Ok(None);
        }
        let mut pool = self.pair(bench.solution, &wider);
        let deadline = budget.deadline(0.7);
        let Some(mut found) = self.compare(&mut pool, Some(first), deadline, report, listener)?
        else {
            return Ok(None);
        };
        shrink(&mut pool, &mut found, listener)?;
        let run = bench.start_helper(checked).alone(&encode(&found.judged.case.args))?;
        Ok(match run.result {
            Err(Failure::Overflow(cause)) if found.judged.returned.is_ok() => {
                let message = format!("{cause}, and the answer changes");
                Some(self.difference(
                    found.judged,
                    report.stage,
                    &message,
                    ["returned", "with 64-bit ints"],
                ))
            }
            _ => None,
        })
    }

    pub fn twice(
        &mut self,
        deadline: Instant,
        report: &mut StageReport,
        listener: Listener,
    ) -> Result<Option<Finding>> {
        let mut pool = self.pair(self.bench.solution, self.bench.solution);
        pool.mode.isolate = true;
        let mut found = self.compare(&mut pool, None, deadline, report, listener)?;
        found.iter_mut().try_for_each(|found| shrink(&mut pool, found, listener))?;
        Ok(found.map(|Found { judged, is_unstable, .. }| match judged.returned {
            Ok(_) => {
                let message = "the answer differs from one run to the next";
                self.difference(judged, report.stage, message, ["one run", "another run"])
            }
            Err(_) => {
                let evidence = if is_unstable { Evidence::Unstable } else { Evidence::Fails };
                Finding {
                    stage: report.stage,
                    judged,
                    is_legal: self.outcome.is_complete,
                    evidence,
                }
            }
        }))
    }

    fn pair<'p>(&self, one: &'p Program, other: &'p Program) -> Pool<'p>
    where
        Self: 'p,
    {
        let bench = self.bench;
        let solvers = || Solvers {
            solution: bench.start_helper(one),
            reference: Some(bench.start_helper(other)),
        };
        let mut pool = bench.pool(bench.programs.options.jobs.min(2), solvers);
        pool.mode.isolate = self.pool.mode.isolate;
        pool
    }

    /// The first crash or difference. To run out of time or memory is neither.
    fn compare(
        &self,
        pool: &mut Pool,
        first: Option<Candidate>,
        deadline: Instant,
        report: &mut StageReport,
        listener: Listener,
    ) -> Result<Option<Found>> {
        let Bench { knobs, seed, .. } = self.bench;
        let mut others = corners(knobs, *seed).chain(largest(knobs, *seed));
        let candidates =
            mixed(knobs, *seed).flat_map(move |it| [Some(it), others.next()]).flatten();
        let mut sweep = Sweep::new(first.into_iter().chain(candidates));
        let found = loop {
            let Some(found) = pool.search(&mut sweep, Some(deadline), listener)? else {
                break None;
            };
            let is_exhaustion = found.judged.returned.as_ref().is_err_and(Failure::is_exhaustion);
            if !is_exhaustion && found.judged.ruling.verdict.blames_solution() {
                break Some(found);
            }
        };
        report.runs += sweep.tally.passed;
        Ok(found)
    }

    fn difference(
        &self,
        mut judged: Judged,
        stage: Stage,
        message: &str,
        [one, other]: [&str; 2],
    ) -> Finding {
        (judged.ruling.verdict, judged.ruling.message) = (Verdict::WrongAnswer, message.into());
        let evidence = Evidence::Differs(one.into(), other.into());
        Finding { stage, judged, is_legal: self.outcome.is_complete, evidence }
    }
}

fn shrink(pool: &mut Pool, found: &mut Found, listener: Listener) -> Result<()> {
    listener(Event::Shrinking);
    pool.testers[0].reduce(found, &pool.mode, SHRINK_TIME / 2)
}
