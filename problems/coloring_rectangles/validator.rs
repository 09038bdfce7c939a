pub fn validate(x1: &[i32], y1: &[i32], x2: &[i32], y2: &[i32], k: i32) -> Result<(), String> {
    let (count, lists) = (x1.len(), [x1, y1, x2, y2]);
    let broken = if !(1..=50).contains(&count) {
        "there must be between 1 and 50 rectangles"
    } else if lists.iter().any(|list| list.len() != count) {
        "x1, y1, x2 and y2 must have the same number of elements"
    } else if lists.concat().iter().any(|coordinate| !(-10_000..=10_000).contains(coordinate)) {
        "every coordinate must be between -10000 and 10000"
    } else if (0..count).any(|i| x1[i] >= x2[i] || y1[i] >= y2[i]) {
        "x1[i] must be less than x2[i], and y1[i] less than y2[i]"
    } else if !(1..=count as i32).contains(&k) {
        "K must be between 1 and the number of rectangles"
    } else {
        return Ok(());
    };
    Err(broken.to_string())
}
