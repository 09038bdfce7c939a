//! Checks ConnectedComponentConstruction: String[] construct(int[] s)

use judge::kit::*;

pub fn check(
    s: &[i32],
    answer: &[String],
    _expected: Option<&[String]>,
    review: &mut Review,
) -> Result<(), String> {
    if answer.is_empty() {
        let fits = |&size: &i32| s.iter().filter(|&&it| it == size).count() % size as usize == 0;
        return review.impossible(Some(!s.iter().all(fits)));
    }
    let graph = Graph::from_matrix(s.len(), answer, "YN")?;
    for (vertex, &wanted) in s.iter().enumerate() {
        let size = graph.distances(vertex).iter().flatten().count();
        if size != wanted as usize {
            return graph.reject(
                review,
                &[(vertex, vertex)],
                format!("the component of {vertex} has {size} vertices, but must have {wanted}"),
            );
        }
    }
    Ok(())
}
