//! Checks AllGraphCuts: int[] findGraph(int[] x)

use std::collections::VecDeque;

use judge::kit::*;

pub fn check(
    x: &[i32],
    answer: &[i32],
    expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    let n = x.len().isqrt();
    if answer == [-1] {
        return review.impossible(expected.map(|it| it == [-1]));
    }
    within("the number of edges", answer.len(), 0..=1000)?;
    let size = n as i32;
    each_within(answer, 0..=100_001 * size * size - 1)?;
    let ends: Vec<_> = answer.iter().flat_map(|code| [code / size % size, code % size]).collect();
    let graph = Graph::from_edges(n, &ends)?;
    if let Some(apart) = graph.distances(0).iter().position(Option::is_none) {
        return graph.reject(
            review,
            &[(0, apart)],
            format!("no path joins vertices 0 and {apart}"),
        );
    }
    let mut weights = vec![vec![0; n]; n];
    for (code, [i, j]) in answer.iter().zip(groups(&indices(&ends, n)?)?) {
        (weights[i][j], weights[j][i]) = (code / (size * size), code / (size * size));
    }
    for (at, (found, wanted)) in all_cuts(&weights).concat().iter().zip(x).enumerate() {
        let (i, j) = (at / n, at % n);
        if found != wanted {
            return graph.reject(
                review,
                &[(i, j)],
                format!("the least cut between {i} and {j} is {found}, but must be {wanted}"),
            );
        }
    }
    Ok(())
}

/// Gusfield's method, which needs only one flow for each vertex.
fn all_cuts(weights: &[Vec<i32>]) -> Vec<Vec<i32>> {
    let n = weights.len();
    let (mut parent, mut cuts) = (vec![0; n], vec![vec![0; n]; n]);
    for source in 1..n {
        let sink = parent[source];
        let (cut, is_near) = least_cut(weights.to_vec(), source, sink);
        for later in source + 1..n {
            if is_near[later] && parent[later] == sink {
                parent[later] = source;
            }
        }
        for earlier in 0..source {
            let least = if earlier == sink { cut } else { cut.min(cuts[sink][earlier]) };
            (cuts[source][earlier], cuts[earlier][source]) = (least, least);
        }
    }
    cuts
}

/// Its weight, and which vertices are on the source's side.
fn least_cut(mut room: Vec<Vec<i32>>, source: usize, sink: usize) -> (i32, Vec<bool>) {
    let mut flow = 0;
    loop {
        let mut before = vec![None; room.len()];
        before[source] = Some(source);
        let mut waiting = VecDeque::from([source]);
        while let Some(from) = waiting.pop_front() {
            for to in 0..room.len() {
                if room[from][to] > 0 && before[to].is_none() {
                    before[to] = Some(from);
                    waiting.push_back(to);
                }
            }
        }
        let (mut path, mut to) = (Vec::new(), sink);
        while let Some(from) = before[to].filter(|_| to != source) {
            path.push((from, to));
            to = from;
        }
        let Some(more) = path.iter().map(|&(from, to)| room[from][to]).min() else {
            return (flow, before.iter().map(Option::is_some).collect());
        };
        for (from, to) in path {
            room[from][to] -= more;
            room[to][from] += more;
        }
        flow += more;
    }
}
