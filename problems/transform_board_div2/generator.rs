use judge::kit::Choices;

type Board = Vec<Vec<bool>>;

pub fn generate(choices: &mut Choices) -> (Vec<String>, Vec<String>) {
    let (rows, columns) = (choices.length(1..=4), choices.length(1..=4));
    let start = board(choices, rows, columns);
    // Two unrelated boards are seldom solvable, so half of the targets are played from the start.
    let target = match choices.weighted(&[1, 1]) {
        0 => board(choices, rows, columns),
        _ => played(choices, start.clone()),
    };
    (draw(&start), draw(&target))
}

fn board(choices: &mut Choices, rows: usize, columns: usize) -> Board {
    let fill = [None, Some(false), Some(true)][choices.weighted(&[6, 1, 1])];
    let mut cell = || fill.unwrap_or_else(|| choices.pick(&[false, true]));
    (0..rows).map(|_| (0..columns).map(|_| cell()).collect()).collect()
}

fn played(choices: &mut Choices, mut board: Board) -> Board {
    let (rows, columns) = (board.len() as i32, board[0].len() as i32);
    for _ in 0..choices.length(0..=16) {
        let (row, column) = (choices.int(0..=rows - 1), choices.int(0..=columns - 1));
        let (to_row, to_column) = match choices.weighted(&[1, 1]) {
            0 => (row, choices.int(column..=columns - 1)),
            _ => (choices.int(row..=rows - 1), column),
        };
        let token = std::mem::take(&mut board[row as usize][column as usize]);
        board[to_row as usize][to_column as usize] ^= token;
    }
    board
}

fn draw(board: &Board) -> Vec<String> {
    let paint = |&black: &bool| if black { '#' } else { '.' };
    board.iter().map(|row| row.iter().map(paint).collect()).collect()
}
