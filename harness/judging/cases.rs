//! Judging on given cases: many in parallel, one step by step, or one that is about to be kept.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{sync_channel, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use super::players::{Players, Trial};
use super::referee::Referee;
use super::session::Session;
use super::validator::{Objection, Validator};
use super::{Event, Halt, Judged, Listener, Options};
use crate::build::Role;
use crate::error::{Error, Result};
use crate::run::Usage;
use crate::value::wire::{encode, Reader};
use crate::value::{Case, Value};
use crate::verdict::Verdict;
use crate::workspace::Problem;

/// The checker takes answers in batches, which close at whichever of these comes first.
const BATCH_WAIT: Duration = Duration::from_millis(40);
const BATCH_BYTES: usize = 1 << 20;

pub fn judge(
    problem: &Problem,
    cases: &[Case],
    options: &Options,
    listener: Listener,
) -> Result<(), Halt> {
    problem.source(Role::Solution)?;
    let session = &Session::build(problem, &roles(cases, true), options, listener)?;
    let next = &AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, trials) = sync_channel(16);
        for sender in vec![sender; options.jobs.clamp(1, cases.len().max(1))] {
            scope.spawn(move || {
                let mut players = Players::new(session);
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(case) = cases.get(index) else { break };
                    if sender.send(play(&mut players, case).map(|trial| (index, trial))).is_err() {
                        break;
                    }
                }
                // The last batch need not wait for the drivers to end.
                drop(sender);
            });
        }
        // The checker starts, and the workers begin, while the cases are validated.
        let referee = Referee::new(session);
        validate(session, cases)?;
        Ok(report_in_order(referee, cases, &trials, listener)?)
    })
}

fn report_in_order(
    mut referee: Referee,
    cases: &[Case],
    trials: &Receiver<Result<(usize, Trial)>>,
    listener: Listener,
) -> Result<()> {
    let signature = &referee.problem.statement.signature;
    let (mut waiting, mut due) = (BTreeMap::new(), 0);
    while let Ok(first) = trials.recv() {
        let deadline = Instant::now() + BATCH_WAIT;
        let more = || trials.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok();
        let (mut indices, mut batch, mut bytes) = (Vec::new(), Vec::new(), 0);
        for played in [first].into_iter().chain(std::iter::from_fn(more)) {
            let (index, trial) = played?;
            bytes += trial.args.len() + trial.answer.as_ref().map_or(0, Vec::len);
            indices.push(index);
            batch.push(trial);
            if bytes > BATCH_BYTES {
                break;
            }
        }
        let screened = referee.screen(&batch)?;
        waiting.extend(indices.into_iter().zip(batch.into_iter().zip(screened)));
        while let Some((trial, accepted)) = waiting.remove(&due) {
            let ruling = accepted.map_or_else(|| referee.examine(&trial), Ok)?;
            listener(Event::Judged(trial.into_judged(cases[due].number, ruling, signature)));
            due += 1;
        }
    }
    Ok(())
}

/// Judges one case with the checker's pictures, on `answer` or else on the solution's.
pub fn replay(
    problem: &Problem,
    case: &Case,
    answer: Option<&Value>,
    options: &Options,
    listener: Listener,
) -> Result<Box<Judged>, Halt> {
    if answer.is_none() {
        problem.source(Role::Solution)?;
    }
    let cases = std::slice::from_ref(case);
    let session = Session::build(problem, &roles(cases, answer.is_none()), options, listener)?;
    validate(&session, cases)?;
    let trial = match answer {
        None => play(&mut Players::new(&session), case)?,
        Some(answer) => Trial {
            args: encode(&case.args),
            expected: expected(&session, case)?.map(|value| encode([&value])),
            answer: Ok(encode([answer])),
            usage: Usage::default(),
        },
    };
    let ruling = Referee::new(&session).examine(&trial)?;
    Ok(trial.into_judged(case.number, ruling, &problem.statement.signature))
}

/// Vets a case that the user typed, and returns the expected value to keep with it.
pub fn prepare_case(
    problem: &Problem,
    case: &Case,
    options: &Options,
    listener: Listener,
) -> Result<Option<Value>, Halt> {
    let second_opinion = match (&case.expected, problem.has(Role::Checker)) {
        (Some(_), _) => Role::Checker,
        (None, true) => Role::Validator,
        (None, false) => {
            problem.source(Role::Reference).map(|_| Role::Reference).map_err(|_| {
                Error::new(format!(
                    "{} has no checker or reference, so give --expected",
                    problem.name()
                ))
            })?
        }
    };
    let session = Session::build(problem, &[Role::Validator, second_opinion], options, listener)?;
    let args = encode(&case.args);
    if let Some((_, objection)) =
        Validator::new(&session).first_objection(std::slice::from_ref(&args))?
    {
        return Err(halt(objection, |broken| {
            Error::new(format!("the case breaks a constraint: {broken}"))
        }));
    }
    if let Some(known) = case.expected.as_ref().map(|value| encode([value])) {
        let trial = Trial {
            args,
            answer: Ok(known.clone()),
            expected: Some(known),
            usage: Usage::default(),
        };
        let ruling = Referee::new(&session).examine(&trial)?;
        if ruling.verdict != Verdict::Accepted {
            return Err(Error::new(ruling.message).into());
        }
    }
    expected(&session, case)
}

fn roles(cases: &[Case], with_solution: bool) -> Vec<Role> {
    let reference = cases.iter().any(|case| case.expected.is_none()).then_some(Role::Reference);
    let optional = reference.into_iter().chain(with_solution.then_some(Role::Solution));
    optional.chain([Role::Checker, Role::Validator]).collect()
}

fn play(players: &mut Players, case: &Case) -> Result<Trial> {
    players.play(encode(&case.args), case.expected.as_ref().map(|value| encode([value])))
}

fn expected(session: &Session, case: &Case) -> Result<Option<Value>, Halt> {
    let Some(mut reference) = session.runner(Role::Reference) else {
        return Ok(case.expected.clone());
    };
    match reference.alone(&encode(&case.args))?.result {
        Ok(answer) => Ok(Reader(&answer).value(session.problem.statement.signature.returns)),
        Err(failure) => Err(Halt::Verdict(Verdict::Fail, failure.of_kit(Role::Reference).message)),
    }
}

fn validate(session: &Session, cases: &[Case]) -> Result<(), Halt> {
    let mut validator = Validator::new(session);
    for chunk in cases.chunks(2048) {
        let inputs: Vec<_> = chunk.iter().map(|case| encode(&case.args)).collect();
        if let Some((index, objection)) = validator.first_objection(&inputs)? {
            let (origin, number) = (session.problem.origin(&chunk[index]), chunk[index].number);
            return Err(halt(objection, |broken| {
                Error::in_file(&origin, format!("case {number} breaks a constraint: {broken}"))
            }));
        }
    }
    Ok(())
}

fn halt(objection: Objection, illegal: impl FnOnce(String) -> Error) -> Halt {
    match objection {
        Objection::Illegal(constraint) => Halt::BadInput(illegal(constraint)),
        Objection::Broken(failure) => Halt::Verdict(failure.verdict, failure.message),
    }
}
