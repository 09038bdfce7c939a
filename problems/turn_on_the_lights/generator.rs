use judge::kit::Choices;

pub fn generate(choices: &mut Choices) -> (Vec<String>, i32, i32, i32) {
    let (rows, columns) = (choices.length(1..=50) as i32, choices.length(1..=50) as i32);
    let k = choices.length(1..=50) as i32;
    let start = (choices.int(0..=rows - 1), choices.int(0..=columns - 1));
    let mut cell = |at| if at == start { 'N' } else { choices.pick(&['N', 'Y']) };
    let floor = (0..rows).map(|row| (0..columns).map(|col| cell((row, col))).collect());
    (floor.collect(), k, start.0, start.1)
}
