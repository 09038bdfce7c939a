//! The command line's grammar and help.

mod problem;

use std::ffi::OsStr;
use std::path::PathBuf;
use std::time::Duration;

use clap::error::ErrorKind;
use clap::{Args, ColorChoice, CommandFactory, Parser, Subcommand, ValueEnum};
use clap_complete::Shell;
use judge::build::Role;
use judge::language::Language;
use problem::seconds;
pub use problem::{CaseArgs, ProblemArgs, StatementArgs};

const EXAMPLES: &str = "\
Examples:
  judge                                 judge the default problem
  judge import Foo.html --lang cpp      make a problem and a stub from a statement
  judge Foo.cpp                         judge a file as it would be submitted
  judge Foo --case 3,7-9 --debug        some cases, with run-time checks
  judge systest Foo.cpp                 search for an input that breaks it
  judge add Foo '{1, 2}' '\"ab\"'         keep a case of your own
  judge practice Foo --lang python      a blank attempt, against the clock

Exit code: 0 all accepted, 1 not accepted, 2 bad usage, bad input or FAIL.";

const OF_ONE_PROBLEM: [&str; 7] =
    ["target", "solution", "statement", "checker", "reference", "fixtures", "case"];

/// Judges TopCoder-style solutions in Rust, C++, Java and Python.
#[derive(Parser)]
#[command(name = "judge", version, after_help = EXAMPLES, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Judge every problem
    #[arg(long, conflicts_with_all = OF_ONE_PROBLEM)]
    pub all: bool,
    #[command(flatten)]
    pub cases: CaseArgs,
    /// With json, standard output is one JSON value
    #[arg(long, global = true, default_value = "text", display_order = 100)]
    pub format: Format,
    /// When to use colour
    #[arg(long, global = true, default_value = "auto", value_name = "WHEN", display_order = 100)]
    pub color: ColorChoice,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show each problem's signature, cases and kit
    List,
    /// Print what is read from a statement, as JSON
    Parse {
        /// A file, or - for standard input
        statement: PathBuf,
    },
    /// Make a kit, fixtures and a stub from a statement
    #[command(after_help = "Example: judge import ~/Downloads/Foo.html --lang cpp")]
    Import(Import),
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
    #[command(after_help = "Example: judge new Foo reference --lang python")]
    New(New),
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
    History,
    /// Print a problem's statement
    Show(StatementArgs),
    /// Write a workspace with the bundled problems
    Init {
        #[arg(default_value = ".")]
        dir: PathBuf,
    },
    /// Print a completion script for a shell
    #[command(after_help = "Example: source <(judge completions bash)")]
    Completions { shell: Shell },
}

#[derive(Args)]
pub struct Import {
    /// Files in any layout, or - to paste one
    #[arg(required = true, value_name = "STATEMENT")]
    pub statements: Vec<PathBuf>,
    /// The stub's language [default: as in judge.toml, or rust]
    #[arg(long)]
    pub lang: Option<Language>,
}

#[derive(Args)]
pub struct Add {
    pub problem: PathBuf,
    /// One for each parameter
    #[arg(value_name = "ARG")]
    pub args: Vec<String>,
    /// The right answer; a checker or a reference makes it needless
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    pub expected: Option<String>,
    /// Take the right answer from this solution
    #[arg(long, value_name = "FILE")]
    pub reference: Option<PathBuf>,
    /// Put back a case in the JSON that `drop` printed
    #[arg(long, value_name = "JSON", conflicts_with_all = ["args", "expected", "reference"])]
    pub stored: Option<String>,
}

#[derive(Args)]
pub struct Replay {
    #[command(flatten)]
    pub cases: CaseArgs,
    /// Show this answer instead of the solution's
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    pub answer: Option<String>,
}

#[derive(Args, Default)]
pub struct Systest {
    #[command(flatten)]
    pub problem: ProblemArgs,
    /// Search for this long, after the builds [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time: Option<Duration>,
    /// The same seed gives the same inputs [default: random]
    #[arg(long)]
    pub seed: Option<u64>,
}

#[derive(Args)]
pub struct Watch {
    #[command(flatten)]
    pub cases: CaseArgs,
    /// Run the system test after each save that passes
    #[arg(long)]
    pub systest: bool,
}

#[derive(Args)]
pub struct New {
    /// A problem's name, a statement or a solution
    problem: PathBuf,
    pub role: RoleName,
    /// The stub's language [default: the solution's]
    #[arg(long)]
    pub lang: Option<Language>,
    /// Read the problem from this statement; no workspace is needed
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
}

impl New {
    pub fn problem(&self) -> ProblemArgs {
        ProblemArgs { statement: self.statement.clone(), ..ProblemArgs::named(Some(&self.problem)) }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum RoleName {
    /// A solution that is right, however slow
    Reference,
    /// Decides whether an answer is right
    Checker,
    /// Makes legal inputs
    Generator,
    /// Decides whether an input is legal
    Validator,
}

impl From<RoleName> for Role {
    fn from(name: RoleName) -> Self {
        match name {
            RoleName::Reference => Self::Reference,
            RoleName::Checker => Self::Checker,
            RoleName::Generator => Self::Generator,
            RoleName::Validator => Self::Validator,
        }
    }
}

#[derive(Args)]
pub struct Stress {
    #[command(flatten)]
    pub problem: ProblemArgs,
    /// Use this generator instead of the kit's
    #[arg(long, value_name = "FILE")]
    pub generator: Option<PathBuf>,
    /// Stop after this many inputs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub runs: Option<u64>,
    /// Stop after this long [default: 3, or none with --runs]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time: Option<Duration>,
    /// The same seed gives the same inputs [default: random]
    #[arg(long)]
    pub seed: Option<u64>,
    /// Give every input a process of its own, which is slower
    #[arg(long)]
    pub isolate: bool,
}

#[derive(Args)]
pub struct Validate {
    #[command(flatten)]
    pub problem: StatementArgs,
    /// Use these cases instead of the stored ones
    #[arg(long, value_name = "FILE")]
    pub fixtures: Option<PathBuf>,
}

#[derive(Args)]
pub struct Generate {
    #[command(flatten)]
    pub problem: StatementArgs,
    /// How many inputs
    #[arg(long, value_name = "N", default_value = "10", value_parser = clap::value_parser!(u32).range(1..))]
    pub count: u32,
    /// The same seed gives the same inputs [default: random]
    #[arg(long)]
    pub seed: Option<u64>,
    #[arg(long, default_value = "mixed")]
    pub size: SizeName,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SizeName {
    /// What a brute force can do
    Small,
    /// Any size, leaning to corners
    Mixed,
    /// Every size at its maximum
    Largest,
}

#[derive(Args)]
pub struct Practice {
    pub problem: Option<PathBuf>,
    /// The stub's language [default: as in judge.toml, or rust]
    #[arg(long)]
    pub lang: Option<Language>,
    /// What the problem is worth [default: as in problem.toml, or 250]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub points: Option<u32>,
}

#[derive(Args)]
pub struct RoundArgs {
    /// Without any, the round in progress is taken up
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<PathBuf>,
    /// Pick three problems that are not solved yet
    #[arg(long, conflicts_with = "problems")]
    pub random: bool,
    /// The stubs' language [default: as in judge.toml, or rust]
    #[arg(long)]
    pub lang: Option<Language>,
}

impl Cli {
    pub fn read() -> Result<Self, clap::Error> {
        let mut args: Vec<_> = std::env::args_os().collect();
        if let Some(command) = args.iter().position(|arg| arg == "add") {
            // A value may start with a space, and then nothing takes it for an option.
            for arg in args[command..].iter_mut().filter(|arg| is_negative_number(arg)) {
                *arg = format!(" {}", arg.display()).into();
            }
        }
        Self::try_parse_from(args).and_then(Self::checked)
    }

    /// For when the command line cannot be read as a whole.
    pub fn asks_for_json() -> bool {
        let args: Vec<_> = std::env::args_os().collect();
        args.windows(2).any(|pair| pair == ["--format", "json"])
            || args.iter().any(|arg| arg == "--format=json")
    }

    fn checked(self) -> Result<Self, clap::Error> {
        let conflict = match self.command {
            Some(_) if self.all || self.cases != CaseArgs::default() => {
                "put the command before its arguments"
            }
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
