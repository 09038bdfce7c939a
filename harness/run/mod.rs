//! Runs a built program under limits and says truly how that went.
//!
//! A driver stays warm and serves each request, a batch of calls, from fresh process state.

mod driver;
mod ending;
mod meter;
mod output;

use std::path::Path;
use std::time::Duration;

use driver::Driver;

use crate::build::{Program, Role};
use crate::error::Result;
use crate::process::Cancel;
use crate::statement::Limits;
use crate::verdict::Verdict;

/// Encoded arguments or an encoded result.
pub type Bytes = Vec<u8>;

/// Why there is no answer. Lines of the message after the first are a trace.
#[derive(Clone, Debug)]
pub struct Failure {
    pub verdict: Verdict,
    pub message: String,
}

impl Failure {
    /// Whatever goes wrong in a kit's program is FAIL.
    pub(crate) fn of_kit(self, role: Role) -> Self {
        Self { verdict: Verdict::Fail, message: format!("the {role} failed: {}", self.message) }
    }
}

/// What a run cost and what it printed.
#[derive(Clone, Debug, Default)]
pub struct Usage {
    pub time: Duration,
    pub memory_kb: u64,
    pub output: String,
}

pub struct Run<T> {
    pub result: Result<T, Failure>,
    pub usage: Usage,
}

pub(crate) struct Runner<'a> {
    program: &'a Program,
    /// The time limit may change between runs.
    pub limits: Limits,
    /// The program's current folder, so that no file of the user's is in its way.
    folder: &'a Path,
    cancel: &'a Cancel,
    driver: Option<Driver>,
}

impl<'a> Runner<'a> {
    pub fn new(program: &'a Program, limits: Limits, folder: &'a Path, cancel: &'a Cancel) -> Self {
        Self { program, limits, folder, cancel, driver: None }
    }

    /// Lets the driver start while the caller does something else. A fault shows at the first run.
    pub fn warmed(mut self) -> Self {
        self.driver = self.take_driver().ok();
        self
    }

    fn take_driver(&mut self) -> Result<Driver> {
        self.driver.take().map_or_else(|| Driver::start(self.program, self.limits, self.folder), Ok)
    }

    /// Makes one call in a process of its own.
    pub fn alone(&mut self, call: &[u8]) -> Result<Run<Bytes>> {
        let Run { result, usage } = self.together(&[call])?;
        Ok(Run { result: result.map(|mut answers| answers.remove(0)), usage })
    }

    /// Makes the calls in one process, which has one set of limits for all of them.
    pub fn together(&mut self, calls: &[impl AsRef<[u8]>]) -> Result<Run<Vec<Bytes>>> {
        let mut driver = self.take_driver()?;
        if let Some(failure) = driver.await_start(self.limits, self.cancel)? {
            return Ok(Run { result: Err(failure), usage: Usage::default() });
        }
        let ending = driver.serve(calls, self.limits, self.cancel)?;
        let is_clean = ending.is_clean;
        let mut run = ending.into_run(calls.len(), self.limits);
        run.usage.output = self.program.with_real_path(&run.usage.output);
        match &mut run.result {
            Ok(_) => self.driver = is_clean.then_some(driver),
            Err(failure) => failure.message = self.program.with_real_path(&failure.message),
        }
        Ok(run)
    }
}
