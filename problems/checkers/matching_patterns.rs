//! Checks MatchingPatterns: String solve(int N, int[] L, String[] patterns)

use std::collections::BTreeMap;

use judge::kit::*;

pub fn check(
    _n: i32,
    lengths: &[i32],
    patterns: &[String],
    answer: &str,
    expected: Option<&str>,
    review: &mut Review,
) -> Result<(), String> {
    if answer.is_empty() {
        return review.impossible(expected.map(str::is_empty));
    }
    letters(answer, "a-z")?;
    let mut values = BTreeMap::new();
    for (at, pattern) in patterns.iter().enumerate() {
        let mut rest = answer;
        for symbol in pattern.chars() {
            let length = if symbol.is_uppercase() {
                lengths[symbol as usize - 'A' as usize] as usize
            } else {
                1
            };
            let part;
            (part, rest) = rest
                .split_at_checked(length)
                .ok_or(format!("the word is too short for pattern {at}"))?;
            let value = values.entry(symbol).or_insert(if symbol.is_uppercase() {
                part.into()
            } else {
                symbol.to_string()
            });
            require!(
                value == part,
                "in pattern {at}, {symbol} stands for {value:?}, but the word has {part:?}"
            );
        }
        require!(rest.is_empty(), "the word is too long for pattern {at}");
    }
    Ok(())
}
