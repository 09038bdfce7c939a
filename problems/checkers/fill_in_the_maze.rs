//! Checks FillInTheMaze: String[] filled(int R, int C, int X)

use judge::kit::*;

pub fn check(
    r: i32,
    c: i32,
    x: i32,
    answer: &[String],
    _expected: Option<&[String]>,
    review: &mut Review,
) -> Result<(), String> {
    let (height, width) = (2 * r as usize + 1, 2 * c as usize + 1);
    let maze = Grid::read(answer, (height, width), "#.")?;
    let reached = maze.distances((1, 1));
    for cell @ (row, column) in maze.cells() {
        let fault = match (row % 2, column % 2, maze[cell]) {
            (0, 0, b'.') => "is a pillar, so it must be a wall",
            (1, 1, b'#') => "is a room, so it must be empty",
            (1, 1, _) if !reached.contains_key(&cell) => "cannot be reached from the first room",
            _ => continue,
        };
        return maze.reject(review, &[cell], format!("{cell:?} {fault}"));
    }
    let is_outer = |&(row, column): &Cell| row % (height - 1) == 0 || column % (width - 1) == 0;
    let exits: Vec<_> = maze.cells().filter(|cell| is_outer(cell) && maze[*cell] == b'.').collect();
    maze.draw(review, "exits", &exits);
    equal("the number of exits", exits.len(), x as usize)?;
    // The rooms, a tree of hallways between them, and the exits.
    review.at_most("the number of empty cells", maze.count(b'.') as i32, Some(2 * r * c - 1 + x))
}
