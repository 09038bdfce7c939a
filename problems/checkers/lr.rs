//! Checks LR: String construct(long[] s, long[] t)

use judge::kit::*;

pub fn check(
    s: &[i64],
    t: &[i64],
    answer: &str,
    expected: Option<&str>,
    review: &mut Review,
) -> Result<(), String> {
    if answer == "No solution" {
        return review.impossible(expected.map(|it| it == "No solution"));
    }
    within("the number of operations", letters(answer, "LR")?.len(), 0..=100)?;
    let (mut values, n) = (s.to_vec(), s.len());
    review.list("start", &values, &[]);
    for (step, operation) in answer.chars().enumerate() {
        let offset = if operation == 'L' { n - 1 } else { 1 };
        values = (0..n).map(|at| values[at].saturating_add(values[(at + offset) % n])).collect();
        review.list(format_args!("{step}, {operation}"), &values, &[]);
    }
    (0..n).try_for_each(|at| equal(format_args!("element {at} in the end"), values[at], t[at]))
}
