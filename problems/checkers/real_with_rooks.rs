//! Checks RealWithRooks: String[] construct(int R, int C, int N)

use judge::kit::*;

pub fn check(
    r: i32,
    c: i32,
    n: i32,
    answer: &[String],
    _expected: Option<&[String]>,
    review: &mut Review,
) -> Result<(), String> {
    let board = Grid::read(answer, (r as usize, c as usize), ".WB")?;
    equal("the number of rooks", board.count(b'W') + board.count(b'B'), n as usize)?;
    let mut pairs = 0;
    for cell in board.cells().filter(|&cell| board[cell] != b'.') {
        for way in [(0, 1), (1, 0)] {
            let mut line = std::iter::successors(board.step(cell, way), |&it| board.step(it, way));
            pairs += i32::from(
                line.find(|&it| board[it] != b'.').is_some_and(|it| board[it] != board[cell]),
            );
        }
    }
    // A row or a column in use has one pair fewer than it has rooks.
    let lines =
        (1..=r).map(|rows| (rows, (n + rows - 1) / rows)).filter(|&(_, columns)| columns <= c);
    review.at_least(
        "the number of attacking pairs",
        pairs,
        lines.map(|(rows, columns)| 2 * n - rows - columns).max(),
    )
}
