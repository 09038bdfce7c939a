//! `judge new`.

use judge::build::Role;
use judge::error::Result;
use judge::language::Language;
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
    let of_solution = problem.sources.get(&Role::Solution).and_then(|path| Language::of(path).ok());
    let language = args.lang.or(of_solution).unwrap_or(workspace.language());
    let path = shown(&workspace.start_program(&problem, role, language)?);
    if format == Format::Json {
        json::print(&object! { file: path });
        return Ok(Status::Fine);
    }
    // Outside a kit, nothing finds the file unless it is named.
    let option = problem.store.is_none().then(|| [format!("--{role}"), path.clone()]);
    let command = if role == Role::Generator { "stress" } else { "systest" };
    let words =
        [command.into()].into_iter().chain(named.words()).chain(option.into_iter().flatten());
    print(&[
        visible(&format!("wrote {path}")),
        visible(&format!("fill it in, then: {}", invocation(words))),
    ]);
    Ok(Status::Fine)
}
