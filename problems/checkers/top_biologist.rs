//! Checks TopBiologist: String findShortestNewSequence(String sequence)

use std::collections::BTreeSet;

use judge::kit::*;

pub fn check(
    sequence: &str,
    answer: &str,
    _expected: Option<&str>,
    review: &mut Review,
) -> Result<(), String> {
    letters(answer, "ACGT")?;
    if let Some(at) = sequence.find(answer) {
        return Err(format!("the sequence contains {answer:?} at {at}"));
    }
    let lacks_one = |&length: &usize| {
        BTreeSet::from_iter(sequence.as_bytes().windows(length)).len() < 1 << (2 * length)
    };
    review.at_most("the length", answer.len(), (1..).find(lacks_one))
}
