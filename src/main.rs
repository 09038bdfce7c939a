//! The `judge` binary: the command line, and all that is printed.

mod cli;
mod commands;
mod report;
mod saves;
mod signals;
mod terminal;

use std::process::ExitCode;

use cli::{Cli, Command, Format};
use commands::Status;
use judge::error::Result;

fn main() -> ExitCode {
    let cli = Cli::read();
    terminal::choose_colour(cli.color);
    signals::handle();
    let format = cli.format;
    let status = run(cli).unwrap_or_else(|error| {
        terminal::complain(&error);
        if format == Format::Json {
            report::json::print(&report::json::error(&error));
        }
        Status::Trouble
    });
    ExitCode::from(status as u8)
}

fn run(Cli { command, all, judging, format, .. }: Cli) -> Result<Status> {
    use commands::*;
    match command {
        None if all => judge::all(&judging, format),
        None => judge::one(&judging, format),
        Some(Command::List) => list::run(format),
        Some(Command::Parse { statement }) => parse::run(&statement),
        Some(Command::Import(args)) => import::run(&args, format),
        Some(Command::Init { dir }) => import::init(&dir, format),
        Some(Command::Add(args)) => custom::add(&args, format),
        Some(Command::Drop { problem, case }) => custom::drop(&problem, case, format),
        Some(Command::Replay(args)) => replay::run(&args, format),
        Some(Command::Stress(args)) => stress::run(&args, format),
        Some(Command::Watch(args)) => watch::run(&args),
        Some(Command::Practice(args)) => practice::run(&args),
        Some(Command::Completions { shell }) => {
            terminal::print(&[Cli::completions(shell)]);
            Ok(Status::Fine)
        }
    }
}
