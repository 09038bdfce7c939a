//! Checks OddEvenTree: int[] getTree(String[] x)
//! Checks OddEvenTreeHard: int[] getTree(String[] x)

use judge::kit::*;

pub fn check(
    x: &[String],
    answer: &[i32],
    expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    if answer == [-1] {
        return review.impossible(expected.map(|it| it == [-1]));
    }
    let tree = Graph::tree(x.len(), answer)?;
    for (i, row) in x.iter().enumerate() {
        for (j, (wanted, distance)) in
            row.chars().zip(tree.distances(i).into_iter().flatten()).enumerate()
        {
            if wanted == ['O', 'E'][distance % 2] {
                return tree.reject(
                    review,
                    &[(i, j)],
                    format!("the distance from {i} to {j} is {distance}, but must be {wanted}"),
                );
            }
        }
    }
    Ok(())
}
