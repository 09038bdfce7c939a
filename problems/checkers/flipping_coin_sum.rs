//! Checks FlippingCoinSum: int[] flip(int[] faceUp, int[] faceDown, int goal)

use judge::kit::*;

pub fn check(
    face_up: &[i32],
    face_down: &[i32],
    goal: i32,
    answer: &[i32],
    expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    const IMPOSSIBLE: [i32; 1] = [-123_456_789];
    if answer == IMPOSSIBLE {
        return review.impossible(expected.map(|it| it == IMPOSSIBLE));
    }
    // Each coin as the flip that it allows next.
    let mut coins: Vec<_> =
        face_up.iter().map(|value| -value).chain(face_down.iter().copied()).collect();
    for (step, &flip) in answer.iter().enumerate() {
        let at = coins
            .iter()
            .position(|&it| it == flip)
            .ok_or(format!("flip {step} is {flip}, but no such coin lies that way up"))?;
        coins[at] = -flip;
    }
    equal("the visible sum", -coins.iter().filter(|&&it| it < 0).sum::<i32>(), goal)?;
    review.at_most(
        "the number of flips",
        answer.len(),
        expected.filter(|&it| it != IMPOSSIBLE).map(<[_]>::len),
    )
}
