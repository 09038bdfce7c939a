//! Checks DistinctGrid: int[] findGrid(int n, int k)

use std::collections::BTreeSet;

use judge::kit::*;

pub fn check(
    n: i32,
    k: i32,
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    let (n, k) = (n as usize, k as usize);
    equal("the length", answer.len(), n * n)?;
    let kinds = |values: Vec<i32>| BTreeSet::from_iter(values).len();
    for at in 0..n {
        let (row, column) = (
            answer[at * n..][..n].to_vec(),
            Vec::from_iter(answer[at..].iter().step_by(n).copied()),
        );
        for (name, line) in [("row", row), ("column", column)] {
            review.list(format_args!("{name} {at}"), &line, &[]);
            within(format_args!("the number of values in {name} {at}"), kinds(line), 1..=k)?;
        }
    }
    review.at_least("the number of distinct values", kinds(answer.to_vec()), Some(n * (k - 1) + 1))
}
