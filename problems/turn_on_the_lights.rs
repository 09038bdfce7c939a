//! TurnOnTheLights: a longer walk never lights less, so try the longest in each direction.

use std::collections::HashSet;

const DIRECTIONS: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

pub fn count_lights(floor: &[String], k: i32, row: i32, col: i32) -> i32 {
    // There are no bulbs off the floor, so a walk need not stop at the wall.
    let is_bulb = |&(row, col): &(i32, i32)| {
        floor.get(row as usize).and_then(|line| line.as_bytes().get(col as usize)) == Some(&b'Y')
    };
    let lit_by = |(down, right): (i32, i32)| {
        let mut lit = HashSet::new();
        for (row, col) in
            (1..=k).map(|step| (row + step * down, col + step * right)).filter(is_bulb)
        {
            lit.insert((row, col));
            lit.extend(
                DIRECTIONS.iter().map(|(down, right)| (row + down, col + right)).filter(is_bulb),
            );
        }
        lit.len() as i32
    };
    DIRECTIONS.into_iter().map(lit_by).max().unwrap_or(0)
}
