//! `judge practice`.

use std::path::Path;
use std::time::{Duration, Instant};

use colored::Colorize;
use judge::build::Role;
use judge::error::{Error, Result};
use judge::parallel::Cancel;
use judge::paths::shown;
use judge::verdict::Verdict;
use judge::workspace::Workspace;

use super::{cases, stress};
use crate::cli::{CaseArgs, Practice, ProblemArgs, Stress};
use crate::invocation::invocation;
use crate::report::progress;
use crate::report::statement::readable;
use crate::saves::Saves;
use crate::status::Status;
use crate::terminal::text::visible;
use crate::terminal::{complain, print, status, width};

const ROUND: Duration = Duration::from_secs(75 * 60);
const USUAL_POINTS: f64 = 250.0;

pub fn run(args: &Practice) -> Result<Status> {
    let problem = ProblemArgs::named(args.problem.as_deref()).locate()?;
    let points = args.points.map(f64::from).or(problem.points).unwrap_or(USUAL_POINTS);
    let mut saves = Saves::new()?;
    let attempt = shown(&Workspace::current()?.start_attempt(&problem, args.lang)?);
    saves.watch([attempt.clone().into()]);
    print(&readable(&problem.statement, width()));
    print(&[
        String::new(),
        format!("{} for {points} points. Write your solution in", problem.name().bold()),
        format!("  {}", visible(&attempt).cyan()),
        "Every save is judged. Ctrl-C gives up.".into(),
    ]);

    let named = match problem.store {
        Some(_) => ProblemArgs::named(Some(Path::new(&attempt))),
        None => ProblemArgs {
            solution: Some(attempt.clone().into()),
            ..ProblemArgs::named(args.problem.as_deref())
        },
    };
    let started = Instant::now();
    loop {
        let reading = || {
            format!("{}  {:.2} points", clock(started.elapsed()), score(points, started.elapsed()))
        };
        status(&reading());
        if !saves.wait(Duration::from_millis(250)) {
            continue;
        }
        // The clock stops at the save, as it does at a submission.
        let (time, cancel) = (started.elapsed(), saves.begin_run());
        status("");
        print(&[String::new(), format!("saved at {}", clock(time)).dimmed().to_string()]);
        match submit(&named, &cancel) {
            Ok(true) => {
                let earned =
                    format!("{:.2} of {points} points", score(points, time)).green().bold();
                let again = visible(&invocation([attempt]));
                print(&[
                    String::new(),
                    format!("Solved in {}: {earned}", clock(time)),
                    format!("again: {again}"),
                ]);
                return Ok(Status::Fine);
            }
            Ok(false) | Err(Error::Cancelled) => {}
            Err(error) => complain(&error),
        }
    }
}

/// Runs the examples and then the system test. Returns whether both passed.
fn submit(named: &ProblemArgs, cancel: &Cancel) -> Result<bool> {
    let problem = named.locate()?;
    let report =
        cases::run(&problem, &CaseArgs::all_of(named.clone()), cancel.clone(), &mut progress)?;
    let is_accepted = report.verdict() == Verdict::Accepted;
    print(&report.brief());
    if !is_accepted {
        return Ok(false);
    }
    if !problem.has(Role::Generator) || !problem.has(Role::Checker) && !problem.has(Role::Reference)
    {
        print(&[
            "There is no system test: that takes a generator, and a checker or reference.".into()
        ]);
        return Ok(true);
    }
    print(&["system test".bold().to_string()]);
    let args = Stress { problem: named.clone(), ..Stress::default() };
    let search = stress::search(&problem, &args, cancel.clone())?;
    print(&search.lines(&problem, &args)?);
    if search.verdict().blames_solution() {
        print(&[
            "That would score 0.00 in a round. Here the clock runs on: fix it and save.".into()
        ]);
    }
    Ok(search.verdict() == Verdict::Accepted)
}

fn score(points: f64, time: Duration) -> f64 {
    points * (0.3 + 0.7 / (10.0 * time.div_duration_f64(ROUND).powi(2) + 1.0))
}

fn clock(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}

#[test]
fn scores_match_those_of_tchs_srm_60() {
    for (points, seconds, earned) in
        [(250.0, 415.0, 236.26), (500.0, 394.0, 475.11), (1100.0, 841.0, 900.78)]
    {
        let [least, most] =
            [0.5, -0.5].map(|offset| score(points, Duration::from_secs_f64(seconds + offset)));
        assert!((least..=most).contains(&earned), "{earned} is outside {least} to {most}");
    }
}
