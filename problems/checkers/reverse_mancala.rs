//! Checks ReverseMancala: int[] findMoves(int[] start, int[] target)

use judge::kit::*;

pub fn check(
    start: &[i32],
    target: &[i32],
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    within("the number of moves", answer.len(), 0..=2500)?;
    let (mut slots, n) = (start.to_vec(), start.len());
    review.list("start", &slots, &[]);
    for (step, code) in indices(answer, 2 * n)?.into_iter().enumerate() {
        let (mut slot, mut hand) = (code % n, 0);
        require!(slots[slot] > 0, "move {step} starts at slot {slot}, which is empty");
        if code < n {
            (1..=std::mem::take(&mut slots[slot]) as usize)
                .for_each(|ahead| slots[(slot + ahead) % n] += 1);
        } else {
            while slots[slot] > 0 {
                slots[slot] -= 1;
                (slot, hand) = ((slot + n - 1) % n, hand + 1);
            }
            slots[slot] = hand;
        }
        review.list(step, &slots, &[code % n]);
    }
    (0..n).try_for_each(|slot| {
        equal(format_args!("slot {slot} in the end"), slots[slot], target[slot])
    })
}
