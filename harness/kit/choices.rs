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
}

/// Hands a generator its decisions: random while searching, edited while shrinking.
#[derive(Debug)]
pub struct Choices {
    recipe: Recipe,
    state: u64,
    previous: i64,
    record: Vec<u64>,
}

impl Choices {
    #[doc(hidden)]
    pub fn new(recipe: Recipe) -> Self {
        Self { state: recipe.seed, recipe, previous: 0, record: Vec::with_capacity(64) }
    }

    #[doc(hidden)]
    pub fn into_record(self) -> Vec<u64> {
        self.record
    }

    /// A number in `range`, often one of its ends or the previous number. Shrinks toward zero.
    pub fn long(&mut self, range: RangeInclusive<i64>) -> i64 {
        let (low, high) = range.into_inner();
        let uniform = self.uniform(low, high);
        self.previous = self.cornered(low, high, uniform);
        self.previous
    }

    /// As [`long`](Self::long), for an `int`.
    pub fn int(&mut self, range: RangeInclusive<i32>) -> i32 {
        self.long(i64::from(*range.start())..=i64::from(*range.end())) as i32
    }

    /// A size in `range`: mostly small, as small inputs find most bugs soonest.
    pub fn length(&mut self, range: RangeInclusive<usize>) -> usize {
        let (low, high) = (*range.start() as i64, *range.end() as i64);
        let bits = self.uniform(2, 65 - i64::from((high - low).leading_zeros()).min(63));
        let small = self.uniform(low, high.min(low + (1 << bits) - 1));
        self.cornered(low, high, small) as usize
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

    fn cornered(&mut self, low: i64, high: i64, usual: i64) -> i64 {
        let roll = self.random();
        let corners = [low, high, self.previous.clamp(low, high)];
        let fresh = match self.recipe.corner {
            _ if roll % 16 >= u64::from(self.recipe.bias) => usual,
            Corner::Any => corners[(roll / 16 % 3) as usize],
            corner => corners[corner as usize],
        };
        self.decide(low, high, fresh)
    }

    /// Records a decision as its rank: from the value nearest zero upward, then downward.
    fn decide(&mut self, low: i64, high: i64, fresh: i64) -> i64 {
        let simplest = 0.clamp(low, high);
        let above = high.abs_diff(simplest);
        let rank = match self.recipe.replay.get(self.record.len()) {
            Some(&rank) => rank.min(high.abs_diff(low)),
            None if self.recipe.seed == 0 => 0,
            None if fresh >= simplest => fresh.abs_diff(simplest),
            None => above + fresh.abs_diff(simplest),
        };
        self.record.push(rank);
        if rank <= above {
            simplest.wrapping_add_unsigned(rank)
        } else {
            simplest.wrapping_sub_unsigned(rank - above)
        }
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
