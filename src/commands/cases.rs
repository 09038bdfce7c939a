//! One run on the stored cases. Several commands make such runs.

use judge::error::Result;
use judge::judging::{self, Event, Listener};
use judge::parallel::Cancel;
use judge::problem::Problem;
use judge::workspace::keep_editor_index;

use crate::cli::CaseArgs;
use crate::report::cases::CasesReport;
use crate::report::json::{self, Json};

/// Every event also goes to `listener`, as it comes.
pub fn run(
    problem: &Problem,
    args: &CaseArgs,
    cancel: Cancel,
    listener: Listener,
) -> Result<CasesReport> {
    if let Some(store) =
        problem.store().ok().filter(|_| args.fixtures.is_none() && !args.problem.is_one_of_many)
    {
        store.refresh()?.inspect(|notice| listener(Event::Note(notice)));
        keep_editor_index(problem);
    }
    let fixtures = args.fixtures(problem)?;
    listener(Event::Selected(&fixtures));
    let mut report = CasesReport::default();
    let options = args.problem.options(cancel)?;
    let ran = judging::judge(problem, &fixtures, &options, &mut |event| {
        report.record(problem, &event, |number| args.again(number));
        listener(event);
    });
    if let Err(halt) = ran {
        report.early = Some(halt.into_verdict()?);
    }
    Ok(report)
}

/// Also returns each case as JSON.
pub fn run_for_json(
    problem: &Problem,
    args: &CaseArgs,
    listener: Listener,
) -> Result<(CasesReport, Vec<Json>)> {
    let mut cases = Vec::new();
    let report = run(problem, args, Cancel::default(), &mut |event| match event {
        Event::Judged(judged) => cases.push(json::case(judged, args)),
        event => listener(event),
    })?;
    Ok((report, cases))
}
