//! Judges cases in parallel, and reports them in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{sync_channel, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use super::lineup::Lineup;
use super::players::{Players, Trial};
use super::referee::Referee;
use super::validator::Validator;
use super::{Event, Halt, Listener, Options};
use crate::build::Role;
use crate::error::Result;
use crate::files::shown;
use crate::value::wire::encode;
use crate::value::Case;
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
    let lineup = &Lineup::build(problem, &roles(cases), options, listener)?;
    let next = &AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, trials) = sync_channel(16);
        for sender in vec![sender; options.jobs.clamp(1, cases.len().max(1))] {
            scope.spawn(move || {
                let mut players = Players::new(lineup);
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(case) = cases.get(index) else { break };
                    if sender.send(players.play_case(case).map(|trial| (index, trial))).is_err() {
                        break;
                    }
                }
                // The last batch need not wait for the drivers to end.
                drop(sender);
            });
        }
        // The checker starts, and the workers begin, while the cases are validated.
        let referee = Referee::new(lineup);
        validate(lineup, cases)?;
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

/// The programs that judging these cases can need.
pub(super) fn roles(cases: &[Case]) -> Vec<Role> {
    let reference = cases.iter().any(|case| case.expected.is_none()).then_some(Role::Reference);
    [Role::Solution, Role::Checker, Role::Validator].into_iter().chain(reference).collect()
}

pub(super) fn validate(lineup: &Lineup, cases: &[Case]) -> Result<(), Halt> {
    let mut validator = Validator::new(lineup);
    for chunk in cases.chunks(2048) {
        let inputs: Vec<_> = chunk.iter().map(|case| encode(&case.args)).collect();
        if let Some((index, objection)) = validator.first_objection(&inputs)? {
            let (origin, number) = (lineup.problem.origin(&chunk[index]), chunk[index].number);
            return Err(objection.into_halt(&format!("{}: case {number}", shown(&origin))));
        }
    }
    Ok(())
}
