//! A statement, laid out for reading.

use colored::Colorize;
use judge::statement::{Heading, Statement};

use crate::terminal::text::{count, paragraphs, visible, wrap};

/// More would push the problem itself off the screen.
pub const FEW_EXAMPLES: usize = 5;
/// Longer lines of prose are hard to follow.
const WIDEST: usize = 100;

pub fn readable(statement: &Statement, most_examples: usize, width: usize) -> Vec<String> {
    let width = width.min(WIDEST);
    let section = |(heading, range): &(Heading, std::ops::Range<usize>)| {
        let text = &statement.text[range.clone()];
        let (title, body) = match heading {
            Heading::Statement => (statement.signature.class.as_str(), prose(text, width)),
            Heading::Definition => ("Definition", labelled(text, width)),
            Heading::Limits => ("Limits", labelled(text, width)),
            Heading::Notes => ("Notes", list(statement.items(*heading), width)),
            Heading::Constraints => ("Constraints", list(statement.items(*heading), width)),
            Heading::Examples => ("Examples", examples(statement, most_examples, width)),
        };
        let title = (!body.is_empty()).then(|| title.bold().to_string());
        title.into_iter().chain(body).collect()
    };
    paragraphs(statement.sections.iter().map(section))
}

/// Keeps the lines and their indentation, as some are pictures. A bullet joins its item.
fn prose(text: &str, width: usize) -> Vec<String> {
    let mut source = text.trim_matches('\n').lines().peekable();
    let mut lines = Vec::new();
    while let Some(line) = source.next() {
        let line = match line.trim() {
            bullet @ ("-" | "•") => {
                let item = source.find(|next| !next.trim().is_empty()).unwrap_or_default();
                format!("{bullet} {}", item.trim())
            }
            _ => line.into(),
        };
        lines.extend(wrap(&line, line.chars().take_while(|c| " •-".contains(*c)).count(), width));
    }
    lines
}

/// Some layouts put a label and its value on lines of their own.
fn labelled(text: &str, width: usize) -> Vec<String> {
    let mut source = text
        .lines()
        .map(|line| line.trim().trim_start_matches("- "))
        .filter(|line| !line.is_empty());
    let mut lines = Vec::new();
    while let Some(line) = source.next() {
        let line = match line.split_once(':') {
            Some((label, "")) => {
                format!("  {:<20}{}", format!("{label}: "), source.next().unwrap_or_default())
            }
            Some((label, value)) => format!("  {:<20}{}", format!("{label}: "), value.trim()),
            None => format!("  {line}"),
        };
        lines.extend(wrap(&line, 22, width));
    }
    lines
}

fn list(items: Vec<String>, width: usize) -> Vec<String> {
    items.iter().flat_map(|item| wrap(&format!("  - {item}"), 4, width)).collect()
}

/// Each as it was written, less its empty lines.
fn examples(statement: &Statement, most: usize, width: usize) -> Vec<String> {
    let ends = statement.example_offsets[1..].iter().copied().chain([statement.text.len()]);
    let example = |(&start, end): (&usize, usize)| {
        let text = &statement.text[start..end];
        let own = text
            .lines()
            .filter(|it| !it.trim().is_empty() && !it.contains("statement is the exclusive"));
        let mut lines: Vec<_> = own.flat_map(|line| wrap(&format!("  {line}"), 2, width)).collect();
        lines[0] = visible(lines[0].trim_start());
        lines
    };
    let mut shown: Vec<_> =
        statement.example_offsets.iter().zip(ends).take(most).map(example).collect();
    if let Some(more @ 1..) = statement.examples.len().checked_sub(most) {
        shown.push(vec![format!("… and {}.", count(more, "more example"))]);
    }
    paragraphs(shown)
}
