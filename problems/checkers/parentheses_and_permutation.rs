//! Checks ParenthesesAndPermutation: String getSequence(int[] p)

use judge::kit::*;

pub fn check(
    p: &[i32],
    answer: &str,
    expected: Option<&str>,
    review: &mut Review,
) -> Result<(), String> {
    if answer == "Impossible" {
        return review.impossible(expected.map(|it| it == "Impossible"));
    }
    let s = letters(answer, "()")?;
    equal("the length", s.len(), p.len())?;
    let mut t = s.to_vec();
    p.iter().zip(s).for_each(|(&to, &bracket)| t[to as usize] = bracket);
    for (name, text) in [("s", s), ("t", &t)] {
        let mut depth = 0;
        for (at, &bracket) in text.iter().enumerate() {
            depth += if bracket == b'(' { 1 } else { -1 };
            require!(
                depth >= 0,
                "{name} is {}, where character {at} closes nothing",
                String::from_utf8_lossy(text)
            );
        }
        require!(depth == 0, "{name} leaves {depth} open");
    }
    Ok(())
}
