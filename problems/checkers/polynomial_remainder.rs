//! Checks PolynomialRemainder: int findRoot(int a, int b, int c)

use judge::kit::*;

pub fn check(
    a: i32,
    b: i32,
    c: i32,
    answer: i32,
    expected: Option<i32>,
    review: &mut Review,
) -> Result<(), String> {
    if answer == -1 {
        return review.impossible(expected.map(|it| it == -1));
    }
    within("y", answer, 0..=999_999_999)?;
    let [a, b, c, y] = [a, b, c, answer].map(i128::from);
    equal("P(y) modulo 10^9", (a * y * y + b * y + c) % 1_000_000_000, 0)
}
