use judge::kit::Choices;

/// Row after row; true is black.
type Board = Vec<bool>;

pub fn generate(choices: &mut Choices) -> (Vec<String>, Vec<String>) {
    let (rows, columns) = (choices.length(1..=4), choices.length(1..=4));
    let start = board(choices, rows * columns);
    // Two unrelated boards are seldom solvable, so half of the targets are played from the start.
    let target = match choices.weighted(&[1, 1]) {
        0 => board(choices, rows * columns),
        _ => played(choices, start.clone(), rows as i32, columns as i32),
    };
    (draw(&start, columns), draw(&target, columns))
}

fn board(choices: &mut Choices, cells: usize) -> Board {
    let fill = [None, Some(false), Some(true)][choices.weighted(&[6, 1, 1])];
    (0..cells).map(|_| fill.unwrap_or_else(|| choices.pick(&[false, true]))).collect()
}

fn played(choices: &mut Choices, mut board: Board, rows: i32, columns: i32) -> Board {
    for _ in 0..choices.length(0..=16) {
        let (row, column) = (choices.int(0..=rows - 1), choices.int(0..=columns - 1));
        let (to_row, to_column) = match choices.weighted(&[1, 1]) {
            0 => (row, choices.int(column..=columns - 1)),
            _ => (choices.int(row..=rows - 1), column),
        };
        let token = std::mem::take(&mut board[(row * columns + column) as usize]);
        board[(to_row * columns + to_column) as usize] ^= token;
    }
    board
}

fn draw(board: &Board, columns: usize) -> Vec<String> {
    let paint = |&black: &bool| if black { '#' } else { '.' };
    board.chunks(columns).map(|row| row.iter().map(paint).collect()).collect()
}
