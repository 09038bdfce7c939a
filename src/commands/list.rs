//! `judge list`.

use std::collections::BTreeMap;

use colored::Colorize;
use judge::error::Result;
use judge::problem::Problem;
use judge::workspace::Workspace;

use super::report_each;
use crate::cli::{CaseArgs, Format};
use crate::report::json::{self, object, Json};
use crate::report::text::limits;
use crate::status::Status;
use crate::terminal::text::{count, wrap};
use crate::terminal::{print, width};

pub fn run(format: Format) -> Result<Status> {
    let workspace = Workspace::current()?;
    let (kits, solved) = (workspace.kits(), workspace.solved()?);
    let (entries, status) =
        report_each(&kits, format, |kit| describe(&workspace.problem(kit)?, &solved));
    if format == Format::Json {
        json::print(&json::of(&entries));
    } else if workspace.is_bundled {
        print(&[
            "These are the bundled problems: `judge init` writes a workspace with them.".into()
        ]);
    } else if kits.is_empty() {
        print(&["No problems yet: `judge import` or `judge init` adds some.".into()]);
    }
    Ok(status)
}

/// `solved` has the best score of each problem that has one.
fn describe(problem: &Problem, solved: &BTreeMap<String, f64>) -> Result<(Vec<String>, Json)> {
    let (signature, examples) =
        (problem.statement.signature.to_string(), problem.statement.examples.len());
    let own = CaseArgs::default().fixtures(problem)?.len() - examples;
    let programs: Vec<_> = problem.sources.keys().map(ToString::to_string).collect();

    let points = problem.points.map_or(String::new(), |points| format!("{points} points, "));
    let facts = format!("{points}{}", limits(problem.rules.limits));
    let cases = count(examples, "example")
        + &if own > 0 { format!(" and {own} of your own") } else { String::new() };
    let kit = if programs.is_empty() { "no solution yet".into() } else { programs.join(", ") };
    let mut lines = vec![format!("{}  {}", problem.name().bold(), facts.dimmed())];
    let best = solved.get(problem.name());
    lines[0].extend(best.map(|score| format!("  {}", format!("solved for {score:.2}").green())));
    lines.extend(wrap(&format!("  {signature}"), 6, width()));
    lines.extend(wrap(&format!("  {cases}; {kit}"), 2, width()));

    let json = object! {
        problem: problem.name(),
        signature: signature,
        examples: examples,
        custom: own,
        programs: programs,
        points: problem.points,
        solved: best.is_some(),
        score: best,
    };
    Ok((lines, json))
}
