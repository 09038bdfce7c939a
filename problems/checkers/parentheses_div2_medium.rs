//! Checks ParenthesesDiv2Medium: int[] correct(String s)

use judge::kit::*;

pub fn check(
    s: &str,
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    within("the number of flips", answer.len(), 0..=s.len() / 2 + 1)?;
    let (flips, mut text) = (indices(answer, s.len())?, Vec::from_iter(s.chars()));
    flips.iter().for_each(|&at| text[at] = if text[at] == '(' { ')' } else { '(' });
    review.frame(
        "after the flips",
        &[text.iter().collect()],
        &Vec::from_iter(flips.iter().map(|&at| (0, at))),
    );
    let mut depth = 0;
    for (at, bracket) in text.into_iter().enumerate() {
        depth += if bracket == '(' { 1 } else { -1 };
        require!(depth >= 0, "character {at} closes nothing");
    }
    equal("the number of brackets left open", depth, 0)
}
