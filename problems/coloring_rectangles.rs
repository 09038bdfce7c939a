//! ColoringRectangles: cut the plane along every side, and give each piece to the top rectangle.
//!
//! Visible areas do not depend on the choice, so the K largest are best. Among equal areas a lower
//! index makes a smaller array. There are under 100 × 100 pieces, whatever the coordinates.

use std::cmp::Reverse;

pub fn max_colored_area(x1: &[i32], y1: &[i32], x2: &[i32], y2: &[i32], k: i32) -> Vec<i32> {
    let (xs, ys) = (cuts(x1, x2), cuts(y1, y2));
    let mut visible = vec![0; x1.len()];
    for x in xs.windows(2) {
        for y in ys.windows(2) {
            let covers =
                |&i: &usize| x1[i] <= x[0] && x[1] <= x2[i] && y1[i] <= y[0] && y[1] <= y2[i];
            if let Some(top) = (0..x1.len()).rfind(covers) {
                visible[top] += (x[1] - x[0]) * (y[1] - y[0]);
            }
        }
    }
    let mut chosen: Vec<i32> = (0..x1.len() as i32).collect();
    chosen.sort_by_key(|&index| (Reverse(visible[index as usize]), index));
    chosen.truncate(k as usize);
    chosen.sort();
    chosen
}

fn cuts(starts: &[i32], ends: &[i32]) -> Vec<i32> {
    let mut cuts = [starts, ends].concat();
    cuts.sort();
    cuts.dedup();
    cuts
}
