//! Checks FiveRooks: int[] find(String[] board)

use judge::kit::*;

pub fn check(
    board: &[String],
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    equal("the length", answer.len(), 10)?;
    let board = Grid::new(board);
    let rooks: Vec<Cell> =
        groups(&indices(answer, 8)?)?.into_iter().map(|[row, column]| (row, column)).collect();
    for (at, &rook) in rooks.iter().enumerate() {
        if board[rook] != b'R' {
            return board.reject(review, &[rook], format!("there is no rook at {rook:?}"));
        }
        if let Some(&other) = rooks[..at].iter().find(|it| it.0 == rook.0 || it.1 == rook.1) {
            return board.reject(
                review,
                &[other, rook],
                format!("the rooks at {other:?} and {rook:?} attack each other"),
            );
        }
    }
    Ok(())
}
