use judge::kit::Choices;

pub fn generate(choices: &mut Choices) -> (Vec<String>, i32, i32, i32) {
    // A huge floor is slow to judge, so it is rare. It repeats a tile, which keeps it shrinkable.
    let (rows, columns) = match choices.weighted(&[500, 1]) {
        0 => (choices.length(1..=16) as i32, choices.length(1..=16) as i32),
        _ => (choices.int(17..=1000), choices.int(17..=1000)),
    };
    let k = choices.length(1..=1000) as i32;
    let start = (choices.int(0..=rows - 1), choices.int(0..=columns - 1));
    let mut tile_row = |_| (0..columns.min(16)).map(|_| choices.pick(&['N', 'Y', 'Y'])).collect();
    let tile: Vec<Vec<char>> = (0..rows.min(16)).map(&mut tile_row).collect();

    let cell = |row, col| {
        if (row, col) == start {
            'N'
        } else {
            tile[row as usize % 16][col as usize % 16]
        }
    };
    let floor = (0..rows).map(|row| (0..columns).map(|col| cell(row, col)).collect());
    (floor.collect(), k, start.0, start.1)
}
