//! TransformBoardDiv2, in O(rows · columns²) time and at most two steps a cell.
//!
//! See each black cell as a token. A step slides a token right or down, and two tokens that meet
//! vanish. So the number of tokens keeps its parity, and each token of the target needs its own
//! token of the start, above and to the left of it.
//!
//! That is also enough. `carry` flips a black cell and any cell below and to the right of it, and
//! nothing else, in two steps at most. So carry a token to every cell that must turn black, and
//! all the spare ones, an even number, to the last cell, where they cancel out. Each cell is
//! carried at most once: 846 steps on Division 1's 9 × 47.
//!
//! The tokens are matched greedily, row by row. A cell that is black on both boards keeps its own:
//! if one token came in as another left, the first could take the whole trip. Any other takes the
//! rightmost token that can reach it, since in this and all later rows a token further left
//! reaches every cell that this one does.

type Cell = (usize, usize);

pub fn get_operations(start: &[String], target: &[String]) -> Vec<i32> {
    plan(start, target).unwrap_or_else(|| vec![-1])
}

fn plan(start: &[String], target: &[String]) -> Option<Vec<i32>> {
    let (rows, columns) = (start.len(), start[0].len());
    let mut puzzle = Puzzle {
        black: start.concat().bytes().map(|cell| cell == b'#').collect(),
        columns,
        steps: Vec::new(),
    };
    let mut spare: Vec<Cell> = Vec::new(); // Sorted by column.
    for row in 0..rows {
        let changes = start[row].bytes().zip(target[row].bytes());
        for (column, change) in changes.enumerate() {
            let in_reach = spare.partition_point(|token| token.1 <= column);
            match change {
                (b'#', b'.') => spare.insert(in_reach, (row, column)),
                (b'.', b'#') => puzzle.carry(spare.remove(in_reach.checked_sub(1)?), (row, column)),
                _ => {}
            }
        }
    }
    if spare.len() % 2 == 1 {
        return None;
    }
    let last = (rows - 1, columns - 1);
    for token in spare.into_iter().filter(|&token| token != last) {
        puzzle.carry(token, last);
    }
    Some(puzzle.steps)
}

struct Puzzle {
    black: Vec<bool>,
    columns: usize,
    steps: Vec<i32>,
}

impl Puzzle {
    /// Flips `from`, which is black, and `to`.
    fn carry(&mut self, from: Cell, to: Cell) {
        let turn = (from.0, to.1);
        if turn == from || turn == to {
            self.slide(from, to);
        } else if *self.at(turn) {
            // The token in the way goes on, and ours takes its place.
            self.slide(turn, to);
            self.slide(from, turn);
        } else {
            self.slide(from, turn);
            self.slide(turn, to);
        }
    }

    fn slide(&mut self, from: Cell, to: Cell) {
        *self.at(from) = false;
        *self.at(to) ^= true;
        let code = from.0 * 1_000_000 + from.1 * 10_000 + to.0 * 100 + to.1;
        self.steps.push(code as i32);
    }

    fn at(&mut self, (row, column): Cell) -> &mut bool {
        &mut self.black[row * self.columns + column]
    }
}
