//! Checks IncreasingJumpsDiv1: int[] jump(int[] frogs)

use judge::kit::*;

pub fn check(
    frogs: &[i32],
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    let n = frogs.len() as i32;
    within("the number of jumps", answer.len(), 0..=2500)?;
    each_within(answer, -n..=n)?;
    let mut places = frogs.to_vec();
    for (length, &jump) in (1..).zip(answer) {
        require!(jump != 0, "jump {length} is of frog 0, but frogs count from 1");
        let frog = jump.unsigned_abs() as usize - 1;
        places[frog] += jump.signum() * length;
        review.list(format_args!("jump {length}"), &places, &[frog]);
    }
    places.sort();
    match places.windows(2).find(|pair| pair[1] != pair[0] + 1) {
        Some(pair) => {
            Err(format!("the frogs at {} and {} are not on consecutive places", pair[0], pair[1]))
        }
        None => Ok(()),
    }
}
