//! Checks HalfGraph: String[] compute(String[] a)

use judge::kit::*;

pub fn check(
    a: &[String],
    answer: &[String],
    _expected: Option<&[String]>,
    review: &mut Review,
) -> Result<(), String> {
    let n = a.len();
    let whole = Graph::from_matrix(n, a, "10")?;
    let degree = |vertex: usize| whole.neighbours(vertex).len();
    if answer.is_empty() {
        // Every other edge of an Euler tour will do, if each component has an even number of them.
        let ends = |vertex| {
            whole
                .distances(vertex)
                .iter()
                .enumerate()
                .filter_map(|(at, far)| far.map(|_| degree(at)))
                .sum::<usize>()
        };
        return review.impossible(Some((0..n).any(|it| degree(it) % 2 != 0 || ends(it) % 4 != 0)));
    }
    let half = Graph::from_matrix(n, answer, "10")?;
    for vertex in 0..n {
        let own = half.neighbours(vertex);
        if let Some(&other) = own.iter().find(|it| !whole.neighbours(vertex).contains(it)) {
            return half.reject(
                review,
                &[(vertex, other)],
                format!("the edge {vertex}-{other} is not in the graph"),
            );
        }
        if 2 * own.len() != degree(vertex) {
            return half.reject(
                review,
                &[(vertex, vertex)],
                format!("vertex {vertex} keeps {} of its {} edges", own.len(), degree(vertex)),
            );
        }
    }
    Ok(())
}
