//! Turns the library's events into text or JSON.

mod diff;
pub mod failure;
pub mod json;
pub mod picture;
pub mod statement;
pub mod text;

use std::path::Path;

use judge::files::shown;
use judge::judging::Event;

use crate::terminal::text::count;
use crate::terminal::{remark, status};

/// Shows on standard error that the judge is at work.
pub fn progress(event: &Event) {
    match event {
        Event::Compiling(paths) => {
            let name = |path: &&Path| shown(path.file_name().map_or(path, Path::new));
            let names = paths.iter().map(name).collect::<Vec<_>>().join(", ");
            if !status(&format!("compiling {names} …")) {
                remark("compiling", &names);
            }
        }
        Event::Searched(runs) => {
            _ = status(&format!("{} passed …", count(*runs as usize, "input")))
        }
        Event::Shrinking => _ = status("shrinking a failing input …"),
        Event::Compiled => _ = status(""),
        Event::Isolating => remark(
            "note",
            "inputs failed together but passed alone, so each then got a fresh process",
        ),
        Event::Judged(_) => {}
    }
}
