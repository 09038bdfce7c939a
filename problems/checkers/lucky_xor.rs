//! Checks LuckyXor: int construct(int a)

use judge::kit::*;

pub fn check(
    a: i32,
    answer: i32,
    _expected: Option<i32>,
    review: &mut Review,
) -> Result<(), String> {
    let is_lucky =
        |number: i32| number.to_string().chars().all(|digit| digit == '4' || digit == '7');
    if answer == -1 {
        return review.impossible(Some(!(a + 1..=100).any(|b| is_lucky(a ^ b))));
    }
    require!(a < answer && answer <= 100, "b is {answer}, but must be above {a} and at most 100");
    require!(is_lucky(a ^ answer), "{a} XOR {answer} is {}, which is not lucky", a ^ answer);
    Ok(())
}
