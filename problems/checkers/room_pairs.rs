//! Checks RoomPairs: String[] construct(int R, int C, int N)

use std::collections::{BTreeMap, BTreeSet};

use judge::kit::*;

pub fn check(
    r: i32,
    c: i32,
    n: i32,
    answer: &[String],
    expected: Option<&[String]>,
    review: &mut Review,
) -> Result<(), String> {
    if answer.is_empty() {
        return review.impossible(expected.map(<[_]>::is_empty));
    }
    let (height, width) = (2 * r as usize + 1, 2 * c as usize + 1);
    let plan = Grid::read(answer, (height, width), "+| -")?;
    let mut rooms = BTreeMap::new();
    for cell @ (row, column) in plan.cells() {
        let drawn = [[b'+', b'-'], [b'|', b' ']][row % 2][column % 2];
        let is_optional = drawn != b'+' && row % (height - 1) != 0 && column % (width - 1) != 0;
        if plan[cell] != drawn && !(is_optional && plan[cell] == b' ') {
            return plan.reject(
                review,
                &[cell],
                format!("{cell:?} is {:?}, where {:?} belongs", plan[cell] as char, drawn as char),
            );
        }
        // A room goes by its first cell.
        if drawn == b' ' && !rooms.contains_key(&cell) {
            rooms.extend(plan.distances(cell).into_keys().map(|it| (it, cell)));
        }
    }
    let sides = |wall: Cell| {
        BTreeSet::from_iter(plan.neighbours(wall).iter().filter_map(|it| rooms.get(it)))
    };
    let walls = plan.cells().filter(|&cell| matches!(plan[cell], b'-' | b'|'));
    let pairs = BTreeSet::from_iter(walls.map(sides).filter(|rooms| rooms.len() == 2));
    equal("the number of pairs of adjacent rooms", pairs.len(), n as usize)
        .or_else(|fault| plan.reject(review, &[], fault))
}
