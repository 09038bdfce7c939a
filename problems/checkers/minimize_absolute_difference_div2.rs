//! Checks MinimizeAbsoluteDifferenceDiv2: int[] findTriple(int x0, int x1, int x2)

use judge::kit::*;

pub fn check(
    x0: i32,
    x1: i32,
    x2: i32,
    answer: &[i32],
    _expected: Option<&[i32]>,
    _review: &mut Review,
) -> Result<(), String> {
    let x = [x0, x1, x2].map(i64::from);
    // |a / b - c|, as a numerator and a denominator.
    let value = |order: &[usize]| ((x[order[0]] - x[order[1]] * x[order[2]]).abs(), x[order[1]]);
    let own = value(&permutation(answer, 3)?);
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let other = value(&order);
        require!(
            own.0 * other.1 <= other.0 * own.1,
            "the value is {}/{}, but the order {order:?} gives {}/{}",
            own.0,
            own.1,
            other.0,
            other.1
        );
    }
    Ok(())
}
