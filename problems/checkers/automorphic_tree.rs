//! Checks AutomorphicTree: int[] construct(long age)

use judge::kit::*;

pub fn check(
    age: i64,
    answer: &[i32],
    expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    let Some((&size, edges)) = answer.split_first() else {
        return review.impossible(expected.map(<[_]>::is_empty));
    };
    within("the number of vertices", size, 1..=200)?;
    let tree = Graph::tree(size as usize, edges)?;
    // An automorphism may take the root to any vertex from which the tree looks the same.
    let (shape, fixing_root) = rooted(&tree, 0, 0);
    let twins = (0..size as usize).filter(|&root| rooted(&tree, root, root).0 == shape).count();
    match fixing_root.saturating_mul(twins as i64) {
        count if count == age => Ok(()),
        i64::MAX => {
            tree.reject(review, &[], format!("the tree has far more than {age} automorphisms"))
        }
        count => tree.reject(
            review,
            &[],
            format!("the tree has {count} automorphisms, but must have {age}"),
        ),
    }
}

/// The shape of a subtree, and how many automorphisms it has.
fn rooted(tree: &Graph, vertex: usize, parent: usize) -> (String, i64) {
    let children = tree.neighbours(vertex).iter().filter(|&&child| child != parent);
    let mut children: Vec<_> = children.map(|&child| rooted(tree, child, vertex)).collect();
    children.sort();
    let mut count = 1_i64;
    for alike in children.chunk_by(|one, other| one.0 == other.0) {
        for (place, (_, own)) in (1..).zip(alike) {
            count = count.saturating_mul(place).saturating_mul(*own);
        }
    }
    let inside: String = children.into_iter().map(|child| child.0).collect();
    (format!("({inside})"), count)
}
