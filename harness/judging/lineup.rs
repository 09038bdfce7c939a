//! A problem with the programs that one command needs, built.

use std::thread;
use std::time::Duration;

use tempfile::TempDir;

use super::{Event, Halt, Listener, Options};
use crate::build::{cache, Program, Role, Unbuilt};
use crate::error::Result;
use crate::files::shown;
use crate::run::Runner;
use crate::statement::Limits;
use crate::verdict::Verdict;
use crate::workspace::Problem;

pub struct Lineup<'a> {
    pub problem: &'a Problem,
    pub options: &'a Options,
    programs: Vec<Program>,
    scratch: TempDir,
}

impl<'a> Lineup<'a> {
    /// Builds, side by side, whichever of `roles` the problem has. Only a solution must be there.
    pub fn build(
        problem: &'a Problem,
        roles: &[Role],
        options: &'a Options,
        listener: Listener,
    ) -> Result<Self, Halt> {
        if roles.contains(&Role::Solution) {
            problem.source(Role::Solution)?;
        }
        let sources = problem.sources.iter().filter(|(role, _)| roles.contains(role));
        let programs =
            sources.map(|(&role, path)| Program::read(problem, role, path, options.is_debug));
        let programs = programs.collect::<Result<Vec<_>>>()?;
        let missing: Vec<_> = programs.iter().filter(|program| !program.is_built()).collect();
        if !missing.is_empty() {
            listener(Event::Compiling(&missing.iter().map(|it| &*it.source).collect::<Vec<_>>()));
            let built = in_parallel(&missing, |program| build(program, options));
            listener(Event::Compiled);
            built.into_iter().collect::<Result<(), _>>()?;
        }
        Ok(Self { problem, options, programs, scratch: cache::scratch_folder()? })
    }

    pub fn runner(&self, role: Role) -> Option<Runner<'_>> {
        let program = self.programs.iter().find(|program| program.role == role)?;
        let stated = self.problem.rules.limits;
        // A kit is not in the contest, so its limits only catch a hang.
        let generous = |times: u32| Limits {
            time: stated.time.max(Duration::from_secs(2)) * times,
            memory_mb: stated.memory_mb.max(1024),
            stack_mb: Some(stated.stack_mb().max(256)),
        };
        let limits = match role {
            Role::Solution => stated,
            Role::Reference => generous(5),
            _ => generous(2),
        };
        Some(Runner::new(program, limits, self.scratch.path(), &self.options.cancel).warmed())
    }
}

fn build(program: &Program, options: &Options) -> Result<(), Halt> {
    program.build(&options.cancel).map_err(|unbuilt| match unbuilt {
        Unbuilt::Error(error) => Halt::BadInput(error),
        Unbuilt::Rejected(messages) => {
            let (role, path) = (program.role, shown(&program.source));
            let verdict =
                if role == Role::Solution { Verdict::CompileError } else { Verdict::Fail };
            Halt::Verdict(
                verdict,
                format!("the {role} {path} does not compile\n{}", messages.trim_end()),
            )
        }
    })
}

fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    thread::scope(|scope| {
        let threads: Vec<_> = items.iter().map(|item| scope.spawn(|| work(item))).collect();
        threads.into_iter().map(|thread| thread.join().expect("a build does not panic")).collect()
    })
}
