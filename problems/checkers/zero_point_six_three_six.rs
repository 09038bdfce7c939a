//! Checks ZeroPointSixThreeSix: int[] replan(int[] x, int[] y, int[] match)

use judge::kit::*;

pub fn check(
    x: &[i32],
    y: &[i32],
    old: &[i32],
    answer: &[i32],
    _expected: Option<&[i32]>,
    _review: &mut Review,
) -> Result<(), String> {
    let partners = permutation(answer, x.len())?;
    for (city, &partner) in partners.iter().enumerate() {
        require!(
            partner != city && partners[partner] == city,
            "city {city} flies to {partner}, which is itself or does not fly back"
        );
    }
    let offset = |from: usize, to: usize| (i64::from(x[to] - x[from]), i64::from(y[to] - y[from]));
    let is_left = |a, b, c| offset(a, b).0 * offset(a, c).1 > offset(a, b).1 * offset(a, c).0;
    let flights: Vec<_> = partners.into_iter().enumerate().filter(|(from, to)| from < to).collect();
    for (at, &(a, b)) in flights.iter().enumerate() {
        for &(c, d) in &flights[..at] {
            require!(
                is_left(a, b, c) == is_left(a, b, d) || is_left(c, d, a) == is_left(c, d, b),
                "the flights {c}-{d} and {a}-{b} cross"
            );
        }
    }
    let length = |(from, &to): (usize, &i32)| {
        f64::from(x[from] - x[to as usize]).hypot(f64::from(y[from] - y[to as usize]))
    };
    let [before, after] =
        [old, answer].map(|plan| plan.iter().enumerate().map(length).sum::<f64>() / 2.0);
    require!(
        after >= 0.636 * before - 1e-9,
        "the flights' length is {after:.3}, which is less than 0.636 of {before:.3}"
    );
    Ok(())
}
