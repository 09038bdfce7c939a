//! The steps that every language's build is made of.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::{cache, Program, Unbuilt};
use crate::error::{Error, InFile, Result};
use crate::files::folder_of;
use crate::process::{drain, pipe_from_child, wait_for, Cancel, Process};

/// In the name of every generated file, so that the compiler's messages about it can be told.
pub const GLUE: &str = "judge_glue";

/// What debug information calls the folder of a build, so that it can be cut from a trace.
pub const ANY_FOLDER: &str = "/proc/self/cwd";

const MOST_CPU: Duration = Duration::from_secs(120);
const MOST_MEMORY_KB: u64 = 4 << 20;
const MOST_MESSAGES: usize = 64 << 10;

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub program: &'a Program,
    pub folder: &'a Path,
    pub cancel: &'a Cancel,
}

impl Job<'_> {
    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        cache::write_draft(&self.folder.join(name), text)
    }

    pub fn write_all(&self, files: &[(&str, &str)]) -> Result<()> {
        files.iter().try_for_each(|(name, text)| self.write(name, text))
    }

    /// Copies a file that the program needs when it runs, so that it outlives a pruned entry.
    pub fn copy(&self, from: &Path, name: &str) -> Result<()> {
        let to = self.folder.join(name);
        fs::create_dir_all(folder_of(&to))
            .and_then(|()| fs::copy(from, &to))
            .in_file(from)
            .map(drop)
    }

    /// The compiler with the user's flags.
    pub fn compiler(&self) -> Command {
        let mut command = self.bare_compiler();
        command.args(&self.program.tool.flags);
        command
    }

    pub fn bare_compiler(&self) -> Command {
        Command::new(&self.program.tool.path)
    }

    /// Builds, once, something that many programs share. Returns its folder.
    pub fn shared(
        &self,
        key: &str,
        make: impl FnOnce(Job) -> Result<(), Unbuilt>,
    ) -> Result<PathBuf> {
        let entry = cache::Entry::new((key, &self.program.tool))?;
        match entry.fill(|folder| make(Job { folder, ..*self })) {
            Ok(()) => Ok(entry.folder),
            Err(unbuilt) => Err(self.blame_compiler(unbuilt)),
        }
    }

    /// For a failure that no solution can have caused.
    pub fn blame_compiler(&self, unbuilt: Unbuilt) -> Error {
        match unbuilt {
            Unbuilt::Error(error) => error,
            Unbuilt::Rejected(messages) => {
                let cause = format!("cannot build the judge's driver:\n{}", messages.trim_end());
                Error::in_file(&self.program.tool.path, cause)
            }
        }
    }

    /// Keeps generated code out of a failure's messages. If the file has no fault when compiled
    /// `alone`, what is missing is the function.
    pub fn explain(
        &self,
        built: Result<String, Unbuilt>,
        alone: impl FnOnce() -> Result<String, Unbuilt>,
    ) -> Result<(), Unbuilt> {
        let messages = match built {
            Err(Unbuilt::Rejected(messages)) if messages.contains(GLUE) => messages,
            other => return other.map(drop),
        };
        alone()?;
        let Program { role, signature, file_name, language, .. } = self.program;
        let wanted = language.support().template(*role, signature, "...");
        let error = messages.lines().find_map(|line| {
            let (_, after) = line.split_once("error")?;
            Some(after.split_once(": ")?.1)
        });
        let error = error.filter(|error| !error.contains(GLUE)).unwrap_or("it cannot be called");
        let hint = format!("{file_name}: {error}\nThe {role} must have this form:\n\n{wanted}");
        Err(Unbuilt::Rejected(hint))
    }

    /// Runs a compiler to its end, and returns what it printed.
    pub fn run(&self, command: &mut Command) -> Result<String, Unbuilt> {
        let path = &self.program.tool.path;
        let mut command = std::mem::replace(command, Command::new(""));
        // Temporary files of a build that is killed go away with its folder.
        command.current_dir(self.folder).env("TMPDIR", ".").env("PWD", ANY_FOLDER);
        let (pipe, far_end) = pipe_from_child().in_file(path)?;
        let mut process = Process::spawn(command, far_end, &[], None).in_file(path)?;
        let mut printed = Vec::new();
        loop {
            self.cancel.check()?;
            wait_for(&[&pipe], None, Duration::from_millis(50));
            let has_exited = process.has_exited();
            drain(&pipe, &mut printed);
            printed.truncate(MOST_MESSAGES);
            if has_exited {
                break;
            }
            let used = process.sample();
            if used.cpu > MOST_CPU || used.resident_kb > MOST_MEMORY_KB {
                return Err(Unbuilt::Rejected("the compiler needs over 2 minutes or 4 GB".into()));
            }
        }
        let printed = String::from_utf8_lossy(&printed).into_owned();
        match process.end() {
            status if status.success() => Ok(printed),
            // Higher codes are a shell's, for a command that it cannot find or that was killed.
            status if matches!(status.code(), Some(..126)) => Err(Unbuilt::Rejected(printed)),
            status => Err(Error::in_file(path, format!("{status}\n{printed}").trim_end()).into()),
        }
    }
}
