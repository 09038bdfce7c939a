//! Checks GameOfInterval: String construct(int n)

use judge::kit::*;

pub fn check(
    n: i32,
    answer: &str,
    _expected: Option<&str>,
    _review: &mut Review,
) -> Result<(), String> {
    let n = n as usize;
    let digits = letters(answer, "0-9A-Z")?;
    within("the length", digits.len(), 0..=4 * 4500)?;
    let value = |digit: u8| char::from(digit).to_digit(36).unwrap_or(0) as usize;
    let mut cards: Vec<_> = (0..n).map(|at| (at, at)).collect();
    for (step, [a, b, c, d]) in groups(digits)?.into_iter().enumerate() {
        let (low, high) = (36 * value(a) + value(b), 36 * value(c) + value(d));
        let inside = || cards.iter().filter(|card| low <= card.0 && card.1 <= high);
        let first = inside().filter(|card| card.0 == low).map(|card| card.1).max();
        let second = inside().filter(|card| card.1 == high).map(|card| card.0).min();
        let do_meet = first.zip(second).is_some_and(|(end, start)| start <= end + 1);
        require!(
            low < high && do_meet,
            "card {step} is [{low},{high}], which is no union of two earlier cards"
        );
        cards.push((low, high));
    }
    within("the score", cards.len() - n + penalty(&cards, n) * n, 0..=6415)
}

/// The most cards that any interval needs.
fn penalty(cards: &[(usize, usize)], n: usize) -> usize {
    let (mut farthest, mut worst) = (vec![0; n], 0);
    for high in 0..n {
        cards.iter().filter(|card| card.1 == high).for_each(|card| farthest[card.0] = high);
        // How many cards each interval that ends at `high` needs.
        let mut needed = vec![0_i16; high + 2];
        for low in (0..=high).rev() {
            needed[low] =
                1 + needed[low + 1..=farthest[low] + 1].iter().copied().fold(i16::MAX, i16::min);
            worst = worst.max(needed[low]);
        }
    }
    worst as usize
}
