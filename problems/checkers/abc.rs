//! Checks ABC: String createString(int N, int K)

use judge::kit::*;

pub fn check(
    n: i32,
    k: i32,
    answer: &str,
    _expected: Option<&str>,
    review: &mut Review,
) -> Result<(), String> {
    if answer.is_empty() {
        return review.impossible(Some(k > n * n / 3));
    }
    let text = letters(answer, "ABC")?;
    equal("the length", text.len(), n as usize)?;
    let rises = |at: usize| text[at..].iter().filter(|&&later| text[at] < later).count();
    equal("the number of rising pairs", (0..text.len()).map(rises).sum(), k as usize)
}
