//! `judge systest`.

use std::time::Duration;

use judge::error::Result;
use judge::judging::{Listener, Options, Stop};
use judge::parallel::Cancel;
use judge::problem::Problem;
use judge::systest::{systest, Plan};
use judge::workspace::other_solutions;

use super::custom::keep_found;
use super::random_seed;
use crate::cli::{Format, Systest};
use crate::report::systest::{stage_lines, SystestReport};
use crate::report::text::header;
use crate::report::{json, progress};
use crate::status::Status;
use crate::terminal::{print, status};

const USUAL_TIME: Duration = Duration::from_secs(5);

pub fn run(args: &Systest, format: Format) -> Result<Status> {
    let problem = args.problem.locate_aloud()?;
    let mut heading = vec![header(&problem)];
    let report = search(&problem, args, Cancel::default(), &mut progress, &mut |lines| {
        if format == Format::Text {
            status("");
            print(&[std::mem::take(&mut heading), lines].concat());
        }
    })?;
    match format {
        Format::Text => print(&[heading, vec![String::new()], report.conclusion()?].concat()),
        Format::Json => json::print(&report.json()),
    }
    Ok(report.verdict().into())
}

/// `show` gets each stage's lines as it ends.
pub fn search<'a>(
    problem: &'a Problem,
    args: &'a Systest,
    cancel: Cancel,
    listener: Listener,
    show: &mut dyn FnMut(Vec<String>),
) -> Result<SystestReport<'a>> {
    let cases = problem.shown_cases()?;
    let (seed, time) = (args.seed.unwrap_or_else(random_seed), args.time.unwrap_or(USUAL_TIME));
    let plan = Plan { seed, time, cases: &cases, peers: &other_solutions(problem) };
    let (options, constraints) = (
        Options { stop: Stop::AtCertainFailure, ..args.problem.options(cancel)? },
        problem.constraints()?,
    );
    let mut warnings = Vec::new();
    let tested = systest(
        problem,
        &plan,
        &options,
        &mut |event| {
            if let judge::judging::Event::Warning(warning) = event {
                warnings.push(warning.to_string());
            }
            listener(event);
        },
        &mut |outcome| show(stage_lines(problem, &constraints, outcome)),
    );
    status("");
    let mut outcome = match tested {
        Ok(outcome) => Ok(outcome),
        Err(halt) => Err(halt.into_verdict()?),
    };
    let finding = outcome.as_mut().ok().and_then(|outcome| outcome.finding.as_mut());
    let worth_keeping = finding.filter(|it| it.is_certain() && !it.stage.is_stored());
    let kept = worth_keeping
        .filter(|_| problem.store.is_some() && !args.problem.is_one_of_many)
        .and_then(|finding| keep_found(problem, &mut finding.judged, &options));
    Ok(SystestReport {
        problem,
        args,
        constraints,
        seed,
        outcome,
        kept,
        earlier_warnings: warnings,
    })
}
