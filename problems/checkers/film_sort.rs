//! Checks FilmSort: int[] sort(int[] reels)

use judge::kit::*;

pub fn check(
    reels: &[i32],
    answer: &[i32],
    expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    if answer == [-1] {
        return review.impossible(expected.map(|it| it == [-1]));
    }
    within("the number of operations", answer.len(), 0..=5 * reels.len())?;
    let mut reels = reels.to_vec();
    review.list("start", &reels, &[]);
    for (step, from) in indices(answer, reels.len())?.into_iter().enumerate() {
        require!(reels[from] != 0, "operation {step} winds from reel {from}, which is empty");
        let to = reels.iter().position(|&film| film == 0).unwrap_or(from);
        (reels[to], reels[from]) = (-reels[from], 0);
        review.list(step, &reels, &[to]);
    }
    (0..)
        .zip(reels)
        .try_for_each(|(reel, film)| equal(format_args!("the film on reel {reel}"), film, reel))
}
