//! The checked build, made in the background.

use std::thread::{Scope, ScopedJoinHandle};

use super::bench::Bench;
use crate::build::BuildError;
use crate::error::Result;
use crate::judging::{Event, Listener};
use crate::parallel::{self, Cancel};
use crate::program::Program;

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
        Self { bench, scope, cancel: Cancel::default().child(), compiling: None, built: None }
    }

    pub fn is_possible(&self) -> bool {
        self.bench.solution.has_checked_build()
    }

    pub fn start(&mut self) -> Result<()> {
        if self.is_possible() && self.compiling.is_none() && self.built.is_none() {
            let (programs, cancel) = (self.bench.programs, self.cancel.clone());
            let build = move || programs.checked_solution(&cancel);
            self.compiling = Some(parallel::spawn(self.scope, build)?);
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
}

impl Drop for CheckedBuild<'_, '_> {
    fn drop(&mut self) {
        self.cancel.set();
    }
}
