//! Shares out a source's candidates among testers, and finds the first that fails.
//!
//! The number of testers changes nothing. A batch depends on its place in the source alone, the
//! stop with the lowest index wins, and whatever was done beyond that is done again.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{channel, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::generator::Candidate;
use super::reach::{extent, widest, SHORT};
use super::source::Source;
use super::tester::{Mode, Stop, Tally, Tester};
use crate::error::Result;
use crate::judging::{Event, Judged, Listener};
use crate::kit::Reach;
use crate::parallel::{self, lock};
use crate::value::wire::Reader;

const LARGEST_BATCH: u64 = 4096;
/// How many batches the others may get ahead of a tester that is held up.
const MOST_AHEAD: usize = 64;

pub struct Found {
    /// Its candidate's place in the source, from 0.
    pub index: u64,
    pub candidate: Candidate,
    pub judged: Judged,
    pub is_unstable: bool,
}

/// One source being worked through. It can be taken up again after a failure.
pub struct Sweep<'s> {
    source: Box<dyn Source + 's>,
    /// Batches that were handed out, from the first that is not settled.
    open: VecDeque<Batch>,
    next_index: u64,
    /// No candidate from here on is wanted.
    pub end: u64,
    is_exhausted: bool,
    has_gaps: bool,
    pub tally: Tally,
}

struct Batch {
    start: u64,
    candidates: Arc<[Candidate]>,
    state: State,
}

enum State {
    Waiting,
    Taken,
    Passed(Tally),
    /// By the deadline, or by a stop in an earlier batch.
    CutShort(Tally),
    Stopped(Tally, usize, Stop),
}

pub struct Pool<'a> {
    pub testers: Vec<Tester<'a>>,
    pub mode: Mode,
}

impl<'s> Sweep<'s> {
    pub fn new(source: impl Source + 's) -> Self {
        let (source, open, tally) = (Box::new(source), VecDeque::new(), Tally::default());
        Self {
            source,
            open,
            next_index: 0,
            end: u64::MAX,
            is_exhausted: false,
            has_gaps: false,
            tally,
        }
    }

    /// Whether every candidate of the source has been tested.
    pub fn is_done(&self) -> bool {
        self.is_exhausted
            && !self.has_gaps
            && self.open.is_empty()
            && !self.source.has_dropped_some()
    }

    /// Batches grow with the work done, so a slow solution never overshoots the time by much.
    fn hand_out(&mut self, tester: &mut Tester) -> Result<Option<(u64, Arc<[Candidate]>)>> {
        if let Some(batch) = self.open.iter_mut().find(|it| matches!(it.state, State::Waiting)) {
            batch.state = State::Taken;
            return Ok(Some((batch.start, batch.candidates.clone())));
        }
        let start = self.next_index;
        let count = (start / 8).clamp(1, LARGEST_BATCH).min(self.end - start) as usize;
        let candidates: Arc<[_]> = self.source.take(count, &mut *tester.generator)?.into();
        self.is_exhausted = candidates.is_empty();
        if self.is_exhausted {
            return Ok(None);
        }
        self.next_index += candidates.len() as u64;
        self.open.push_back(Batch { start, candidates: candidates.clone(), state: State::Taken });
        Ok(Some((start, candidates)))
    }

    fn settle(&mut self, start: u64, state: State) {
        if let Some(batch) = self.open.iter_mut().find(|batch| batch.start == start) {
            batch.state = state;
        }
        while let Some(&Batch { state: State::Passed(tally), .. }) = self.open.front() {
            self.tally += tally;
            self.open.pop_front();
        }
    }

    /// The first stop. All that comes after it waits to be done again.
    fn rewind(&mut self) -> Option<(u64, Candidate, Stop)> {
        let mut first = None;
        for Batch { start, candidates, state } in std::mem::take(&mut self.open) {
            let done = match (state, &first) {
                (State::Passed(tally), None) => {
                    self.tally += tally;
                    continue;
                }
                (State::CutShort(tally), None) => {
                    self.tally += tally;
                    self.has_gaps = true;
                    continue;
                }
                (State::Stopped(tally, offset, stop), None) => {
                    self.tally += tally;
                    first = Some((start + offset as u64, candidates[offset].clone(), stop));
                    offset + 1
                }
                _ => 0,
            };
            if done < candidates.len() {
                let (start, candidates) = (start + done as u64, candidates[done..].into());
                self.open.push_back(Batch { start, candidates, state: State::Waiting });
            }
        }
        first
    }
}

impl Pool<'_> {
    /// Goes on until something fails, the source runs out or the deadline passes.
    pub fn search(
        &mut self,
        sweep: &mut Sweep,
        mut deadline: Option<Instant>,
        listener: Listener,
    ) -> Result<Option<Found>> {
        loop {
            self.run_to_a_stop(sweep, deadline, listener)?;
            let Some((index, mut candidate, stop)) = sweep.rewind() else { return Ok(None) };
            candidate.recipe.reach = self.mode.reach_for(&candidate);
            let (judged, is_unstable) = match stop {
                Stop::Failed(judged) => (*judged, false),
                Stop::Unstable(judged) => (*judged, true),
                Stop::NeedsFreshState => {
                    self.mode.isolate = true;
                    listener(Event::Note(
                        "inputs failed together but passed alone, so each now gets a fresh process",
                    ));
                    continue;
                }
                Stop::ReferenceExhausted(args) => {
                    let started = Instant::now();
                    self.narrow(&candidate, &args)?;
                    match self.mode.allows_unchecked {
                        true => sweep.tally.passed += 1,
                        false => {
                            sweep.tally.skipped += 1;
                            // Nothing was tested meanwhile, so that time is given back.
                            let lost = self.reference_time() + started.elapsed();
                            deadline = deadline.map(|deadline| deadline + lost);
                        }
                    }
                    continue;
                }
            };
            return Ok(Some(Found { index, candidate, judged, is_unstable }));
        }
    }

    fn run_to_a_stop(
        &mut self,
        sweep: &mut Sweep,
        deadline: Option<Instant>,
        listener: Listener,
    ) -> Result<()> {
        let (sweep, mode) = (&Mutex::new(sweep), &self.mode);
        let first_stop = &AtomicU64::new(u64::MAX);
        // However short the time, one input is tried.
        let is_late = move |index| index > 0 && deadline.is_some_and(|it| Instant::now() > it);
        let is_wanted = move |index| index < first_stop.load(Relaxed) && !is_late(index);
        thread::scope(|scope| {
            let (sender, results) = channel();
            for (tester, sender) in self.testers.iter_mut().zip(std::iter::repeat(sender)) {
                parallel::spawn(scope, move || {
                    let worked = work(tester, sweep, mode, first_stop, &is_wanted);
                    if worked.is_err() {
                        first_stop.store(0, Relaxed);
                    }
                    sender.send(worked)
                })?;
            }
            loop {
                match results.recv_timeout(Duration::from_millis(100)) {
                    Ok(worked) => worked?,
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                    Err(RecvTimeoutError::Timeout) => {
                        let passed = lock(sweep).tally.passed;
                        listener(Event::Searched(passed));
                    }
                }
            }
        })
    }

    fn reference_time(&self) -> Duration {
        self.testers[0].solvers.reference.as_ref().map_or(Duration::ZERO, |it| it.limits.time)
    }

    /// Finds out whether lengths or numbers made the input too much, and asks for less of that.
    pub fn narrow(&mut self, slow: &Candidate, args: &[u8]) -> Result<()> {
        let (tester, bounds) = (&mut self.testers[0], &mut self.mode.bounds);
        let params = &tester.signature().params;
        let extents = |args: &[u8]| -> Vec<Reach> {
            Reader(args).args(params).unwrap_or_default().iter().map(extent).collect()
        };
        let whole = extents(args).into_iter().fold(Reach { length: 0, number: 0 }, widest);
        let simplest = tester.generator.generate_one(&Candidate::default())?;
        bounds.floors = simplest.args.map(|args| extents(&args)).unwrap_or_default();

        let mut is_too_long = whole.length > SHORT || whole.number <= SHORT;
        let mut shortened = slow.clone();
        shortened.recipe.reach.length = SHORT;
        if let (Some(short), Some(reference), true) = (
            tester.generator.generate_one(&shortened)?.args.filter(|short| short != args),
            &mut tester.solvers.reference,
            is_too_long && whole.number > SHORT,
        ) {
            is_too_long = !reference.alone(&short)?.result.is_err_and(|it| it.is_exhaustion());
        }
        let shortest = bounds.floors.iter().map(|floor| floor.length).max().unwrap_or(0);
        match is_too_long && whole.length.min(bounds.reach.length) > shortest {
            true => bounds.shorten(whole),
            false => bounds.lower(whole),
        }
        Ok(())
    }
}

fn work(
    tester: &mut Tester,
    sweep: &Mutex<&mut Sweep>,
    mode: &Mode,
    first_stop: &AtomicU64,
    is_wanted: &dyn Fn(u64) -> bool,
) -> Result<()> {
    loop {
        let mut shared = lock(sweep);
        let waiting = shared.open.iter().find(|batch| matches!(batch.state, State::Waiting));
        if !is_wanted(waiting.map_or(shared.next_index, |batch| batch.start)) {
            return Ok(());
        }
        if waiting.is_none() && shared.open.len() >= MOST_AHEAD {
            drop(shared);
            thread::sleep(Duration::from_millis(2));
            continue;
        }
        let Some((start, candidates)) = shared.hand_out(tester)? else { return Ok(()) };
        drop(shared);

        let (mut tally, is_cut_short) = (Tally::default(), std::cell::Cell::new(false));
        let stop = tester.test(&candidates, mode, &mut tally, &|offset| {
            is_cut_short.set(is_cut_short.get() || !is_wanted(start + offset as u64));
            !is_cut_short.get()
        })?;
        let state = match stop {
            Some((offset, stop)) => {
                first_stop.fetch_min(start + offset as u64, Relaxed);
                State::Stopped(tally, offset, stop)
            }
            None if is_cut_short.get() => State::CutShort(tally),
            None => State::Passed(tally),
        };
        lock(sweep).settle(start, state);
    }
}
