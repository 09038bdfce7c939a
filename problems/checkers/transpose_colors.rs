//! Checks TransposeColors: int[] move(int N)

use judge::kit::*;

pub fn check(
    n: i32,
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    let n = n as usize;
    // A colour is drawn as a character, and the spare place as the start of one more row.
    let (mut tokens, mut empty) = (Grid::filled(n + 1, n, b' '), (n, 0));
    let colour = |number: usize| b"0123456789abcdefghijklmnopqrstuvwxyzABCD"[number];
    tokens.cells().take(n * n).for_each(|cell| tokens[cell] = colour(cell.0));
    tokens[empty] = b'_';
    // Each token off the diagonal moves once, and one of them twice.
    review.at_most(
        "the number of moves",
        answer.len(),
        Some(if n == 1 { 0 } else { n * n - n + 1 }),
    )?;
    for (step, place) in indices(answer, n * n + 1)?.into_iter().enumerate() {
        let from = (place / n, place % n);
        if from == empty {
            return tokens.reject(
                review,
                &[from],
                format!("move {step} is from place {place}, which is empty"),
            );
        }
        (tokens[empty], tokens[from], empty) = (tokens[from], b'_', from);
    }
    match tokens.cells().take(n * n).find(|&cell| tokens[cell] != colour(cell.1)) {
        Some(cell) => tokens.reject(
            review,
            &[cell],
            format!("in the end, {cell:?} does not hold colour {}", cell.1),
        ),
        None => Ok(()),
    }
}
