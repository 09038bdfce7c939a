//! Checks Stringversions: String create(int L, int N)

use judge::kit::*;

pub fn check(
    l: i32,
    n: i32,
    answer: &str,
    _expected: Option<&str>,
    review: &mut Review,
) -> Result<(), String> {
    if answer.is_empty() {
        // The most come from the 26 letters in falling order, each as often as the others.
        let equal_pairs: i32 =
            (0..26).map(|letter| (l + letter) / 26).map(|count| count * (count - 1) / 2).sum();
        return review.impossible(Some(n > l * (l - 1) / 2 - equal_pairs));
    }
    let text = letters(answer, "a-z")?;
    equal("the length", text.len(), l as usize)?;
    let larger_before = |at: usize| text[..at].iter().filter(|&&it| it > text[at]).count();
    equal("the number of inversions", (0..text.len()).map(larger_before).sum(), n as usize)
}
