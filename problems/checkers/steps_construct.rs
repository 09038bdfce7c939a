//! Checks StepsConstruct: String construct(String[] board, int k)

use judge::kit::*;

pub fn check(
    board: &[String],
    k: i32,
    answer: &str,
    _expected: Option<&str>,
    review: &mut Review,
) -> Result<(), String> {
    let (board, k) = (Grid::new(board), k as usize);
    let (mut at, goal) = ((0, 0), (board.size().0 - 1, board.size().1 - 1));
    if answer.is_empty() {
        let fewest = board.distances(at).get(&goal).copied().filter(|_| board[at] == b'.');
        return review
            .impossible(Some(fewest.is_none_or(|steps| steps > k || (k - steps) % 2 == 1)));
    }
    equal("the number of steps", letters(answer, "UDLR")?.len(), k)?;
    require!(board[at] == b'.', "the first cell is blocked");
    for (step, way) in answer.chars().enumerate() {
        let offset = match way {
            'U' => (-1, 0),
            'D' => (1, 0),
            'L' => (0, -1),
            _ => (0, 1),
        };
        match board.step(at, offset) {
            Some(next) if board[next] == b'.' => at = next,
            Some(next) => {
                return board.reject(
                    review,
                    &[at, next],
                    format!("step {step} runs into the obstacle at {next:?}"),
                )
            }
            None => {
                return board.reject(
                    review,
                    &[at],
                    format!("step {step} leaves the board at {at:?}"),
                )
            }
        }
    }
    equal("the last cell", at, goal).or_else(|fault| board.reject(review, &[at], fault))
}
