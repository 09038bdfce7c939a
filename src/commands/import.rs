//! `judge import`, `judge import-tests` and `judge init`, which add to a workspace.

use std::io::{stdin, IsTerminal};
use std::path::{Path, PathBuf};

use colored::Colorize;
use judge::error::Result;
use judge::fixtures::{self, saved};
use judge::paths::shown;
use judge::problem::Problem;
use judge::settings::Settings;
use judge::statement::Statement;
use judge::value::Scalar;
use judge::workspace::{self, Workspace, Written};

use super::report_each;
use crate::cli::{Format, Import, ImportTests, Init, ProblemArgs};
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
        // The statement is in place, so tests that cannot be read only cost a warning.
        let beside = saved::beside(&Statement { path: path.clone(), ..problem.statement.clone() });
        let official = (!beside.is_empty()).then(|| keep_tests(&problem, &beside)).transpose();
        let official = official.inspect_err(|error| {
            remark("warning", &format!("no official tests are kept: {error}"))
        });
        let official = official.ok().flatten().map_or(0, |(_, total)| total);
        let (new, kept) = new_and_kept(&written);
        Ok((
            describe(&problem, official, &written)?,
            object! { problem: problem.name(), written: new, kept: kept, official: official },
        ))
    });
    if format == Format::Json {
        json::print(&json::of(&entries));
    }
    Ok(status)
}

pub fn tests(ImportTests { problem, paths }: &ImportTests, format: Format) -> Result<Status> {
    let problem = ProblemArgs::named(Some(problem)).locate()?;
    let file = shown(&problem.store()?.system().path);
    let (added, total) = keep_tests(&problem, paths)?;
    match format {
        Format::Json => json::print(
            &object! { problem: problem.name(), file: file, added: added, cases: total },
        ),
        Format::Text => print(&[
            visible(&format!("added {}; {file} has {total}", count(added, "official test"))),
            format!("next: {}", invocation([problem.name(), "--system"])),
        ]),
    }
    Ok(Status::Fine)
}

/// All of them or none. Returns how many were new, and how many there are now.
fn keep_tests(problem: &Problem, paths: &[PathBuf]) -> Result<(usize, usize)> {
    let found = paths.iter().map(|path| fixtures::read(path, problem.signature()));
    problem.store()?.system().add(&found.collect::<Result<Vec<_>>>()?)
}

fn describe(problem: &Problem, official: usize, written: &[Written]) -> Result<Vec<String>> {
    let (statement, rules) = (&problem.statement, problem.rules);
    let mut taken = vec![count(statement.examples.len(), "example"), limits(rules.limits)];
    if official > 0 {
        taken[0] += &format!(" and {}", count(official, "official test"));
    }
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

pub fn init(Init { dir: folder, lang }: &Init, format: Format) -> Result<Status> {
    let settings = Settings::path(folder);
    if let Some(language) = lang.filter(|_| settings.exists()) {
        let (settings, key) = (shown(&settings), language.key());
        remark("note", &format!("{settings} is kept as it is; set `language = \"{key}\"` there"));
    }
    let written = workspace::init(folder, *lang)?;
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
