//! Checks BearPasswordAny: String findPassword(int[] x)

use judge::kit::*;

pub fn check(
    x: &[i32],
    answer: &str,
    _expected: Option<&str>,
    review: &mut Review,
) -> Result<(), String> {
    let n = x.len();
    if answer.is_empty() {
        // The second differences count the longest runs of each length.
        let at = |length: usize| x.get(length).copied().unwrap_or(0);
        let is_possible = x[0] == n as i32 && (0..n).all(|i| at(i) + at(i + 2) >= 2 * at(i + 1));
        return review.impossible(Some(!is_possible));
    }
    let text = letters(answer, "ab")?;
    equal("the length", text.len(), n)?;
    for (length, &wanted) in (1..).zip(x) {
        let constant = text.windows(length).filter(|part| part.iter().all(|&it| it == part[0]));
        equal(
            format_args!("the number of constant substrings of length {length}"),
            constant.count(),
            wanted as usize,
        )?;
    }
    Ok(())
}
