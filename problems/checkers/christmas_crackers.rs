//! Checks ChristmasCrackers: int[] crack(int N, int K)

use judge::kit::*;

pub fn check(
    n: i32,
    k: i32,
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    let crackers = groups(&indices(answer, n as usize)?)?;
    for (at, [one, other]) in crackers.iter().enumerate() {
        require!(one != other, "person {one} holds both ends of cracker {at}");
    }
    for person in 0..n {
        let opened = answer.iter().filter(|&&it| it == person).count() as i32;
        require!(opened >= k, "person {person} opens {opened} crackers, but wants {k}");
    }
    review.at_most("the number of crackers", crackers.len() as i32, Some((n * k + 1) / 2))
}
