//! `judge new`.

use judge::error::Result;
use judge::paths::shown;
use judge::workspace::Workspace;

use crate::cli::{Format, New};
use crate::invocation::invocation;
use crate::report::json::{self, object};
use crate::status::Status;
use crate::terminal::print;
use crate::terminal::text::visible;

pub fn run(args: &New, format: Format) -> Result<Status> {
    let named = args.problem();
    let (problem, workspace, role) = (named.locate()?, Workspace::current()?, args.role.into());
    let language = args.lang.unwrap_or(problem.language());
    let path = shown(&workspace.start_program(&problem, role, language)?);
    if format == Format::Json {
        json::print(&object! { file: path });
        return Ok(Status::Fine);
    }
    let words = ["systest".into()].into_iter().chain(named.words());
    print(&[
        visible(&format!("wrote {path}")),
        visible(&format!("fill it in, then: {}", invocation(words))),
    ]);
    Ok(Status::Fine)
}
