//! Checks ChangeDistances: String[] findGraph(String[] g)

use judge::kit::*;

pub fn check(
    g: &[String],
    answer: &[String],
    _expected: Option<&[String]>,
    review: &mut Review,
) -> Result<(), String> {
    let n = g.len();
    let (old, new) = (Graph::from_matrix(n, g, "10")?, Graph::from_matrix(n, answer, "10")?);
    for u in 0..n {
        let (before, after) = (old.distances(u), new.distances(u));
        if let Some(v) = (u + 1..n).find(|&v| before[v] == after[v]) {
            return new.reject(
                review,
                &[(u, v)],
                format!("{u} and {v} are as far apart as before"),
            );
        }
    }
    Ok(())
}
