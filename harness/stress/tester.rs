//! Takes a recipe through generator, validator, solution and referee.

use std::time::{Duration, Instant};

use super::shrink::{shrink, Input, Subject};
use crate::build::Role;
use crate::error::Result;
use crate::judging::lineup::Lineup;
use crate::judging::players::{Players, Trial};
use crate::judging::referee::Referee;
use crate::judging::validator::{Objection, Validator};
use crate::judging::{Judged, Ruling};
use crate::kit::Recipe;
use crate::run::{Bytes, Failure, Runner, Usage};
use crate::value::wire::{put_count, Reader};
use crate::value::Signature;
use crate::verdict::Verdict;

/// Shrinking is bounded by counts, which repeat exactly. The clock is only a backstop.
const MOST_CANDIDATES: u32 = 6000;
const MOST_TIME_OUTS: u32 = 4;
const MOST_SHRINK_TIME: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Batch {
    Passed,
    /// The solution failed somewhere, or it needs fresh state.
    Suspect,
    /// It did not get as far as a verdict.
    Unknown,
}

pub struct Tester<'a> {
    signature: &'a Signature,
    generator: Runner<'a>,
    validator: Validator<'a>,
    players: Players<'a>,
    referee: Referee<'a>,
}

impl<'a> Tester<'a> {
    pub fn new(lineup: &'a Lineup) -> Self {
        Self {
            signature: &lineup.problem.statement.signature,
            generator: lineup.runner(Role::Generator).expect("the generator was built"),
            validator: Validator::new(lineup),
            players: Players::new(lineup),
            referee: Referee::new(lineup),
        }
    }

    pub fn try_together(&mut self, recipes: &[Recipe]) -> Result<Batch> {
        let calls: Vec<_> = recipes.iter().map(|recipe| call(recipe, false)).collect();
        let Ok(inputs) = self.generator.together(&calls)?.result else { return Ok(Batch::Unknown) };
        if self.validator.first_objection(&inputs)?.is_some() {
            return Ok(Batch::Unknown);
        }
        Ok(match self.players.play_together(inputs)? {
            Ok(trials) if self.referee.screen(&trials)?.iter().all(Option::is_some) => {
                Batch::Passed
            }
            Err(Failure { verdict: Verdict::OutputLimit, .. }) => Batch::Unknown,
            _ => Batch::Suspect,
        })
    }

    /// Returns the failure, if there is one.
    pub fn try_alone(&mut self, recipe: &Recipe) -> Result<Option<Box<Judged>>> {
        match self.generator.alone(&call(recipe, false))?.result {
            Ok(args) => self.try_input(args),
            Err(failure) => Ok(self.kit_fault(Vec::new(), failure.of_kit(Role::Generator).message)),
        }
    }

    fn try_input(&mut self, args: Bytes) -> Result<Option<Box<Judged>>> {
        match self.validator.first_objection(std::slice::from_ref(&args))? {
            Some((_, Objection::Broken(failure))) => Ok(self.kit_fault(args, failure.message)),
            Some((_, Objection::Illegal(broken))) => {
                Ok(self.kit_fault(args, format!("the generator made an illegal input: {broken}")))
            }
            None => {
                let trial = self.players.play(args, None)?;
                let ruling = self.referee.examine(&trial)?;
                Ok((ruling.verdict != Verdict::Accepted)
                    .then(|| trial.into_judged(0, ruling, self.signature)))
            }
        }
    }

    fn kit_fault(&self, args: Bytes, message: String) -> Option<Box<Judged>> {
        let ruling = Ruling::new(Verdict::Fail, &message);
        let answer = Err(Failure { verdict: Verdict::Fail, message });
        let trial = Trial { args, expected: None, answer, usage: Usage::default() };
        Some(trial.into_judged(0, ruling, self.signature))
    }

    /// Replaces `failure`, which `recipe` led to, with the smallest one of its verdict to be found.
    pub fn shrink(&mut self, recipe: &Recipe, failure: &mut Box<Judged>) -> Result<()> {
        let started = Instant::now();
        shrink(
            &mut Shrinking { tester: self, failure, started, candidates: 0, time_outs: 0 },
            recipe,
        )
    }
}

struct Shrinking<'a, 'b> {
    tester: &'a mut Tester<'b>,
    failure: &'a mut Box<Judged>,
    started: Instant,
    candidates: u32,
    time_outs: u32,
}

impl Subject for Shrinking<'_, '_> {
    fn generate(&mut self, recipe: &Recipe) -> Result<Option<Input>> {
        self.candidates += 1;
        let split = |reply: Bytes| {
            let mut reader = Reader(&reply);
            reader.args(&self.tester.signature.params)?;
            let args = reply[..reply.len() - reader.0.len()].to_vec();
            Some(Input {
                args,
                record: reader.list(|reader| reader.bytes().map(u64::from_le_bytes))?,
            })
        };
        Ok(self.tester.generator.alone(&call(recipe, true))?.result.ok().and_then(split))
    }

    fn fails(&mut self, args: &[u8]) -> Result<bool> {
        let Some(failure) = self.tester.try_input(args.to_vec())? else { return Ok(false) };
        self.time_outs += u32::from(failure.ruling.verdict == Verdict::TimeLimit);
        let is_same = failure.ruling.verdict == self.failure.ruling.verdict;
        if is_same {
            *self.failure = failure;
        }
        Ok(is_same)
    }

    fn is_spent(&self) -> bool {
        self.candidates >= MOST_CANDIDATES
            || self.time_outs >= MOST_TIME_OUTS
            || self.started.elapsed() > MOST_SHRINK_TIME
    }
}

fn call(recipe: &Recipe, with_record: bool) -> Bytes {
    let mut call = Vec::with_capacity(21 + 8 * recipe.replay.len());
    put_count(&mut call, recipe.replay.len());
    recipe.replay.iter().chain([&recipe.seed]).for_each(|number| call.extend(number.to_le_bytes()));
    put_count(&mut call, recipe.bias.into());
    put_count(&mut call, recipe.corner as usize);
    call.push(with_record.into());
    call
}
