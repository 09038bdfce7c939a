//! One run on the stored cases. Several commands make such runs.

use judge::error::Result;
use judge::judging::{self, Event, Listener};
use judge::parallel::Cancel;
use judge::problem::Problem;

use crate::cli::CaseArgs;
use crate::report::cases::CasesReport;

/// Every event also goes to `listener`, as it comes.
pub fn run(
    problem: &Problem,
    args: &CaseArgs,
    cancel: Cancel,
    listener: Listener,
) -> Result<CasesReport> {
    if let Some(store) = problem.store().ok().filter(|_| args.fixtures.is_none()) {
        store.refresh()?.inspect(|notice| listener(Event::Note(notice)));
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
