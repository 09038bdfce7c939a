//! Checks RulerMaker: int[] placeStickers(int n)

use judge::kit::*;

pub fn check(
    n: i32,
    answer: &[i32],
    _expected: Option<&[i32]>,
    _review: &mut Review,
) -> Result<(), String> {
    equal("the number of stickers", answer.len(), n as usize)?;
    each_within(answer, 0..=1_000_000)?;
    let mut is_measured = vec![false; (n as usize).pow(2).div_ceil(4) + 1];
    for distance in
        answer.iter().flat_map(|one| answer.iter().map(move |other| one.abs_diff(*other)))
    {
        if let Some(mark) = is_measured.get_mut(distance as usize) {
            *mark = true;
        }
    }
    is_measured
        .iter()
        .position(|&it| !it)
        .map_or(Ok(()), |missing| Err(format!("no two stickers are {missing} apart")))
}
