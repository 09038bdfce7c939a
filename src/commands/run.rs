//! One run on the stored cases, gathered into a report. Several commands make such runs.

use judge::error::Result;
use judge::judging::{self, Event, Judged};
use judge::process::Cancel;
use judge::verdict::Verdict;
use judge::workspace::Problem;

use super::{sort_out, Status};
use crate::cli::Judging;
use crate::report::json::{self, object, Json};
use crate::report::text::{self, Tally};
use crate::report::{failure, progress};
use crate::terminal::remark;
use crate::terminal::text::paragraphs;

/// More would bury the summary.
const EXPLAINED_FAILURES: usize = 3;

pub struct Report {
    pub verdict: Verdict,
    pub status: Status,
    pub summary: Vec<String>,
    /// The first failures in full, or a compiler's messages.
    pub details: Vec<Vec<String>>,
    /// Why no case was judged.
    message: Option<String>,
}

/// What a caller hears while a run goes on.
pub enum News<'a> {
    Notice(String),
    Progress(&'a Event<'a>),
    /// With the digits that the highest case number takes.
    Case(&'a Judged, usize),
}

impl Report {
    pub fn run(
        problem: &Problem,
        args: &Judging,
        cancel: Cancel,
        hear: &mut dyn FnMut(News),
    ) -> Result<Self> {
        if let Some(notice) = problem.store_examples()? {
            hear(News::Notice(notice));
        }
        let cases = args.cases(problem)?;
        let digits = cases.iter().map(|case| case.number).max().unwrap_or(0).to_string().len();
        let (mut tally, mut details) = (Tally::default(), Vec::new());
        let ran = judging::judge(problem, &cases, &args.subject.options(cancel), &mut |event| {
            let Event::Judged(judged) = event else { return hear(News::Progress(&event)) };
            tally.add(&judged);
            hear(News::Case(&judged, digits));
            let verdict = judged.ruling.verdict;
            let is_of_interest = details.len() < EXPLAINED_FAILURES || tally.count(verdict) == 1;
            if verdict != Verdict::Accepted && is_of_interest {
                let again = args.again(judged.case.number);
                details.push(failure::explain(problem, &judged, Some(again)));
            }
        });
        if let Err((verdict, message)) = sort_out(ran)? {
            let (summary, messages) = text::halt(verdict, &message);
            let (status, message) = (verdict.into(), Some(message));
            return Ok(Self { verdict, status, summary, details: vec![messages], message });
        }
        let verdict = tally.verdict();
        let status = if tally.count(Verdict::Fail) > 0 { Status::Trouble } else { verdict.into() };
        Ok(Self { verdict, status, summary: tally.summary(), details, message: None })
    }

    pub fn run_for_json(problem: &Problem, args: &Judging) -> Result<(Self, Json)> {
        let mut cases = Vec::new();
        let report = Self::run(problem, args, Cancel::default(), &mut |news| match news {
            News::Case(judged, _) => cases.push(json::case(judged)),
            news => tell(news),
        })?;
        let json = object! {
            problem: problem.name(),
            verdict: report.verdict,
            message: report.message,
            cases: cases,
        };
        Ok((report, json))
    }

    /// The summary and the first failure.
    pub fn brief(self) -> Vec<String> {
        paragraphs([self.summary].into_iter().chain(self.details).take(2))
    }
}

/// Passes on to standard error what is not part of the report.
pub fn tell(news: News) {
    match news {
        News::Notice(notice) => remark("note", &notice),
        News::Progress(event) => progress(event),
        News::Case(..) => {}
    }
}
