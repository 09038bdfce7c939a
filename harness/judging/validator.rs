//! Holds inputs to a problem's constraints.

use super::lineup::Lineup;
use super::Halt;
use crate::build::Role;
use crate::error::{Error, Result};
use crate::run::{Bytes, Failure, Runner};
use crate::value::wire::Reader;

pub enum Objection {
    Illegal(String),
    /// The validator itself is at fault.
    Broken(Failure),
}

impl Objection {
    pub fn into_halt(self, input: &str) -> Halt {
        match self {
            Self::Illegal(broken) => {
                Error::new(format!("{input} breaks a constraint: {broken}")).into()
            }
            Self::Broken(failure) => {
                Halt::Verdict(failure.verdict, format!("{input}: {}", failure.message))
            }
        }
    }
}

/// Without a program, every input is legal.
pub struct Validator<'a>(Option<Runner<'a>>);

impl<'a> Validator<'a> {
    pub fn new(lineup: &'a Lineup) -> Self {
        Self(lineup.runner(Role::Validator))
    }

    /// The first input that does not pass, by its index.
    pub fn first_objection(&mut self, inputs: &[Bytes]) -> Result<Option<(usize, Objection)>> {
        let Some(runner) = &mut self.0 else { return Ok(None) };
        let message = |reply: &[u8]| Reader(reply).string().filter(|message| !message.is_empty());
        let passed = match runner.together(inputs)?.result {
            Ok(replies) => replies.iter().take_while(|reply| message(reply).is_none()).count(),
            Err(_) => 0,
        };
        for (index, input) in inputs.iter().enumerate().skip(passed) {
            let objection = match runner.alone(input)?.result {
                Ok(reply) => message(&reply).map(Objection::Illegal),
                Err(failure) => Some(Objection::Broken(failure.of_kit(Role::Validator))),
            };
            if let Some(objection) = objection {
                return Ok(Some((index, objection)));
            }
        }
        Ok(None)
    }
}
