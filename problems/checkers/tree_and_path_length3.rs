//! Checks TreeAndPathLength3: int[] construct(int s)

use judge::kit::*;

pub fn check(
    s: i32,
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    let n = answer.len() / 2 + 1;
    within("the number of nodes", n, 1..=500)?;
    let tree = Graph::tree(n, answer)?;
    let paths =
        (0..n).map(|node| tree.distances(node)[..node].iter().filter(|&&it| it == Some(3)).count());
    equal("the number of paths of length 3", paths.sum(), s as usize)
        .or_else(|fault| tree.reject(review, &[], fault))
}
