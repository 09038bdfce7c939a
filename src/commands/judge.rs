//! `judge` and `judge --all`.

use judge::build::Role;
use judge::error::{Error, Result};
use judge::files::shown;
use judge::judging::{self, Event, Judged};
use judge::process::Cancel;
use judge::verdict::Verdict;
use judge::workspace::{Problem, Workspace};

use super::{sort_out, Status};
use crate::cli::{invocation, Cli, Format, Judging, Subject};
use crate::report::json::{self, object, Json};
use crate::report::text::{self, Tally};
use crate::report::{failure, progress};
use crate::terminal::{self, print, remark};

/// More would bury the summary.
const EXPLAINED_FAILURES: usize = 3;

/// A finished run, as text.
pub struct Report {
    pub verdict: Verdict,
    pub status: Status,
    pub summary: Vec<String>,
    /// The first failures in full, or a compiler's messages.
    pub details: Vec<Vec<String>>,
    /// Why no case was judged.
    message: Option<String>,
}

impl Report {
    /// The summary and the first failure.
    pub fn brief(&self) -> Vec<String> {
        let first = self.details.iter().take(1).filter(|details| !details.is_empty());
        first.fold(self.summary.clone(), |lines, details| {
            [&lines, &[String::new()][..], details].concat()
        })
    }
}

/// What a caller hears while a run goes on.
pub enum News<'a> {
    Notice(String),
    Progress(&'a Event<'a>),
    /// With the digits that the highest case number takes.
    Case(&'a Judged, usize),
}

pub fn run(
    problem: &Problem,
    args: &Judging,
    cancel: Cancel,
    hear: &mut dyn FnMut(News),
) -> Result<Report> {
    problem.store_examples()?.into_iter().for_each(|notice| hear(News::Notice(notice)));
    let cases = args.cases(problem)?;
    let digits = cases.iter().map(|case| case.number).max().unwrap_or(0).to_string().len();
    let (mut tally, mut details) = (Tally::default(), Vec::new());
    let ran = judging::judge(problem, &cases, &args.subject.options(cancel), &mut |event| {
        let Event::Judged(judged) = event else { return hear(News::Progress(&event)) };
        tally.add(&judged);
        hear(News::Case(&judged, digits));
        // A new kind of failure is always worth a look.
        let (verdict, is_room) = (judged.ruling.verdict, details.len() < EXPLAINED_FAILURES);
        if verdict != Verdict::Accepted && (is_room || tally.count(verdict) == 1) {
            details.push(failure::explain(problem, &judged, Some(args.again(judged.case.number))));
        }
    });
    Ok(match sort_out(ran)? {
        Ok(()) => {
            let verdict = tally.verdict();
            let status =
                if tally.count(Verdict::Fail) > 0 { Status::Trouble } else { verdict.into() };
            Report { verdict, status, summary: tally.summary(), details, message: None }
        }
        Err((verdict, message)) => {
            let (summary, details) = text::halt(verdict, &message);
            Report {
                verdict,
                status: verdict.into(),
                summary,
                details: vec![details],
                message: Some(message),
            }
        }
    })
}

pub fn one(args: &Judging, format: Format) -> Result<Status> {
    let problem = args.problem().map_err(|error| suggest_command(&args.subject, error))?;
    let is_chosen = args.subject.solution.is_none()
        && !args.subject.target.as_ref().is_some_and(|it| it.is_file());
    for other in problem.other_solutions().iter().filter(|_| is_chosen) {
        let (judged, command) =
            (shown(problem.source(Role::Solution)?), invocation([shown(other)]));
        remark("note", &format!("judging {judged}; for the other solution, run `{command}`"));
    }
    let status = match format {
        Format::Text => as_text(&problem, args, true)?,
        Format::Json => as_json(&problem, args).map(|(report, json)| {
            json::print(&json);
            report.status
        })?,
    };
    if problem.is_bundled && format == Format::Text {
        print(&["There is no workspace here: `judge init` writes one with these problems.".into()]);
    }
    Ok(status)
}

fn suggest_command(subject: &Subject, error: Error) -> Error {
    let word = subject.target.as_ref().and_then(|target| target.to_str());
    match word.and_then(|word| Some((word, Cli::command_like(word)?))) {
        Some((word, command)) => Error::new(format!(
            "`{word}` is no command or problem; did you mean `judge {command}`?"
        )),
        None => error,
    }
}

pub fn all(args: &Judging, format: Format) -> Result<Status> {
    let workspace = Workspace::current()?;
    let (mut statuses, mut verdicts, mut reports) = (Vec::new(), Vec::new(), Vec::new());
    for kit in workspace.kits() {
        let judged = workspace.problem(&kit).and_then(|problem| {
            let args = Judging::of(Subject {
                target: Some(problem.name().into()),
                ..args.subject.clone()
            });
            let problem = args.subject.adjust(problem);
            match format {
                Format::Text => as_text(&problem, &args, false),
                Format::Json => as_json(&problem, &args).map(|(report, json)| {
                    verdicts.push(report.verdict);
                    reports.push(json);
                    report.status
                }),
            }
        });
        statuses.push(judged.unwrap_or_else(|error| {
            terminal::complain(&error);
            verdicts.push(Verdict::Fail);
            reports.push(json::error(&error));
            Status::Trouble
        }));
    }
    let worst = statuses.iter().copied().max().ok_or_else(|| workspace.has_no_problems())?;
    if format == Format::Json {
        let verdict = verdicts.into_iter().find(|&verdict| verdict != Verdict::Accepted);
        json::print(&object! { verdict: verdict.unwrap_or(Verdict::Accepted), problems: reports });
    } else {
        let accepted = statuses.iter().filter(|&&status| status == Status::Fine).count();
        print(&[format!(
            "{accepted} of {} accepted",
            terminal::text::count(statuses.len(), "problem")
        )]);
    }
    Ok(worst)
}

fn as_text(problem: &Problem, args: &Judging, lists_cases: bool) -> Result<Status> {
    // Held back until there is something to put under it.
    let mut header = Some(text::header(problem));
    let width = terminal::width();
    let report = run(problem, args, Cancel::default(), &mut |news| match news {
        News::Case(judged, digits) if lists_cases => {
            print(&Vec::from_iter(
                header.take().into_iter().chain([text::case_line(judged, digits, width)]),
            ));
        }
        news => tell(news),
    })?;
    let mut lines = Vec::from_iter(header);
    for details in report.details.into_iter().filter(|details| !details.is_empty()) {
        lines.push(String::new());
        lines.extend(details);
    }
    lines.extend((lists_cases || lines.len() > 1).then(String::new));
    lines.extend(report.summary.into_iter().chain((!lists_cases).then(String::new)));
    print(&lines);
    Ok(report.status)
}

fn as_json(problem: &Problem, args: &Judging) -> Result<(Report, Json)> {
    let mut cases = Vec::new();
    let report = run(problem, args, Cancel::default(), &mut |news| match news {
        News::Case(judged, _) => cases.push(json::case(judged)),
        news => tell(news),
    })?;
    let json = object! { problem: problem.name(), verdict: report.verdict, message: report.message, cases: cases };
    Ok((report, json))
}

/// Passes on to standard error what is not part of the report.
pub fn tell(news: News) {
    match news {
        News::Notice(notice) => remark("note", &notice),
        News::Progress(event) => progress(event),
        News::Case(..) => {}
    }
}
