//! Checks SkolemBinaryTree: int[] construct(int k)

use judge::kit::*;

pub fn check(
    k: i32,
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    let k = k as usize;
    let tree = Graph::tree(2 * k, answer)?;
    if let Some(node) = (0..2 * k).find(|&it| tree.neighbours(it).len() > 3) {
        return tree.reject(review, &[(node, node)], format!("node {node} has more than 3 edges"));
    }
    for number in 1..=k {
        let (one, other) = (2 * number - 2, 2 * number - 1);
        let distance = tree.distances(one)[other].unwrap_or(0);
        if distance != number {
            return tree.reject(
                review,
                &[(one, other)],
                format!("nodes {one} and {other} are {distance} apart, but must be {number}"),
            );
        }
    }
    Ok(())
}
