//! Decides whether an answer is right: by the checker, or else against the expected value.
//!
//! The checker is asked about the expected value too, so a broken test never blames a solution.

use std::time::Duration;

use super::lineup::Lineup;
use super::players::Trial;
use super::Ruling;
use crate::build::Role;
use crate::error::Result;
use crate::kit::Picture;
use crate::run::{Bytes, Failure, Runner};
use crate::value::wire::Reader;
use crate::verdict::Verdict::{Accepted, Fail, OutputLimit, TimeLimit, Unchecked, WrongAnswer};
use crate::workspace::Problem;

/// A batch that takes longer is only split up, so this can be short.
const BATCH_TIME: Duration = Duration::from_secs(1);
const MOST_HANGS: u32 = 2;

/// What the checker said of one answer; `None` where it was not asked or left it undecided.
type Opinion = Option<Ruling>;

pub struct Referee<'a> {
    pub problem: &'a Problem,
    checker: Option<Runner<'a>>,
    hangs: u32,
}

impl<'a> Referee<'a> {
    pub fn new(lineup: &'a Lineup) -> Self {
        Self { problem: lineup.problem, checker: lineup.runner(Role::Checker), hangs: 0 }
    }

    /// Rules on many trials in one process. Only what it accepts can be trusted.
    pub fn screen(&mut self, trials: &[Trial]) -> Result<Vec<Option<Ruling>>> {
        let mut replies = Vec::new().into_iter();
        if let Some(checker) = &mut self.checker {
            let calls =
                trials.iter().flat_map(|trial| questions(trial).map(|it| call(trial, it, false)));
            let usual = std::mem::replace(&mut checker.limits.time, BATCH_TIME);
            let run = (self.hangs == 0).then(|| checker.together(&calls.collect::<Vec<_>>()));
            checker.limits.time = usual;
            match run.transpose()?.and_then(|run| run.result.ok()) {
                Some(all) => replies = all.into_iter(),
                None => return Ok(vec![None; trials.len()]),
            }
        }
        let accepted = |trial| {
            let opinions = questions(trial).map(|_| opinion(&replies.next()?)).collect();
            Some(self.rule(trial, opinions)).filter(|ruling| ruling.verdict == Accepted)
        };
        Ok(trials.iter().map(accepted).collect())
    }

    /// Rules on one trial from fresh state, with the checker's pictures.
    pub fn examine(&mut self, trial: &Trial) -> Result<Ruling> {
        let mut opinions = Vec::new();
        for answer in questions(trial) {
            match self.ask(trial, answer)? {
                Some(ruling) if ruling.verdict == Fail => return Ok(ruling),
                opinion => opinions.push(opinion),
            }
        }
        Ok(self.rule(trial, opinions))
    }

    fn ask(&mut self, trial: &Trial, answer: &[u8]) -> Result<Opinion> {
        let Some(checker) = &mut self.checker else { return Ok(None) };
        if self.hangs >= MOST_HANGS {
            return Ok(Some(Ruling::new(
                Fail,
                "not checked, as the checker hung on earlier cases",
            )));
        }
        let mut result = checker.alone(&call(trial, answer, true))?.result;
        if matches!(result, Err(Failure { verdict: OutputLimit, .. })) {
            result = checker.alone(&call(trial, answer, false))?.result;
        }
        Ok(result.map_or_else(
            |failure| {
                self.hangs += u32::from(failure.verdict == TimeLimit);
                Some(Ruling::new(Fail, failure.of_kit(Role::Checker).message))
            },
            |reply| opinion(&reply),
        ))
    }

    /// `opinions` go with the trial's `questions`.
    fn rule(&self, trial: &Trial, mut opinions: Vec<Opinion>) -> Ruling {
        let on_expected = trial.expected.as_ref().and(opinions.first()).and_then(Option::as_ref);
        if let Some(ruling) = on_expected.filter(|ruling| ruling.verdict == WrongAnswer) {
            let message = format!("the checker rejects the expected value: {}", ruling.message);
            return Ruling { verdict: Fail, message, is_by_checker: false, ..ruling.clone() };
        }
        match (&trial.answer, opinions.pop().flatten()) {
            (Err(failure), said) => Ruling {
                is_by_checker: said.is_some(),
                ..Ruling::new(failure.verdict, &failure.message)
            },
            (Ok(_), Some(ruling)) => ruling,
            (Ok(answer), None) => self.compare(trial.expected.as_deref(), answer),
        }
    }

    fn compare(&self, expected: Option<&[u8]>, answer: &[u8]) -> Ruling {
        let (rules, returns) = (self.problem.rules, self.problem.statement.signature.returns);
        let decode = |bytes| Reader(bytes).value(returns);
        if expected == Some(answer) {
            return Ruling::new(Accepted, "");
        }
        match expected.and_then(decode).zip(decode(answer)) {
            None => Ruling::new(Unchecked, "no expected value, checker or reference can decide"),
            Some((expected, answer)) if rules.tolerance.accepts(&expected, &answer) => {
                Ruling::new(Accepted, "")
            }
            Some(_) if rules.many_answers => Ruling::new(
                Unchecked,
                "differs from the example, but may be valid: it needs a checker",
            ),
            Some((expected, answer)) => {
                Ruling::new(WrongAnswer, rules.tolerance.describe_difference(&expected, &answer))
            }
        }
    }
}

/// The answers to ask the checker about: the expected one, then the solution's if it is another.
fn questions(trial: &Trial) -> impl Iterator<Item = &Bytes> {
    let answer =
        trial.answer.as_ref().ok().filter(|&answer| Some(answer) != trial.expected.as_ref());
    trial.expected.iter().chain(answer)
}

fn call(trial: &Trial, answer: &[u8], is_drawing: bool) -> Bytes {
    let (is_known, expected) =
        (trial.expected.is_some(), trial.expected.as_deref().unwrap_or_default());
    [&trial.args, answer, &[is_known.into()], expected, &[is_drawing.into()]].concat()
}

fn opinion(reply: &[u8]) -> Opinion {
    let mut reader = Reader(reply);
    let (message, is_undecided) = (reader.string()?, reader.flag()?);
    let verdict = match (message.is_empty(), is_undecided) {
        (true, _) => Accepted,
        (false, false) => WrongAnswer,
        (false, true) => return None,
    };
    let (frames, compared) = (reader.list(picture)?, reader.list(picture)?);
    Some(Ruling { verdict, message, is_by_checker: true, frames, compared })
}

fn picture(reader: &mut Reader) -> Option<Picture> {
    Some(Picture {
        caption: reader.string()?,
        rows: reader.list(Reader::string)?,
        marks: reader.list(|reader| reader.count().zip(reader.count()))?,
    })
}
