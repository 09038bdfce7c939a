//! `judge stress`.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use judge::build::Role;
use judge::error::Result;
use judge::fixtures::Kept;
use judge::judging::{Event, Judged};
use judge::process::Cancel;
use judge::stress::{stress, Outcome, Plan};
use judge::verdict::Verdict;
use judge::workspace::Problem;

use super::custom::describe_kept;
use super::{sort_out, Early, Status};
use crate::cli::{Format, Judging, Stress};
use crate::report::json::{self, object, Json};
use crate::report::{failure, progress, text};
use crate::terminal::text::{count, indent};
use crate::terminal::{print, remark, status};

const USUAL_TIME: Duration = Duration::from_secs(3);

pub struct Search {
    seed: u64,
    time: Duration,
    outcome: Result<Outcome, Early>,
    kept: Option<Kept>,
}

pub fn run(args: &Stress, format: Format) -> Result<Status> {
    let mut problem = args.subject.problem()?;
    problem.sources.extend(args.generator.clone().map(|path| (Role::Generator, path)));
    let search = Search::run(&problem, args, Cancel::default())?;
    match format {
        Format::Text => {
            print(&[vec![text::header(&problem)], search.lines(&problem, args)?].concat())
        }
        Format::Json => json::print(&search.json()),
    }
    Ok(search.verdict().into())
}

impl Search {
    pub fn run(problem: &Problem, args: &Stress, cancel: Cancel) -> Result<Self> {
        // Short enough to retype, and exact in any reader of JSON.
        let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
        let time = args.time.or(args.runs.is_none().then_some(USUAL_TIME));
        let plan = Plan { seed, runs: args.runs, time, isolate: args.isolate };
        // A damaged custom.json should not be news after a long search.
        problem.cases()?;
        let mut started = Instant::now();
        let outcome = stress(problem, plan, &args.subject.options(cancel), &mut |event| {
            if matches!(event, Event::Compiled) {
                started = Instant::now();
            }
            progress(&event);
        });
        status("");
        let (time, mut outcome) = (started.elapsed(), sort_out(outcome)?);
        let failure = outcome.as_mut().ok().and_then(|outcome| outcome.failure.as_mut());
        let kept = failure.and_then(|failure| keep(problem, failure));
        Ok(Self { seed, time, outcome, kept })
    }

    pub fn verdict(&self) -> Verdict {
        match &self.outcome {
            Ok(outcome) => {
                outcome.failure.as_ref().map_or(Verdict::Accepted, |it| it.ruling.verdict)
            }
            Err((verdict, _)) => *verdict,
        }
    }

    pub fn lines(&self, problem: &Problem, args: &Stress) -> Result<Vec<String>> {
        let (seed, blank) = (self.seed, vec![String::new()]);
        Ok(match &self.outcome {
            Err((verdict, message)) => {
                let (summary, details) = text::halt(*verdict, message);
                [details, blank, summary].concat()
            }
            Ok(Outcome { runs, failure: None }) => {
                let (inputs, seconds) = (count(*runs as usize, "input"), self.time.as_secs_f64());
                text::headline(
                    "",
                    Verdict::Accepted,
                    &format!("{inputs} passed in {seconds:.1} s (seed {seed})"),
                )
            }
            Ok(Outcome { runs, failure: Some(failure) }) => {
                let again =
                    self.kept.map(|kept| Judging::of(args.subject.clone()).again(kept.number));
                let kept = self.kept.map(|kept| describe_kept(problem, kept)).transpose()?;
                let shrunk = if self.verdict().blames_solution() { ", then shrunk" } else { "" };
                let summary = format!("found at input {runs} of seed {seed}{shrunk}");
                let details =
                    [failure::explain(problem, failure, again), indent(kept.unwrap_or_default())]
                        .concat();
                [blank.clone(), details, blank, text::headline("", self.verdict(), &summary)]
                    .concat()
            }
        })
    }

    fn json(&self) -> Json {
        let failure = match &self.outcome {
            Err((verdict, message)) => {
                Some(object! { args: [0; 0], verdict: verdict, message: message })
            }
            Ok(outcome) => {
                outcome.failure.as_deref().map(|Judged { case, returned, ruling, .. }| {
                    object! {
                        args: case.args,
                        verdict: ruling.verdict,
                        message: ruling.message,
                        returned: returned,
                        expected: case.expected,
                        case: self.kept.map(|kept| kept.number),
                    }
                })
            }
        };
        let runs = self.outcome.as_ref().map_or(0, |outcome| outcome.runs);
        object! { runs: runs, seed: self.seed, failure: failure }
    }
}

/// A failure is shown whether or not it can be kept.
fn keep(problem: &Problem, Judged { case, ruling, .. }: &mut Judged) -> Option<Kept> {
    if !ruling.verdict.blames_solution() {
        return None;
    }
    let kept = problem.custom().and_then(|custom| custom.add(&case.args, case.expected.as_ref()));
    let kept =
        kept.inspect_err(|error| remark("note", &format!("the case is not kept: {error}"))).ok()?;
    case.number = kept.number;
    Some(kept)
}
