//! What becomes of a failure that was found: it is shrunk, and confirmed in a fresh process.

use std::time::{Duration, Instant};

use super::generator::{Candidate, Input};
use super::pool::Found;
use super::shrink::{shrink, Property};
use super::tester::{Mode, Stop, Tester};
use crate::error::Result;
use crate::judging::Judged;
use crate::protocol::Bytes;
use crate::value::wire::encode;
use crate::verdict::Verdict;

/// Shrinking is bounded by counts, which repeat exactly. The clock is only a backstop.
const MOST_CANDIDATES: u32 = 6000;
const MOST_TIME_OUTS: u32 = 16;
/// While a time-out is shrunk, this stands in for the limit. An endless loop fails both.
const SHORT_LIMIT: Duration = Duration::from_millis(100);

impl Tester<'_> {
    /// Replaces the failure with the smallest one of its verdict that is found within `time`.
    pub fn reduce(&mut self, found: &mut Found, mode: &Mode, time: Duration) -> Result<()> {
        if !found.is_unstable {
            let smallest = self.smallest_like(found, mode, time)?;
            found.is_unstable = true;
            let mut inputs = vec![encode(&smallest.case.args), encode(&found.judged.case.args)];
            inputs.dedup();
            for args in inputs {
                if let Err(Stop::Failed(judged)) = self.alone(&args, mode)? {
                    (found.judged, found.is_unstable) = (*judged, false);
                    break;
                }
            }
        }
        if found.is_unstable {
            let message = &mut found.judged.ruling.message;
            *message = format!("unstable, as it passed when run again: {message}");
        }
        Ok(())
    }

    fn smallest_like(&mut self, found: &Found, mode: &Mode, time: Duration) -> Result<Judged> {
        let (mut smallest, limit) = (found.judged.clone(), self.solvers.solution.limits.time);
        if smallest.ruling.verdict == Verdict::TimeLimit {
            self.solvers.solution.limits.time = limit.min(SHORT_LIMIT);
        }
        let (deadline, failure) = (Instant::now() + time, &mut smallest);
        let mut property =
            SameVerdict { tester: self, mode, failure, deadline, candidates: 0, time_outs: 0 };
        let shrunk = shrink(&mut property, &found.candidate);
        self.solvers.solution.limits.time = limit;
        shrunk.map(|()| smallest)
    }
}

struct SameVerdict<'a, 'b> {
    tester: &'a mut Tester<'b>,
    mode: &'a Mode,
    failure: &'a mut Judged,
    deadline: Instant,
    candidates: u32,
    /// One at a full limit counts as four at the short one.
    time_outs: u32,
}

impl Property for SameVerdict<'_, '_> {
    fn generate(&mut self, candidate: &Candidate) -> Result<Input> {
        self.candidates += 1;
        self.tester.generator.generate_one(candidate)
    }

    fn fails(&mut self, args: &Bytes) -> Result<bool> {
        if self.tester.validator.objection(args)?.is_some() {
            return Ok(false);
        }
        let failure = match self.tester.alone(args, self.mode)? {
            Err(Stop::Failed(failure)) => failure,
            Err(_) => {
                self.time_outs += 4;
                return Ok(false);
            }
            Ok(_) => return Ok(false),
        };
        let is_same = failure.ruling.verdict == self.failure.ruling.verdict;
        if failure.ruling.verdict == Verdict::TimeLimit {
            self.time_outs += if is_same { 1 } else { 4 };
        }
        if is_same {
            *self.failure = *failure;
        }
        Ok(is_same)
    }

    fn is_spent(&self) -> bool {
        self.candidates >= MOST_CANDIDATES
            || self.time_outs >= MOST_TIME_OUTS
            || Instant::now() >= self.deadline
    }
}
