//! Checks Hamiltons: int[] construct(int N, int L)

use std::cmp::Reverse;

use judge::kit::*;

pub fn check(
    n: i32,
    l: i32,
    answer: &[i32],
    _expected: Option<&[i32]>,
    _review: &mut Review,
) -> Result<(), String> {
    let n = n as usize;
    equal("the length", answer.len(), n * (n - 1) / 2)?;
    each_within(answer, 1..=l)?;
    let mut weights = vec![vec![0; n]; n];
    for ((i, j), &weight) in (0..n).flat_map(|i| (i + 1..n).map(move |j| (i, j))).zip(answer) {
        (weights[i][j], weights[j][i]) = (weight, weight);
    }
    let best_path = cheapest(&weights, 0..n).into_iter().map(|(cost, _)| cost).min().unwrap_or(0);
    let closed = cheapest(&weights, 0..1)
        .into_iter()
        .enumerate()
        .skip(1)
        .map(|(last, path)| extended(path, weights[last][0]));
    let (cycle, Reverse(dearest)) = closed.min().unwrap_or_default();
    let from_cycle = cycle - dearest;
    require!(2 * (from_cycle - best_path) >= l, "the path from the best cycle costs {from_cycle} and the best path {best_path}, but they must differ by half of {l}");
    Ok(())
}

/// A path's cost, and its dearest edge. Of two paths of one cost, the dearer edge is better.
type Path = (i32, Reverse<i32>);

fn extended((cost, Reverse(dearest)): Path, edge: i32) -> Path {
    (cost + edge, Reverse(dearest.max(edge)))
}

/// For each last vertex, the best path through all vertices from one of the `starts`.
fn cheapest(weights: &[Vec<i32>], starts: std::ops::Range<usize>) -> Vec<Path> {
    let n = weights.len();
    let mut best = vec![vec![(i32::MAX / 2, Reverse(0)); n]; 1 << n];
    starts.for_each(|start| best[1 << start][start] = Path::default());
    for visited in 1..best.len() {
        for last in (0..n).filter(|last| visited >> last & 1 == 1) {
            for next in (0..n).filter(|next| visited >> next & 1 == 0) {
                let (path, known) = (
                    extended(best[visited][last], weights[last][next]),
                    &mut best[visited | 1 << next][next],
                );
                *known = path.min(*known);
            }
        }
    }
    best.pop().unwrap_or_default()
}
