//! One module for each command.

pub mod custom;
pub mod import;
pub mod judge;
pub mod list;
pub mod parse;
pub mod practice;
pub mod replay;
mod run;
pub mod stress;
pub mod watch;

use ::judge::error::Result;
use ::judge::judging::Halt;
use ::judge::verdict::Verdict;

use crate::cli::Format;
use crate::report::json::{self, Json};
use crate::terminal::{complain, print};

/// The exit code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine = 0,
    NotAccepted = 1,
    Trouble = 2,
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => Self::Fine,
            Verdict::Fail => Self::Trouble,
            _ => Self::NotAccepted,
        }
    }
}

/// A verdict that came before any case, with its message.
type Early = (Verdict, String);

/// Parts bad input, which is an error, from CE and FAIL, which are reported like any verdict.
fn sort_out<T>(result: Result<T, Halt>) -> Result<Result<T, Early>> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(Halt::Verdict(verdict, message)) => Ok(Err((verdict, message))),
        Err(Halt::BadInput(error)) => Err(error),
    }
}

/// Does `work` on every item, whatever became of the others. Text is printed as it comes, and JSON
/// is returned.
fn report_each<T>(
    items: &[T],
    format: Format,
    mut work: impl FnMut(&T) -> Result<(Vec<String>, Json)>,
) -> (Vec<Json>, Status) {
    let (mut entries, mut status) = (Vec::new(), Status::Fine);
    for item in items {
        match work(item) {
            Ok((lines, _)) if format == Format::Text => print(&lines),
            Ok((_, json)) => entries.push(json),
            Err(error) => {
                complain(&error);
                entries.push(json::error(&error));
                status = Status::Trouble;
            }
        }
    }
    (entries, status)
}
