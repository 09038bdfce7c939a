//! Checks MultiplicationTable3: int[] construct(int x)

use judge::kit::*;

pub fn check(
    x: i32,
    answer: &[i32],
    _expected: Option<&[i32]>,
    _review: &mut Review,
) -> Result<(), String> {
    let n = answer.len().isqrt();
    require!(n * n == answer.len(), "the length is {}, which is no square", answer.len());
    within("n", n, 1..=20)?;
    let table = indices(answer, n)?;
    // For each subset, the set of its elements' products.
    let (mut products, mut good) = (vec![0_u32; 1 << n], 0);
    for subset in 1..products.len() {
        let first = subset.trailing_zeros() as usize;
        let with_first = (first..n).filter(|other| subset >> other & 1 == 1);
        let with_first =
            with_first.map(|other| 1 << table[first * n + other] | 1 << table[other * n + first]);
        products[subset] =
            with_first.fold(products[subset & (subset - 1)], |all, more: u32| all | more);
        good += i32::from(products[subset] as usize & !subset == 0);
    }
    equal("the number of good subsets", good, x)
}
