//! Checks ParenthesesDiv1Easy: int[] correct(String s)

use judge::kit::*;

pub fn check(
    s: &str,
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    if answer == [-1] {
        return review.impossible(Some(s.len() % 2 == 1));
    }
    let flips = groups(&indices(answer, s.len())?)?;
    within("the number of flips", flips.len(), 0..=10)?;
    let mut text: Vec<_> = s.chars().collect();
    for (step, [low, high]) in flips.into_iter().enumerate() {
        require!(low <= high, "flip {step} starts at {low}, after its end at {high}");
        text[low..=high].reverse();
        text[low..=high].iter_mut().for_each(|it| *it = if *it == '(' { ')' } else { '(' });
        review.frame(&format!("flip {step}"), &[text.iter().collect()], &[(0, low), (0, high)]);
    }
    let opened = |end: usize| text[..end].iter().filter(|&&it| it == '(').count();
    if let Some(end) = (1..=text.len()).find(|&end| 2 * opened(end) < end) {
        return Err(format!("in the end, character {} closes nothing", end - 1));
    }
    equal("the number of brackets left open", 2 * opened(text.len()) - text.len(), 0)
}
