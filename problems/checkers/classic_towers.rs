//! Checks ClassicTowers: String findTowers(long k, int[] count)

use judge::kit::*;

pub fn check(
    k: i64,
    count: &[i32],
    answer: &str,
    expected: Option<&str>,
    review: &mut Review,
) -> Result<(), String> {
    if answer.is_empty() {
        return review.impossible(expected.map(str::is_empty));
    }
    let rods = letters(answer, "ABC")?;
    for (rod, &wanted) in ('A'..).zip(count) {
        equal(
            format_args!("the number of disks on rod {rod}"),
            answer.matches(rod).count(),
            wanted as usize,
        )?;
    }
    // The largest disk stays. One that must move sends all smaller ones to the third rod first.
    let (mut goal, mut moves) = (rods[rods.len() - 1], 0_i64);
    for (disk, &rod) in rods.iter().enumerate().rev() {
        if rod != goal {
            (moves, goal) = (moves + (1 << disk), b'A' + b'B' + b'C' - rod - goal);
        }
    }
    equal("the least number of moves", moves, k)
}
