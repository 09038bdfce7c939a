//! Decides whether an answer is right: by the checker, or else against the expected value.
//!
//! The checker is asked about the expected value too, so a broken test never blames a solution.

use std::time::Duration;

use super::events::Ruling;
use super::programs::Programs;
use super::solvers::Trial;
use crate::build::Role;
use crate::error::Result;
use crate::problem::Problem;
use crate::protocol::{checker_call, Bytes, Check, Detail};
use crate::run::Runner;
use crate::value::wire::Reader;
use crate::verdict::Verdict::{Accepted, Fail, OutputLimit, TimeLimit, Unchecked, WrongAnswer};

/// A batch that takes longer is only split up, so this can be short.
const BATCH_TIME: Duration = Duration::from_secs(1);
const MOST_HANGS: u32 = 2;

/// What the checker said of a trial; `None` where it was not asked or left it undecided.
#[derive(Default)]
struct Opinions {
    on_expected: Option<Ruling>,
    on_answer: Option<Ruling>,
}

impl Opinions {
    /// An answer that equals the expected value is not asked about again.
    fn gather(
        trial: &Trial,
        mut ask: impl FnMut(&Bytes) -> Result<Option<Ruling>>,
    ) -> Result<Self> {
        let on_expected = trial.expected.as_ref().map(&mut ask).transpose()?.flatten();
        let has_failed = on_expected.as_ref().is_some_and(|ruling| ruling.verdict == Fail);
        let on_answer = match &trial.answer {
            Ok(answer) if Some(answer) == trial.expected.as_ref() => on_expected.clone(),
            Ok(answer) if !has_failed => ask(answer)?,
            _ => None,
        };
        Ok(Self { on_expected, on_answer })
    }
}

pub struct Referee<'a> {
    pub problem: &'a Problem,
    checker: Option<Runner<'a>>,
    hangs: u32,
}

impl<'a> Referee<'a> {
    pub fn new(programs: &'a Programs) -> Self {
        Self { problem: programs.problem, checker: programs.runner(Role::Checker), hangs: 0 }
    }

    /// Rules on many trials in one process. Only what it accepts, or leaves unchecked, can be
    /// trusted, so for any other trial there is `None`.
    pub fn screen(&mut self, trials: &[Trial]) -> Result<Vec<Option<Ruling>>> {
        let Some(replies) = self.ask_together(trials)? else { return Ok(vec![None; trials.len()]) };
        let mut replies = replies.into_iter();
        let screen = |trial| {
            let opinions = Opinions::gather(trial, |_| Ok(replies.next().and_then(opinion)))?;
            Ok(Some(self.rule(trial, opinions))
                .filter(|it| matches!(it.verdict, Accepted | Unchecked)))
        };
        trials.iter().map(screen).collect()
    }

    /// Rules on one trial from fresh state, with the checker's pictures.
    pub fn examine(&mut self, trial: &Trial) -> Result<Ruling> {
        let opinions = Opinions::gather(trial, |answer| self.ask_alone(trial, answer))?;
        Ok(self.rule(trial, opinions))
    }

    /// The checker's replies, in the order in which `Opinions::gather` asks; `None` if it failed.
    fn ask_together(&mut self, trials: &[Trial]) -> Result<Option<Vec<Bytes>>> {
        let Some(checker) = &mut self.checker else { return Ok(Some(Vec::new())) };
        if self.hangs > 0 {
            return Ok(None);
        }
        let mut calls = Vec::new();
        for trial in trials {
            Opinions::gather(trial, |answer| {
                calls.push(call(trial, answer, Detail::Brief));
                Ok(None)
            })?;
        }
        let usual = std::mem::replace(&mut checker.limits.time, BATCH_TIME);
        let run = checker.together(&calls);
        checker.limits.time = usual;
        Ok(run?.result.ok())
    }

    fn ask_alone(&mut self, trial: &Trial, answer: &[u8]) -> Result<Option<Ruling>> {
        let Some(checker) = &mut self.checker else { return Ok(None) };
        if self.hangs >= MOST_HANGS {
            return Ok(Some(Ruling::new(
                Fail,
                "not checked, as the checker hung on earlier cases",
            )));
        }
        let mut result = checker.alone(&call(trial, answer, Detail::Full))?.result;
        if result.as_ref().is_err_and(|failure| failure.verdict() == OutputLimit) {
            // Its pictures are too large.
            result = checker.alone(&call(trial, answer, Detail::Brief))?.result;
        }
        Ok(match result {
            Ok(reply) => opinion(reply),
            Err(failure) => {
                if failure.verdict() == TimeLimit {
                    self.hangs += 1;
                }
                Some(Ruling::from(&failure.of_kit(Role::Checker)))
            }
        })
    }

    fn rule(&self, trial: &Trial, Opinions { on_expected, on_answer }: Opinions) -> Ruling {
        let is_by_checker = on_expected.is_some();
        match (on_expected, &trial.answer, on_answer) {
            (Some(ruling @ Ruling { verdict: Fail, .. }), ..) => ruling,
            (Some(ruling @ Ruling { verdict: WrongAnswer, .. }), ..) => {
                let message = format!("the checker rejects the expected value: {}", ruling.message);
                Ruling { verdict: Fail, message, is_by_checker: false, ..ruling }
            }
            (_, Err(failure), _) => Ruling { is_by_checker, ..Ruling::from(failure) },
            (_, Ok(_), Some(ruling)) => ruling,
            (_, Ok(answer), None) => self.compare(trial.expected.as_deref(), answer),
        }
    }

    fn compare(&self, expected: Option<&[u8]>, answer: &[u8]) -> Ruling {
        let (rules, returns) = (self.problem.rules, self.problem.signature().returns);
        let decode = |bytes| Reader(bytes).value(returns);
        if expected == Some(answer) {
            return Ruling::new(Accepted, "");
        }
        match expected.and_then(decode).and_then(|expected| Some((expected, decode(answer)?))) {
            None => Ruling::new(Unchecked, "no expected value, checker or reference can decide"),
            Some((expected, answer)) if rules.tolerance.accepts(&expected, &answer) => {
                Ruling::new(Accepted, "")
            }
            Some(_) if rules.many_answers => Ruling::new(
                Unchecked,
                "differs from the example, but may be valid: it needs a checker",
            ),
            Some((expected, answer)) => {
                let mut message = rules.tolerance.describe_difference(&expected, &answer);
                if rules.may_have_many_answers {
                    message += "; the statement leaves open whether another answer might be valid";
                }
                Ruling::new(WrongAnswer, message)
            }
        }
    }
}

fn call(trial: &Trial, answer: &[u8], detail: Detail) -> Bytes {
    checker_call(&trial.args, answer, trial.expected.as_deref(), detail)
}

fn opinion(reply: Bytes) -> Option<Ruling> {
    let Check { message, is_undecided, frames, compared } = Check::read(&reply)?;
    let verdict = match (message.is_empty(), is_undecided) {
        (true, _) => Accepted,
        (false, false) => WrongAnswer,
        (false, true) => return None,
    };
    Some(Ruling { verdict, message, is_by_checker: true, frames, compared })
}
