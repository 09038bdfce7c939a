//! Checks ResistorFactory: int[] construct(long nanoOhms)

use judge::kit::*;

pub fn check(
    nano_ohms: i64,
    answer: &[i32],
    _expected: Option<&[i32]>,
    _review: &mut Review,
) -> Result<(), String> {
    let commands = groups(answer)?;
    within("the number of commands", commands.len(), 0..=1000)?;
    let mut ohms = vec![1.0_f64];
    for (product, [one, other, operation]) in (1..).zip(commands) {
        for part in [one, other] {
            within(format_args!("a part of product {product}"), part, 0..=product - 1)?;
        }
        within(format_args!("the operation of product {product}"), operation, 0..=1)?;
        let (one, other) = (ohms[one as usize], ohms[other as usize]);
        ohms.push(if operation == 0 { one + other } else { 1.0 / (1.0 / one + 1.0 / other) });
    }
    let (made, wanted) = (ohms[ohms.len() - 1], nano_ohms as f64 / 1e9);
    // An error of just 1e-9 is allowed, and rounding must not push it over.
    require!(
        (made - wanted).abs() <= 1.000_001e-9 * wanted.max(1.0),
        "the last product has {made:e} ohms, but must have {wanted:e}"
    );
    Ok(())
}
