//! Checks Pancakes: String[] makePancakes(int N, int P)

use judge::kit::*;

pub fn check(
    n: i32,
    p: i32,
    answer: &[String],
    _expected: Option<&[String]>,
    review: &mut Review,
) -> Result<(), String> {
    let schedule = Grid::read(answer, (answer.len(), p as usize), "A-Za-z-")?;
    let sides = ('a'..='z').take(n as usize).flat_map(|it| [it, it.to_ascii_uppercase()]);
    rearranged(answer.concat().chars().filter(|&it| it != '-'), sides)?;
    for cell @ (minute, pan) in schedule.cells().filter(|&cell| schedule[cell] != b'-') {
        if let Some(other) =
            (0..pan).find(|&it| schedule[(minute, it)].eq_ignore_ascii_case(&schedule[cell]))
        {
            return schedule.reject(
                review,
                &[(minute, other), cell],
                format!("in minute {minute}, both sides of one pancake are cooked"),
            );
        }
    }
    review.at_most(
        "the number of minutes",
        answer.len(),
        Some((2 * n as usize).div_ceil(p as usize).max(2)),
    )
}
