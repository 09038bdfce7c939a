//! Checks DistanceZeroAndOne: String[] construct(int[] dist0, int[] dist1)

use judge::kit::*;

pub fn check(
    dist0: &[i32],
    dist1: &[i32],
    answer: &[String],
    _expected: Option<&[String]>,
    review: &mut Review,
) -> Result<(), String> {
    let n = dist0.len();
    let mismatch = |graph: &Graph| {
        [dist0, dist1].into_iter().enumerate().find_map(|(from, wanted)| {
            let found = graph.distances(from);
            (0..n)
                .find(|&to| found[to] != Some(wanted[to] as usize))
                .map(|to| (from, to, wanted[to]))
        })
    };
    if answer.is_empty() {
        // If any graph fits, so does the one with every edge that the distances allow.
        let is_allowed =
            |i: usize, j: usize| dist0[i].abs_diff(dist0[j]) < 2 && dist1[i].abs_diff(dist1[j]) < 2;
        let pairs =
            (0..n).flat_map(|i| (0..i).map(move |j| (i, j))).filter(|&(i, j)| is_allowed(i, j));
        let fullest =
            Graph::from_edges(n, &Vec::from_iter(pairs.flat_map(|(i, j)| [i as i32, j as i32])))?;
        return review.impossible(Some(mismatch(&fullest).is_some()));
    }
    let graph = Graph::from_matrix(n, answer, "YN")?;
    mismatch(&graph).map_or(Ok(()), |(from, to, wanted)| {
        graph.reject(
            review,
            &[(from, to)],
            format!("the distance from {from} to {to} is not {wanted}"),
        )
    })
}
