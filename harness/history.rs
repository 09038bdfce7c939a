//! Past attempts, in problems/history.jsonl.
//!
//! The file only grows. An attempt gets a line whenever it changes, and its last line counts, so
//! neither a kill nor a second judge can lose what was recorded.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use rustix::fs::{flock, FlockOperation};
use serde::{Deserialize, Serialize};

use crate::error::{Error, InFile, Result};

const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Attempt {
    /// When the problem was opened, in UTC. With `file`, it tells attempts apart.
    pub date: String,
    pub problem: String,
    pub language: String,
    pub file: String,
    /// From opening the problem to the last save or submission.
    pub seconds: u64,
    pub points: f64,
    pub score: f64,
    pub solved: bool,
    /// Whether the system test could tell right answers from wrong ones.
    pub answers_checked: bool,
    /// The last failure, even of an attempt that was solved in the end.
    pub failed_on: Option<String>,
}

#[derive(Deserialize, Serialize)]
struct Line<T> {
    version: u32,
    #[serde(flatten)]
    attempt: T,
}

pub struct History {
    pub path: PathBuf,
}

impl History {
    pub fn of(workspace: &Path) -> Self {
        Self { path: workspace.join("problems/history.jsonl") }
    }

    pub fn record(&self, attempt: &Attempt) -> Result<()> {
        let line =
            serde_json::to_string(&Line { version: VERSION, attempt }).expect("it is plain data");
        let append = || {
            let mut file =
                OpenOptions::new().read(true).append(true).create(true).open(&self.path)?;
            flock(&file, FlockOperation::LockExclusive)?;
            // An editor or a power cut may have left the last line open.
            let mut last = [b'\n'];
            file.read_at(&mut last, file.metadata()?.len().saturating_sub(1))?;
            let opening = if last == [b'\n'] { "" } else { "\n" };
            file.write_all(format!("{opening}{line}\n").as_bytes())?;
            file.sync_data()
        };
        append().in_file(&self.path)
    }

    /// The attempts from first to last, and an error for each line that cannot be read.
    pub fn read(&self) -> Result<(Vec<Attempt>, Vec<Error>)> {
        let bytes =
            if self.path.exists() { fs::read(&self.path).in_file(&self.path)? } else { Vec::new() };
        let text = String::from_utf8_lossy(&bytes);
        let (mut attempts, mut damaged, mut at) = (Vec::<Attempt>::new(), Vec::new(), 0);
        for line in text.split_inclusive('\n') {
            let fault = |cause: &str| Error::in_text(&self.path, &text, at, cause);
            match serde_json::from_str::<Line<Attempt>>(line.trim_start_matches('\u{FEFF}')) {
                Ok(Line { version: VERSION, attempt }) => {
                    let is_same =
                        |it: &&mut Attempt| it.date == attempt.date && it.file == attempt.file;
                    match attempts.iter_mut().rev().find(is_same) {
                        Some(earlier) => *earlier = attempt,
                        None => attempts.push(attempt),
                    }
                }
                Ok(_) => damaged.push(fault("this attempt was recorded by a newer judge")),
                Err(_) if line.trim().is_empty() => {}
                Err(_) => damaged.push(fault("this is no whole attempt, so it is left out")),
            }
            at += line.len();
        }
        Ok((attempts, damaged))
    }
}
