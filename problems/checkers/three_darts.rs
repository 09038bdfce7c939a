//! Checks ThreeDarts: int[] throwDarts(int N)

use judge::kit::*;

pub fn check(
    n: i32,
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    let is_section = |points: i32| {
        points == 25
            || points == 50
            || (1..=3).any(|times| points % times == 0 && (1..=20).contains(&(points / times)))
    };
    if answer.is_empty() {
        let scores: Vec<_> = (0..=60).filter(|&it| it == 0 || is_section(it)).collect();
        return review.impossible(Some(
            !scores.iter().any(|a| scores.iter().any(|b| scores.contains(&(n - a - b)))),
        ));
    }
    within("the number of darts", answer.len(), 1..=3)?;
    for (at, &points) in answer.iter().enumerate() {
        require!(is_section(points), "dart {at} scores {points}, which no section is worth");
    }
    equal("the score", answer.iter().sum(), n)
}
