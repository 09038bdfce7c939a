use judge::kit::Choices;

pub fn generate(choices: &mut Choices) -> (Vec<i32>, Vec<i32>, Vec<i32>, Vec<i32>, i32) {
    let count = choices.length(1..=50);
    let k = choices.int(1..=count as i32);
    // On a small plane, ties and shared sides are common.
    let reach = choices.pick(&[2, 5, 10_000]);
    let [mut x1, mut y1, mut x2, mut y2] = [const { Vec::new() }; 4];
    for _ in 0..count {
        for (starts, ends) in [(&mut x1, &mut x2), (&mut y1, &mut y2)] {
            let start = choices.int(-reach..=reach - 1);
            starts.push(start);
            ends.push(start + choices.int(1..=reach - start));
        }
    }
    (x1, y1, x2, y2, k)
}
