//! Shrinks a failing input by editing the record of its generator's choices.
//!
//! The generator turns any record into a legal input, so nothing here knows what an input means.

use std::collections::{BTreeMap, HashSet};

use xxhash_rust::xxh3::xxh3_128;

use crate::error::Result;
use crate::kit::Recipe;
use crate::run::Bytes;

/// Sizes are drawn first, so only this many early choices get the costly edits.
const EARLY: usize = 6;
const REROLLS: u64 = 150;
const SMALL_RANKS: u64 = 64;

pub struct Input {
    pub args: Bytes,
    pub record: Vec<u64>,
}

impl Input {
    fn size(&self) -> (usize, usize, &[u64]) {
        (self.args.len(), self.record.len(), &self.record)
    }
}

/// A generator and a test. The generator may be a kit's, or any function of `Choices`.
pub trait Subject {
    fn generate(&mut self, recipe: &Recipe) -> Result<Option<Input>>;
    fn fails(&mut self, args: &[u8]) -> Result<bool>;
    fn is_spent(&self) -> bool;
}

/// The last input on which `subject` failed is the smallest.
pub fn shrink(subject: &mut impl Subject, failing: &Recipe) -> Result<()> {
    let Some(best) = subject.generate(failing)? else { return Ok(()) };
    let mut shrinker = Shrinker { subject, best, passing: HashSet::new() };
    shrinker.attempt(Recipe::default())?;
    while shrinker.lower_each(EARLY)? | shrinker.cut_spans()? | shrinker.lower_each(usize::MAX)?
        || shrinker.lower_twins()?
        || shrinker.count_up()?
        || shrinker.lower_and_cut()?
        || shrinker.lower_and_reroll()?
    {}
    Ok(())
}

/// Each pass returns whether it found a smaller failing input.
struct Shrinker<'a, S> {
    subject: &'a mut S,
    best: Input,
    passing: HashSet<u128>,
}

impl<S: Subject> Shrinker<'_, S> {
    fn attempt(&mut self, recipe: Recipe) -> Result<bool> {
        let input = if self.subject.is_spent() { None } else { self.subject.generate(&recipe)? };
        let Some(input) = input.filter(|input| input.size() < self.best.size()) else {
            return Ok(false);
        };
        let hash = xxh3_128(&input.args);
        if input.args != self.best.args
            && (self.passing.contains(&hash) || !self.subject.fails(&input.args)?)
        {
            self.passing.insert(hash);
            return Ok(false);
        }
        self.best = input;
        Ok(true)
    }

    fn edit(&mut self, change: impl FnOnce(&mut Vec<u64>)) -> Result<bool> {
        if self.subject.is_spent() {
            return Ok(false);
        }
        let mut replay = self.best.record.clone();
        change(&mut replay);
        Ok(replay != self.best.record && self.attempt(Recipe { replay, ..Recipe::default() })?)
    }

    fn lower_each(&mut self, count: usize) -> Result<bool> {
        let mut places = 0..count.min(self.best.record.len());
        places.try_fold(false, |improved, at| Ok(self.lower(&[at])? || improved))
    }

    /// A bug may need two values to be equal, and then neither can move alone.
    fn lower_twins(&mut self) -> Result<bool> {
        let mut places = BTreeMap::<u64, Vec<usize>>::new();
        self.best
            .record
            .iter()
            .enumerate()
            .for_each(|(at, &rank)| places.entry(rank).or_default().push(at));
        let mut twins = places.into_values().filter(|places| places.len() > 1);
        twins.try_fold(false, |improved, places| Ok(self.lower(&places)? || improved))
    }

    /// Brings equal choices down together, by bisection.
    fn lower(&mut self, places: &[usize]) -> Result<bool> {
        let (mut low, mut improved) = (0, false);
        while let Some(&high) =
            self.best.record.get(places[places.len() - 1]).filter(|&&high| low < high)
        {
            let middle = if low < 2 { low } else { low + (high - low) / 2 };
            let is_better =
                self.edit(|record| places.iter().for_each(|&at| record[at] = middle))?;
            low = if is_better { low } else { middle + 1 };
            improved |= is_better;
        }
        Ok(improved)
    }

    /// Bisection steps over failures that are sparse, such as squares.
    fn count_up(&mut self) -> Result<bool> {
        for at in 0..self.best.record.len() {
            for rank in 2..self.best.record[at].min(SMALL_RANKS) {
                if self.edit(|record| record[at] = rank)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Deletes spans, or sets them to zero, from long to short.
    fn cut_spans(&mut self) -> Result<bool> {
        let mut improved = false;
        let halves =
            std::iter::successors(Some(self.best.record.len() / 2), |length| Some(length / 2));
        for length in halves.take_while(|&length| length > 4).chain([4, 3, 2, 1]) {
            let mut at = 0;
            while at + length <= self.best.record.len() {
                let is_better = self.edit(|record| drop(record.drain(at..at + length)))?
                    || self.edit(|record| record[at..at + length].fill(0))?;
                at += if is_better { 0 } else { length };
                improved |= is_better;
            }
        }
        Ok(improved)
    }

    /// Takes an element out of the middle of a list, which needs its length lowered as well.
    fn lower_and_cut(&mut self) -> Result<bool> {
        let count = self.best.record.len();
        for at in self.early_choices() {
            for length in 1..=8 {
                for start in (at + 1..(count + 1).saturating_sub(length)).take(64) {
                    let edit = |record: &mut Vec<u64>| {
                        record[at] -= 1;
                        record.drain(start..start + length);
                    };
                    if self.edit(edit)? {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    /// A smaller size gives the later choices other meanings, so search anew with that size.
    fn lower_and_reroll(&mut self) -> Result<bool> {
        for round in 0..REROLLS {
            for at in self.early_choices() {
                let mut replay = self.best.record[..=at].to_vec();
                replay[at] = (replay[at] - 1).saturating_sub(round % 3 / 2);
                if self.attempt(Recipe { replay, ..super::recipe(at as u64, round) })? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn early_choices(&self) -> Vec<usize> {
        (0..self.best.record.len()).take(EARLY).filter(|&at| self.best.record[at] > 0).collect()
    }
}
