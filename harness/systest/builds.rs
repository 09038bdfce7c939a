//! The stages that hold the solution against itself: in another build, or in another process.

use std::thread::{Scope, ScopedJoinHandle};
use std::time::Instant;

use super::bench::Bench;
use super::budget::Budget;
use super::searches::{Searches, SHRINK_TIME};
use super::witness::first_mistake;
use super::{Evidence, Finding, Stage, StageReport};
use crate::build::{BuildError, Profile, Role};
use crate::error::{Error, Result};
use crate::judging::solvers::Solvers;
use crate::judging::{Event, Judged, Listener};
use crate::parallel::{self, Cancel};
use crate::program::Program;
use crate::run::{Failure, Run};
use crate::search::{corners, largest, mixed, Found, Pool, Stop, Sweep};
use crate::value::wire::encode;
use crate::verdict::Verdict;

/// Compiles while the other stages run, and gives up once it is dropped.
pub struct CheckedBuild<'scope, 'env> {
    bench: &'env Bench<'env>,
    scope: &'scope Scope<'scope, 'env>,
    cancel: Cancel,
    compiling: Option<ScopedJoinHandle<'scope, Result<Program, BuildError>>>,
    /// Or why there is none.
    built: Option<Result<Program, String>>,
}

impl<'scope, 'env> CheckedBuild<'scope, 'env> {
    pub fn new(bench: &'env Bench<'env>, scope: &'scope Scope<'scope, 'env>) -> Self {
        Self { bench, scope, cancel: Cancel::settable(), compiling: None, built: None }
    }

    pub fn is_possible(&self) -> bool {
        self.bench.solution.language.has_checked_build()
    }

    pub fn start(&mut self) -> Result<()> {
        if self.is_possible() && self.compiling.is_none() && self.built.is_none() {
            let (Bench { problem, solution, programs, .. }, cancel) =
                (self.bench, self.cancel.clone());
            self.compiling = Some(parallel::spawn(self.scope, move || {
                let (path, cache) = (&solution.source.path, &programs.options.cache);
                let mut program = Program::read(
                    Role::Solution,
                    path,
                    problem.signature(),
                    Profile::Checked,
                    &problem.settings,
                    cache,
                )?;
                program.build(&cancel).map(|()| program)
            })?);
        }
        Ok(())
    }

    pub fn wait(&mut self, listener: Listener) -> Result<Result<&Program, &str>> {
        self.start()?;
        if let Some(compiling) = self.compiling.take() {
            listener(Event::Waiting("compiling a checked build"));
            self.built = Some(parallel::join(compiling).map_err(|error| match error {
                BuildError::Rejected(messages) => messages,
                BuildError::Other(error) => error.to_string(),
            }));
        }
        Ok(self.built.as_ref().map_or(Err(""), |built| built.as_ref().map_err(String::as_str)))
    }

    /// A bare signal says nothing of where it came from, but the checked build can.
    pub fn locate_crash(&mut self, finding: &mut Finding, listener: Listener) -> Result<()> {
        let (bench, judged) = (self.bench, &mut finding.judged);
        if !matches!(judged.returned, Err(Failure::Signal(_))) || !finding.is_legal {
            return Ok(());
        }
        let Ok(program) = self.wait(listener)? else { return Ok(()) };
        let mut runner = bench.programs.start_with(program, bench.programs.limits(Role::Checker));
        if let Run { result: Err(Failure::Explained(cause)), usage } =
            runner.alone(&encode(&judged.case.args))?
        {
            judged.ruling.message += &format!("; the checked build says: {cause}");
            judged.returned = Err(Failure::Explained(cause));
            judged.usage.output = usage.output;
        }
        Ok(())
    }
}

impl Drop for CheckedBuild<'_, '_> {
    fn drop(&mut self) {
        self.cancel.set();
    }
}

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
        let Some(found) = self.compare(&mut pool, budget.deadline(share), report, listener)? else {
            return Ok(None);
        };
        let args = encode(&found.judged.case.args);
        if let Err(Stop::Failed(judged)) = self.pool.testers[0].alone(&args, &self.pool.mode)? {
            if judged.ruling.verdict.blames_solution() {
                return self.follow_up(Found { judged: *judged, ..found }, stage, listener);
            }
        }
        if found.judged.returned.is_ok() {
            let message = "the answer changes with the build: is a variable read before it is set?";
            return Ok(Some(self.difference(
                found.judged,
                stage,
                message,
                ["checked build", "ordinary build"],
            )));
        }
        let is_overflow = found.judged.ruling.message.contains("integer overflow");
        if is_overflow && self.outcome.checked == 0 {
            if let Some(finding) = self.with_wider_numbers(checked, budget, report, listener)? {
                return Ok(Some(finding));
            }
        }
        let (is_legal, evidence) = (self.outcome.is_complete, Evidence::Suspect);
        self.outcome.suspect = Some(Finding { stage, judged: found.judged, is_legal, evidence });
        Ok(None)
    }

    /// Wrap-around may be meant. It is not, if wider numbers pass the examples and give another answer.
    fn with_wider_numbers(
        &mut self,
        checked: &Program,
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
        let Some(found) = self.compare(&mut pool, budget.deadline(0.8), report, listener)? else {
            return Ok(None);
        };
        let run = bench.start_helper(checked).alone(&encode(&found.judged.case.args))?;
        Ok(match run.result {
            Err(Failure::Explained(cause)) if found.judged.returned.is_ok() => {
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
        let found = self.compare(&mut pool, deadline, report, listener)?;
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

    /// The first crash or difference, shrunk. To run out of time or memory is neither.
    fn compare(
        &self,
        pool: &mut Pool,
        deadline: Instant,
        report: &mut StageReport,
        listener: Listener,
    ) -> Result<Option<Found>> {
        let Bench { knobs, seed, .. } = self.bench;
        let mut others = corners(knobs, *seed).chain(largest(knobs, *seed));
        let candidates =
            mixed(knobs, *seed).flat_map(move |it| [Some(it), others.next()]).flatten();
        let mut sweep = Sweep::new(candidates);
        let found = loop {
            let Some(mut found) = pool.search(&mut sweep, Some(deadline), listener)? else {
                break None;
            };
            let is_exhaustion = found.judged.returned.as_ref().is_err_and(Failure::is_exhaustion);
            if !is_exhaustion && found.judged.ruling.verdict.blames_solution() {
                listener(Event::Shrinking);
                pool.testers[0].reduce(&mut found, &pool.mode, SHRINK_TIME / 3)?;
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
