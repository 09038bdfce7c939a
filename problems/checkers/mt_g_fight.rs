//! Checks MtGFight: int[] findGoodFight(int[] power, int[] toughness)

use judge::kit::*;

pub fn check(
    power: &[i32],
    toughness: &[i32],
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    let (n, kills) = (power.len(), |i: usize, j: usize| power[i] >= toughness[j]);
    if answer.is_empty() {
        return review
            .impossible(Some(!(0..n).any(|i| (0..n).any(|j| kills(i, j) && !kills(j, i)))));
    }
    let [i, j] = indices(answer, n)?[..] else { return equal("the length", answer.len(), 2) };
    distinct(answer)?;
    require!(kills(i, j), "creature {j} survives");
    require!(!kills(j, i), "creature {i} dies");
    Ok(())
}
