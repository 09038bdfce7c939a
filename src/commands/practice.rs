//! `judge practice`.

use std::path::Path;
use std::time::{Duration, Instant};

use colored::Colorize;
use judge::error::{Error, Result};
use judge::history::Attempt;
use judge::parallel::Cancel;
use judge::paths::shown;
use judge::round::{date, now, score};
use judge::verdict::Verdict;
use judge::workspace::Workspace;

use super::cases;
use super::grading::{grade, record, Grade};
use crate::cli::{CaseArgs, Practice, ProblemArgs};
use crate::invocation::invocation;
use crate::report::progress;
use crate::report::statement::{readable, FEW_EXAMPLES};
use crate::report::text::clock;
use crate::saves::Saves;
use crate::status::Status;
use crate::terminal::text::visible;
use crate::terminal::{complain, print, status, width};

const USUAL_POINTS: f64 = 250.0;

pub fn run(args: &Practice) -> Result<Status> {
    let (problem, workspace) =
        (ProblemArgs::named(args.problem.as_deref()).locate()?, Workspace::current()?);
    let points = args.points.map(f64::from).or(problem.points).unwrap_or(USUAL_POINTS);
    let (mut saves, language) = (Saves::new()?, args.lang.unwrap_or(workspace.language()));
    let path = workspace.start_attempt(&problem, language)?;
    let file = shown(&path);
    saves.watch([path.clone()]);
    let mut attempt = Attempt {
        date: date(now()),
        problem: problem.name().into(),
        language: language.key().into(),
        file: workspace.relative(&path).display().to_string(),
        points,
        ..Attempt::default()
    };
    record(&workspace, &attempt);
    print(&readable(&problem.statement, FEW_EXAMPLES, width()));
    print(&[
        String::new(),
        format!("{} for {points} points. Write your solution in", problem.name().bold()),
        format!("  {}", visible(&file).cyan()),
        "Every save is judged. Ctrl-C gives up.".into(),
    ]);

    let named = match problem.store {
        Some(_) => ProblemArgs::named(Some(Path::new(&file))),
        None => ProblemArgs {
            solution: Some(file.clone().into()),
            ..ProblemArgs::named(args.problem.as_deref())
        },
    };
    let started = Instant::now();
    loop {
        status(&format!(
            "{}  {:.2} points",
            clock(started.elapsed()),
            score(points, started.elapsed(), 0)
        ));
        if !saves.wait(Duration::from_millis(250)) {
            continue;
        }
        // The clock stops at the save, as it does at a submission.
        let (time, cancel) = (started.elapsed(), saves.begin_run());
        status("");
        print(&[String::new(), format!("saved at {}", clock(time)).dimmed().to_string()]);
        attempt.seconds = time.as_secs();
        match submit(&named, &cancel) {
            Ok(Grade { failed_on: None, has_checked_answers, caveat }) => {
                (attempt.solved, attempt.answers_checked) = (true, has_checked_answers);
                attempt.score = score(points, time, 0);
                record(&workspace, &attempt);
                announce(&attempt, caveat, &file);
                return Ok(Status::Fine);
            }
            Ok(Grade { failed_on, .. }) => {
                attempt.failed_on = failed_on;
                record(&workspace, &attempt);
            }
            Err(Error::Cancelled) => {}
            Err(error) => complain(&error),
        }
    }
}

/// Runs the stored cases, and if they pass, the system test.
fn submit(named: &ProblemArgs, cancel: &Cancel) -> Result<Grade> {
    let problem = named.locate()?;
    let report =
        cases::run(&problem, &CaseArgs::all_of(named.clone()), cancel.clone(), &mut progress)?;
    print(&report.brief());
    if report.verdict() != Verdict::Accepted {
        return Ok(Grade {
            failed_on: Some(report.first_failure()),
            has_checked_answers: false,
            caveat: None,
        });
    }
    print(&["system test".bold().to_string()]);
    let grade = grade(named, cancel.clone())?;
    if grade.failed_on.is_some() {
        print(&[
            "That would score 0.00 in a round. Here the clock runs on: fix it and save.".into()
        ]);
    }
    Ok(grade)
}

fn announce(Attempt { seconds, score, points, .. }: &Attempt, caveat: Option<&str>, file: &str) {
    let (time, earned) =
        (clock(Duration::from_secs(*seconds)), format!("{score:.2} of {points} points"));
    let line = match caveat {
        None => format!("Solved in {time}: {}", earned.green().bold()),
        Some(caveat) => format!("Done in {time}: {}, but {caveat}", earned.yellow().bold()),
    };
    print(&[String::new(), line, format!("again: {}", visible(&invocation([file])))]);
}
