//! `judge doctor`: proves on this machine that the limits hold, in each installed language.

use std::path::PathBuf;
use std::time::Duration;

use crate::build::{Profile, Role};
use crate::cache::write_draft;
use crate::error::Result;
use crate::judging::programs::Programs;
use crate::judging::{Halt, Options};
use crate::language::Language;
use crate::os::is_running;
use crate::problem::Problem;
use crate::settings::Settings;
use crate::statement::{Limits, Statement};
use crate::value::wire::{encode, Reader};
use crate::value::Value;
use crate::verdict::Verdict;

/// What each language's probe solves.
const STATEMENT: &str = "Definition\nClass: Probe\nMethod: act\nParameters: String\nReturns: int\n\
    Method signature: int act(String task)\n\nExamples\n0)\n\"recurse\"\nReturns: 300000\n";

/// The probe's task, what is claimed of it, and its time limit in milliseconds.
const CLAIMS: [(&str, &str, Verdict, u64); 4] = [
    ("loop", "a loop is TLE", Verdict::TimeLimit, 200),
    ("allocate", "a large allocation is MLE", Verdict::MemoryLimit, 20_000),
    ("recurse", "deep recursion is AC", Verdict::Accepted, 20_000),
    ("spawn", "a leftover child is ended", Verdict::Accepted, 20_000),
];

pub struct Installed {
    pub command: PathBuf,
    pub version: String,
}

pub struct Check {
    pub claim: &'static str,
    /// What happened instead.
    pub fault: Option<String>,
}

pub fn toolchain(language: Language, settings: &Settings, options: &Options) -> Result<Installed> {
    let tool = settings.tool(language, Profile::Ordinary, &options.cache)?;
    Ok(Installed { version: tool.version(), command: tool.path })
}

pub fn checks(
    language: Language,
    settings: &Settings,
    options: &Options,
) -> Result<Vec<Check>, Halt> {
    let scratch = options.cache.scratch_folder()?;
    let path = scratch.path().join("Probe").with_extension(language.extension());
    write_draft(&path, language.support().facts().probe)?;
    let mut problem = Problem::new(Statement::parse(&path, STATEMENT)?, settings.clone());
    problem.sources.insert(Role::Solution, path);
    let programs = Programs::build(&problem, &[Role::Solution], options, &mut |_| {})?;
    let probe = programs.program(Role::Solution).expect("the probe was built");

    let check = |(task, claim, wanted, milliseconds): (&str, _, _, _)| {
        let limits = Limits { time: Duration::from_millis(milliseconds), ..problem.rules.limits };
        let run =
            programs.start_with(probe, limits).alone(&encode([&Value::String(task.into())]))?;
        let returned = run.result.map(|answer| Reader(&answer).value(problem.signature().returns));
        let fault = match returned {
            Err(failure) if failure.verdict() == wanted => None,
            Err(failure) => Some(format!("{}: {failure}", failure.verdict())),
            Ok(_) if wanted != Verdict::Accepted => Some("it ran to its end".into()),
            Ok(Some(Value::Int(child))) if task == "spawn" => match child {
                ..=0 => Some("no child could be started".into()),
                _ => is_running(child).then(|| format!("process {child} still runs")),
            },
            Ok(depth) => {
                (depth != problem.statement.examples[0].expected).then(|| "a wrong answer".into())
            }
        };
        Ok(Check { claim, fault })
    };
    CLAIMS.into_iter().map(check).collect()
}
