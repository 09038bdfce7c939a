//! Checks LongSimplePath: String traverse(int R, int C, int[] obsR, int[] obsC)

use judge::kit::*;

pub fn check(
    r: i32,
    c: i32,
    obs_r: &[i32],
    obs_c: &[i32],
    answer: &str,
    expected: Option<&str>,
    review: &mut Review,
) -> Result<(), String> {
    if answer.is_empty() {
        return review.impossible(expected.map(str::is_empty));
    }
    within("the number of commands", letters(answer, "a-zA-Z")?.len(), 1..=3000)?;
    let (mut row, mut column) = (0_i64, 0_i64);
    for (step, command) in answer.chars().enumerate() {
        let (from, length) = ((row, column), 1 << (command.to_ascii_lowercase() as u8 - b'a'));
        if command.is_lowercase() {
            row += length
        } else {
            column += length
        }
        review.list(format_args!("{step}, {command}"), &[row, column], &[]);
        let is_passed = |&(r, c): &(&i32, &i32)| {
            (from.0..=row).contains(&(*r).into()) && (from.1..=column).contains(&(*c).into())
        };
        if let Some(obstacle) = obs_r.iter().zip(obs_c).find(is_passed) {
            return Err(format!(
                "command {step}, {command}, runs into the obstacle at {obstacle:?}"
            ));
        }
    }
    equal("the last square", (row, column), (r.into(), c.into()))
}
