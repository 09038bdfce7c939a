//! Checks MarsHabitats: int[] design(int[] distances)

use judge::kit::*;

pub fn check(
    distances: &[i32],
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    let n = distances.len();
    if answer.is_empty() {
        return review.impossible(Some(n % 2 == 1));
    }
    equal("the length", answer.len(), 6 * n)?;
    let mut ends = Vec::new();
    for (at, [to, length]) in groups(answer)?.into_iter().enumerate() {
        within(
            format_args!("the far end of a corridor of habitat {}", at / 3),
            to,
            0..=n as i32 - 1,
        )?;
        within(
            format_args!("the length of a corridor of habitat {}", at / 3),
            length,
            0..=1_000_000,
        )?;
        ends.push((at / 3, to as usize, length));
    }
    let count = |end| ends.iter().filter(|&&it| it == end).count();
    for &(from, to, length) in &ends {
        let is_paired = if from == to {
            count((from, to, length)) == 2
        } else {
            count((from, to, length)) == count((to, from, length))
        };
        require!(
            is_paired,
            "a corridor of length {length} from {from} to {to} is not listed at its other end"
        );
    }
    let mut shortest = vec![i32::MAX; n];
    shortest[0] = 0;
    for _ in 0..n {
        ends.iter().for_each(|&(from, to, length)| {
            shortest[to] = shortest[to].min(shortest[from].saturating_add(length))
        });
    }
    for habitat in 0..n {
        require!(shortest[habitat] < i32::MAX, "habitat {habitat} cannot be reached");
        equal(
            format_args!("the distance of habitat {habitat}"),
            shortest[habitat],
            distances[habitat],
        )?;
    }
    Ok(())
}
