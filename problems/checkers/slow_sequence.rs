//! Checks SlowSequence: int[] construct(int N, int S)

use judge::kit::*;

pub fn check(
    n: i32,
    s: i32,
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    if answer.is_empty() {
        let greatest = n * (n - 1) / 2;
        return review.impossible(Some(s.abs() > greatest || (greatest - s) % 2 != 0));
    }
    equal("the length", answer.len(), n as usize)?;
    equal("element 0", answer[0], 0)?;
    for at in 1..answer.len() {
        equal(format_args!("the step to element {at}"), answer[at].abs_diff(answer[at - 1]), 1)?;
    }
    equal("the sum", answer.iter().sum(), s)
}
