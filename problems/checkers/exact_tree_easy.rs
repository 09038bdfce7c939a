//! Checks ExactTreeEasy: int[] getTree(int n, int m)

use judge::kit::*;

pub fn check(
    n: i32,
    m: i32,
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    let tree = Graph::tree(n as usize, answer)?;
    let leaves = Vec::from_iter(
        (0..n as usize).filter(|&it| tree.neighbours(it).len() == 1).map(|it| (it, it)),
    );
    equal("the number of leaves", leaves.len(), m as usize)
        .or_else(|fault| tree.reject(review, &leaves, fault))
}
