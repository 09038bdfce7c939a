pub fn validate(start: &[String], target: &[String]) -> Result<(), String> {
    let rows = || start.iter().chain(target);
    let broken = if !(1..=4).contains(&start.len()) {
        "start must have between 1 and 4 rows"
    } else if !(1..=4).contains(&start[0].len()) {
        "start must have between 1 and 4 columns"
    } else if target.len() != start.len() {
        "target must have as many rows as start"
    } else if rows().any(|row| row.bytes().any(|cell| cell != b'#' && cell != b'.')) {
        "every character must be '#' or '.'"
    } else if rows().any(|row| row.len() != start[0].len()) {
        "all rows of start and target must have the same length"
    } else {
        return Ok(());
    };
    Err(broken.to_string())
}
