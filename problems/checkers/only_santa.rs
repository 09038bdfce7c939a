//! Checks OnlySanta: String solve(String S)

use judge::kit::*;

pub fn check(
    s: &str,
    answer: &str,
    _expected: Option<&str>,
    _review: &mut Review,
) -> Result<(), String> {
    within("the length", letters(answer, "A-Z")?.len(), 0..=1050)?;
    let has = |wanted: &str| {
        let mut rest = answer.chars();
        wanted.chars().all(|letter| rest.any(|it| it == letter))
    };
    require!(has(s), "S is no subsequence of the answer");
    require!(has("SANTA"), "SANTA is no subsequence of the answer");
    require!(!has("SATAN"), "SATAN is a subsequence of the answer");
    Ok(())
}
