//! Text that is too long for the screen.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use rustix::process::{kill_process, Pid, Signal};

use super::output::{print, size};
use super::screen;

/// Quit if it fits or at Ctrl-C, keep the colours, and leave the text on the screen.
const LESS: &str = "FKRX";
/// A shell's exit code for a command that it cannot find.
const NOT_FOUND: i32 = 127;

pub fn is_needed(lines: &[String]) -> bool {
    screen::is_available() && size().is_some_and(|(_, rows)| lines.len() >= rows)
}

/// Returns when the user quits the pager, or when `is_over` says that something else is due.
pub fn show(lines: &[String], is_over: impl Fn() -> bool) {
    if !is_needed(lines) || page(lines.join("\n") + "\n", is_over).is_none() {
        print(lines);
    }
}

/// `None` where there is no pager.
fn page(text: String, is_over: impl Fn() -> bool) -> Option<()> {
    let command = Some(env::var("PAGER").unwrap_or("less".into())).filter(|it| !it.is_empty())?;
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &format!("exec {command}")])
        .env("LESS", env::var("LESS").unwrap_or(LESS.into()));
    let mut pager = shell.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
    let mut input = pager.stdin.take()?;
    // A pager reads only as far as the user has got.
    thread::Builder::new().spawn(move || input.write_all(text.as_bytes())).ok()?;
    loop {
        if let Some(status) = pager.try_wait().ok()? {
            return (status.code() != Some(NOT_FOUND)).then_some(());
        }
        if is_over() {
            kill_process(Pid::from_child(&pager), Signal::TERM).ok()?;
            return pager.wait().ok().map(drop);
        }
        thread::sleep(Duration::from_millis(20));
    }
}
