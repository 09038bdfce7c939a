//! `judge` and `judge --all`.

use colored::Colorize;
use judge::build::Role;
use judge::error::{Error, Result};
use judge::judging::Event;
use judge::parallel::Cancel;
use judge::paths::shown;
use judge::problem::Problem;
use judge::verdict::Verdict;
use judge::workspace::{self, Workspace};

use super::{cases, report_each};
use crate::cli::{CaseArgs, Cli, Format, ProblemArgs};
use crate::invocation::invocation;
use crate::report::cases::CasesReport;
use crate::report::json::{self, object, Json};
use crate::report::progress;
use crate::report::text::{case_line, header};
use crate::status::Status;
use crate::terminal::text::{count, paragraphs, visible};
use crate::terminal::{print, remark, width};

pub fn one(args: &CaseArgs, format: Format) -> Result<Status> {
    let problem = args.problem.locate().map_err(|error| suggest_command(&args.problem, error))?;
    mention_other_solutions(&args.problem, &problem)?;
    if format == Format::Json {
        let (report, json) = run_for_json(&problem, args)?;
        json::print(&json);
        return Ok(report.status());
    }

    // The header is held back until there is something to put under it.
    let (mut lines, width, mut digits) = (vec![header(&problem)], width(), 1);
    let report = cases::run(&problem, args, Cancel::default(), &mut |event| match event {
        Event::Selected(fixtures) => {
            digits = fixtures.iter().map(|it| it.case.number).max().unwrap_or(0).to_string().len();
        }
        Event::Judged(judged) => {
            lines.push(case_line(judged, digits, width));
            print(&std::mem::take(&mut lines));
        }
        event => progress(event),
    })?;
    lines.push(String::new());
    lines.extend(paragraphs(report.details().into_iter().chain([report.summary()])));
    if report.verdict() == Verdict::Accepted && args.case.is_none() && args.fixtures.is_none() {
        let command = invocation(["systest".into()].into_iter().chain(args.problem.words()));
        lines.push(
            visible(&format!("to search for an input that breaks it: {command}"))
                .dimmed()
                .to_string(),
        );
    }
    if problem.is_bundled {
        lines.push(
            "There is no workspace here: `judge init` writes one with these problems.".into(),
        );
    }
    print(&lines);
    Ok(report.status())
}

fn run_for_json(problem: &Problem, args: &CaseArgs) -> Result<(CasesReport, Json)> {
    let mut cases = Vec::new();
    let report = cases::run(problem, args, Cancel::default(), &mut |event| match event {
        Event::Judged(judged) => cases.push(json::case(judged)),
        event => progress(event),
    })?;
    let json = report.json(problem, &cases);
    Ok((report, json))
}

fn suggest_command(args: &ProblemArgs, error: Error) -> Error {
    let word = args.target.as_ref().and_then(|target| target.to_str()).unwrap_or_default();
    Cli::command_like(word).map_or(error, |command| {
        Error::usage(format!("`{word}` is no command or problem; did you mean `judge {command}`?"))
    })
}

fn mention_other_solutions(args: &ProblemArgs, problem: &Problem) -> Result<()> {
    if args.solution.is_some() || args.target.iter().any(|it| it.is_file()) {
        return Ok(());
    }
    for other in workspace::solutions(problem).iter().skip(1) {
        let judged = shown(problem.source(Role::Solution)?);
        let command = invocation([shown(other)]);
        remark("note", &format!("judging {judged}; for the other solution, run `{command}`"));
    }
    Ok(())
}

pub fn all(args: &CaseArgs, format: Format) -> Result<Status> {
    let workspace = Workspace::current()?;
    let kits = workspace.kits();
    if kits.is_empty() {
        return Err(workspace.has_no_problems());
    }
    let (mut verdicts, mut worst) = (Vec::new(), Status::Fine);
    let (reports, status) = report_each(&kits, format, |kit| {
        // It stands if the problem cannot be judged at all.
        verdicts.push(Verdict::Fail);
        let problem = args.problem.adjust(workspace.problem(kit)?);
        let named = ProblemArgs { target: Some(problem.name().into()), ..args.problem.clone() };
        let (report, json) = run_for_json(&problem, &CaseArgs::all_of(named))?;
        verdicts.pop();
        verdicts.push(report.verdict());
        worst = worst.max(report.status());
        let heading = [vec![header(&problem)], report.summary()].concat();
        let mut lines = paragraphs([heading].into_iter().chain(report.details()));
        lines.push(String::new());
        Ok((lines, json))
    });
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
