//! Checks VisitALot: String travel(int R, int C, int[] obsr, int[] obsc)

use judge::kit::*;

pub fn check(
    r: i32,
    c: i32,
    obsr: &[i32],
    obsc: &[i32],
    answer: &str,
    _expected: Option<&str>,
    review: &mut Review,
) -> Result<(), String> {
    letters(answer, "NSEW")?;
    let (mut grid, mut at) = (Grid::filled(r as usize, c as usize, b'.'), (0, 0));
    obsr.iter().zip(obsc).for_each(|(&row, &column)| grid[(row as usize, column as usize)] = b'#');
    grid[at] = b'o';
    for (step, way) in answer.chars().enumerate() {
        let offset = match way {
            'N' => (-1, 0),
            'S' => (1, 0),
            'W' => (0, -1),
            _ => (0, 1),
        };
        let Some(next) = grid.step(at, offset) else {
            return grid.reject(review, &[at], format!("step {step} leaves the grid at {at:?}"));
        };
        if grid[next] != b'.' {
            let fault = if grid[next] == b'#' { "is an obstacle" } else { "was visited before" };
            return grid.reject(
                review,
                &[at, next],
                format!("step {step} goes to {next:?}, which {fault}"),
            );
        }
        (grid[next], at) = (b'o', next);
    }
    let (visited, needed) = (answer.len() + 1, (r * c + 1) as usize / 2);
    grid.draw(review, "visited (o)", &[at]);
    require!(visited >= needed, "{visited} cells are visited, but {needed} must be");
    Ok(())
}
