//! Checks DieDesign: int[] design(int[] pips)

use std::collections::BTreeMap;

use judge::kit::*;

pub fn check(
    pips: &[i32],
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    let total: i32 = pips.iter().sum();
    equal("the number of sides", answer.len(), pips.len())?;
    each_within(answer, 0..=total)?;
    equal("the number of pips", answer.iter().sum(), total)?;
    let beaten = |side: i32| pips.iter().filter(|&&it| it < side).count();
    // For each number of winning throws, the fewest pips that give it.
    let mut cheapest = BTreeMap::from([(0, 0)]);
    for _ in pips {
        for (wins, cost) in cheapest.clone() {
            for side in pips.iter().map(|it| it + 1).filter(|side| cost + side <= total) {
                let known = cheapest.entry(wins + beaten(side)).or_insert(total);
                *known = (*known).min(cost + side);
            }
        }
    }
    let wins: usize = answer.iter().map(|&side| beaten(side)).sum();
    review.at_least("the number of winning throws", wins, cheapest.into_keys().max())
}
