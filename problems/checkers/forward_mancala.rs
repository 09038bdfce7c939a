//! Checks ForwardMancala: int[] findMoves(int[] start)

use judge::kit::*;

pub fn check(
    start: &[i32],
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    within("the number of moves", answer.len(), 0..=2500)?;
    let (mut slots, n) = (start.to_vec(), start.len());
    review.list("start", &slots, &[]);
    for (step, slot) in indices(answer, n)?.into_iter().enumerate() {
        require!(slots[slot] > 0, "move {step} takes from slot {slot}, which is empty");
        for ahead in 1..=std::mem::take(&mut slots[slot]) as usize {
            slots[(slot + ahead) % n] += 1;
        }
        review.list(step, &slots, &[slot]);
    }
    equal("the number of slots with stones", slots.iter().filter(|&&it| it > 0).count(), 1)
}
