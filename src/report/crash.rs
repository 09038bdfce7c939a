//! Finds the user's own line in what a runtime or a sanitizer said of a crash.

use colored::Colorize;
use judge::build::Role;
use judge::files::{read_text, TEXT_LIMIT_MB};
use judge::judging::Judged;
use judge::paths::{absolute, name_of, shown};
use judge::problem::Problem;
use judge::verdict::Verdict;

use crate::terminal::text::{cut, visible};

/// The line of the solution that the message names first, or else the sanitizer's trace.
pub fn own_line(problem: &Problem, judged: &Judged, width: usize) -> Vec<String> {
    let quote = || {
        let path = problem.sources.get(&Role::Solution)?;
        let trace = if judged.ruling.verdict == Verdict::RuntimeError {
            split_report(&judged.usage.output).1
        } else {
            ""
        };
        let number = line_named_in(&judged.ruling.message, &name_of(path))
            .or_else(|| line_named_in(trace, &shown(&absolute(path))))?;
        let text = read_text(path, TEXT_LIMIT_MB).ok()?;
        let (line, margin) = (text.lines().nth(number.checked_sub(1)?)?, format!("{number} |"));
        Some(format!(
            "{} {}",
            margin.blue(),
            cut(&visible(line.trim()), width.saturating_sub(margin.len() + 1))
        ))
    };
    Vec::from_iter(quote())
}

fn line_named_in(text: &str, file: &str) -> Option<usize> {
    text.match_indices(file).find_map(|(at, _)| {
        let is_whole_name = !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
        let rest = text[at + file.len()..].strip_prefix(':').filter(|_| is_whole_name)?;
        rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    })
}

/// The solution's prints, and of a sanitizer's report only the frames that are the user's.
pub fn folded_output(problem: &Problem, judged: &Judged) -> Vec<String> {
    let (prints, report) = match judged.ruling.verdict {
        Verdict::RuntimeError => split_report(&judged.usage.output),
        _ => (judged.usage.output.as_str(), ""),
    };
    let own =
        problem.sources.get(&Role::Solution).map(|path| shown(&absolute(path))).unwrap_or_default();
    let frames = report
        .lines()
        .skip_while(|line| !line.starts_with("at "))
        .take_while(|line| line.starts_with("at "));
    prints.lines().chain(frames.filter(|frame| frame.contains(&own))).map(String::from).collect()
}

/// Parts the prints from the report of a sanitizer or of the library, whose gist is in the message.
fn split_report(output: &str) -> (&str, &str) {
    const OPENINGS: [&str; 4] = [
        ": runtime error: ",
        ": Assertion '",
        "AddressSanitizer",
        "=================================================================",
    ];
    let first = OPENINGS.iter().filter_map(|opening| output.find(opening)).min();
    let start = first.map_or(output.len(), |at| output[..at].rfind('\n').map_or(0, |end| end + 1));
    output.split_at(start)
}
