//! Checks PalindromeSubsequence: int[] optimalPartition(String s)

use judge::kit::*;

pub fn check(
    s: &str,
    answer: &[i32],
    _expected: Option<&[i32]>,
    _review: &mut Review,
) -> Result<(), String> {
    let is_palindrome = |text: &str| text.chars().eq(text.chars().rev());
    // The a's and the b's are a palindrome each.
    let fewest = if is_palindrome(s) { 1 } else { 2 };
    equal("the length", answer.len(), s.len())?;
    each_within(answer, 1..=fewest)
        .map_err(|fault| format!("{fault}: that many parts are enough"))?;
    for number in 1..=fewest {
        let part: String =
            s.chars().zip(answer).filter(|it| *it.1 == number).map(|it| it.0).collect();
        require!(is_palindrome(&part), "part {number} is {part:?}, which is no palindrome");
    }
    Ok(())
}
