//! Checks SilverbachConjecture: int[] solve(int n)

use judge::kit::*;

pub fn check(
    n: i32,
    answer: &[i32],
    _expected: Option<&[i32]>,
    _review: &mut Review,
) -> Result<(), String> {
    equal("the length", answer.len(), 2)?;
    each_within(answer, 1..=n)?;
    for number in answer {
        require!((2..*number).any(|by| number % by == 0), "{number} is not composite");
    }
    equal("the sum", answer[0] + answer[1], n)
}
