//! Reports for programs. docs/formats.md lists the keys, which are never renamed or removed.

use judge::error::Error;
use judge::judging::Judged;
use judge::value::Value;
use judge::verdict::Verdict;
use serde::Serialize;
use serde_json::value::{to_raw_value, RawValue};

use crate::cli::CaseArgs;
use crate::terminal::{self, text::glyph, text::is_plain};

/// JSON that is already written out, which takes far less memory than its values.
pub type Json = Box<RawValue>;

/// An object whose keys stay in the order given.
macro_rules! object {
    ($($key:ident: $value:expr),* $(,)?) => {
        $crate::report::json::object_of(&[
            $((stringify!($key), $crate::report::json::of(&$value))),*
        ])
    };
}
pub(crate) use object;

pub fn of(value: &impl Serialize) -> Json {
    to_raw_value(value).expect("all that is reported can be JSON")
}

pub fn object_of(fields: &[(&str, Json)]) -> Json {
    struct Fields<'a>(&'a [(&'a str, Json)]);
    impl Serialize for Fields<'_> {
        fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
            out.collect_map(self.0.iter().map(|(key, value)| (key, value)))
        }
    }
    of(&Fields(fields))
}

/// One object with the keys of both.
pub fn merged(first: &Json, second: &Json) -> Json {
    let (open, rest) = (first.get().strip_suffix('}'), second.get().strip_prefix('{'));
    let text = open.zip(rest).map(|(open, rest)| format!("{open},{rest}"));
    text.and_then(|text| RawValue::from_string(text).ok()).expect("both are objects with keys")
}

pub fn print(json: &Json) {
    terminal::print(&[printable(json.get())]);
}

/// JSON allows some characters bare that a terminal would obey.
pub fn printable(json: &str) -> String {
    if is_plain(json) {
        return json.into();
    }
    let mut text = String::with_capacity(json.len());
    for character in json.chars() {
        match glyph(character) == character {
            true => text.push(character),
            false => text += &format!("\\u{:04x}", u32::from(character)),
        }
    }
    text
}

pub fn error(error: &Error) -> Json {
    object! { error: error.to_string() }
}

/// The prints of a case that passed are left out, unless `args` ask for them.
pub fn case(
    Judged { case, returned, ruling, usage, diagnosis, .. }: &Judged,
    args: &CaseArgs,
) -> Json {
    let is_accepted = ruling.verdict == Verdict::Accepted;
    let fields = object! {
        case: case.number,
        verdict: ruling.verdict,
        message: ruling.message,
        returned: returned.as_ref().ok().filter(|value| is_accepted || !is_giant(value)),
        time_ms: usage.time.as_micros() as f64 / 1e3,
        memory_kb: usage.memory_kb,
        output: if is_accepted && !args.shows_passing() { "" } else { &usage.output },
    };
    match diagnosis {
        Some(it) => merged(
            &fields,
            &object! { checked_build: object! { message: it.cause, output: it.output } },
        ),
        None => fields,
    }
}

/// Keeping a giant wrong answer for every case would take memory without bound.
fn is_giant(value: &Value) -> bool {
    fn size(value: &Value) -> usize {
        match value {
            Value::String(text) => 1 + text.len() / 8,
            Value::Array(items) => items.iter().map(size).sum(),
            _ => 1,
        }
    }
    size(value) > 200_000
}
