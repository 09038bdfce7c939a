//! Checks WolfCardGame: int[] createAnswer(int N, int K)

use std::collections::BTreeMap;

use judge::kit::*;

pub fn check(
    n: i32,
    k: i32,
    answer: &[i32],
    expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    if answer.is_empty() {
        return review.impossible(expected.map(<[_]>::is_empty));
    }
    equal("the number of cards", answer.len(), k as usize)?;
    each_within(answer, 1..=100)?;
    distinct(answer)?;
    // Each sum that can be made, with one way to make it.
    let mut ways = BTreeMap::from([(0, String::new())]);
    for &card in answer {
        for (sum, way) in ways.clone() {
            for term in [card, -card] {
                ways.entry(sum + term).or_insert_with(|| format!("{way} {term:+}"));
            }
        }
    }
    ways.get(&n).map_or(Ok(()), |way| Err(format!("Snuke makes {n} as{way}")))
}
