//! Checks EllysRansom: String getRansom(String A, String B, String T)

use judge::kit::*;

pub fn check(
    a: &str,
    b: &str,
    t: &str,
    answer: &str,
    expected: Option<&str>,
    review: &mut Review,
) -> Result<(), String> {
    if answer == "NO SOLUTION" {
        return review.impossible(expected.map(|it| it == "NO SOLUTION"));
    }
    letters(answer, "A-Z_")?;
    equal("the length", answer.len(), a.len())?;
    for (at, (taken, (front, back))) in answer.chars().zip(a.chars().zip(b.chars())).enumerate() {
        require!(
            [front, back, '_'].contains(&taken),
            "character {at} is {taken}, but the page has {front} and {back} there"
        );
    }
    rearranged(answer.chars().filter(|&it| it != '_'), t.chars())
}
