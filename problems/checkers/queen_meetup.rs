//! Checks QueenMeetup: int[] move(int d, int[] r, int[] c)

use judge::kit::*;

pub fn check(
    d: i32,
    r: &[i32],
    c: &[i32],
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    let moves = groups(answer)?;
    within("the number of moves", moves.len(), 0..=50)?;
    let mut queens: Vec<_> = r.iter().zip(c).map(|(&row, &column)| (row, column)).collect();
    let apart =
        |one: (i32, i32), other: (i32, i32)| (one.0 - other.0).abs().max((one.1 - other.1).abs());
    for (step, [queen, row, column]) in moves.into_iter().enumerate() {
        within(format_args!("the queen of move {step}"), queen, 0..=queens.len() as i32 - 1)?;
        let (from, to) = (queens[queen as usize], (row, column));
        require!(
            (0..d).contains(&row) && (0..d).contains(&column),
            "move {step} goes off the board, to {to:?}"
        );
        let (down, right) = ((to.0 - from.0).signum(), (to.1 - from.1).signum());
        let after = |squares: i32| (from.0 + down * squares, from.1 + right * squares);
        require!(
            from != to && after(apart(from, to)) == to,
            "move {step}, from {from:?} to {to:?}, is no queen's move"
        );
        let is_in_the_way = |&&it: &&(i32, i32)| {
            (1..=apart(from, to)).contains(&apart(from, it)) && after(apart(from, it)) == it
        };
        if let Some(other) = queens.iter().find(is_in_the_way) {
            return Err(format!(
                "move {step}, from {from:?} to {to:?}, runs into the queen at {other:?}"
            ));
        }
        queens[queen as usize] = to;
        review.list(
            step,
            &Vec::from_iter(queens.iter().map(|it| format!("{it:?}"))),
            &[queen as usize],
        );
    }
    let mut met = vec![queens.remove(0)];
    while let Some(at) =
        queens.iter().position(|&it| met.iter().any(|&other| apart(it, other) == 1))
    {
        met.push(queens.remove(at));
    }
    queens.first().map_or(Ok(()), |alone| {
        Err(format!("the queen at {alone:?} is not connected to the one at {:?}", met[0]))
    })
}
