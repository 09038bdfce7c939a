//! Checks DAGConstruction: int[] construct(int[] x)

use judge::kit::*;

pub fn check(
    x: &[i32],
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    let n = x.len();
    if answer == [-1] {
        let mut sorted = x.to_vec();
        sorted.sort();
        return review.impossible(Some((1..).zip(sorted).any(|(place, reach)| reach > place)));
    }
    // This refuses loops, and two edges between one pair in either direction.
    Graph::from_edges(n, answer)?;
    let mut reaches = Grid::filled(n, n, b'.');
    groups(&indices(answer, n)?)?.into_iter().for_each(|[from, to]| reaches[(from, to)] = b'#');
    for via in 0..n {
        for (from, to) in reaches.cells() {
            if reaches[(from, via)] == b'#' && reaches[(via, to)] == b'#' {
                reaches[(from, to)] = b'#';
            }
        }
    }
    for vertex in 0..n {
        let count = 1 + (0..n).filter(|&to| reaches[(vertex, to)] == b'#').count();
        let fault = match reaches[(vertex, vertex)] {
            b'#' => format!("vertex {vertex} is on a cycle"),
            _ if count == x[vertex] as usize => continue,
            _ => format!("vertex {vertex} reaches {count} vertices, but must reach {}", x[vertex]),
        };
        reaches.draw(review, "who reaches whom", &[(vertex, vertex)]);
        return Err(fault);
    }
    Ok(())
}
