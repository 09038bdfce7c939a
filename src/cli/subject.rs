//! The options that say what is judged: read into a problem, and written back as a command.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, thread};

use clap::{value_parser, Args};
use judge::build::Role;
use judge::error::{Error, Result};
use judge::judging::Options;
use judge::process::Cancel;
use judge::statement::Limits;
use judge::value::Case;
use judge::workspace::{Problem, Target};

use super::values::{seconds, CaseList};

#[derive(Args, Clone, Default, PartialEq)]
pub struct Subject {
    /// A problem's name or a solution's file [default: as in problems/judge.toml]
    #[arg(value_name = "PROBLEM or FILE")]
    pub target: Option<PathBuf>,
    /// Judge this file instead of the problem's own solution
    #[arg(long, value_name = "FILE")]
    pub solution: Option<PathBuf>,
    /// Read the problem from this statement; no workspace is needed
    #[arg(long, value_name = "FILE")]
    pub statement: Option<PathBuf>,
    /// Use this checker instead of the kit's
    #[arg(long, value_name = "FILE")]
    pub checker: Option<PathBuf>,
    /// Use this reference solution instead of the kit's
    #[arg(long, value_name = "FILE")]
    pub reference: Option<PathBuf>,
    /// Time for each case [default: as in the statement, or 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Memory for each case [default: as in the statement, or 256]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u64).range(1..=Limits::MOST_MB))]
    pub memory_limit: Option<u64>,
    /// How many cases run at once [default: one for each processor]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Build with run-time checks and backtraces, and relax the default limits
    #[arg(long)]
    pub debug: bool,
}

#[derive(Args, Clone, Default, PartialEq)]
pub struct Judging {
    #[command(flatten)]
    pub subject: Subject,
    /// Use these cases, as JSON or an Examples block, instead of the stored ones
    #[arg(long, value_name = "FILE")]
    pub fixtures: Option<PathBuf>,
    /// Only these cases, such as 3,7-9
    #[arg(long, value_name = "LIST")]
    pub case: Option<CaseList>,
}

impl Subject {
    pub fn named(target: Option<&Path>) -> Self {
        Self { target: target.map(Path::to_path_buf), ..Self::default() }
    }

    pub fn problem(&self) -> Result<Problem> {
        let [named, solution, statement] =
            [&self.target, &self.solution, &self.statement].map(Option::as_deref);
        Target { named, solution, statement }.locate().map(|problem| self.adjust(problem))
    }

    pub fn adjust(&self, mut problem: Problem) -> Problem {
        for (role, path) in [(Role::Checker, &self.checker), (Role::Reference, &self.reference)] {
            problem.sources.extend(path.clone().map(|path| (role, path)));
        }
        // Checked code is slower and larger, which is not the solution's fault.
        let (slower, larger) = if self.debug { (5, 2) } else { (1, 1) };
        let limits = &mut problem.rules.limits;
        limits.time = self.time_limit.unwrap_or(limits.time * slower);
        limits.memory_mb = self.memory_limit.unwrap_or(limits.memory_mb * larger);
        problem
    }

    pub fn options(&self, cancel: Cancel) -> Options {
        let processors = || thread::available_parallelism().map_or(1, usize::from);
        Options {
            jobs: self.jobs.map_or_else(processors, usize::from),
            is_debug: self.debug,
            cancel,
        }
    }
}

impl Judging {
    pub fn of(subject: Subject) -> Self {
        Self { subject, ..Self::default() }
    }

    pub fn problem(&self) -> Result<Problem> {
        let mut problem = self.subject.problem()?;
        problem.fixtures.clone_from(&self.fixtures);
        Ok(problem)
    }

    pub fn cases(&self, problem: &Problem) -> Result<Vec<Case>> {
        let mut cases = problem.cases()?;
        let Some(CaseList(wanted)) = &self.case else { return Ok(cases) };
        let numbers = || cases.iter().map(|case| case.number);
        let mut ends = wanted.iter().flat_map(|range| [*range.start(), *range.end()]);
        if let Some(missing) = ends.find(|&end| !numbers().any(|number| number == end)) {
            let (name, known) = (problem.name(), numbers().collect::<CaseList>().to_string());
            return Err(Error::new(format!(
                "{name} has no case {missing}; its cases are {known:.200}"
            )));
        }
        cases.retain(|case| wanted.iter().any(|range| range.contains(&case.number)));
        Ok(cases)
    }

    /// The command that judges just this case in the same way.
    pub fn again(&self, case: u32) -> String {
        let subject = &self.subject;
        let path = |path: &Option<PathBuf>| path.as_ref().map(|path| path.display().to_string());
        let options = [
            ("--solution", path(&subject.solution)),
            ("--statement", path(&subject.statement)),
            ("--checker", path(&subject.checker)),
            ("--reference", path(&subject.reference)),
            ("--fixtures", path(&self.fixtures)),
            ("--time-limit", subject.time_limit.map(|time| time.as_secs_f64().to_string())),
            ("--memory-limit", subject.memory_limit.map(|mb| mb.to_string())),
            ("--case", Some(case.to_string())),
        ];
        let options = options.into_iter().filter_map(|(flag, value)| Some([flag.into(), value?]));
        let words = path(&subject.target).into_iter().chain(options.flatten());
        invocation(words.chain(subject.debug.then(|| "--debug".into())))
    }
}

/// A command that the user can paste into a shell.
pub fn invocation(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let is_under_cargo = env::var_os("CARGO_MANIFEST_DIR").is_some_and(|package| {
        package == env!("CARGO_MANIFEST_DIR")
            && env::current_dir().is_ok_and(|here| here.starts_with(package))
    });
    let quoted =
        |word: &str| match word.chars().all(|c| c.is_alphanumeric() || "-_./,+".contains(c)) {
            true => format!(" {word}"),
            false => format!(" '{}'", word.replace('\'', r"'\''")),
        };
    let program = if is_under_cargo { "cargo run --bin judge --" } else { "judge" };
    words.into_iter().fold(program.to_string(), |line, word| line + &quoted(word.as_ref()))
}
