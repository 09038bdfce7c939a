//! Makes candidates into inputs.

use crate::build::Role;
use crate::error::Result;
use crate::kit::{Draw, Recipe};
use crate::protocol::{generator_call, read_generated, Bytes, Detail};
use crate::run::{Failure, Runner};

/// All that determines one input.
#[derive(Clone, Debug, Default)]
pub struct Candidate {
    pub recipe: Recipe,
}

impl Candidate {
    /// The one that makes these decisions, and then always the simplest.
    pub fn replaying(replay: Vec<u64>) -> Self {
        Self { recipe: Recipe { replay, ..Recipe::default() } }
    }
}

pub struct Input {
    pub args: Bytes,
    /// Empty unless it was asked for.
    pub record: Vec<Draw>,
}

impl Input {
    pub fn ranks(&self) -> Vec<u64> {
        self.record.iter().map(|draw| draw.rank).collect()
    }
}

/// A kit's program can serve as one, and so can the judge itself.
pub trait Generator: Send {
    /// One for each candidate; `None` where it leads to no legal input.
    fn generate(
        &mut self,
        candidates: &[Candidate],
        detail: Detail,
    ) -> Result<Result<Vec<Option<Input>>, Failure>>;

    /// Whether it answers for its inputs being legal. If not, the validator only filters them.
    fn vouches(&self) -> bool;

    /// With its record.
    fn generate_one(&mut self, candidate: &Candidate) -> Result<Option<Input>> {
        let generated = self.generate(std::slice::from_ref(candidate), Detail::Full)?;
        Ok(generated.ok().and_then(|mut inputs| inputs.pop()?))
    }
}

impl Generator for Runner<'_> {
    fn generate(
        &mut self,
        candidates: &[Candidate],
        detail: Detail,
    ) -> Result<Result<Vec<Option<Input>>, Failure>> {
        let calls: Vec<_> =
            candidates.iter().map(|it| generator_call(&it.recipe, detail)).collect();
        let answers = self.together(&calls)?.result.map_err(|it| it.of_kit(Role::Generator));
        let read = |answer: Bytes| match detail {
            Detail::Brief => Some(Input { args: answer, record: Vec::new() }),
            Detail::Full => read_generated(&answer, &self.program.source.signature.params)
                .map(|(args, record)| Input { args, record }),
        };
        Ok(answers.map(|answers| answers.into_iter().map(read).collect()))
    }

    fn vouches(&self) -> bool {
        true
    }
}
