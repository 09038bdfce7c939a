//! Checks MazeConstruct: String[] construct(int k)

use judge::kit::*;

pub fn check(
    k: i32,
    answer: &[String],
    _expected: Option<&[String]>,
    review: &mut Review,
) -> Result<(), String> {
    let board = Grid::read_within(answer, 1..=50, "#.")?;
    let goal = (board.size().0 - 1, board.size().1 - 1);
    if let Some(corner) = [(0, 0), goal].into_iter().find(|&it| board[it] == b'#') {
        return board.reject(review, &[corner], format!("the corner {corner:?} is blocked"));
    }
    match board.distances((0, 0)).get(&goal) {
        Some(&steps) => equal("the least number of steps", steps, k as usize),
        None => Err(format!("{goal:?} cannot be reached")),
    }
    .or_else(|fault| board.reject(review, &[(0, 0), goal], fault))
}
