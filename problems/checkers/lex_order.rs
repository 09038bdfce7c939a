//! Checks LexOrder: String between(String A, String B)

use judge::kit::*;

pub fn check(
    a: &str,
    b: &str,
    answer: &str,
    _expected: Option<&str>,
    review: &mut Review,
) -> Result<(), String> {
    if answer == "IMPOSSIBLE" {
        return review.impossible(Some(b == format!("{a}a")));
    }
    within("the length", letters(answer, "a-z")?.len(), 0..=50)?;
    require!(a < answer, "{answer:?} does not come after {a:?}");
    require!(answer < b, "{answer:?} does not come before {b:?}");
    Ok(())
}
