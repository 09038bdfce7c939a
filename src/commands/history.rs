//! `judge history`.

use judge::error::Result;
use judge::workspace::Workspace;

use crate::cli::Format;
use crate::report::{history, json};
use crate::status::Status;
use crate::terminal::{print, remark};

pub fn run(format: Format) -> Result<Status> {
    let recorded = Workspace::current()?.history().map(|history| history.read()).transpose()?;
    let (attempts, damaged) = recorded.unwrap_or_default();
    damaged.iter().for_each(|error| remark("warning", &error.to_string()));
    match format {
        Format::Text => print(&history::attempts(&attempts)),
        Format::Json => json::print(&json::of(&attempts)),
    }
    Ok(Status::Fine)
}
