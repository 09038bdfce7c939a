//! Checks BoardCoveringDiv1: String[] make(int N, int R, int C)

use judge::kit::*;

pub fn check(
    n: i32,
    r: i32,
    c: i32,
    answer: &[String],
    expected: Option<&[String]>,
    review: &mut Review,
) -> Result<(), String> {
    if answer.is_empty() {
        return review.impossible(if n % 3 == 0 {
            Some(true)
        } else {
            expected.map(<[_]>::is_empty)
        });
    }
    let (board, black) =
        (Grid::read(answer, (n as usize, n as usize), "0-9#")?, (r as usize, c as usize));
    for cell in board.cells() {
        if (board[cell] == b'#') != (cell == black) {
            return board.reject(
                review,
                &[cell],
                format!("'#' must be at {black:?} and nowhere else, but see {cell:?}"),
            );
        }
        let piece: Vec<_> = board.distances(cell).into_keys().collect();
        if cell != black && piece.len() != 3 {
            return board.reject(
                review,
                &piece,
                format!("the piece at {cell:?} has {} squares, but must have 3", piece.len()),
            );
        }
    }
    Ok(())
}
