//! One mechanism for every program: wrap its function in a driver, compile it once, cache it.

pub(crate) mod cache;
mod job;
mod role;
mod tool;

use std::path::{Path, PathBuf};
use std::process::Command;

pub(crate) use job::{Job, GLUE};
pub use role::Role;
pub(crate) use tool::Tool;
pub use tool::ToolSettings;

use crate::error::{Error, Result};
use crate::files::{read_text, shown, TEXT_LIMIT_MB};
use crate::language::{source, Language, Memory};
use crate::process::Cancel;
use crate::statement::Limits;
use crate::value::Signature;
use crate::workspace::Problem;

/// Why there is no program.
#[derive(Debug)]
pub(crate) enum Unbuilt {
    /// The compiler's messages.
    Rejected(String),
    Error(Error),
}

impl From<Error> for Unbuilt {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// A source file as it was when read, and its place in the cache.
pub(crate) struct Program {
    pub role: Role,
    pub source: PathBuf,
    pub signature: Signature,
    pub text: String,
    /// What the file is called while it is compiled, so that its path is no part of the build.
    pub file_name: String,
    pub tool: Tool,
    language: Language,
    entry: cache::Entry,
}

impl Program {
    pub fn read(problem: &Problem, role: Role, path: &Path, is_debug: bool) -> Result<Self> {
        let text = source::without_cut_regions(&read_text(path, TEXT_LIMIT_MB)?);
        let language = Language::of(path)?;
        let tool = Tool::find(language, &problem.settings, is_debug && role == Role::Solution)?;
        let signature = problem.statement.signature.clone();
        let key = (language, role, &signature.class, signature.to_string(), &text, &tool);
        let entry = cache::Entry::new(key)?;
        let file_name = language.support().file_name(&text);
        Ok(Self { role, source: path.into(), signature, text, file_name, tool, language, entry })
    }

    pub fn is_built(&self) -> bool {
        self.entry.is_ready()
    }

    pub fn build(&self, cancel: &Cancel) -> Result<(), Unbuilt> {
        let support = self.language.support();
        let built = self.entry.fill(|folder| support.build(&Job { program: self, folder, cancel }));
        built.map_err(|unbuilt| match unbuilt {
            Unbuilt::Rejected(messages) => Unbuilt::Rejected(self.with_real_path(&messages)),
            error => error,
        })
    }

    pub fn folder(&self) -> &Path {
        &self.entry.folder
    }

    pub fn launch(&self, limits: Limits) -> (Command, Memory) {
        self.language.support().launch(self, limits)
    }

    /// Makes a compiler's or a runtime's words point at the user's own file.
    pub fn with_real_path(&self, text: &str) -> String {
        if !text.contains(&self.file_name) {
            return text.to_string();
        }
        text.replace(&format!("{}/", job::ANY_FOLDER), "")
            .replace(&self.file_name, &shown(&self.source))
    }
}
