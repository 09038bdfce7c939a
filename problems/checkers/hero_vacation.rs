//! Checks HeroVacation: int[] getPermutation(int[] p)

use judge::kit::*;

pub fn check(
    p: &[i32],
    answer: &[i32],
    expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    let found = quality(p, answer)?;
    review.list("visits", &found, &[]);
    review.at_least("the quality", found, expected.and_then(|best| quality(p, best).ok()))
}

fn quality(parents: &[i32], order: &[i32]) -> Result<Vec<usize>, String> {
    let order = permutation(order, parents.len() + 1)?;
    let mut visits = vec![0; order.len()];
    visits[order[0]] = 1;
    for leg in order.windows(2) {
        // A parent's number is lower, so the higher end of the path is the one to move up.
        let (mut one, mut other) = (leg[0], leg[1]);
        while one != other {
            let higher = if one > other { &mut one } else { &mut other };
            visits[*higher] += 1;
            *higher = parents[*higher - 1] as usize;
        }
        visits[one] += 1;
        visits[leg[0]] -= 1;
    }
    visits.sort_by(|one, other| other.cmp(one));
    Ok(visits)
}
