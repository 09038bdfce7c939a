//! Another program's answers count only if it gets the known cases right.

use super::bench::Bench;
use super::Plan;
use crate::build::{BuildError, Role};
use crate::error::{Error, Result};
use crate::fixtures::Fixture;
use crate::judging::programs::{self, Programs};
use crate::judging::referee::Referee;
use crate::judging::solvers::Solvers;
use crate::judging::{EarlyVerdict, Event, Halt, Listener, Ruling};
use crate::paths::shown;
use crate::program::Program;
use crate::run::Runner;
use crate::value::Case;
use crate::verdict::Verdict;

/// Each costs a build.
const MOST_PEERS: usize = 3;

/// Where the kit checks nothing: another solution of the user's that passes the stored cases.
pub fn peer(
    programs: &Programs,
    plan: &Plan,
    official: &[Fixture],
    listener: Listener,
) -> Result<Option<Program>> {
    let Programs { problem, options, .. } = programs;
    if problem.has(Role::Reference) || problem.has(Role::Checker) {
        return Ok(None);
    }
    let own = programs.program(Role::Solution).map(|program| &program.source.text);
    // A file that cannot be read, or whose compiler is missing, is no peer.
    let read = |path| programs::read(problem, Role::Solution, path, options).ok();
    let others = plan.peers.iter().filter_map(|path| read(path));
    for mut peer in others.filter(|peer| Some(&peer.source.text) != own).take(MOST_PEERS) {
        if !peer.is_built() {
            listener(Event::Compiling(&[&peer.source.path]));
            let built = peer.build(&options.cancel);
            listener(Event::Compiled);
            match built {
                Ok(()) => {}
                Err(BuildError::Other(Error::Cancelled)) => return Err(Error::Cancelled),
                Err(_) => continue,
            }
        }
        let cases = plan.cases.iter().chain(official).map(|fixture| &fixture.case);
        if first_mistake(programs, programs.start(&peer), cases)?.is_none() {
            return Ok(Some(peer));
        }
    }
    Ok(None)
}

pub fn vet_reference(bench: &Bench) -> Result<(), Halt> {
    let Some(reference) = bench.programs.program(Role::Reference) else { return Ok(()) };
    let examples = &bench.problem.statement.examples;
    let mistake = first_mistake(bench.programs, bench.start_helper(reference), examples)?;
    mistake.map_or(Ok(()), |(number, Ruling { message, .. })| {
        let path = shown(&reference.source.path);
        let message = format!("the reference {path} fails example {number}: {message}");
        Err(EarlyVerdict { verdict: Verdict::Fail, message }.into())
    })
}

/// Goes on until a case is too large for the program, which is no mistake in a brute force.
pub fn first_mistake<'c>(
    programs: &Programs,
    runner: Runner,
    cases: impl IntoIterator<Item = &'c Case>,
) -> Result<Option<(u32, Ruling)>> {
    let (mut solvers, mut referee) =
        (Solvers { solution: runner, reference: None }, Referee::new(programs));
    for case in cases {
        let trial = solvers.run_case(case)?;
        if trial.answer.as_ref().is_err_and(|failure| failure.is_exhaustion()) {
            break;
        }
        let ruling = referee.examine(&trial)?;
        if ruling.verdict.blames_solution() {
            return Ok(Some((case.number, ruling)));
        }
    }
    Ok(None)
}
