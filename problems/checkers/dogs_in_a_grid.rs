//! Checks DogsInAGrid: String[] construct(int N)

use judge::kit::*;

pub fn check(
    n: i32,
    answer: &[String],
    _expected: Option<&[String]>,
    review: &mut Review,
) -> Result<(), String> {
    let grid = Grid::read_within(answer, 0..=40, "DOG")?;
    let holds = |cell: Option<Cell>, letter| cell.is_some_and(|cell| grid[cell] == letter);
    let mut middles = Vec::new();
    for cell in grid.cells().filter(|&cell| grid[cell] == b'O') {
        for (down, right) in (0..9).map(|way| (way / 3 - 1, way % 3 - 1)) {
            if holds(grid.step(cell, (-down, -right)), b'D')
                && holds(grid.step(cell, (down, right)), b'G')
            {
                middles.push(cell);
            }
        }
    }
    grid.draw(review, "the middle of each dog", &middles);
    equal("the number of dogs", middles.len(), n as usize)
}
