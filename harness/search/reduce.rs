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
const MOST_TIME_OUTS: u32 = 4;

impl Tester<'_> {
    /// Replaces the failure with the smallest one of its verdict that is found within `time`.
    pub fn reduce(&mut self, found: &mut Found, mode: &Mode, time: Duration) -> Result<()> {
        if !found.is_unstable {
            let (deadline, failure) = (Instant::now() + time, &mut found.judged);
            let mut property =
                SameVerdict { tester: self, mode, failure, deadline, candidates: 0, time_outs: 0 };
            shrink(&mut property, &found.candidate)?;
            let again = self.alone(&encode(&found.judged.case.args), mode)?;
            found.is_unstable = !matches!(again, Err(Stop::Failed(_)));
        }
        if found.is_unstable {
            let message = &mut found.judged.ruling.message;
            *message = format!("unstable, as it passed when run again: {message}");
        }
        Ok(())
    }
}

struct SameVerdict<'a, 'b> {
    tester: &'a mut Tester<'b>,
    mode: &'a Mode,
    failure: &'a mut Judged,
    deadline: Instant,
    candidates: u32,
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
                self.time_outs += 1;
                return Ok(false);
            }
            Ok(_) => return Ok(false),
        };
        if failure.ruling.verdict == Verdict::TimeLimit {
            self.time_outs += 1;
        }
        let is_same = failure.ruling.verdict == self.failure.ruling.verdict;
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
