//! Gets the solution's answer to an input, and the reference's where none is known.

use super::lineup::Lineup;
use super::{Judged, Ruling};
use crate::build::Role;
use crate::error::Result;
use crate::run::{Bytes, Failure, Run, Runner, Usage};
use crate::value::wire::{encode, Reader};
use crate::value::{Case, Signature};

/// An input and what came of it, ready for the referee.
pub struct Trial {
    pub args: Bytes,
    pub expected: Option<Bytes>,
    pub answer: Result<Bytes, Failure>,
    pub usage: Usage,
}

impl Trial {
    pub fn into_judged(self, number: u32, ruling: Ruling, signature: &Signature) -> Box<Judged> {
        let decode = |bytes: Option<Bytes>| Reader(&bytes?).value(signature.returns);
        let args = Reader(&self.args).args(&signature.params).unwrap_or_default();
        let case = Case { number, args, expected: decode(self.expected) };
        Box::new(Judged { case, returned: decode(self.answer.ok()), ruling, usage: self.usage })
    }
}

pub struct Players<'a> {
    solution: Runner<'a>,
    reference: Option<Runner<'a>>,
}

impl<'a> Players<'a> {
    pub fn new(lineup: &'a Lineup) -> Self {
        let solution = lineup.runner(Role::Solution).expect("the solution was built");
        Self { solution, reference: lineup.runner(Role::Reference) }
    }

    pub fn play_case(&mut self, case: &Case) -> Result<Trial> {
        self.play(encode(&case.args), case.expected.as_ref().map(|value| encode([value])))
    }

    /// Each program starts from fresh state.
    pub fn play(&mut self, args: Bytes, mut expected: Option<Bytes>) -> Result<Trial> {
        let Run { result: mut answer, usage } = self.solution.alone(&args)?;
        if let (None, Some(reference)) = (&expected, &mut self.reference) {
            match reference.alone(&args)?.result {
                Ok(known) => expected = Some(known),
                Err(failure) => answer = Err(failure.of_kit(Role::Reference)),
            }
        }
        Ok(Trial { args, expected, answer, usage })
    }

    /// Faster, but calls share their state and their limits, so a failure proves nothing yet.
    pub fn play_together(&mut self, inputs: Vec<Bytes>) -> Result<Result<Vec<Trial>, Failure>> {
        let answers = match self.solution.together(&inputs)?.result {
            Ok(answers) => answers,
            Err(failure) => return Ok(Err(failure)),
        };
        let mut expected = match &mut self.reference {
            Some(reference) => match reference.together(&inputs)?.result {
                Ok(known) => known.into_iter(),
                Err(failure) => return Ok(Err(failure.of_kit(Role::Reference))),
            },
            None => Vec::new().into_iter(),
        };
        let trial = |(args, answer)| Trial {
            args,
            expected: expected.next(),
            answer: Ok(answer),
            usage: Usage::default(),
        };
        Ok(Ok(inputs.into_iter().zip(answers).map(trial).collect()))
    }
}
