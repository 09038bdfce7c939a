//! `judge import` and `judge init`, which both add problems to a workspace.

use std::io::{stdin, IsTerminal};
use std::path::Path;

use colored::Colorize;
use judge::error::Result;
use judge::paths::shown;
use judge::problem::Problem;
use judge::value::Scalar;
use judge::workspace::{self, Workspace, Written};

use super::report_each;
use crate::cli::{Format, Import};
use crate::invocation::invocation;
use crate::report::constraints::tally;
use crate::report::json::{self, object};
use crate::report::text::limits;
use crate::status::Status;
use crate::terminal::text::{count, visible, wrap};
use crate::terminal::{print, remark, width};

pub fn run(args: &Import, format: Format) -> Result<Status> {
    let workspace = Workspace::for_writing()?;
    let (entries, status) = report_each(&args.statements, format, |path| {
        if path == Path::new("-") && stdin().is_terminal() {
            remark("paste the statement", "then press Ctrl-D on an empty line");
        }
        let (problem, written) =
            workspace.import(path, args.lang.unwrap_or(workspace.language()))?;
        if let Some(notice) = problem.store()?.refresh()? {
            remark("note", &notice);
        }
        problem.warnings.iter().for_each(|warning| remark("warning", warning));
        let (new, kept) = new_and_kept(&written);
        Ok((
            describe(&problem, &written)?,
            object! { problem: problem.name(), written: new, kept: kept },
        ))
    });
    if format == Format::Json {
        json::print(&json::of(&entries));
    }
    Ok(status)
}

fn describe(problem: &Problem, written: &[Written]) -> Result<Vec<String>> {
    let (statement, rules) = (&problem.statement, problem.rules);
    let mut taken = vec![count(statement.examples.len(), "example"), limits(rules.limits)];
    taken.extend(
        (statement.signature.returns.scalar == Scalar::Double).then(|| rules.tolerance.to_string()),
    );
    taken.extend(
        rules.many_answers.then(|| "any valid answer counts, so it needs a checker".into()),
    );

    let mut lines = vec![problem.name().bold().to_string()];
    lines.extend(wrap(&format!("  {}", statement.signature), 6, width()));
    lines.extend(wrap(&format!("  {}", taken.join("; ")), 2, width()));
    lines.extend(wrap(&format!("  {}", tally(&problem.constraints()?)), 4, width()));
    for Written { path, is_new } in written {
        lines.push(visible(&format!(
            "  {} {}",
            if *is_new { "wrote" } else { "kept " },
            shown(path)
        )));
    }
    let next = |solution: &Written| {
        visible(&format!("  next: {}", invocation(["watch", &shown(&solution.path)])))
    };
    lines.extend(written.last().map(next));
    Ok(lines)
}

pub fn init(folder: &Path, format: Format) -> Result<Status> {
    let written = workspace::init(folder)?;
    let (new, kept) = new_and_kept(&written);
    if format == Format::Json {
        json::print(&object! { written: new, kept: kept });
    } else {
        let place =
            if folder == Path::new(".") { "this folder".into() } else { visible(&shown(folder)) };
        let kept = if kept.is_empty() {
            String::new()
        } else {
            format!(", and kept the {} already there", kept.len())
        };
        print(&[
            format!("Wrote {} in {place}{kept}.", count(new.len(), "file")),
            "There, try `judge list`, `judge practice` or `judge import STATEMENT`.".into(),
        ]);
    }
    Ok(Status::Fine)
}

fn new_and_kept(written: &[Written]) -> (Vec<String>, Vec<String>) {
    let (new, kept): (Vec<_>, Vec<_>) = written.iter().partition(|file| file.is_new);
    let paths = |files: Vec<&Written>| files.iter().map(|file| shown(&file.path)).collect();
    (paths(new), paths(kept))
}
