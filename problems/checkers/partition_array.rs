//! Checks PartitionArray: int[] positiveSum(int[] a)

use judge::kit::*;

pub fn check(
    a: &[i32],
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    if answer == [-1] {
        return review.impossible(Some(a.iter().sum::<i32>() <= 0));
    }
    each_within(answer, 1..=a.len() as i32)?;
    equal("the total length", answer.iter().map(|&it| it as usize).sum(), a.len())?;
    let mut rest = a;
    for (at, &length) in answer.iter().enumerate() {
        let sum: i32 = rest.split_off(..length as usize).unwrap_or_default().iter().sum();
        require!(sum > 0, "part {at} adds up to {sum}, which is not positive");
    }
    Ok(())
}
