//! Checks Potatoes: String[] plant(String[] field, int N)

use judge::kit::*;

pub fn check(
    field: &[String],
    n: i32,
    answer: &[String],
    expected: Option<&[String]>,
    review: &mut Review,
) -> Result<(), String> {
    if answer.is_empty() {
        return review.impossible(expected.map(<[_]>::is_empty));
    }
    let before = Grid::new(field);
    let after = Grid::read(answer, before.size(), ".#P")?;
    for cell in after.cells() {
        if (before[cell] == b'#') != (after[cell] == b'#') {
            return after.reject(review, &[cell], format!("a rock has come or gone at {cell:?}"));
        }
        if let Some(next) =
            after.neighbours(cell).into_iter().find(|&it| after[cell] == b'P' && after[it] == b'P')
        {
            return after.reject(
                review,
                &[cell, next],
                format!("the potatoes at {cell:?} and {next:?} touch"),
            );
        }
    }
    equal("the number of potatoes", after.count(b'P'), n as usize)
}
