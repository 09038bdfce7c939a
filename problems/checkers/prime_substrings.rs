//! Checks PrimeSubstrings: String construct(int N, int L)

use judge::kit::*;

pub fn check(
    n: i32,
    l: i32,
    answer: &str,
    expected: Option<&str>,
    review: &mut Review,
) -> Result<(), String> {
    equal("the length", letters(answer, "0-9")?.len(), n as usize)?;
    require!(!answer.starts_with('0'), "the number starts with a zero");
    let (length, places) = (l as usize, (n - l + 1) as usize);
    let is_prime = |part: &str| {
        !part.starts_with('0')
            && part
                .parse()
                .is_ok_and(|it: u32| it > 1 && (2..=it.isqrt()).all(|by| !it.is_multiple_of(by)))
    };
    let quality = |text: &str| {
        (0..places).filter(|&at| text.get(at..at + length).is_some_and(is_prime)).count()
    };
    let found = quality(answer);
    review.at_least(
        "the number of prime substrings",
        found,
        expected.map(quality).or((found == places).then_some(places)),
    )
}
