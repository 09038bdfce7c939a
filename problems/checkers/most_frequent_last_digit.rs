//! Checks MostFrequentLastDigit: int[] generate(int n, int d)

use judge::kit::*;

pub fn check(
    n: i32,
    d: i32,
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    equal("the length", answer.len(), n as usize)?;
    each_within(answer, 0..=1_000_000_000)?;
    distinct(answer)?;
    let mut counts = [0; 10];
    for (at, number) in answer.iter().enumerate() {
        require!(number % 10 != 0, "element {at} is {number}, a multiple of 10");
        answer[..at].iter().for_each(|other| counts[((number + other) % 10) as usize] += 1);
    }
    let wanted = d as usize;
    review.list("sums that end in 0 to 9", &counts, &[wanted]);
    match (0..10).find(|&digit| digit != wanted && counts[digit] >= counts[wanted]) {
        Some(rival) => {
            Err(format!("{} sums end in {rival}, and {} in {d}", counts[rival], counts[wanted]))
        }
        None => Ok(()),
    }
}
