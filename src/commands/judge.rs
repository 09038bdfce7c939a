//! `judge` and `judge --all`.

use judge::build::Role;
use judge::error::{Error, Result};
use judge::files::shown;
use judge::process::Cancel;
use judge::verdict::Verdict;
use judge::workspace::{Problem, Workspace};

use super::run::{tell, News, Report};
use super::{report_each, Status};
use crate::cli::{invocation, Cli, Format, Judging, Subject};
use crate::report::json::{self, object};
use crate::report::text::{case_line, header};
use crate::terminal::text::{count, paragraphs};
use crate::terminal::{print, remark, width};

pub fn one(args: &Judging, format: Format) -> Result<Status> {
    let problem = args.problem().map_err(|error| suggest_command(&args.subject, error))?;
    mention_other_solutions(&args.subject, &problem)?;
    if format == Format::Json {
        let (report, json) = Report::run_for_json(&problem, args)?;
        json::print(&json);
        return Ok(report.status);
    }

    // The header is held back until there is something to put under it.
    let (mut lines, width) = (vec![header(&problem)], width());
    let report = Report::run(&problem, args, Cancel::default(), &mut |news| match news {
        News::Case(judged, digits) => {
            lines.push(case_line(judged, digits, width));
            print(&std::mem::take(&mut lines));
        }
        news => tell(news),
    })?;
    lines.push(String::new());
    lines.extend(paragraphs(report.details.into_iter().chain([report.summary])));
    if problem.is_bundled {
        lines.push(
            "There is no workspace here: `judge init` writes one with these problems.".into(),
        );
    }
    print(&lines);
    Ok(report.status)
}

fn suggest_command(subject: &Subject, error: Error) -> Error {
    let word = subject.target.as_ref().and_then(|target| target.to_str()).unwrap_or_default();
    Cli::command_like(word).map_or(error, |command| {
        Error::new(format!("`{word}` is no command or problem; did you mean `judge {command}`?"))
    })
}

fn mention_other_solutions(subject: &Subject, problem: &Problem) -> Result<()> {
    let names_file = subject.solution.is_some() || subject.target.iter().any(|it| it.is_file());
    for other in problem.other_solutions().iter().filter(|_| !names_file) {
        let judged = shown(problem.source(Role::Solution)?);
        let command = invocation([shown(other)]);
        remark("note", &format!("judging {judged}; for the other solution, run `{command}`"));
    }
    Ok(())
}

pub fn all(args: &Judging, format: Format) -> Result<Status> {
    let workspace = Workspace::current()?;
    let kits = workspace.kits();
    if kits.is_empty() {
        return Err(workspace.has_no_problems());
    }
    let (mut verdicts, mut worst) = (Vec::new(), Status::Fine);
    let (reports, status) = report_each(&kits, format, |kit| {
        let problem = args.subject.adjust(workspace.problem(kit)?);
        let subject = Subject { target: Some(problem.name().into()), ..args.subject.clone() };
        let (report, json) = Report::run_for_json(&problem, &Judging::of(subject))?;
        verdicts.push(report.verdict);
        worst = worst.max(report.status);
        let heading = [vec![header(&problem)], report.summary].concat();
        let mut lines = paragraphs([heading].into_iter().chain(report.details));
        lines.push(String::new());
        Ok((lines, json))
    });
    verdicts.resize(kits.len(), Verdict::Fail);
    let (accepted, others): (Vec<_>, Vec<_>) =
        verdicts.into_iter().partition(|&it| it == Verdict::Accepted);
    let verdict = others.first().unwrap_or(&Verdict::Accepted);
    match format {
        Format::Json => json::print(&object! { verdict: verdict, problems: reports }),
        Format::Text => {
            print(&[format!("{} of {} accepted", accepted.len(), count(kits.len(), "problem"))])
        }
    }
    Ok(worst.max(status))
}
