//! Measures each rectangle by breaking off what the later ones hide, then weighs taking against
//! skipping at every index.

/// Left, bottom, right, top.
type Rectangle = [i32; 4];

pub fn max_colored_area(x1: &[i32], y1: &[i32], x2: &[i32], y2: &[i32], k: i32) -> Vec<i32> {
    let rectangles: Vec<Rectangle> = (0..x1.len()).map(|i| [x1[i], y1[i], x2[i], y2[i]]).collect();
    // For each count, the best (area, indices) among the rectangles seen so far, from the last.
    let mut best: Vec<(i32, Vec<i32>)> = vec![(0, Vec::new())];
    for index in (0..rectangles.len()).rev() {
        let area = visible(rectangles[index], &rectangles[index + 1..]);
        best.push((-1, Vec::new()));
        for count in (1..best.len()).rev() {
            let (rest, indices) = &best[count - 1];
            if area + rest >= best[count].0 {
                best[count] = (area + rest, [&[index as i32], &indices[..]].concat());
            }
        }
    }
    best.swap_remove(k as usize).1
}

fn visible([left, bottom, right, top]: Rectangle, above: &[Rectangle]) -> i32 {
    if left >= right || bottom >= top {
        return 0;
    }
    let Some((&[l, b, r, t], rest)) = above.split_first() else {
        return (right - left) * (top - bottom);
    };
    if r <= left || right <= l || t <= bottom || top <= b {
        return visible([left, bottom, right, top], rest);
    }
    let (l, r) = (l.max(left), r.min(right));
    let around =
        [[left, bottom, l, top], [r, bottom, right, top], [l, bottom, r, b], [l, t, r, top]];
    around.into_iter().map(|piece| visible(piece, rest)).sum()
}
