//! Checks AB: String createString(int N, int K)

use judge::kit::*;

pub fn check(
    n: i32,
    k: i32,
    answer: &str,
    _expected: Option<&str>,
    review: &mut Review,
) -> Result<(), String> {
    if answer.is_empty() {
        return review.impossible(Some(k > n * n / 4));
    }
    let text = letters(answer, "AB")?;
    equal("the length", text.len(), n as usize)?;
    let pairs = (0..text.len()).map(|at| text[..at].iter().filter(|&&it| it < text[at]).count());
    equal("the number of pairs with A before B", pairs.sum(), k as usize)
}
