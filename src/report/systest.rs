//! A system test: a line for each stage, what it found, and what it could not know.

use colored::Colorize;
use judge::build::Role;
use judge::constraints::Constraints;
use judge::error::Result;
use judge::fixtures::Kept;
use judge::judging::{EarlyVerdict, Judged};
use judge::paths::shown;
use judge::problem::Problem;
use judge::systest::{Evidence, Finding, Outcome, Stage};
use judge::verdict::Verdict;

use super::constraints::{doubt, extent};
use super::json::{object, Json};
use super::text::{describe_kept, headline};
use super::{failure, text};
use crate::cli::{CaseArgs, Systest};
use crate::terminal::text::{count, cut, indent, paragraphs, visible, wrap};
use crate::terminal::width;

pub struct SystestReport<'a> {
    pub problem: &'a Problem,
    pub args: &'a Systest,
    pub constraints: Constraints,
    pub seed: u64,
    pub outcome: Result<Outcome, EarlyVerdict>,
    pub kept: Option<Kept>,
    /// Those that were shown as they came.
    pub earlier_warnings: Vec<String>,
}

/// For the stage that has just ended.
pub fn stage_lines(problem: &Problem, constraints: &Constraints, outcome: &Outcome) -> Vec<String> {
    let Some(report) = outcome.stages.last() else { return Vec::new() };
    let row = |name: &str, text: &str| {
        format!("  {}  {}", format!("{name:<11}").cyan(), cut(text, width() - 15))
    };
    let runs = report.runs;
    let text = match report.stage {
        _ if report.has_finding => format!("{runs} passed, then one did not"),
        Stage::Small if report.is_exhaustive => format!("all {runs} legal inputs passed"),
        Stage::Small => format!("the {runs} simplest inputs passed"),
        Stage::Largest => format!("{runs} passed; {}", margin(problem, outcome)),
        Stage::Checked if outcome.suspect.is_some() => format!("{runs} passed, then a warning"),
        Stage::Repeat => format!("{runs} gave the same answer twice"),
        _ => format!("{runs} passed"),
    };
    let mut lines = vec![row(report.stage.name(), &text)];
    if report.stage == Stage::Examples && !report.has_finding {
        let by_kit = outcome.is_complete && !constraints.is_complete();
        let note = if by_kit { "; the kit sees to the rest" } else { "" };
        lines.push(row("constraints", &(extent(constraints) + note)));
    }
    lines
}

/// In a few words.
pub fn input_of(Finding { stage, judged, .. }: &Finding) -> String {
    match stage {
        Stage::Examples => format!("case {}", judged.case.number),
        Stage::Official => format!("official test {}", judged.case.number),
        _ => cut(&Vec::from_iter(judged.case.args.iter().map(ToString::to_string)).join(", "), 200),
    }
}

fn margin(problem: &Problem, Outcome { peaks, .. }: &Outcome) -> String {
    let time = peaks.slowest.as_ref().map_or(0.0, |it| it.usage.time.as_secs_f64());
    let (limits, mb) = (problem.rules.limits, peaks.most_kb.div_ceil(1024));
    format!(
        "slowest {time:.3} s of {} s, {mb} of {} MB",
        limits.time.as_secs_f64(),
        limits.memory_mb
    )
}

impl SystestReport<'_> {
    pub fn verdict(&self) -> Verdict {
        match &self.outcome {
            Ok(outcome) => {
                outcome.finding.as_ref().map_or(Verdict::Accepted, |it| it.judged.ruling.verdict)
            }
            Err(early) => early.verdict,
        }
    }

    pub fn finding(&self) -> Option<&Finding> {
        self.outcome.as_ref().ok()?.finding.as_ref()
    }

    /// Where other answers may be right too, an equal one says little of the rest.
    pub fn has_checked_answers(&self) -> bool {
        let can_decide = !self.problem.rules.many_answers || self.problem.has(Role::Checker);
        let is_wrong = |it: &Finding| {
            it.stage != Stage::Examples
                && it.evidence == Evidence::Fails
                && it.judged.returned.is_ok()
        };
        can_decide
            && (self.outcome.as_ref().is_ok_and(|it| it.checked + it.official > 0)
                || self.finding().is_some_and(is_wrong))
    }

    /// Each with the input that it is about, if any.
    fn warnings<'o>(&self, outcome: &'o Outcome) -> Vec<(String, Option<&'o Judged>)> {
        let mut warnings = Vec::from_iter(outcome.warnings.iter().map(|text| (text.clone(), None)));
        let (limits, peaks) = (self.problem.rules.limits, &outcome.peaks);
        if let Some(slowest) = peaks.slowest.as_ref().filter(|it| it.usage.time > limits.time / 2) {
            let (time, limit) = (slowest.usage.time.as_secs_f64(), limits.time.as_secs_f64());
            let text = format!(
                "this input takes {time:.2} s of {limit} s, and a slower machine may not make it"
            );
            warnings.push((text, Some(slowest)));
        }
        if peaks.most_kb / 1024 > limits.memory_mb / 2 {
            warnings.push((
                format!("an input takes {} of {} MB", peaks.most_kb / 1024, limits.memory_mb),
                None,
            ));
        }
        if let Some(Finding { judged, is_legal, .. }) = &outcome.suspect {
            let cause = judged.ruling.message.lines().next().unwrap_or_default();
            let doubt = if *is_legal { "" } else { ", and the input may be illegal" };
            let text =
                format!("the checked build stops: {cause}; no answer was shown to change{doubt}");
            warnings.push((text, Some(judged)));
        }
        warnings
    }

    /// All that follows the stages' lines.
    pub fn conclusion(&self) -> Result<Vec<String>> {
        let outcome = match &self.outcome {
            Ok(outcome) => outcome,
            Err(early) => {
                let (summary, details) = text::early(early);
                return Ok(paragraphs([details, summary]));
            }
        };
        if let Some(finding) = &outcome.finding {
            return Ok(paragraphs([self.explain(finding)?, self.summary_of(finding)]));
        }
        let mut sections = Vec::new();
        for (text, judged) in self.warnings(outcome) {
            let mut lines = wrap(&format!("warning: {text}"), 2, width());
            lines[0] = lines[0].replacen("warning:", &"warning:".yellow().bold().to_string(), 1);
            lines.extend(indent(
                judged.map(|it| failure::input(self.problem, it)).unwrap_or_default(),
            ));
            sections.push(lines);
        }
        sections.push(self.summary_of_passing(outcome));
        Ok(paragraphs(sections))
    }

    fn explain(&self, finding: &Finding) -> Result<Vec<String>> {
        let Finding { stage, judged, evidence, is_legal } = finding;
        let cases = CaseArgs {
            system: *stage == Stage::Official,
            ..CaseArgs::all_of(self.args.problem.clone())
        };
        let again =
            (stage.is_stored() || self.kept.is_some()).then(|| cases.again(judged.case.number));
        let mut lines = match evidence {
            Evidence::Differs(one, other) => {
                failure::explain_difference(self.problem, judged, [one, other])
            }
            _ => failure::explain(self.problem, judged, again),
        };
        if let Some(kept) = self.kept {
            lines.extend(indent(describe_kept(self.problem, kept)?));
        }
        if !is_legal {
            lines.extend(doubt(&self.constraints));
        }
        Ok(lines)
    }

    fn summary_of(&self, finding: &Finding) -> Vec<String> {
        let claim = match finding.evidence {
            _ if self.verdict() == Verdict::Fail => "the kit or the machine is at fault",
            _ if finding.stage == Stage::Examples => {
                return headline("", self.verdict(), "a stored case fails, so nothing was searched")
            }
            _ if finding.stage == Stage::Official => {
                return headline("", self.verdict(), "it fails an official test")
            }
            _ if !finding.is_legal => "it fails if this input is legal",
            Evidence::Fails => "it fails on a legal input",
            Evidence::Unstable => "it fails, but not every time",
            _ => "two answers differ on a legal input",
        };
        headline(
            "",
            self.verdict(),
            &format!("{claim} (stage {}, seed {})", finding.stage.name(), self.seed),
        )
    }

    fn summary_of_passing(&self, outcome: &Outcome) -> Vec<String> {
        let mut summary = format!(
            "nothing failed on {} (seed {})",
            count(outcome.runs() as usize, "input"),
            self.seed
        );
        if self.has_checked_answers() {
            summary += &match &outcome.peer {
                _ if outcome.checked == 0 => format!(
                    "; answers were checked on {}",
                    count(outcome.official as usize, "official test")
                ),
                Some(peer) => format!("; {} agrees on {}", shown(peer), outcome.checked),
                None => format!("; {} answers were checked", outcome.checked),
            };
            return headline("", Verdict::Accepted, &summary);
        }
        let (role, what) = match self.problem.rules.many_answers && !self.problem.has(Role::Checker)
        {
            true => (Role::Checker, "a checker"),
            false => (Role::Reference, "a brute force"),
        };
        let advice = match self.problem.sources.get(&role) {
            Some(path) => format!("{} decided none.", shown(path)),
            None => format!("start {what}: {}", self.problem.command_to_start(role)),
        };
        let last = format!("{} {}", "Answers were not checked;".yellow(), visible(&advice));
        [headline("", Verdict::Accepted, &summary), vec![last]].concat()
    }

    pub fn json(&self) -> Json {
        let mut warnings = self.earlier_warnings.clone();
        let failure = match &self.outcome {
            Err(EarlyVerdict { verdict, message }) => Some(object! {
                args: [0; 0], verdict: verdict, message: message, stage: "build", certain: false,
            }),
            Ok(outcome) => {
                warnings.extend(self.warnings(outcome).into_iter().map(|(text, _)| text));
                outcome.finding.as_ref().map(|finding| self.finding_json(finding))
            }
        };
        let outcome = self.outcome.as_ref().ok();
        let stages = outcome.iter().flat_map(|it| &it.stages).map(|it| {
            object! { stage: it.stage.name(), runs: it.tried(), exhaustive: it.is_exhaustive }
        });
        let slowest = outcome.and_then(|it| it.peaks.slowest.as_ref());
        let slowest = slowest.map(|Judged { case, usage, .. }| {
            let time_ms = usage.time.as_micros() as f64 / 1e3;
            object! { args: case.args, time_ms: time_ms, memory_kb: usage.memory_kb }
        });
        object! {
            seed: self.seed,
            runs: outcome.map_or(0, Outcome::runs),
            complete: outcome.map_or(self.constraints.is_complete(), |it| it.is_complete),
            answers_checked: self.has_checked_answers(),
            stages: Vec::from_iter(stages),
            warnings: warnings,
            slowest: slowest,
            failure: failure,
        }
    }

    fn finding_json(&self, finding: &Finding) -> Json {
        let Judged { case, returned, ruling, .. } = &finding.judged;
        let diagnosis = finding.judged.diagnosis.as_ref();
        let is_stored = finding.stage.is_stored() || self.kept.is_some();
        object! {
            args: case.args,
            verdict: ruling.verdict,
            message: ruling.message,
            stage: finding.stage.name(),
            certain: finding.is_certain(),
            returned: returned.as_ref().ok(),
            expected: case.expected,
            case: is_stored.then_some(case.number),
            checked_build: diagnosis.map(|it| object! { message: it.cause, output: it.output }),
            unread: Vec::from_iter(self.constraints.unread().filter(|_| !finding.is_legal)),
        }
    }
}
