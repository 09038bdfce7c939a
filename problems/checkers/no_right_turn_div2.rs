//! Checks NoRightTurnDiv2: int[] findPath(int[] x, int[] y)

use judge::kit::*;

pub fn check(
    x: &[i32],
    y: &[i32],
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    if answer.is_empty() {
        return review.impossible(Some(false));
    }
    let path = permutation(answer, x.len())?;
    let is_left = |a: usize, b: usize, c: usize| {
        (x[b] - x[a]) * (y[c] - y[a]) > (y[b] - y[a]) * (x[c] - x[a])
    };
    for at in 2..path.len() {
        let (c, d) = (path[at - 1], path[at]);
        review.list("path", &path[..=at], &[at - 1, at]);
        require!(is_left(path[at - 2], c, d), "the path turns right at point {c}");
        for leg in path[..at - 1].windows(2) {
            let (a, b) = (leg[0], leg[1]);
            require!(
                is_left(a, b, c) == is_left(a, b, d) || is_left(c, d, a) == is_left(c, d, b),
                "the legs {a}-{b} and {c}-{d} cross"
            );
        }
    }
    Ok(())
}
