//! Checks OneHandSort: int[] sortShelf(int[] target)

use judge::kit::*;

pub fn check(
    target: &[i32],
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    within("the number of actions", answer.len(), 0..=1500)?;
    let (mut shelf, mut empty) = (Vec::from_iter(target.iter().map(i32::to_string)), target.len());
    shelf.push("_".into());
    review.list("start", &shelf, &[]);
    for (step, slot) in indices(answer, shelf.len())?.into_iter().enumerate() {
        require!(slot != empty, "action {step} picks from slot {slot}, which is empty");
        shelf.swap(slot, empty);
        review.list(step, &shelf, &[empty]);
        empty = slot;
    }
    match (0..target.len()).find(|&slot| shelf[slot] != slot.to_string()) {
        Some(slot) => Err(format!("slot {slot} holds {} in the end", shelf[slot])),
        None => Ok(()),
    }
}
