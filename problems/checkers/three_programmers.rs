//! Checks ThreeProgrammers: String validCodeHistory(String code)

use judge::kit::*;

pub fn check(
    code: &str,
    answer: &str,
    expected: Option<&str>,
    review: &mut Review,
) -> Result<(), String> {
    if answer == "impossible" {
        return review.impossible(expected.map(|it| it == "impossible"));
    }
    rearranged(answer.chars(), code.chars())?;
    let days = Grid::new(&[answer.into()]);
    for (day, worker) in answer.char_indices() {
        let rest = worker as usize - 'A' as usize;
        if let Some(before) = answer[..day].rfind(worker).filter(|before| day - before <= rest) {
            return days.reject(
                review,
                &[(0, before), (0, day)],
                format!("{worker} works on day {before}, and too soon again on day {day}"),
            );
        }
    }
    Ok(())
}
