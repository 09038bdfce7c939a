//! Checks CorruptedMessage: String reconstructMessage(String s, int k)

use judge::kit::*;

pub fn check(
    s: &str,
    k: i32,
    answer: &str,
    _expected: Option<&str>,
    _review: &mut Review,
) -> Result<(), String> {
    let message = letters(answer, "a-z")?;
    equal("the length", message.len(), s.len())?;
    if let Some(at) = message.iter().position(|&it| it != message[0]) {
        return Err(format!("character {at} differs from the first"));
    }
    equal(
        "the number of changed letters",
        s.bytes().filter(|&it| it != message[0]).count(),
        k as usize,
    )
}
