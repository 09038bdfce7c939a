//! The command line's grammar and help.

mod commands;
mod filter;
mod help;
mod problem;

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{ColorChoice, CommandFactory, Parser, Subcommand, ValueEnum};
use clap_complete::Shell;
pub use commands::*;
pub use problem::{CaseArgs, ProblemArgs, StatementArgs};

const EXAMPLES: &str = "\
Examples:
  judge practice --div 1 --level 1    an unseen problem, against the clock
  judge                               judge the solution that was saved last
  judge import Foo --lang cpp         fetch a problem, and write a stub
  judge Foo.cpp                       judge a file as it would be submitted
  judge Foo --case 3,7-9 --debug      some cases, with run-time checks
  judge systest Foo.cpp               search for an input that breaks it
  judge ~/topcoder --systest          the same for a whole folder
  judge run Foo.cpp '{1, 2}' 3        one call, with its prints

Exit code: 0 all accepted, 1 not accepted, 2 bad usage, bad input or FAIL.";

/// Judges TopCoder-style solutions in Rust, C++, Java, Python and C#.
#[derive(Parser)]
#[command(name = "judge", version, after_help = EXAMPLES, max_term_width = 80)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub judge: Judge,
    /// With json, standard output is one JSON value
    #[arg(long, global = true, default_value = "text", display_order = 100)]
    pub format: Format,
    /// When to use colour
    #[arg(long, global = true, default_value = "auto", value_name = "WHEN", display_order = 100)]
    pub color: ColorChoice,
    /// Confine every program, your own too
    #[arg(long, global = true, display_order = 100)]
    pub sandbox: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Show each problem's signature, cases and kit
    List,
    /// Print what is read from a statement, as JSON
    Parse {
        /// A file, or - for standard input
        statement: PathBuf,
    },
    /// List the problems of TopCoder's archive and your collections
    #[command(after_help = "Example: judge browse --div 1 --level 2 --category graph --unsolved")]
    Browse(Browse),
    /// Add a problem by its name, number, address or saved statement
    #[command(after_help = "Example: judge import BridgeCrossing ~/Downloads/Foo.html --lang cpp")]
    Import(Import),
    /// Keep a problem's official tests
    #[command(after_help = "Example: judge import-tests Foo ~/gettc/Foo/data")]
    ImportTests(ImportTests),
    /// Call the solution once, and show what it prints and returns
    #[command(after_help = "Example: judge run Foo.cpp '{1, 2}, \"ab\"'")]
    Run(Run),
    /// Open a case in a debugger, stopped in the method
    #[command(after_help = "Example: judge debug Foo.cpp --case 2")]
    Debug(Debug),
    /// Print the one file to submit, with your libraries in it
    Bundle(ProblemArgs),
    /// Keep a case of your own, typed as in the statement
    #[command(after_help = "Example: judge add Foo '{\"ab\", \"cd\"}' 3 --expected '{1, 2}'")]
    Add(Add),
    /// Remove a case of your own
    Drop { problem: PathBuf, case: u32 },
    /// Show an answer step by step
    #[command(after_help = "Example: judge replay Foo --case 1 --answer '{1, 10101}'")]
    Replay(Replay),
    /// Tell whether a solution would survive the system tests
    #[command(after_help = "Example: judge systest Foo.cpp --reference slow.py --time 30")]
    Systest(Systest),
    /// Start a reference, checker, generator or validator
    #[command(
        after_help = "Example: judge new Foo reference --lang python --with 'ollama run MODEL'"
    )]
    New(New),
    /// Tell whether a problem's checker and other programs can be trusted
    Verify(Verify),
    /// Find an input that fails, shrink it and keep it
    #[command(after_help = "Example: judge stress Foo.cpp --reference slow.py --time 30")]
    Stress(Stress),
    /// Show how each constraint was read
    Constraints(StatementArgs),
    /// Hold the cases to the constraints
    Validate(Validate),
    /// Print legal inputs, as a fixtures file
    #[command(after_help = "Example: judge generate Foo --size largest --count 3 > large.json")]
    Generate(Generate),
    /// Judge again at every save
    Watch(Watch),
    /// Solve a problem from a blank stub, against the clock
    Practice(Practice),
    /// Play several problems on one clock, as in the Arena
    Round(RoundArgs),
    /// Show past attempts and their scores
    History(HistoryArgs),
    /// Show a problem's statement
    Show(Show),
    /// Write a workspace with the bundled problems
    Init(Init),
    /// Show the toolchains, and prove that the limits hold
    Doctor,
    /// Print a completion script for a shell
    #[command(after_help = "Example: source <(judge completions bash)")]
    Completions { shell: Shell },
}

impl Cli {
    pub fn read() -> Result<Self, clap::Error> {
        let mut args: Vec<_> = std::env::args_os().collect();
        if let Some(command) = args.iter().position(|arg| arg == "add" || arg == "run") {
            // A value may start with a space, and then nothing takes it for an option.
            for arg in args[command..].iter_mut().filter(|arg| is_negative_number(arg)) {
                *arg = format!(" {}", arg.display()).into();
            }
        }
        match Self::try_parse_from(&args) {
            // Laying out the help costs time that no other run should pay.
            Err(error) if error.kind() == ErrorKind::DisplayHelp => {
                Err(help::grouped(Self::command())
                    .try_get_matches_from(args)
                    .err()
                    .unwrap_or(error))
            }
            parsed => parsed.and_then(Self::checked),
        }
    }

    /// For when the command line cannot be read as a whole.
    pub fn asks_for_json() -> bool {
        let args: Vec<_> = std::env::args_os().collect();
        args.windows(2).any(|pair| pair == ["--format", "json"])
            || args.iter().any(|arg| arg == "--format=json")
    }

    fn checked(self) -> Result<Self, clap::Error> {
        let conflict = match self.command {
            Some(_) if self.judge != Judge::default() => "put the command before its arguments",
            Some(
                Command::Watch(_)
                | Command::Practice(_)
                | Command::Round(_)
                | Command::Show(_)
                | Command::Completions { .. },
            ) if self.format == Format::Json => "this command has no JSON form",
            _ => return Ok(self),
        };
        Err(Self::command().error(ErrorKind::ArgumentConflict, conflict))
    }

    pub fn completions(shell: Shell) -> String {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Self::command(), "judge", &mut script);
        String::from_utf8_lossy(&script).into_owned()
    }

    /// A mistyped command is read as a problem's name.
    pub fn command_like(word: &str) -> Option<String> {
        let cli = Self::command();
        let mut names = cli.get_subcommands().map(|command| command.get_name().to_string());
        names.find(|name| strsim::damerau_levenshtein(name, word) == 1)
    }
}

fn is_negative_number(arg: &OsStr) -> bool {
    let Some(rest) = arg.to_str().and_then(|arg| arg.strip_prefix('-')) else { return false };
    rest.starts_with(|c: char| c.is_ascii_digit() || c == '.') || rest.parse::<f64>().is_ok()
}
