//! Checks ConstructLCS: String construct(int ab, int bc, int ca)
//! Checks ConstructLCSEasy: String construct(int ab, int bc, int ca)

use judge::kit::*;

pub fn check(
    ab: i32,
    bc: i32,
    ca: i32,
    answer: &str,
    _expected: Option<&str>,
    _review: &mut Review,
) -> Result<(), String> {
    letters(answer, "01 ")?;
    let strings: Vec<_> = answer.split(' ').collect();
    equal("the number of strings between single spaces", strings.len(), 3)?;
    for (name, string) in ('A'..).zip(&strings) {
        within(format_args!("the length of {name}"), string.len(), 1..=1000)?;
    }
    equal("f(A, B)", longest_common(strings[0], strings[1]), ab)?;
    equal("f(B, C)", longest_common(strings[1], strings[2]), bc)?;
    equal("f(C, A)", longest_common(strings[2], strings[0]), ca)
}

fn longest_common(one: &str, other: &str) -> i32 {
    let mut above = vec![0; other.len() + 1];
    for letter in one.bytes() {
        let mut row = vec![0];
        for (at, theirs) in other.bytes().enumerate() {
            row.push(if letter == theirs { above[at] + 1 } else { above[at + 1].max(row[at]) });
        }
        above = row;
    }
    above[other.len()]
}
