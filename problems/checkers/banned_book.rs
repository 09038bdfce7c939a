//! Checks BannedBook: int[] passAround(String[] friend)

use judge::kit::*;

pub fn check(
    friends: &[String],
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    let n = friends.len();
    let order = permutation(answer, n)?;
    let without_self = |(at, row): (usize, &String)| format!("{}N{}", &row[..at], &row[at + 1..]);
    let graph =
        Graph::from_matrix(n, &Vec::from_iter(friends.iter().enumerate().map(without_self)), "YN")?;
    let is_risky =
        |&at: &usize| graph.distances(order[at - 1])[order[at]].is_none_or(|far| far > 3);
    let risky: Vec<_> = (1..n).filter(is_risky).collect();
    review.list("risky passes", &order, &risky);
    // Within one circle of friends, some order has no risky pass.
    let circles =
        (0..n).filter(|&at| graph.distances(at)[..at].iter().all(Option::is_none)).count();
    review.at_most("the number of risky passes", risky.len(), Some(circles - 1))
}
