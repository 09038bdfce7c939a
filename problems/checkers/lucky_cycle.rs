//! Checks LuckyCycle: int[] getEdge(int[] edge1, int[] edge2, int[] weight)

use judge::kit::*;

pub fn check(
    edge1: &[i32],
    edge2: &[i32],
    weight: &[i32],
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    let n = weight.len() + 1;
    let tree =
        Graph::tree(n, &Vec::from_iter(edge1.iter().zip(edge2).flat_map(|(a, b)| [a - 1, b - 1])))?;
    let distances: Vec<_> = (0..n).map(|from| tree.distances(from)).collect();
    // The weights on the path between two nodes, which count from 1.
    let path = |p: i32, q: i32| {
        let far = |a: i32, b: i32| distances[a as usize - 1][b as usize - 1].unwrap_or(0);
        let is_on = |node: i32| far(p, node) + far(node, q) == far(p, q);
        Vec::from_iter(
            (0..n - 1).filter(|&at| is_on(edge1[at]) && is_on(edge2[at])).map(|at| weight[at]),
        )
    };
    let surplus =
        |weights: &[i32]| weights.iter().map(|&it| if it == 4 { 1 } else { -1 }).sum::<i32>();
    if answer.is_empty() {
        let mut paths =
            (1..=n as i32).flat_map(|p| (1..p).map(move |q| (p, q))).map(|(p, q)| path(p, q));
        return review.impossible(Some(!paths.any(|it| it.len() > 1 && surplus(&it).abs() == 1)));
    }
    let &[p, q, added] = answer else { return equal("the length", answer.len(), 3) };
    each_within(&[p, q], 1..=n as i32)?;
    require!(added == 4 || added == 7, "the weight is {added}, but must be 4 or 7");
    let cycle = [path(p, q), vec![added]].concat();
    require!(cycle.len() > 2, "{p} and {q} are the same node, or already joined");
    review.list("the cycle's weights", &cycle, &[cycle.len() - 1]);
    equal("the number of fours less the number of sevens", surplus(&cycle), 0)
}
