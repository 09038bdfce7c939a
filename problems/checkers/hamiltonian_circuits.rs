//! Checks HamiltonianCircuits: int[] findCircuit(int n, int seed, int a, int b, int c, int[] d, int[] e)

use judge::kit::*;

pub fn check(
    n: i32,
    seed: i32,
    a: i32,
    b: i32,
    c: i32,
    d: &[i32],
    e: &[i32],
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    let n = n as usize;
    let (mut edges, mut value) = (Grid::filled(n, n, b'.'), i64::from(seed));
    let mut direct = |from: usize, to: usize| (edges[(from, to)], edges[(to, from)]) = (b'+', b'-');
    for i in 0..n {
        for j in i + 1..n {
            if value % 1000 <= 250 {
                direct(i, j)
            } else {
                direct(j, i)
            }
            value = (i64::from(a) * value + i64::from(b)) % i64::from(c);
        }
    }
    d.iter().zip(e).for_each(|(&from, &to)| direct(from as usize, to as usize));
    if answer.is_empty() {
        // By Landau: there is no circuit if some of the vertices have edges only among themselves.
        let mut degrees = Vec::from_iter(
            (0..n).map(|from| (0..n).filter(|&to| edges[(from, to)] == b'+').count()),
        );
        degrees.sort();
        return review.impossible(Some(
            (1..n).any(|size| degrees[..size].iter().sum::<usize>() == size * (size - 1) / 2),
        ));
    }
    let order = permutation(answer, n)?;
    match (0..n).map(|at| (order[at], order[(at + 1) % n])).find(|&edge| edges[edge] != b'+') {
        Some((from, to)) => {
            edges.reject(review, &[(from, to)], format!("there is no edge from {from} to {to}"))
        }
        None => Ok(()),
    }
}
