//! Checks HamiltonianConstruction: String[] construct(int k)

use judge::kit::*;

pub fn check(
    k: i32,
    answer: &[String],
    _expected: Option<&[String]>,
    review: &mut Review,
) -> Result<(), String> {
    let n = answer.len();
    within("the number of vertices", n, 2..=20)?;
    let edges = Grid::read(answer, (n, n), "YN")?;
    if let Some(at) = (0..n).find(|&at| edges[(at, at)] == b'Y') {
        return edges.reject(review, &[(at, at)], format!("vertex {at} has a loop"));
    }
    // For each set of visited vertices, and each last one among them, the number of paths from 0.
    let targets = |from: usize| Vec::from_iter((1..n).filter(|&to| edges[(from, to)] == b'Y'));
    let targets: Vec<_> = (0..n).map(targets).collect();
    let mut paths = vec![0_u64; n << (n - 1)];
    paths[0] = 1;
    for state in 0..paths.len() {
        let (visited, last) = (state / n, state % n);
        if paths[state] > 0 && last != n - 1 {
            for to in targets[last].iter().filter(|&&to| visited >> (to - 1) & 1 == 0) {
                paths[(visited | 1 << (to - 1)) * n + to] += paths[state];
            }
        }
    }
    equal("the number of Hamiltonian paths", paths[paths.len() - 1], k as u64)
}
