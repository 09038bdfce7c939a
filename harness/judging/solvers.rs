//! Gets the solution's answer to an input, and the reference's where none is known.

use super::events::{Judged, Ruling};
use super::programs::Programs;
use crate::build::Role;
use crate::error::Result;
use crate::protocol::Bytes;
use crate::run::{Failure, Run, Runner, Usage};
use crate::value::wire::{encode, Reader};
use crate::value::{Case, Signature};

/// An input and what came of it, ready for the referee.
#[derive(Clone)]
pub struct Trial {
    pub args: Bytes,
    pub expected: Option<Bytes>,
    pub answer: Result<Bytes, Failure>,
    pub usage: Usage,
}

impl Trial {
    /// One that did not come of a run of its own.
    pub fn new(args: Bytes, answer: Result<Bytes, Failure>) -> Self {
        Self { args, expected: None, answer, usage: Usage::default() }
    }

    pub fn into_judged(self, number: u32, ruling: Ruling, signature: &Signature) -> Judged {
        let decode = |bytes: Bytes| Reader(&bytes).value(signature.returns);
        let args = Reader(&self.args).args(&signature.params).unwrap_or_default();
        let garbled = || Failure::Explained("its answer is garbled".into());
        let returned = self.answer.and_then(|answer| decode(answer).ok_or_else(garbled));
        let case = Case { number, args, expected: self.expected.and_then(decode) };
        Judged { case, returned, ruling, usage: self.usage, diagnosis: None, doubt: None }
    }
}

pub struct Solvers<'a> {
    pub solution: Runner<'a>,
    pub reference: Option<Runner<'a>>,
}

impl<'a> Solvers<'a> {
    pub fn new(programs: &'a Programs) -> Self {
        let solution = programs.runner(Role::Solution).expect("the solution was built");
        Self { solution, reference: programs.runner(Role::Reference) }
    }

    /// Each program starts from fresh state.
    pub fn run_case(&mut self, case: &Case) -> Result<Trial> {
        let mut trial = self.run_solution(encode(&case.args))?;
        trial.expected = case.expected.as_ref().map(|value| encode([value]));
        if let (None, Some(reference)) = (&trial.expected, &mut self.reference) {
            match reference.alone(&trial.args)?.result {
                Ok(known) => trial.expected = Some(known),
                Err(failure) => trial.answer = Err(failure.of_kit(Role::Reference)),
            }
        }
        Ok(trial)
    }

    pub fn run_solution(&mut self, args: Bytes) -> Result<Trial> {
        let Run { result: answer, usage } = self.solution.alone(&args)?;
        Ok(Trial { args, expected: None, answer, usage })
    }
}
