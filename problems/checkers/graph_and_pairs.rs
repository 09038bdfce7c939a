//! Checks GraphAndPairs: int[] construct(int d, int k)

use judge::kit::*;

pub fn check(
    d: i32,
    k: i32,
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    let (&size, edges) =
        answer.split_first().ok_or("the answer is empty, but must start with n")?;
    within("the number of nodes", size, 3..=1000)?;
    within("the number of edges", edges.len() / 2, 2..=1000)?;
    let graph = Graph::from_edges(size as usize, edges)?;
    let partners = |node: usize| {
        graph.distances(node)[..node].iter().filter(|&&it| it == Some(d as usize)).count()
    };
    equal("the number of good pairs", (0..size as usize).map(partners).sum(), k as usize)
        .or_else(|fault| graph.reject(review, &[], fault))
}
