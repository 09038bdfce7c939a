//! `judge stress`.

use std::time::{Duration, Instant};

use judge::build::Role;
use judge::error::Result;
use judge::fixtures::Kept;
use judge::judging::{EarlyVerdict, Event, Judged};
use judge::parallel::Cancel;
use judge::problem::Problem;
use judge::search::{stress, Outcome, Plan};
use judge::verdict::Verdict;

use super::custom::keep_found;
use super::random_seed;
use crate::cli::{CaseArgs, Format, Stress};
use crate::report::constraints::doubt;
use crate::report::json::{self, object, Json};
use crate::report::{failure, progress, text};
use crate::status::Status;
use crate::terminal::text::{count, indent};
use crate::terminal::{print, status};

const USUAL_TIME: Duration = Duration::from_secs(3);

struct StressReport {
    seed: u64,
    time: Duration,
    outcome: Result<Outcome, EarlyVerdict>,
    kept: Option<Kept>,
}

pub fn run(args: &Stress, format: Format) -> Result<Status> {
    let mut problem = args.problem.locate_aloud()?;
    problem.sources.extend(args.generator.clone().map(|path| (Role::Generator, path)));
    let report = search(&problem, args)?;
    match format {
        Format::Text => {
            print(&[vec![text::header(&problem)], report.lines(&problem, args)?].concat())
        }
        Format::Json => json::print(&report.json()),
    }
    Ok(report.verdict().into())
}

fn search(problem: &Problem, args: &Stress) -> Result<StressReport> {
    let seed = args.seed.unwrap_or_else(random_seed);
    let time = args.time.or(args.runs.is_none().then_some(USUAL_TIME));
    let plan = Plan { seed, runs: args.runs, time, isolate: args.isolate };
    // A damaged custom.json should not be news after a long search.
    problem.stored_cases()?;
    let (mut options, mut started) = (args.problem.options(Cancel::default())?, Instant::now());
    // A job passes each batch from process to process, and two more fill the gaps between them.
    if args.problem.jobs.is_none() {
        options.jobs += 2;
    }
    let searched = stress(problem, plan, &options, &mut |event| {
        if matches!(event, Event::Compiled) {
            started = Instant::now();
        }
        progress(event);
    });
    status("");
    let time = started.elapsed();
    let mut outcome = match searched {
        Ok(outcome) => Ok(outcome),
        Err(halt) => Err(halt.into_verdict()?),
    };
    let failure = outcome
        .as_mut()
        .ok()
        .filter(|it| it.doubts.is_none())
        .and_then(|outcome| outcome.failure.as_mut());
    let failure = failure.filter(|failure| failure.ruling.verdict.blames_solution());
    let kept = failure.and_then(|failure| keep_found(problem, failure, &options));
    Ok(StressReport { seed, time, outcome, kept })
}

impl StressReport {
    fn verdict(&self) -> Verdict {
        match &self.outcome {
            Ok(outcome) => {
                outcome.failure.as_ref().map_or(Verdict::Accepted, |it| it.ruling.verdict)
            }
            Err(early) => early.verdict,
        }
    }

    fn lines(&self, problem: &Problem, args: &Stress) -> Result<Vec<String>> {
        let (seed, blank) = (self.seed, vec![String::new()]);
        Ok(match &self.outcome {
            Err(early) => {
                let (summary, details) = text::early(early);
                [details, blank, summary].concat()
            }
            Ok(Outcome { runs, skipped, failure: None, .. }) => {
                let (inputs, seconds) = (count(*runs as usize, "input"), self.time.as_secs_f64());
                let mut summary = format!("{inputs} passed in {seconds:.1} s (seed {seed})");
                if *skipped > 0 {
                    summary += &format!("; skipped {skipped} that the reference cannot finish");
                }
                text::headline("", Verdict::Accepted, &summary)
            }
            Ok(Outcome { runs, failure: Some(failure), is_unstable, doubts, .. }) => {
                let again =
                    self.kept.map(|it| CaseArgs::all_of(args.problem.clone()).again(it.number));
                let kept = self.kept.map(|kept| text::describe_kept(problem, kept)).transpose()?;
                let then = match self.verdict().blames_solution() {
                    true if *is_unstable => ", but it does not fail every time",
                    true => ", then shrunk",
                    false => "",
                };
                let summary = format!("found at input {runs} of seed {seed}{then}");
                let details = [
                    failure::explain(problem, failure, again),
                    indent(kept.unwrap_or_default()),
                    doubts.as_ref().map(doubt).unwrap_or_default(),
                ];
                let summary = text::headline("", self.verdict(), &summary);
                [blank.clone(), details.concat(), blank, summary].concat()
            }
        })
    }

    fn json(&self) -> Json {
        let (runs, skipped, failure) = match &self.outcome {
            Err(EarlyVerdict { verdict, message }) => {
                (0, 0, Some(object! { args: [0; 0], verdict: verdict, message: message }))
            }
            Ok(Outcome { runs, skipped, failure, is_unstable, doubts }) => {
                let describe = |Judged { case, returned, ruling, .. }: &Judged| {
                    object! {
                        args: case.args,
                        verdict: ruling.verdict,
                        message: ruling.message,
                        returned: returned.as_ref().ok(),
                        expected: case.expected,
                        case: self.kept.map(|kept| kept.number),
                        unstable: is_unstable,
                        certain: doubts.is_none() && !is_unstable,
                    }
                };
                (*runs, *skipped, failure.as_ref().map(describe))
            }
        };
        object! { runs: runs, seed: self.seed, failure: failure, skipped: skipped }
    }
}
