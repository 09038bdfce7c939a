//! Checks DancingForever: int[] getStablePairs(String x)

use judge::kit::*;

pub fn check(
    x: &str,
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    if answer == [-1] {
        return review.impossible(Some(false));
    }
    let n = x.len().isqrt();
    let loves = Grid::new(&Vec::from_iter((0..n).map(|boy| x[boy * n..][..n].to_string())));
    let couples = groups(&indices(answer, n)?)?;
    require!(!couples.is_empty(), "no couple dances");
    let (boys, girls): (Vec<_>, Vec<_>) = couples.iter().map(|&[boy, girl]| (boy, girl)).unzip();
    distinct(&boys).map_err(|fault| format!("of the boys, {fault}"))?;
    distinct(&girls).map_err(|fault| format!("of the girls, {fault}"))?;
    for [boy, girl] in couples {
        if loves[(boy, girl)] != b'Y' {
            return loves.reject(
                review,
                &[(boy, girl)],
                format!("boy {boy} does not love girl {girl}"),
            );
        }
        if let Some(idle) = (0..n).find(|it| loves[(boy, *it)] == b'Y' && !girls.contains(it)) {
            return loves.reject(
                review,
                &[(boy, idle)],
                format!("boy {boy} loves girl {idle}, who does not dance"),
            );
        }
    }
    Ok(())
}
