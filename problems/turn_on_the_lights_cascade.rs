//! TurnOnTheLightsCascade: flood from every bulb on the longest walk in each direction.
//!
//! A walk lights each bulb at most once, so all four take O(rows · columns) time.

const DIRECTIONS: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

pub fn count_lights(floor: &[String], k: i32, row: i32, col: i32) -> i32 {
    let lit_by = |(down, right): (i32, i32)| {
        let mut dark: Vec<Vec<u8>> = floor.iter().map(|line| line.clone().into_bytes()).collect();
        let mut reached: Vec<_> =
            (1..=k).map(|step| (row + step * down, col + step * right)).collect();
        let mut lit = 0;
        while let Some((row, col)) = reached.pop() {
            let cell = dark.get_mut(row as usize).and_then(|line| line.get_mut(col as usize));
            if let Some(bulb @ b'Y') = cell {
                *bulb = b'N';
                lit += 1;
                reached.extend(DIRECTIONS.map(|(down, right)| (row + down, col + right)));
            }
        }
        lit
    };
    DIRECTIONS.into_iter().map(lit_by).max().unwrap_or(0)
}
