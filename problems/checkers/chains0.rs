//! Checks Chains0: int[] getProperSubset(int x, int y)

use judge::kit::*;

pub fn check(
    x: i32,
    y: i32,
    answer: &[i32],
    _expected: Option<&[i32]>,
    _review: &mut Review,
) -> Result<(), String> {
    equal("the length", answer.len(), 2)?;
    let (a, b) = (answer[0], answer[1]);
    each_within(answer, x..=y)?;
    require!(a < b, "[{a},{b}) holds no number");
    require!((a, b) != (x, y), "[{a},{b}) is the whole interval");
    Ok(())
}
