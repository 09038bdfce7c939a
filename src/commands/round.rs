//! `judge round`: several problems on one clock, played by typed commands.

use std::io::stdin;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{channel, Receiver, TryRecvError};
use std::thread;
use std::time::Duration;

use colored::Colorize;
use judge::error::{Error, Result};
use judge::files::{self, read_text, TEXT_LIMIT_MB};
use judge::history::Attempt;
use judge::language::Language;
use judge::parallel::Cancel;
use judge::paths::{name_of, shown};
use judge::round::{date, now, Entry, Opened, Round, Submitted, SUBMITTED};
use judge::verdict::Verdict;
use judge::workspace::Workspace;

use super::grading::{grade, record};
use super::{cases, random_seed};
use crate::cli::{CaseArgs, ProblemArgs, RoundArgs};
use crate::report::history::scoreboard;
use crate::report::progress;
use crate::report::statement::{readable, FEW_EXAMPLES};
use crate::report::text::clock;
use crate::saves::Saves;
use crate::status::Status;
use crate::terminal::text::visible;
use crate::terminal::{complain, print, width};

const USUAL_POINTS: [f64; 3] = [250.0, 500.0, 1000.0];
const HELP: &str =
    "Type `open N`, `submit [N]`, `scores` or `end`. Ctrl-C leaves, and the clock runs on.";

struct Game {
    workspace: Workspace,
    round: Round,
    saves: Saves,
    /// The entry that was opened last.
    current: Option<usize>,
}

pub fn run(args: &RoundArgs) -> Result<Status> {
    let workspace = Workspace::current()?;
    let is_new = args.random || !args.problems.is_empty();
    let round = match Round::in_progress(&workspace.root)? {
        _ if workspace.is_bundled => {
            return Err(Error::usage("a round is kept in a workspace; run `judge init`"))
        }
        Some(_) if is_new => {
            return Err(Error::usage(
                "a round is in progress; `judge round` takes it up, and `end` ends it",
            ))
        }
        Some(round) => round,
        None if is_new => start(args, &workspace)?,
        None => {
            return Err(Error::usage("no round is in progress; name its problems, or use --random"))
        }
    };
    let current = (0..round.entries.len()).filter(|&at| round.entries[at].opened.is_some());
    let current = current.max_by_key(|&at| round.entries[at].opened.as_ref().map(|it| it.at));
    let mut game = Game { workspace, round, saves: Saves::new()?, current };
    game.saves.watch(game.current.and_then(|at| game.file(at)));
    print(&[scoreboard(&game.round), vec![HELP.into()]].concat());

    let commands = typed_lines();
    while !game.round.time_left().is_zero() {
        let done = match commands.try_recv() {
            Ok(line) if line.trim() == "end" => break,
            Ok(line) => game.obey(&line),
            Err(TryRecvError::Disconnected) => {
                print(&["The round goes on: `judge round` takes it up.".into()]);
                return Ok(Status::Fine);
            }
            Err(TryRecvError::Empty) if game.saves.wait(Duration::from_millis(50)) => {
                game.test_saved()
            }
            Err(TryRecvError::Empty) => Ok(()),
        };
        match done {
            Ok(()) | Err(Error::Cancelled) => {}
            Err(error) => complain(&error),
        }
    }
    game.finish()
}

fn start(args: &RoundArgs, workspace: &Workspace) -> Result<Round> {
    let names = if args.random { unsolved(workspace)? } else { args.problems.clone() };
    let mut entries = Vec::new();
    for (at, name) in names.iter().enumerate() {
        let problem = ProblemArgs::named(Some(name)).locate()?;
        problem.store()?;
        let points = problem.points.unwrap_or(USUAL_POINTS[at.min(2)]);
        entries.push(Entry { problem: problem.name().into(), points, ..Entry::default() });
    }
    let round = Round::new(args.lang.unwrap_or(workspace.language()).key(), entries);
    round.save(&workspace.root).map(|()| round)
}

fn unsolved(workspace: &Workspace) -> Result<Vec<PathBuf>> {
    let solved = workspace.solved()?;
    let mut problems: Vec<_> =
        workspace.kits().iter().filter_map(|kit| workspace.problem(kit).ok()).collect();
    problems.retain(|problem| !solved.contains_key(problem.name()));
    problems.sort_by_cached_key(|_| random_seed());
    problems.truncate(USUAL_POINTS.len());
    problems.sort_by_key(|problem| problem.points.map(|points| points as u64));
    match problems.is_empty() {
        true => Err(Error::usage("no problem here is unsolved; `judge import` adds one")),
        false => Ok(problems.iter().map(|problem| problem.name().into()).collect()),
    }
}

fn typed_lines() -> Receiver<String> {
    let (sender, lines) = channel();
    // If the thread cannot start, the sender is dropped, which reads as the end of the input.
    _ = thread::Builder::new().spawn(move || {
        stdin().lines().map_while(|it| it.ok()).try_for_each(|line| sender.send(line))
    });
    lines
}

impl Game {
    fn file(&self, at: usize) -> Option<PathBuf> {
        self.round.entries[at].opened.as_ref().map(|opened| self.workspace.root.join(&opened.file))
    }

    fn obey(&mut self, line: &str) -> Result<()> {
        let count = self.round.entries.len();
        let entry = |word: &str| match word.parse::<usize>() {
            Ok(number) if (1..=count).contains(&number) => Ok(number - 1),
            _ => Err(Error::usage(format!("expected a problem's number, from 1 to {count}"))),
        };
        // Another terminal may have played meanwhile.
        self.round =
            Round::in_progress(&self.workspace.root)?.ok_or(Error::usage("the round has ended"))?;
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["open", number] => self.open(entry(number)?)?,
            ["submit", number] => self.submit(entry(number)?)?,
            ["submit"] => self.submit(self.current.unwrap_or(0))?,
            ["scores"] | [] => print(&scoreboard(&self.round)),
            _ => print(&[HELP.into()]),
        }
        Ok(())
    }

    fn open(&mut self, at: usize) -> Result<()> {
        let problem =
            ProblemArgs::named(Some(Path::new(&self.round.entries[at].problem))).locate()?;
        if self.file(at).is_none() {
            let path =
                self.workspace.start_attempt(&problem, self.round.language.parse::<Language>()?)?;
            self.round.entries[at].opened =
                Some(Opened { at: now(), file: self.workspace.relative(&path) });
            self.round.save(&self.workspace.root)?;
            self.attempt(at).inspect(|attempt| record(&self.workspace, attempt));
        }
        let file = self.file(at).unwrap_or_default();
        // Before its name is shown, or a prompt save would be missed.
        self.saves.watch([file.clone()]);
        print(&readable(&problem.statement, FEW_EXAMPLES, width()));
        print(&[
            String::new(),
            format!("Write your solution in {}", visible(&shown(&file)).cyan()),
            "Every save runs the examples. Only `submit` submits.".into(),
        ]);
        self.current = Some(at);
        Ok(())
    }

    fn test_saved(&mut self) -> Result<()> {
        let cancel = self.saves.begin_run();
        let opened = (0..self.round.entries.len()).filter_map(|at| Some((at, self.file(at)?)));
        let latest =
            opened.max_by_key(|(_, file)| file.metadata().and_then(|it| it.modified()).ok());
        let Some((at, file)) = latest else { return Ok(()) };
        self.current = Some(at);
        let heading = format!(
            "{} saved, {} left",
            self.round.entries[at].problem,
            clock(self.round.time_left())
        );
        print(&[String::new(), heading.dimmed().to_string()]);
        test(&file, cancel).map(drop)
    }

    /// As in the Arena, whatever compiles can be submitted.
    fn submit(&mut self, at: usize) -> Result<()> {
        let file = self.file(at).ok_or(Error::usage(format!("first `open {}`", at + 1)))?;
        let (text, time) = (read_text(&file, TEXT_LIMIT_MB)?, now());
        if test(&file, Cancel::default())? == Verdict::CompileError {
            return Err(Error::usage("what does not compile cannot be submitted"));
        }
        let extension = file.extension().unwrap_or_default().display().to_string();
        let stem = name_of(&file.with_extension(""));
        let name = |number| file.with_file_name(format!("{stem}{SUBMITTED}{number}.{extension}"));
        let copy = self.workspace.relative(&files::create_numbered(name, &text)?);
        let entry = &mut self.round.entries[at];
        let resubmissions = entry.submitted.as_ref().map_or(0, |it| it.resubmissions + 1);
        entry.submitted = Some(Submitted { at: time, file: copy, resubmissions });
        let line = format!(
            "{} is submitted for {:.2} points.",
            entry.problem,
            entry.score().unwrap_or(0.0)
        );
        self.round.save(&self.workspace.root).map(|()| print(&[line]))
    }

    /// As it stands before the system test.
    fn attempt(&self, at: usize) -> Option<Attempt> {
        let entry = &self.round.entries[at];
        let opened = entry.opened.as_ref()?;
        Some(Attempt {
            date: date(opened.at),
            problem: entry.problem.clone(),
            language: self.round.language.clone(),
            file: opened.file.display().to_string(),
            seconds: entry.time().unwrap_or_default().as_secs(),
            points: entry.points,
            ..Attempt::default()
        })
    }

    fn finish(self) -> Result<Status> {
        let (mut lines, mut total) = (vec![String::new()], 0.0);
        for (at, entry) in self.round.entries.iter().enumerate() {
            let (Some(submitted), Some(mut attempt)) = (&entry.submitted, self.attempt(at)) else {
                lines.push(format!("{:>8.2}  {}  not submitted", 0.0, entry.problem));
                continue;
            };
            print(&[String::new(), format!("system test of {}", entry.problem).bold().to_string()]);
            let file = shown(&self.workspace.root.join(&submitted.file));
            let grade = grade(&ProblemArgs::named(Some(Path::new(&file))), Cancel::default())?;
            let remark =
                grade.failed_on.as_deref().or(grade.caveat).unwrap_or("passed").to_string();
            (attempt.solved, attempt.answers_checked) =
                (grade.failed_on.is_none(), grade.has_checked_answers);
            attempt.score = entry.score().filter(|_| attempt.solved).unwrap_or(0.0);
            attempt.failed_on = grade.failed_on;
            record(&self.workspace, &attempt);
            total += attempt.score;
            lines.push(visible(&format!("{:>8.2}  {}  {remark}", attempt.score, entry.problem)));
        }
        lines.push(format!("{total:>8.2}  in all").bold().to_string());
        print(&lines);
        self.round.close(&self.workspace.root).map(|()| Status::Fine)
    }
}

fn test(file: &Path, cancel: Cancel) -> Result<Verdict> {
    let named = ProblemArgs::named(Some(Path::new(&shown(file))));
    let report = cases::run(&named.locate()?, &CaseArgs::all_of(named), cancel, &mut progress)?;
    print(&report.brief());
    Ok(report.verdict())
}
