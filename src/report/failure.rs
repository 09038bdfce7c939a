//! One case in full: its input, what came back, and why that is wrong.

use colored::Colorize;
use judge::build::Role;
use judge::judging::Judged;
use judge::kit::Picture;
use judge::paths::shown;
use judge::problem::Problem;
use judge::run::Failure;
use judge::value::Value;
use judge::verdict::Verdict;
use unicode_width::UnicodeWidthStr;

use super::crash::{folded_output, own_line};
use super::diff;
use super::picture::{flow, Block, Spacing};
use super::text::headline;
use crate::terminal::text::{abridge, cut, indent, pad, paragraphs, visible, wrap};
use crate::terminal::{screen, width};

const MOST_ROWS: usize = 12;
const LAST_FRAMES: usize = 3;

/// `again` is the command that reruns the case, if it is a stored one.
pub fn explain(problem: &Problem, judged: &Judged, again: Option<String>) -> Vec<String> {
    let (Judged { case, ruling, .. }, width) = (judged, width() - 2);
    let mut message = ruling.message.lines();
    let lead = again.as_ref().map_or(String::new(), |_| format!("case {}  ", case.number));
    let mut lines = headline(&lead, ruling.verdict, message.next().unwrap_or_default());
    lines.extend(indent(abridge(message.map(|line| cut(&visible(line), width)).collect(), 11)));

    let mut sections = [
        own_line(problem, judged, width),
        values(problem, judged, width),
        frames(&ruling.frames, width),
        difference(problem, judged, width),
        output(&folded_output(problem, judged), width),
        Vec::from_iter(advice(problem, judged).map(|advice| wrap(&advice, 0, width))).concat(),
        Vec::from_iter(again.map(|command| format!("{} {}", "again:".dimmed(), visible(&command)))),
    ];
    // On one screen, the steps give way to the diff of where they led.
    let rows = lines.len() + sections.iter().map(|section| section.len() + 1).sum::<usize>();
    let [_, _, frames, difference, ..] = &mut sections;
    if rows > screen::height() && !difference.is_empty() {
        frames.clear();
    }
    lines.extend(indent(paragraphs(sections)));
    lines
}

/// For two answers of which neither is known to be right. The labels name them.
pub fn explain_difference(
    problem: &Problem,
    judged: &Judged,
    [one, other]: [&str; 2],
) -> Vec<String> {
    let (Judged { case, returned, ruling, .. }, width) = (judged, width() - 2);
    let mut named = arguments(problem, judged);
    named.extend([one, other].into_iter().zip(returned.iter().chain(&case.expected)));
    let sections = [own_line(problem, judged, width), named_values(named, width)];
    [headline("", ruling.verdict, &ruling.message), indent(paragraphs(sections))].concat()
}

/// The input alone, after any line of the solution that it stopped at.
pub fn input(problem: &Problem, judged: &Judged) -> Vec<String> {
    let width = width() - 2;
    [own_line(problem, judged, width), named_values(arguments(problem, judged), width)].concat()
}

fn arguments<'a>(problem: &'a Problem, judged: &'a Judged) -> Vec<(&'a str, &'a Value)> {
    problem
        .signature()
        .params
        .iter()
        .map(|param| param.name.as_str())
        .zip(&judged.case.args)
        .collect()
}

/// The arguments by name, grids as grids, and the answers unless a diff shows them.
pub fn values(problem: &Problem, judged: &Judged, width: usize) -> Vec<String> {
    let mut named = arguments(problem, judged);
    if compared_values(judged).is_none() {
        let label = if judged.ruling.is_by_checker { "one valid answer" } else { "expected" };
        named.extend(judged.returned.as_ref().ok().map(|value| ("returned", value)));
        named.extend(judged.case.expected.as_ref().map(|value| (label, value)));
    }
    named_values(named, width)
}

fn named_values(named: Vec<(&str, &Value)>, width: usize) -> Vec<String> {
    let (grids, others): (Vec<_>, Vec<_>) =
        named.into_iter().partition(|(_, value)| as_grid(value).is_some());

    let grids = grids.into_iter().filter_map(|(name, value)| {
        let picture = Picture { caption: name.into(), rows: as_grid(value)?, marks: Vec::new() };
        Some(Block::draw(&picture, Spacing::Compact, width, MOST_ROWS))
    });
    let mut lines = flow(&grids.collect::<Vec<_>>(), width);
    let margin = others.iter().map(|(name, _)| name.width()).max().unwrap_or(0).min(width / 3);
    for (name, value) in others {
        lines.push(format!(
            "{}  {}",
            pad(&cut(name, margin), margin).cyan(),
            literal(value, width - margin - 2)
        ));
    }
    lines
}

/// Strings of one length, none of which has an edge that a drawing would hide.
fn as_grid(value: &Value) -> Option<Vec<String>> {
    let Value::Array(items) = value else { return None };
    let row = |item: &Value| match item {
        Value::String(row) if !row.is_empty() && row.trim() == row => Some(row.clone()),
        _ => None,
    };
    let rows: Vec<_> = items.iter().map(row).collect::<Option<_>>()?;
    (rows.len() > 1 && rows.iter().all(|row| row.len() == rows[0].len())).then_some(rows)
}

fn literal(value: &Value, width: usize) -> String {
    let (text, size) = match value {
        Value::Array(items) => {
            let start = Value::Array(items.iter().take(width).cloned().collect());
            (start.to_string(), format!(" ({} elements)", items.len()))
        }
        Value::String(text) => {
            (value.to_string(), format!(" ({} characters)", text.chars().count()))
        }
        _ => (value.to_string(), String::new()),
    };
    match text.width() > width {
        true => cut(&text, width.saturating_sub(size.len())) + &size,
        false => cut(&text, width),
    }
}

/// The first frame and the last few, as a checker stops at the fault.
fn frames(frames: &[Picture], width: usize) -> Vec<String> {
    let draw = |frame| Block::draw(frame, Spacing::Wide, width, MOST_ROWS);
    let blocks: Vec<_> = match frames.len().checked_sub(1 + LAST_FRAMES) {
        _ if frames.len() < 2 => Vec::new(),
        Some(skipped @ 1..) => {
            let start = [draw(&frames[0]), Block::gap(&format!("… {skipped} more"))];
            start.into_iter().chain(frames[1 + skipped..].iter().map(draw)).collect()
        }
        _ => frames.iter().map(draw).collect(),
    };
    flow(&blocks, width)
}

pub fn difference(problem: &Problem, judged: &Judged, width: usize) -> Vec<String> {
    match (&judged.ruling.compared[..], compared_values(judged)) {
        ([old, new], _) => {
            let [old, new] = [old, new].map(|it| diff::Side { label: &it.caption, rows: &it.rows });
            diff::rows(old, new, width)
        }
        (_, Some((expected, returned))) => {
            diff::values(expected, returned, problem.rules.tolerance, width)
        }
        _ => Vec::new(),
    }
}

/// The expected and the returned value, where the verdict rests on their difference.
fn compared_values(Judged { case, returned, ruling, .. }: &Judged) -> Option<(&Value, &Value)> {
    let differs = matches!(ruling.verdict, Verdict::WrongAnswer | Verdict::Unchecked);
    case.expected.as_ref().zip(returned.as_ref().ok()).filter(|_| differs && !ruling.is_by_checker)
}

pub fn output(printed: &[String], width: usize) -> Vec<String> {
    let lines = abridge(printed.iter().map(|line| cut(&visible(line), width - 2)).collect(), 17);
    let title = (!lines.is_empty()).then(|| "output".cyan().to_string());
    title.into_iter().chain(lines.iter().map(|line| format!("{} {line}", "│".dimmed()))).collect()
}

fn advice(problem: &Problem, Judged { returned, ruling, .. }: &Judged) -> Option<String> {
    match (ruling.verdict, problem.sources.get(&Role::Checker)) {
        (Verdict::RuntimeError, _) if matches!(returned, Err(Failure::Signal(_))) => {
            Some("--debug shows where it happened.".into())
        }
        (Verdict::Unchecked, Some(checker)) => {
            Some(format!("Fill in {} to decide.", shown(checker)))
        }
        (Verdict::Unchecked, None) => {
            Some("Add a checker to the kit, or name one with --checker.".into())
        }
        _ => None,
    }
}
