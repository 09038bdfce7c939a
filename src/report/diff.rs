//! Points at where two things differ. It reads the same without colour.

use std::time::{Duration, Instant};

use colored::{Color, Colorize};
use judge::value::{Tolerance, Value};
use similar::{capture_diff_slices_deadline, group_diff_ops, Algorithm, DiffTag};
use unicode_width::UnicodeWidthStr;

use super::picture::{carets, crop, window};
use crate::terminal::text::{cut, pad};

const DEADLINE: Duration = Duration::from_millis(100);
const CONTEXT_ROWS: usize = 3;
const MOST_LINES: usize = 24;

/// A label and its rows.
pub type Side<'a> = (&'a str, &'a [String]);

pub fn values(
    expected: &Value,
    returned: &Value,
    tolerance: Tolerance,
    width: usize,
) -> Vec<String> {
    let literals = |items: &[Value]| items.iter().map(Value::to_string).collect::<Vec<_>>();
    let (old, new) = match (expected, returned) {
        (Value::Array(old), Value::Array(new)) => match old.first().or(new.first()) {
            Some(Value::String(_)) => (literals(old), literals(new)),
            _ => return elements(old, new, tolerance, width),
        },
        _ => (vec![expected.to_string()], vec![returned.to_string()]),
    };
    rows(("expected", &old), ("returned", &new), width)
}

/// Two arrays in columns, from a little before their first difference.
fn elements(old: &[Value], new: &[Value], tolerance: Tolerance, width: usize) -> Vec<String> {
    let index = tolerance.first_difference(old, new).unwrap_or(0);
    let cell = |items: &[Value], at: usize| match items.get(at) {
        Some(item) => format!("{item}{}", if at + 1 == items.len() { "}" } else { ", " }),
        None => if at == 0 { "}" } else { "" }.to_string(),
    };
    let column = |at| cell(old, at).width().max(cell(new, at).width());
    let room = width.saturating_sub(13);
    let fits = |first: &usize| (*first..index).map(column).sum::<usize>() <= room / 2;
    let first = (0..=index).rev().take_while(fits).last().unwrap_or(index);
    let open = if first > 0 { "{…, " } else { "{" };
    let line = |items| {
        let cells: String =
            (first..first + room).map(|at| pad(&cell(items, at), column(at))).collect();
        cut(format!("{open}{cells}").trim_end(), room)
    };
    let offset = open.width() + (first..index).map(column).sum::<usize>();
    let (old, new) = (line(old), line(new));
    let widest = old.width().max(new.width());
    vec![
        format!("{}   expected", format!("- {}", pad(&old, widest)).green()),
        format!("{}   returned", format!("+ {}", pad(&new, widest)).red()),
        format!("  {}{} element {index}", " ".repeat(offset), "^".red()),
    ]
}

pub fn rows(old: Side, new: Side, width: usize) -> Vec<String> {
    // Grids of one height are compared row by row: a row that merely moved is still wrong.
    let is_grid = old.1.len() == new.1.len();
    let keyed = |rows: &'_ [String]| -> Vec<(usize, String)> {
        rows.iter()
            .enumerate()
            .map(|(at, row)| (if is_grid { at } else { 0 }, row.clone()))
            .collect()
    };
    let deadline = Some(Instant::now() + DEADLINE);
    let changes =
        capture_diff_slices_deadline(Algorithm::Myers, &keyed(old.1), &keyed(new.1), deadline);

    let mut pairs = old
        .1
        .iter()
        .zip(new.1)
        .find(|(a, b)| a != b)
        .into_iter()
        .flat_map(|(a, b)| a.chars().zip(b.chars()));
    let focus = pairs.by_ref().take_while(|(a, b)| a == b).count();
    let longest = old.1.iter().chain(new.1).map(|row| row.chars().count()).max().unwrap_or(0);
    let across = window(longest, focus, width.saturating_sub(25).max(8));
    let widest = across.len() + if across.len() < longest { 2 } else { 0 };
    let changed = |sign: &str, colour: Color, (label, rows): Side, at: usize| {
        let place =
            if old.1.len().max(new.1.len()) > 1 { format!(", row {at}") } else { String::new() };
        let row = pad(&crop(&rows[at], &across, |_, cell| cell.into()), widest);
        format!("{}   {label}{place}", format!("{sign} {row}").color(colour))
    };

    let mut lines = Vec::new();
    for group in group_diff_ops(changes, CONTEXT_ROWS) {
        lines.extend(
            (!lines.is_empty() || group[0].old_range().start > 0).then(|| "  …".to_string()),
        );
        for change in group {
            let (mut olds, mut news) = (change.old_range(), change.new_range());
            if change.tag() == DiffTag::Equal {
                lines.extend(
                    olds.map(|at| {
                        format!("  {}", crop(&old.1[at], &across, |_, cell| cell.into()))
                    }),
                );
                continue;
            }
            for _ in 0..olds.len().max(news.len()).min(MOST_LINES) {
                let (a, b) = (olds.next(), news.next());
                lines.extend(a.map(|at| changed("-", Color::Green, old, at)));
                lines.extend(b.map(|at| changed("+", Color::Red, new, at)));
                if let Some((a, b)) = a.zip(b) {
                    let [a, b] = [&old.1[a], &new.1[b]]
                        .map(|row| Vec::from_iter(row.chars().take(across.end)));
                    lines.push(format!("  {}", carets(&across, |at| a.get(at) != b.get(at)).red()));
                }
            }
        }
    }
    if lines.len() > MOST_LINES {
        lines.splice(MOST_LINES.., ["  … and more".to_string()]);
    }
    lines
}
