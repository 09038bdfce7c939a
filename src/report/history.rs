//! Scores: of a round in progress, and of past attempts.

use std::time::Duration;

use colored::Colorize;
use judge::practice::history::Attempt;
use judge::practice::round::Round;
use unicode_width::UnicodeWidthStr;

use super::text::clock;
use crate::terminal::text::{count, cut, pad, wrap};
use crate::terminal::width;

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub fn scoreboard(round: &Round) -> Vec<String> {
    let mut lines = vec![format!("{} left", clock(round.time_left())).bold().to_string()];
    for (entry, number) in round.entries.iter().zip(1..) {
        let state = match (entry.score(), &entry.opened) {
            (Some(score), _) => format!("submitted for {score:.2}"),
            (_, Some(opened)) => format!("open in {}", opened.file.display()),
            _ => "not opened".into(),
        };
        lines.extend(wrap(
            &format!("  {number}  {:>4}  {}  {state}", entry.points, entry.problem),
            11,
            width(),
        ));
    }
    lines
}

pub fn attempts(attempts: &[Attempt]) -> Vec<String> {
    if attempts.is_empty() {
        return vec!["No attempts yet: `judge practice` and `judge round` record them.".into()];
    }
    let margin =
        attempts.iter().map(|it| it.problem.width()).max().unwrap_or(0).min(width() * 3 / 10);
    let row = |attempt: &Attempt| {
        let Attempt { date, language, score, points, .. } = attempt;
        let (name, time) = (
            pad(&cut(&attempt.problem, margin), margin),
            clock(Duration::from_secs(attempt.seconds)),
        );
        let remark = match &attempt.failed_on {
            _ if attempt.solved && !attempt.answers_checked => "unchecked".into(),
            _ if attempt.doubt.is_some() => "solved, with a doubt".into(),
            Some(failure) if attempt.solved => format!("solved, after {failure}"),
            None if attempt.solved => "solved".into(),
            Some(failure) => failure.clone(),
            None => "not finished".into(),
        };
        let line = format!(
            "{date:.10}  {name}  {language:<6} {time:>6} {score:>7.2}/{points:<4}  {remark}"
        );
        let doubt = attempt.doubt.iter();
        let doubt = doubt.map(|doubt| format!("{:12}{doubt}", ""));
        Vec::from_iter([line].into_iter().chain(doubt).map(|line| cut(&line, width())))
    };
    let latest = &attempts[attempts.len().saturating_sub(width() - 20)..];
    let bar = |it: &Attempt| match it.solved {
        true => BARS[((it.score / it.points * 8.0) as usize).min(7)],
        false => '·',
    };
    let passed = |is_checked| {
        attempts.iter().filter(|it| it.solved && it.answers_checked == is_checked).count()
    };
    let mut total = format!("{} of {} solved", passed(true), count(attempts.len(), "attempt"));
    if let unchecked @ 1.. = passed(false) {
        total += &format!("; {unchecked} unchecked, as no test could check the answers");
    }
    let mut lines: Vec<_> = attempts.iter().flat_map(row).collect();
    lines.extend([
        String::new(),
        format!("share of points  {}", latest.iter().map(bar).collect::<String>().green()),
        total,
    ]);
    lines
}
