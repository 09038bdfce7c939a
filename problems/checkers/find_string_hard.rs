//! Checks FindStringHard: String withAntipalindromicSubstrings(int n)

use judge::kit::*;

pub fn check(
    n: i32,
    answer: &str,
    _expected: Option<&str>,
    _review: &mut Review,
) -> Result<(), String> {
    let text = letters(answer, "ab")?;
    within("the length", text.len(), 0..=100)?;
    let is_anti =
        |part: &&[u8]| part.iter().zip(part.iter().rev()).all(|(one, other)| one != other);
    let count = (1..=text.len()).flat_map(|length| text.windows(length)).filter(is_anti).count();
    equal("the number of antipalindromic substrings", count, n as usize)
}
