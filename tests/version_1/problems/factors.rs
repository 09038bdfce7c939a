pub fn split(n: i32) -> Vec<i32> {
    (2..n).find(|a| n % a == 0).map_or(vec![], |a| vec![n / a, a])
}
