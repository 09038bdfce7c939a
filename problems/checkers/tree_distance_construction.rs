//! Checks TreeDistanceConstruction: int[] construct(int[] d)

use judge::kit::*;

pub fn check(
    d: &[i32],
    answer: &[i32],
    expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    if answer.is_empty() {
        return review.impossible(expected.map(<[_]>::is_empty));
    }
    let tree = Graph::tree(d.len(), answer)?;
    for (vertex, &wanted) in d.iter().enumerate() {
        let (distance, farthest) =
            tree.distances(vertex).into_iter().flatten().zip(0..).max().unwrap_or_default();
        if distance != wanted as usize {
            return tree.reject(
                review,
                &[(vertex, farthest)],
                format!("the eccentricity of {vertex} is {distance}, but must be {wanted}"),
            );
        }
    }
    Ok(())
}
