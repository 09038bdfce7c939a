//! The system test as `practice` and `round` use it, and their record of it.

use judge::error::Result;
use judge::history::Attempt;
use judge::parallel::Cancel;
use judge::verdict::Verdict;
use judge::workspace::Workspace;

use super::systest;
use crate::cli::{ProblemArgs, Systest};
use crate::report::progress;
use crate::report::systest::input_of;
use crate::terminal::{print, remark, status};

pub struct Grade {
    /// Only what is sure to fail: a doubt costs no points.
    pub failed_on: Option<String>,
    pub has_checked_answers: bool,
    /// What stands beside the score, where that may be too high.
    pub caveat: Option<&'static str>,
}

/// Prints the test as it goes.
pub fn grade(named: &ProblemArgs, cancel: Cancel) -> Result<Grade> {
    let (problem, args) =
        (named.locate()?, Systest { problem: named.clone(), ..Systest::default() });
    let report = systest::search(&problem, &args, cancel, &mut progress, &mut |lines| {
        status("");
        print(&lines);
    })?;
    print(&[vec![String::new()], report.conclusion()?].concat());
    let (verdict, has_checked_answers) = (report.verdict(), report.has_checked_answers());
    let failed_on = match report.finding() {
        Some(finding) if finding.is_certain() => {
            Some(format!("{verdict} on {}", input_of(finding)))
        }
        _ => (verdict == Verdict::CompileError).then(|| verdict.to_string()),
    };
    let caveat = match verdict {
        Verdict::Accepted if has_checked_answers => None,
        Verdict::Accepted => Some("answers were checked on the examples only"),
        Verdict::Fail => Some("the system test could not finish"),
        _ => Some("the system test has a doubt that it cannot settle"),
    };
    Ok(Grade { failed_on, has_checked_answers, caveat })
}

/// Practice goes on even where nothing can be recorded.
pub fn record(workspace: &Workspace, attempt: &Attempt) {
    if let Some(Err(error)) = workspace.history().map(|history| history.record(attempt)) {
        remark("warning", &format!("the attempt is not recorded: {error}"));
    }
}
