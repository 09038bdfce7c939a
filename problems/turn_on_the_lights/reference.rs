//! Tries every cell where a walk could end, and asks each bulb whether that walk lights it.

pub fn count_lights(floor: &[String], k: i32, row: i32, col: i32) -> i32 {
    let cells =
        (0..floor.len() as i32).flat_map(|r| (0..floor[0].len() as i32).map(move |c| (r, c)));
    let is_bulb = |&(r, c): &(i32, i32)| floor[r as usize].as_bytes()[c as usize] == b'Y';
    let bulbs: Vec<_> = cells.clone().filter(is_bulb).collect();
    let distance = |a: (i32, i32), b: (i32, i32)| (a.0 - b.0).abs() + (a.1 - b.1).abs();

    let start = (row, col);
    let mut best = 0;
    for end in cells.filter(|&end| (end.0 == row || end.1 == col) && distance(start, end) <= k) {
        let is_on_the_way =
            |cell: &&_| distance(start, **cell) + distance(**cell, end) == distance(start, end);
        let trodden: Vec<_> = bulbs.iter().filter(is_on_the_way).collect();
        let is_lit = |bulb: &&_| trodden.iter().any(|&&step| distance(step, **bulb) <= 1);
        best = best.max(bulbs.iter().filter(is_lit).count());
    }
    best as i32
}
