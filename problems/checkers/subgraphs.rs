//! Checks Subgraphs: String[] findGroups(int k)

use judge::kit::*;

pub fn check(
    k: i32,
    answer: &[String],
    _expected: Option<&[String]>,
    review: &mut Review,
) -> Result<(), String> {
    let subsets = (k * (k - 1) / 2 + 1) as usize;
    within("the length", answer.len(), subsets + 1..=subsets + 46)?;
    let n = answer.len() - subsets;
    let graph = Graph::from_matrix(n, &answer[..n], "10")?;
    let chosen = Grid::read(&answer[n..], (subsets, n), "YN")
        .map_err(|fault| format!("among the subsets, {fault}"))?;
    for wanted in 0..subsets {
        let nodes: Vec<_> = (0..n).filter(|&node| chosen[(wanted, node)] == b'Y').collect();
        equal(format_args!("the size of subset {wanted}"), nodes.len(), k as usize)?;
        let pairs = nodes
            .iter()
            .flat_map(|&one| graph.neighbours(one).iter().map(move |&other| (one, other)));
        let edges: Vec<_> =
            pairs.filter(|(one, other)| one < other && nodes.contains(other)).collect();
        if edges.len() != wanted {
            return graph.reject(
                review,
                &edges,
                format!("subset {wanted} has {} edges", edges.len()),
            );
        }
    }
    Ok(())
}
