//! What a statement says about judging: limits, tolerance, and whether many answers are right.
//!
//! Compiling a pattern costs more than a warm run, so each is used only behind a cheap test.

use std::time::Duration;

use regex::bytes::{Regex, RegexBuilder};

use super::plain::Heading;
use super::Statement;
use crate::value::{Scalar, Tolerance};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub time: Duration,
    pub memory_mb: u64,
    /// Without a limit of its own, the stack is as large as the memory limit, up to 2 GB.
    pub stack_mb: Option<u64>,
}

impl Limits {
    pub const MOST_SECONDS: f64 = 86_400.0;
    pub const MOST_MB: u64 = 1 << 20;

    pub fn stack_mb(&self) -> u64 {
        // A machine refuses to reserve a stack that is larger than its memory.
        self.stack_mb.unwrap_or(self.memory_mb.min(2048))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    pub limits: Limits,
    pub tolerance: Tolerance,
    pub many_answers: bool,
}

impl Statement {
    pub fn rules(&self) -> Rules {
        let head = self.text[..self.example_offsets[0]].to_lowercase();
        let prose = prose(&head);
        let has_doubles = self.signature.returns.scalar == Scalar::Double;
        let stated = has_doubles.then(|| tolerance(&prose)).flatten();
        Rules {
            limits: limits(&head),
            tolerance: stated.unwrap_or_default(),
            many_answers: prose.iter().any(|sentence| allows_many_answers(sentence)),
        }
    }
}

fn pattern(source: &str) -> Regex {
    RegexBuilder::new(source).unicode(false).build().expect("a valid pattern")
}

/// The sentences outside the Constraints, whose small numbers describe the input.
fn prose(head: &str) -> Vec<String> {
    let mut text = String::new();
    let mut in_constraints = false;
    for line in head.lines().map(str::trim) {
        let heading = Heading::of(line);
        in_constraints = heading.map_or(in_constraints, |title| title == Heading::Constraints);
        if heading.is_some() || line.is_empty() || line.starts_with(['-', '•']) {
            text.push_str(". ");
        }
        if !in_constraints {
            line.split_whitespace().for_each(|word| text.extend([word, " "]));
        }
    }
    text.split(". ").map(str::to_string).collect()
}

fn limits(head: &str) -> Limits {
    let seconds = limit(head, "time limit", &[("s", 1.0), ("ms", 1e-3), ("millisecond", 1e-3)]);
    // 840 seconds is the Arena's placeholder for the usual limit.
    let seconds = seconds.filter(|&seconds| seconds != 840.0 && seconds <= Limits::MOST_SECONDS);
    let megabytes = |name| {
        let units = [("mb", 1.0), ("mib", 1.0), ("meg", 1.0), ("gb", 1024.0), ("gig", 1024.0)];
        limit(head, name, &units).map(|mb| (mb.ceil() as u64).min(Limits::MOST_MB))
    };
    let memory_mb = megabytes("memory limit").unwrap_or(256);
    Limits {
        time: Duration::from_secs_f64(seconds.unwrap_or(2.0)),
        memory_mb,
        stack_mb: megabytes("stack limit").filter(|&stack| stack != memory_mb),
    }
}

/// Reads `Time limit (s): 2.000`, or failing that "the time limit for this problem is 4 seconds".
fn limit(head: &str, name: &str, units: &[(&str, f64)]) -> Option<f64> {
    let scale = |unit: &str| units.iter().find(|(name, _)| unit.starts_with(name)).map(|u| u.1);
    let mentions = || {
        head.match_indices(name).take(100).map(|(at, _)| (&head[..at], &head[at + name.len()..]))
    };
    let in_block = mentions().find_map(|(_, after)| {
        let (unit, rest) = after.trim_start().strip_prefix('(')?.split_once(')')?;
        let number = rest.trim_start_matches(':').split_whitespace().next()?;
        Some(number.parse::<f64>().ok()? * scale(unit)?)
    });
    let in_prose = || {
        const SCOPE: &str = r"(?: (?:for|in|of|on) (?:this|the|all|each)(?: [a-z]+){1,5}?)?";
        const AMOUNT: &str = r"(?: is| of|:)(?: set to| only)?\s+(\d+(?:\.\d+)?) ?([a-z]+)";
        let sentence = pattern(&format!("^{SCOPE}{AMOUNT}"));
        mentions().filter(|&(before, after)| is_about_judging(before, after)).find_map(
            |(_, after)| {
                let found = sentence.captures(after.as_bytes())?;
                Some(number(&found[1])? * scale(std::str::from_utf8(&found[2]).ok()?)?)
            },
        )
    };
    in_block.or_else(|| mentions().next().and_then(|_| in_prose())).filter(|&value| value > 0.0)
}

/// A limit within the problem's story is not "the" limit of "this" problem.
fn is_about_judging(before: &str, after: &str) -> bool {
    let before = before.trim_end_matches(' ');
    let is_the_limit = ["\n", "-", "the", ":", "custom"].iter().any(|word| before.ends_with(word));
    after.starts_with(" for this") || is_the_limit && !after.starts_with(" of")
}

fn is_about_tolerance(sentence: &str) -> bool {
    let has_any = |words: &str| words.split(' ').any(|word| sentence.contains(word));
    let is_about_error = has_any("error toleran precis accura")
        || has_any("within") && has_any("correct accept exact");
    is_about_error && has_any("return answer result output accept solution absolute relative")
}

fn number(digits: &[u8]) -> Option<f64> {
    std::str::from_utf8(digits).ok()?.parse().ok()
}

fn tolerance(prose: &[String]) -> Option<Tolerance> {
    let small = pattern(r"\b(?:(\d+(?:\.\d*)?e-\d+|0\.0\d+)|10 ?(?:\^|\*\*)?[({]?-(\d+))");
    prose.iter().filter(|sentence| is_about_tolerance(sentence)).find_map(|sentence| {
        let sentence = sentence.replace(['−', '–'], "-");
        let numbers = small.captures_iter(sentence.as_bytes()).filter_map(|found| {
            let power = |digits: &[u8]| number(&[b"1e-", digits].concat());
            let value =
                found.get(1).map_or_else(|| power(&found[2]), |plain| number(plain.as_bytes()));
            Some((found.get(0)?.start(), value?))
        });
        let numbers: Vec<_> = numbers.collect();
        let (&(first_at, first), &(_, last)) = (numbers.first()?, numbers.last()?);
        if first == 1e-9 && last == 1e-9 {
            return Some(Tolerance::default());
        }
        let (absolute, relative) = match (sentence.find("absolute"), sentence.find("relative")) {
            (Some(a), Some(r)) if first_at > a.max(r) => (first, first),
            (Some(a), Some(r)) if a < r => (first, last),
            (Some(_), Some(_)) => (last, first),
            (None, Some(_)) => (0.0, first),
            (_, None) => (first, 0.0),
        };
        Some(Tolerance { absolute, relative })
    })
}

fn allows_many_answers(sentence: &str) -> bool {
    let words: Vec<_> =
        sentence.split(|c: char| !c.is_alphabetic()).filter(|w| !w.is_empty()).collect();
    let is = |index: usize, listed: &str| {
        words.get(index).is_some_and(|word| listed.split(' ').any(|known| known == *word))
    };
    let any_is =
        |range: std::ops::Range<usize>, listed| range.take(60).any(|index| is(index, listed));
    (0..words.len()).filter(|&at| is(at, "any either")).any(|at| {
        let (before, after) = (at.saturating_sub(12)..at, at + 1..words.len());
        let is_returned = is(at.wrapping_sub(1), "return output construct print")
            && (words[at] == "any" || is(at + 1, "one of"));
        let is_free_order = is(at.wrapping_sub(1), "in")
            && is(at + 1, "order")
            && any_is(before, "return returned output");
        let names_answer =
            any_is(at + 1..at + 5, "solution solutions answer answers output them one such");
        let says = |one, two| after.clone().take(8).any(|next| is(next, one) && is(next + 1, two));
        let is_welcome = any_is(after.clone(), "accepted acceptable")
            || says("will", "do")
            || says("be", "returned");
        let is_accepted = words[at] == "any" && names_answer && is_welcome;
        is_returned || is_free_order || is_accepted
    })
}
