//! Checks StepHopJumpEasy: String solve(String level)

use judge::kit::*;

pub fn check(
    level: &str,
    answer: &str,
    _expected: Option<&str>,
    review: &mut Review,
) -> Result<(), String> {
    if answer.is_empty() {
        return review.impossible(Some(level.contains("***")));
    }
    letters(answer, "SHJ")?;
    let (blocks, mut at) = (Grid::new(&[level.into()]), (0, 0));
    for (step, kind) in answer.chars().enumerate() {
        let length = match kind {
            'S' => 1,
            'H' => 2,
            _ => 3,
        };
        at = blocks.step(at, (0, length)).ok_or(format!("move {step} goes past the end"))?;
        blocks.draw(review, format_args!("{step}: {kind}"), &[at]);
        require!(blocks[at] == b'-', "move {step} lands on the trap at {}", at.1);
    }
    equal("the last block reached", at.1, level.len() - 1)
}
