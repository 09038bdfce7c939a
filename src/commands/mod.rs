//! One module for each command.

pub mod custom;
pub mod import;
pub mod judge;
pub mod list;
pub mod parse;
pub mod practice;
pub mod replay;
pub mod stress;
pub mod watch;

use ::judge::error::{Error, Result};
use ::judge::judging::Halt;
use ::judge::verdict::Verdict;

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
fn sort_out<T>(result: Result<T, Halt>) -> Result<Result<T, Early>, Error> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(Halt::Verdict(verdict, message)) => Ok(Err((verdict, message))),
        Err(Halt::BadInput(error)) => Err(error),
    }
}
