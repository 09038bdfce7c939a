//! A statement, laid out for reading.

use colored::Colorize;
use judge::statement::{Heading, Statement};

use crate::terminal::text::{count, wrap};

/// More would push the problem itself off the screen.
pub const FEW_EXAMPLES: usize = 5;

pub fn readable(statement: &Statement, most_examples: usize, width: usize) -> Vec<String> {
    let end = statement.example_offsets.get(most_examples).copied();
    let mut source =
        statement.text[..end.unwrap_or(statement.text.len())].trim().lines().peekable();
    let mut lines: Vec<String> = Vec::new();
    while let Some(line) = source.next() {
        let text = line.trim();
        if Heading::of(text).is_some() || text.is_empty() {
            lines.extend(lines.last().is_some_and(|last| !last.is_empty()).then(String::new));
            lines.extend(
                (!text.is_empty()).then(|| wrap(text, 0, width).join(" ").bold().to_string()),
            );
            continue;
        }
        // The Definition's labels and their values come on lines of their own.
        let is_label =
            text.ends_with(':') && text.len() < 20 && text.starts_with(char::is_uppercase);
        let value = source.next_if(|next| is_label && !next.trim().is_empty());
        let line = value.map_or(line.into(), |value| format!("{text:<18}{}", value.trim()));
        let margin = line.chars().take_while(|c| " •-".contains(*c)).count();
        lines.extend(wrap(&line, margin, width));
    }
    if let Some(more @ 1..) = statement.examples.len().checked_sub(most_examples) {
        lines.extend([String::new(), format!("… and {}.", count(more, "more example"))]);
    }
    lines
}
