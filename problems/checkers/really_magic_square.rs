//! Checks ReallyMagicSquare: int[] reconstruct(int[] topRow, int[] mainDiagonal)

use judge::kit::*;

pub fn check(
    top_row: &[i32],
    main_diagonal: &[i32],
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    if answer.is_empty() {
        return review.impossible(Some(false));
    }
    let n = top_row.len();
    equal("the length", answer.len(), n * n)?;
    let at = |row: usize, column: usize| i64::from(answer[row * n + column]);
    for (row, cells) in answer.chunks(n).enumerate() {
        review.list(format_args!("row {row}"), cells, &[row]);
        equal(format_args!("cell {row} of the top row"), answer[row], top_row[row])?;
        equal(format_args!("cell {row} of the diagonal"), cells[row], main_diagonal[row])?;
        // All picks have one sum just if each row is the top row plus a constant.
        for column in 1..n {
            require!(at(row, column) + at(0, 0) == at(row, 0) + at(0, column), "the picks through (0, 0), ({row}, {column}) and through (0, {column}), ({row}, 0) differ");
        }
    }
    Ok(())
}
