//! The source of a generator's decisions.
//!
//! Every decision is recorded as one number, where 0 is the simplest outcome. Replaying an edited
//! record gives another legal input, which is all that shrinking needs.

use std::ops::RangeInclusive;

/// Where a draw lands when it is not uniform.
#[derive(Clone, Copy, Debug, Default)]
pub enum Corner {
    #[default]
    Lowest,
    Highest,
    Repeat,
    Any,
}

impl Corner {
    pub const ALL: [Self; 4] = [Self::Lowest, Self::Highest, Self::Repeat, Self::Any];
}

/// Bounds on fresh draws, for a reference that cannot finish large inputs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reach {
    pub length: i64,
    pub number: i64,
}

impl Default for Reach {
    fn default() -> Self {
        Self { length: i64::MAX, number: i64::MAX }
    }
}

/// One decision in the record: which outcome it had, and the last that it could have had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Draw {
    pub rank: u64,
    pub last: u64,
}

/// Everything that determines one generated input.
#[derive(Clone, Debug, Default)]
pub struct Recipe {
    /// The first decisions.
    pub replay: Vec<u64>,
    /// Makes the later decisions; with 0, each is the simplest.
    pub seed: u64,
    /// How many draws in 16 go to `corner`.
    pub bias: u8,
    pub corner: Corner,
    pub reach: Reach,
}

/// Hands a generator its decisions: random while searching, edited while shrinking.
#[derive(Debug)]
pub struct Choices {
    recipe: Recipe,
    state: u64,
    previous: i64,
    record: Vec<Draw>,
}

impl Choices {
    /// Random decisions, for trying a generator in a unit test. With seed 0, each is the simplest.
    ///
    /// ```
    /// let mut choices = judge::kit::Choices::from_seed(7);
    /// assert!((1..=6).contains(&choices.int(1..=6)));
    /// assert_eq!(judge::kit::Choices::from_seed(0).int(1..=6), 1);
    /// ```
    pub fn from_seed(seed: u64) -> Self {
        Self::new(Recipe { seed, ..Recipe::default() })
    }

    #[doc(hidden)]
    pub fn new(recipe: Recipe) -> Self {
        Self { state: recipe.seed, recipe, previous: 0, record: Vec::with_capacity(64) }
    }

    #[doc(hidden)]
    pub fn into_record(self) -> Vec<Draw> {
        self.record
    }

    /// A number in `range`, often one of its ends or the previous number. Shrinks toward zero.
    pub fn long(&mut self, range: RangeInclusive<i64>) -> i64 {
        let (low, high) = range.into_inner();
        let reach = self.recipe.reach.number;
        let (near, far) = ((-reach - 1).min(high).max(low), reach.min(high).max(low));
        let uniform = self.uniform(near, far.min(high));
        let fresh = self.cornered(near, far, uniform);
        self.previous = self.decide(low, high, fresh);
        self.previous
    }

    /// As [`long`](Self::long), for an `int`.
    pub fn int(&mut self, range: RangeInclusive<i32>) -> i32 {
        self.long(i64::from(*range.start())..=i64::from(*range.end())) as i32
    }

    /// A size in `range`: mostly small, as small inputs find most bugs soonest.
    pub fn length(&mut self, range: RangeInclusive<usize>) -> usize {
        let (low, high) = (*range.start() as i64, *range.end() as i64);
        let far = self.recipe.reach.length.max(low).min(high);
        // First how many bits the size has, so that every order of magnitude is as likely.
        let bits_in_range = (i64::BITS - (far - low).leading_zeros()).max(1);
        let bits = self.uniform(2, i64::from(bits_in_range) + 1);
        let small = self.uniform(low, far.min(low + (1 << bits) - 1));
        let fresh = self.cornered(low, far, small);
        self.decide(low, high, fresh) as usize
    }

    /// One of `items`. Shrinks toward the first.
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.long(0..=items.len() as i64 - 1) as usize].clone()
    }

    /// An index into `weights`, as likely as its weight. Shrinks toward the first.
    pub fn weighted(&mut self, weights: &[u32]) -> usize {
        let total: i64 = weights.iter().map(|&weight| i64::from(weight)).sum();
        let mut ticket = self.uniform(0, total - 1);
        let mut index = 0;
        while ticket >= i64::from(weights[index]) {
            ticket -= i64::from(weights[index]);
            index += 1;
        }
        let decided = self.decide(0, weights.len() as i64 - 1, index as i64) as usize;
        // An edited record must not reach an outcome that the generator ruled out.
        let mut allowed = (decided..weights.len()).chain(0..decided);
        allowed.find(|&at| weights[at] > 0).unwrap_or(index)
    }

    /// `usual`, or as often as the recipe says, a corner.
    fn cornered(&mut self, low: i64, high: i64, usual: i64) -> i64 {
        let roll = self.random();
        if roll % 16 >= u64::from(self.recipe.bias) {
            return usual;
        }
        match (self.recipe.corner, roll / 16 % 3) {
            (Corner::Lowest, _) | (Corner::Any, 0) => low,
            (Corner::Highest, _) | (Corner::Any, 1) => high,
            _ => self.previous.clamp(low, high),
        }
    }

    /// Records a number by its rank: from the value nearest zero upward, then downward.
    fn decide(&mut self, low: i64, high: i64, fresh: i64) -> i64 {
        let simplest = 0.clamp(low, high);
        let above = high.abs_diff(simplest);
        let distance = fresh.abs_diff(simplest);
        let fresh_rank = if fresh >= simplest { distance } else { above + distance };
        match self.rank(high.abs_diff(low), fresh_rank) {
            rank if rank <= above => simplest.wrapping_add_unsigned(rank),
            rank => simplest.wrapping_sub_unsigned(rank - above),
        }
    }

    /// Records one decision, from 0 to `last`. It is `fresh` unless the recipe dictates it.
    #[doc(hidden)]
    pub fn rank(&mut self, last: u64, fresh: u64) -> u64 {
        let rank = match self.recipe.replay.get(self.record.len()) {
            Some(&replayed) => replayed.min(last),
            None if self.recipe.seed == 0 => 0,
            None => fresh,
        };
        self.record.push(Draw { rank, last });
        rank
    }

    fn uniform(&mut self, low: i64, high: i64) -> i64 {
        assert!(low <= high, "nothing to choose from {low} to {high}");
        let count = u128::from(high.abs_diff(low)) + 1;
        low.wrapping_add_unsigned(((u128::from(self.random()) * count) >> 64) as u64)
    }

    /// SplitMix64.
    fn random(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }
}
