use judge::kit::Review;

pub fn check(
    n: i32,
    answer: &[i32],
    expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    review.frame("n", &[n.to_string()], &[(0, 0)]);
    match (answer, expected) {
        (&[a, b], _) if a > 1 && b > 1 && a.checked_mul(b) == Some(n) => Ok(()),
        ([], Some([])) => Ok(()),
        ([], None) => review.undecided(),
        _ => Err(format!("{answer:?} is not a way to split {n}")),
    }
}
