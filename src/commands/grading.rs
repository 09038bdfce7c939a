//! The system test as `practice` and `round` use it, and their record of it.

use std::path::Path;

use judge::build::Role;
use judge::error::Result;
use judge::judging::{Options, Stop};
use judge::parallel::Cancel;
use judge::paths::shown;
use judge::practice::grade::Grade;
use judge::practice::history::Attempt;
use judge::problem::Problem;
use judge::verdict::Verdict;
use judge::workspace::{Target, Workspace};

use super::{cases, systest};
use crate::cli::{CaseArgs, Format, ProblemArgs, Systest};
use crate::report::cases::CasesReport;
use crate::report::progress;
use crate::report::systest::input_of;
use crate::terminal::{print, remark, status};

/// Read anew for each run, as the user may have added to the kit meanwhile.
pub fn problem_of(target: &Path, solution: &Path) -> Result<Problem> {
    Target { solution: Some(solution), ..Target::named(target) }.locate()
}

/// How the user would name the problem and its solution.
fn naming(problem: &Problem) -> Result<ProblemArgs> {
    let solution = shown(problem.source(Role::Solution)?);
    let is_loose = problem.store.is_none() && !problem.is_bundled;
    let statement = is_loose.then(|| shown(&problem.statement.path).into());
    Ok(ProblemArgs { statement, ..ProblemArgs::named(Some(Path::new(&solution))) })
}

/// Runs the cases that a solver may see, and prints how that went.
pub fn run_examples(problem: &Problem, cancel: Cancel) -> Result<CasesReport> {
    let named = CaseArgs::all_of(naming(problem)?);
    let options = Options { stop: Stop::AfterTimeOuts, ..named.problem.options(cancel)? };
    let cases = problem.shown_cases()?;
    let report = cases::run_on(problem, &cases, &named, Format::Text, &options, &mut progress)?;
    print(&report.brief());
    Ok(report)
}

/// As text, it prints the test as it goes.
pub fn grade(problem: &Problem, format: Format, cancel: Cancel) -> Result<Grade> {
    let show = |lines: Vec<String>| {
        status("");
        print(if format == Format::Text { &lines } else { &[] });
    };
    let args = Systest { problem: naming(problem)?, ..Systest::default() };
    let report = systest::search(problem, &args, cancel, &mut progress, &mut |lines| show(lines))?;
    show([vec![String::new()], report.conclusion()?].concat());
    let (verdict, has_checked_answers) = (report.verdict(), report.has_checked_answers());
    let failed_on = match report.finding() {
        Some(finding) if finding.is_certain() => {
            Some(format!("{verdict} on {}", input_of(finding)))
        }
        _ => (verdict == Verdict::CompileError).then(|| verdict.to_string()),
    };
    let doubt = match verdict {
        Verdict::Accepted if has_checked_answers => None,
        Verdict::Accepted => Some("answers were checked on the examples only"),
        Verdict::Fail => Some("the system test could not finish"),
        _ => Some("the system test has a doubt that it cannot settle"),
    };
    Ok(Grade { failed_on, has_checked_answers, doubt })
}

/// Practice goes on even where nothing can be recorded.
pub fn record(workspace: &Workspace, attempt: &Attempt) {
    if let Some(Err(error)) = workspace.history().map(|history| history.record(attempt)) {
        remark("warning", &format!("the attempt is not recorded: {error}"));
    }
}
