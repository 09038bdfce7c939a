//! Checks IntersectionArea: int[] addOne(int[] X1, int[] Y1, int[] X2, int[] Y2, long A)

use judge::kit::*;

pub fn check(
    x1: &[i32],
    y1: &[i32],
    x2: &[i32],
    y2: &[i32],
    a: i64,
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    const SIDE: i32 = 1_000_000;
    let overlap = |lows: &[i32], highs: &[i32], (low, high): (i32, i32)| {
        i64::from(
            highs.iter().copied().fold(high, i32::min) - lows.iter().copied().fold(low, i32::max),
        )
        .max(0)
    };
    if answer.is_empty() {
        let (width, height) = (overlap(x1, x2, (0, SIDE)), overlap(y1, y2, (0, SIDE)));
        let is_possible = match a {
            0 => width.min(height) < SIDE.into(),
            _ => (1..=width).any(|side| a % side == 0 && a / side <= height),
        };
        return review.impossible(Some(!is_possible));
    }
    let &[left, bottom, right, top] = answer else { return equal("the length", answer.len(), 4) };
    each_within(answer, 0..=SIDE)?;
    require!(left < right && bottom < top, "the rectangle has no area, or its corners are swapped");
    equal(
        "the area of the intersection",
        overlap(x1, x2, (left, right)) * overlap(y1, y2, (bottom, top)),
        a,
    )
}
