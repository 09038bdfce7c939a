//! Checks ColorfulGarden: String[] rearrange(String[] garden)

use judge::kit::*;

pub fn check(
    garden: &[String],
    answer: &[String],
    _expected: Option<&[String]>,
    review: &mut Review,
) -> Result<(), String> {
    let (flowers, n) = (garden.concat(), garden[0].len());
    if answer.is_empty() {
        return review
            .impossible(Some(('a'..='z').any(|colour| flowers.matches(colour).count() > n)));
    }
    let beds = Grid::read(answer, (2, n), "a-z")?;
    rearranged(answer.concat().chars(), flowers.chars())?;
    for cell in beds.cells() {
        if let Some(next) = beds.neighbours(cell).into_iter().find(|&next| beds[next] == beds[cell])
        {
            return beds.reject(
                review,
                &[cell, next],
                format!("{cell:?} and {next:?} have the same colour"),
            );
        }
    }
    Ok(())
}
