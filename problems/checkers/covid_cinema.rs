//! Checks CovidCinema: String[] seat(int R, int C, int A, int B)

use judge::kit::*;

pub fn check(
    r: i32,
    c: i32,
    a: i32,
    b: i32,
    answer: &[String],
    expected: Option<&[String]>,
    review: &mut Review,
) -> Result<(), String> {
    if answer.is_empty() {
        return review.impossible(expected.map(<[_]>::is_empty));
    }
    let seats = Grid::read(answer, (r as usize, c as usize), "AB.")?;
    equal("the number of A", seats.count(b'A'), a as usize)?;
    equal("the number of B", seats.count(b'B'), b as usize)?;
    for cell in seats.cells().filter(|&cell| seats[cell] == b'A') {
        if let Some(next) = seats.neighbours(cell).into_iter().find(|&next| seats[next] == b'B') {
            return seats.reject(
                review,
                &[cell, next],
                format!("the A at {cell:?} sits by the B at {next:?}"),
            );
        }
    }
    Ok(())
}
