//! `judge watch`.

use std::time::Duration;

use colored::Colorize;
use judge::error::Result;
use judge::judging::Event;

use super::run::{News, Report};
use super::Status;
use crate::cli::Judging;
use crate::report::text::header;
use crate::saves::Saves;
use crate::terminal::text::wrap;
use crate::terminal::{screen, width};

pub fn run(args: &Judging) -> Result<Status> {
    let mut saves = Saves::new()?;
    let problem = args.problem()?;
    saves.watch(problem.files())?;
    let (mut title, mut body, mut notice) = (header(&problem), Vec::new(), Vec::new());
    for round in 1.. {
        let cancel = saves.begin_run();
        let frame = |title: &str, body: &[String], state: &str| {
            let footer = format!("run {round}: {state}; Ctrl-C quits").dimmed().to_string();
            screen::show([&[title.to_string()], body, &[String::new(), footer]].concat());
        };
        let busy = |state: &str| screen::is_available().then(|| frame(&title, &body, state));
        busy("judging");
        let judged = args.problem().and_then(|problem| {
            saves.watch(problem.files())?;
            let report = Report::run(&problem, args, cancel.clone(), &mut |news| match news {
                News::Notice(text) => notice = wrap(&format!("note: {text}"), 0, width()),
                News::Progress(Event::Compiling(_)) => _ = busy("compiling"),
                News::Progress(Event::Compiled) => _ = busy("judging"),
                _ => {}
            });
            Ok((header(&problem), report?))
        });
        if !cancel.is_set() {
            body = match judged {
                Ok((new_title, report)) => {
                    title = new_title;
                    report.brief()
                }
                Err(error) => format!("error: {error}")
                    .lines()
                    .flat_map(|line| wrap(line, 2, width()))
                    .collect(),
            };
            body.append(&mut notice);
            frame(&title, &body, "waiting for a save");
        }
        while !saves.wait(Duration::from_secs(60)) {}
    }
    Ok(Status::Fine)
}
