//! Shares out the inputs among workers, and finds the first that fails.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{channel, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::tester::{Batch, Tester};
use super::{recipe, Outcome, Plan};
use crate::error::Result;
use crate::judging::lineup::Lineup;
use crate::judging::{Event, Judged, Listener};

const LARGEST_BATCH: u64 = 1024;

struct Search {
    plan: Plan,
    started: Instant,
    next: AtomicU64,
    /// No input from here on matters. A failure moves it down.
    end: AtomicU64,
    passed: AtomicU64,
    isolate: AtomicBool,
}

pub fn search(lineup: &Lineup, plan: Plan, listener: Listener) -> Result<Outcome> {
    let search = &Search {
        plan,
        started: Instant::now(),
        next: 0.into(),
        end: plan.runs.unwrap_or(u64::MAX).into(),
        passed: 0.into(),
        isolate: plan.isolate.into(),
    };
    let mut finished = Vec::new();
    thread::scope(|scope| {
        let (sender, results) = channel();
        for sender in vec![sender; lineup.options.jobs] {
            scope.spawn(move || {
                let found = search.work(&mut Tester::new(lineup));
                search.end.fetch_min(if found.is_ok() { u64::MAX } else { 0 }, Relaxed);
                sender.send(found)
            });
        }
        loop {
            match results.recv_timeout(Duration::from_millis(100)) {
                Ok(found) => finished.push(found),
                Err(RecvTimeoutError::Timeout) => {
                    listener(Event::Searched(search.passed.load(Relaxed)))
                }
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
    });
    if search.isolate.load(Relaxed) != plan.isolate {
        listener(Event::Isolating);
    }
    let failures = finished.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten();
    Ok(match failures.min_by_key(|(index, _)| *index) {
        Some((index, failure)) => Outcome { runs: index + 1, failure: Some(failure) },
        None => Outcome { runs: search.passed.load(Relaxed), failure: None },
    })
}

impl Search {
    fn work(&self, tester: &mut Tester) -> Result<Option<(u64, Box<Judged>)>> {
        while let Some(range) = self.take_batch() {
            let recipes: Vec<_> =
                range.clone().map(|index| recipe(self.plan.seed, index)).collect();
            let batch = match self.isolate.load(Relaxed) {
                true => Batch::Unknown,
                false => tester.try_together(&recipes)?,
            };
            if batch == Batch::Passed {
                self.passed.fetch_add(recipes.len() as u64, Relaxed);
                continue;
            }
            for (index, recipe) in range.zip(&recipes) {
                // A suspect is followed up even when the time is over.
                if index >= self.end.load(Relaxed) || batch == Batch::Unknown && self.is_late() {
                    return Ok(None);
                }
                if let Some(failure) = tester.try_alone(recipe)? {
                    self.end.fetch_min(index, Relaxed);
                    return Ok(Some((index, failure)));
                }
                self.passed.fetch_add(1, Relaxed);
            }
            self.isolate.fetch_or(batch == Batch::Suspect, Relaxed);
        }
        Ok(None)
    }

    /// Batches grow with the work done, so a slow solution never overshoots the time by much.
    fn take_batch(&self) -> Option<Range<u64>> {
        let after = |start: u64| start + (start / 8).clamp(1, LARGEST_BATCH);
        if self.is_late() {
            return None;
        }
        let start = self.next.fetch_update(Relaxed, Relaxed, |start| Some(after(start))).ok()?;
        Some(start..after(start).min(self.end.load(Relaxed))).filter(|range| !range.is_empty())
    }

    /// However short the time, one input is tried.
    fn is_late(&self) -> bool {
        self.passed.load(Relaxed) > 0
            && self.plan.time.is_some_and(|time| self.started.elapsed() > time)
    }
}
