//! Judges cases in parallel, and reports them in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{sync_channel, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use super::events::{Event, Halt, Listener, Options, Ruling};
use super::programs::Programs;
use super::provenance::current_cases;
use super::referee::Referee;
use super::solvers::{Solvers, Trial};
use super::validator::Validator;
use crate::build::Role;
use crate::error::Result;
use crate::fixtures::Fixture;
use crate::parallel;
use crate::paths::shown;
use crate::problem::Problem;
use crate::value::wire::encode;
use crate::value::Value;
use crate::verdict::Verdict;

/// The checker takes answers in batches, which close at whichever of these comes first.
const BATCH_WAIT: Duration = Duration::from_millis(40);
const BATCH_BYTES: usize = 1 << 20;
/// A report explains no more than these.
const MOST_DIAGNOSED: usize = 3;
/// The Arena's limit on a result's elements or characters.
const LONGEST_RESULT: usize = 32_767;

pub fn judge(
    problem: &Problem,
    fixtures: &[Fixture],
    options: &Options,
    listener: Listener,
) -> Result<(), Halt> {
    let programs = Programs::build(problem, &roles(fixtures), options, listener)?;
    judge_with(&programs, fixtures, listener)
}

pub fn judge_with(
    programs: &Programs,
    fixtures: &[Fixture],
    listener: Listener,
) -> Result<(), Halt> {
    let cases = &current_cases(programs.problem, fixtures, programs.options, listener)?;
    let next = &AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, trials) = sync_channel(16);
        for sender in vec![sender; programs.options.jobs.clamp(1, cases.len().max(1))] {
            parallel::spawn(scope, move || {
                let mut solvers = Solvers::new(programs);
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(case) = cases.get(index) else { break };
                    let trial = match fixtures[index].takes_any_answer {
                        true => solvers.run_solution(encode(&case.args)),
                        false => solvers.run_case(case),
                    };
                    if sender.send(trial.map(|trial| (index, trial))).is_err() {
                        break;
                    }
                }
                // The last batch need not wait for the drivers to end.
                drop(sender);
            })?;
        }
        // The checker starts, and the workers begin, while the cases are validated.
        let referee = Referee::new(programs);
        validate(programs, fixtures, listener)?;
        Ok(report_in_order(programs, referee, fixtures, &trials, listener)?)
    })
}

fn report_in_order(
    programs: &Programs,
    mut referee: Referee,
    fixtures: &[Fixture],
    trials: &Receiver<Result<(usize, Trial)>>,
    listener: Listener,
) -> Result<()> {
    let signature = referee.problem.signature();
    let (mut waiting, mut due, mut has_warned) = (BTreeMap::new(), 0, false);
    let mut crashes = 0;
    while let Some((indices, batch)) = next_batch(trials)? {
        let screened = referee.screen(&batch)?;
        waiting.extend(indices.into_iter().zip(batch.into_iter().zip(screened)));
        while let Some((trial, passed)) = waiting.remove(&due) {
            let mut ruling = passed.map_or_else(|| referee.examine(&trial), Ok)?;
            if ruling.verdict == Verdict::Unchecked && fixtures[due].takes_any_answer {
                ruling = Ruling::new(Verdict::Accepted, "it returns; the answer is not checked");
            }
            let mut judged = trial.into_judged(fixtures[due].case.number, ruling, signature);
            if judged.ruling.verdict == Verdict::RuntimeError && crashes < MOST_DIAGNOSED {
                crashes += 1;
                programs.diagnose(&mut judged, listener)?;
            }
            let length = judged.returned.as_ref().ok().and_then(Value::length).unwrap_or(0);
            if length > LONGEST_RESULT && !std::mem::replace(&mut has_warned, true) {
                let number = judged.case.number;
                listener(Event::Warning(&format!(
                    "the result of case {number} has length {length}, and the Arena takes at most {LONGEST_RESULT}"
                )));
            }
            listener(Event::Judged(&judged));
            due += 1;
        }
    }
    Ok(())
}

/// Some trials and the indices of their cases, or `None` once all have come.
fn next_batch(
    trials: &Receiver<Result<(usize, Trial)>>,
) -> Result<Option<(Vec<usize>, Vec<Trial>)>> {
    let Ok(first) = trials.recv() else { return Ok(None) };
    let deadline = Instant::now() + BATCH_WAIT;
    let more = || trials.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok();
    let (mut indices, mut batch, mut bytes) = (Vec::new(), Vec::new(), 0);
    for received in [first].into_iter().chain(std::iter::from_fn(more)) {
        let (index, trial) = received?;
        bytes += trial.args.len() + trial.answer.as_ref().map_or(0, Vec::len);
        indices.push(index);
        batch.push(trial);
        if bytes > BATCH_BYTES {
            break;
        }
    }
    Ok(Some((indices, batch)))
}

/// The programs that judging these cases can need.
pub fn roles(fixtures: &[Fixture]) -> Vec<Role> {
    let is_open = |it: &Fixture| it.case.expected.is_none() && !it.takes_any_answer;
    let reference = fixtures.iter().any(is_open).then_some(Role::Reference);
    [Role::Solution, Role::Checker, Role::Validator].into_iter().chain(reference).collect()
}

/// The kit's validator refuses a case. The rules may be misread, so they only warn.
pub fn validate(programs: &Programs, fixtures: &[Fixture], listener: Listener) -> Result<(), Halt> {
    let Some(mut validator) =
        programs.runner(Role::Validator).filter(|_| programs.problem.has(Role::Validator))
    else {
        warn_of_illegal(programs.problem, fixtures, listener);
        return Ok(());
    };
    for chunk in fixtures.chunks(2048) {
        let inputs: Vec<_> = chunk.iter().map(|fixture| encode(&fixture.case.args)).collect();
        for (Fixture { case, file, .. }, objection) in
            chunk.iter().zip(validator.objections(&inputs)?)
        {
            if let Some(objection) = objection {
                return Err(objection.into_halt(&format!("{}: case {}", shown(file), case.number)));
            }
        }
    }
    Ok(())
}

fn warn_of_illegal(problem: &Problem, fixtures: &[Fixture], listener: Listener) {
    const MOST_WARNINGS: usize = 3;
    // The rules were held to the examples, so most runs need not read them at all.
    let mut others = fixtures.iter().filter(|it| *it.file != problem.statement.path).peekable();
    let Some(constraints) = others.peek().map(|_| problem.constraints()) else { return };
    let constraints = match constraints {
        Ok(constraints) => constraints,
        Err(error) => return listener(Event::Warning(&error.to_string())),
    };
    let objections =
        others.filter_map(|it| Some((it.case.number, constraints.objection(&it.case.args)?)));
    for (number, objection) in objections.take(MOST_WARNINGS) {
        listener(Event::Warning(&format!(
            "case {number} seems to break a constraint: {objection}"
        )));
    }
}
