//! Checks CoinFlipping2: int[] correctHeads(String[] layout, int desiredCount)

use judge::kit::*;

pub fn check(
    layout: &[String],
    desired_count: i32,
    answer: &[i32],
    expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    if answer == [-1] {
        return review.impossible(expected.map(|it| it == [-1]));
    }
    within("the number of moves", answer.len(), 0..=100)?;
    let mut table = Grid::new(layout);
    let (rows, columns) = table.size();
    table.draw(review, "start", &[]);
    for (step, line) in indices(answer, rows + columns)?.into_iter().enumerate() {
        let cells: Vec<_> = table.cells().filter(|&(r, c)| r == line || rows + c == line).collect();
        for &cell in &cells {
            table[cell] = match table[cell] {
                b'H' => b'T',
                b'T' => b'H',
                empty => empty,
            };
        }
        table.draw(review, format_args!("move {step}"), &cells);
    }
    equal("the number of heads", table.count(b'H'), desired_count as usize)
}
