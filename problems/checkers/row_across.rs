//! Checks RowAcross: String[] row(int N, int C)

use judge::kit::*;

pub fn check(
    n: i32,
    c: i32,
    answer: &[String],
    expected: Option<&[String]>,
    review: &mut Review,
) -> Result<(), String> {
    let (n, seats) = (n as usize, c as usize);
    let mut is_across = vec![false; n];
    for (trip, boat) in answer.iter().enumerate() {
        let people = letters(boat, &format!("A-{}", char::from(b'A' + n as u8 - 1)))
            .map_err(|fault| format!("trip {trip}: {fault}"))?;
        within(format_args!("the number of people on trip {trip}"), people.len(), 1..=seats)?;
        for &person in people {
            let side = &mut is_across[usize::from(person - b'A')];
            require!(
                *side == (trip % 2 == 1),
                "on trip {trip}, {} is not on the boat's bank",
                char::from(person)
            );
            *side = !*side;
        }
        let bank = |side| {
            ('A'..).zip(&is_across).filter(|it| *it.1 == side).map(|it| it.0).collect::<String>()
        };
        review.list(format_args!("trip {trip}"), &[bank(false), "~~".into(), bank(true)], &[]);
    }
    equal("the number of people left behind", is_across.iter().filter(|&&it| !it).count(), 0)?;
    review.at_most(
        "the number of trips",
        answer.len(),
        Some(2 * (n - 1).div_ceil(seats - 1).max(1) - 1),
    )?;
    let strain = |trips: &[String]| {
        ('A'..='Z')
            .map(|it| trips.iter().filter(|boat| boat.starts_with(it)).count())
            .max()
            .unwrap_or(0)
    };
    let (found, even_share) = (strain(answer), answer.len().div_ceil(n));
    review.at_most(
        "the greatest strain",
        found,
        expected.map(strain).or((found == even_share).then_some(found)),
    )
}
