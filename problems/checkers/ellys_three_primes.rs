//! Checks EllysThreePrimes: int[] getPrimes(int[] sums)

use judge::kit::*;

pub fn check(
    sums: &[i32],
    answer: &[i32],
    expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    if answer.is_empty() {
        return review.impossible(expected.map(<[_]>::is_empty));
    }
    equal("the length", answer.len(), 3)?;
    each_within(answer, 10_000..=99_999)?;
    distinct(answer)?;
    for number in answer {
        require!((2..=number.isqrt()).all(|it| number % it != 0), "{number} is not prime");
    }
    for (place, &wanted) in (0..).zip(sums) {
        let sum = answer.iter().map(|number| number / 10_i32.pow(place) % 10).sum();
        equal(format_args!("the sum of the digits worth 10^{place}"), sum, wanted)?;
    }
    Ok(())
}
