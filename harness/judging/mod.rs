//! Judges a solution on cases, and tells what happens as events.

mod cases;
pub(crate) mod lineup;
pub(crate) mod players;
pub(crate) mod referee;
mod single;
pub(crate) mod validator;

use std::path::Path;

pub use cases::judge;
pub use single::{prepare_case, replay};

use crate::error::Error;
use crate::kit::Picture;
use crate::process::Cancel;
use crate::run::Usage;
use crate::value::{Case, Value};
use crate::verdict::Verdict;

#[derive(Clone)]
pub struct Options {
    pub jobs: usize,
    pub is_debug: bool,
    pub cancel: Cancel,
}

pub enum Event<'a> {
    Compiling(&'a [&'a Path]),
    Compiled,
    /// Cases come in order.
    Judged(Box<Judged>),
    /// So many generated inputs have passed.
    Searched(u64),
    /// Inputs passed alone that failed together, so each now gets a process of its own.
    Isolating,
    Shrinking,
}

pub type Listener<'a> = &'a mut dyn FnMut(Event);

pub struct Judged {
    /// Its expected value may be the reference's.
    pub case: Case,
    pub returned: Option<Value>,
    pub ruling: Ruling,
    pub usage: Usage,
}

#[derive(Clone, Debug)]
pub struct Ruling {
    pub verdict: Verdict,
    pub message: String,
    /// Whether a checker decided, so that the expected value is only one valid answer.
    pub is_by_checker: bool,
    pub frames: Vec<Picture>,
    /// Empty, or the wanted picture and the reached one.
    pub compared: Vec<Picture>,
}

impl Ruling {
    pub(crate) fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { verdict, message, is_by_checker: false, frames: Vec::new(), compared: Vec::new() }
    }
}

/// Why no case could be judged.
pub enum Halt {
    BadInput(Error),
    /// CE or FAIL, with a line that says why and then any compiler's messages.
    Verdict(Verdict, String),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::BadInput(error)
    }
}
