//! Checks WildSequence: int[] construct(int head, int[] rest)

use judge::kit::*;

pub fn check(
    head: i32,
    rest: &[i32],
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    let Some((&first, others)) = answer.split_first() else {
        return review.impossible(Some(false));
    };
    equal("the first element", first, head)?;
    rearranged(others, rest)?;
    match answer.windows(3).position(|it| (it[0] < it[1]) == (it[1] < it[2])) {
        Some(at) => {
            Err(format!("from element {at} on, {:?} goes one way twice", &answer[at..at + 3]))
        }
        None => Ok(()),
    }
}
