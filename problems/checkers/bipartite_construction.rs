//! Checks BipartiteConstruction: int[] construct(int K)

use judge::kit::*;

pub fn check(
    k: i32,
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    let (&size, edges) =
        answer.split_first().ok_or("the answer is empty, but must start with n")?;
    within("n", size, 1..=20)?;
    within("the number of edges", edges.len(), 0..=120)?;
    let n = size as usize;
    let mut partners = vec![Vec::new(); n];
    indices(edges, n * n)?.iter().for_each(|edge| partners[edge / n].push(edge % n));
    partners
        .iter()
        .enumerate()
        .for_each(|(white, own)| review.list(format_args!("white {white}"), own, &[]));
    // For each set of black vertices, the ways to match them with the first white ones.
    let mut ways = vec![0_u64; 1 << n];
    ways[0] = 1;
    for used in 0..ways.len() - 1 {
        if ways[used] > 0 {
            for black in
                partners[used.count_ones() as usize].iter().filter(|&&it| used >> it & 1 == 0)
            {
                ways[used | 1 << black] += ways[used];
            }
        }
    }
    equal("the number of perfect matchings", ways[ways.len() - 1], k as u64)
}
