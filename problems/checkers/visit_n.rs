//! Checks VisitN: String visit(int n, int r, int c)

use judge::kit::*;

pub fn check(
    n: i32,
    r: i32,
    c: i32,
    answer: &str,
    _expected: Option<&str>,
    review: &mut Review,
) -> Result<(), String> {
    within("the number of steps", letters(answer, "NSEW")?.len(), 0..=2000)?;
    let (mut board, mut at) = (Grid::filled(30, 30, b'.'), (r as usize, c as usize));
    board[at] = b'o';
    for (step, way) in answer.chars().enumerate() {
        let Some(next) = board.step(
            at,
            match way {
                'N' => (-1, 0),
                'S' => (1, 0),
                'W' => (0, -1),
                _ => (0, 1),
            },
        ) else {
            return board.reject(review, &[at], format!("step {step} leaves the board at {at:?}"));
        };
        (board[next], at) = (b'o', next);
    }
    board.draw(review, "visited (o)", &[at]);
    equal("the number of visited cells", board.count(b'o'), n as usize)
}
