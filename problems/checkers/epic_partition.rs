//! Checks EpicPartition: String createPartition(int N)

use judge::kit::*;

pub fn check(
    n: i32,
    answer: &str,
    _expected: Option<&str>,
    review: &mut Review,
) -> Result<(), String> {
    if answer.is_empty() {
        return review.impossible(Some(n % 4 != 0));
    }
    let n = n as usize;
    letters(answer, "abc")?;
    for set in ['a', 'b', 'c'] {
        equal(format_args!("the size of set {set}"), answer.matches(set).count(), 2 * n)?;
    }
    let sum = |set: char| answer.match_indices(set).map(|(at, _)| at + 1).sum::<usize>();
    equal("the sum of b, beside that of a,", sum('b'), sum('a'))?;
    equal("the sum of c", sum('c'), 2 * sum('a'))
}
