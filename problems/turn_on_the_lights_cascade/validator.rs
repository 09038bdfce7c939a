pub fn validate(floor: &[String], k: i32, row: i32, col: i32) -> Result<(), String> {
    let start = floor.get(row as usize).and_then(|line| line.as_bytes().get(col as usize));
    let broken = if !(1..=1000).contains(&floor.len()) || !(1..=1000).contains(&floor[0].len()) {
        "floor must have between 1 and 1000 rows and columns"
    } else if floor.iter().any(|line| line.len() != floor[0].len()) {
        "all rows of floor must have the same length"
    } else if floor.iter().any(|line| line.bytes().any(|cell| cell != b'Y' && cell != b'N')) {
        "every character must be 'Y' or 'N'"
    } else if !(1..=1000).contains(&k) {
        "K must be between 1 and 1000"
    } else if start != Some(&b'N') {
        "(row, col) must be a cell of floor that holds 'N'"
    } else {
        return Ok(());
    };
    Err(broken.to_string())
}
