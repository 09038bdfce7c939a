//! What a language's module provides, and the helpers that they share.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::build::{BuildError, Built, Compiler, Job, Role, Source, Tool};
use crate::statement::Limits;
use crate::value::{Signature, Type};

pub struct Facts {
    /// The name of its table in judge.toml.
    pub key: &'static str,
    /// New files get the first.
    pub extensions: &'static [&'static str],
    pub compiler: Compiler,
}

/// How a built program is started.
pub struct Launch {
    pub command: Command,
    pub(crate) memory: Memory,
}

/// What the memory limit applies to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Memory {
    Resident,
    /// The same, but so much is reserved, by sanitizers or for the stacks of threads, that
    /// allocations cannot be capped.
    Uncapped,
    /// The runtime holds its heap to the limit itself.
    Heap,
}

impl Memory {
    /// Every thread gets a stack as large as the first one's.
    pub fn for_native(source: &Source) -> Self {
        match ["thread", "Thread", "async"].iter().any(|word| source.text.contains(word)) {
            true => Self::Uncapped,
            false => Self::Resident,
        }
    }
}

pub trait Support: Sync {
    fn facts(&self) -> &'static Facts;

    fn file_name(&self, _text: &str) -> String {
        format!("judged_source.{}", self.facts().extensions[0])
    }

    /// The function that plays `role`, with whatever must stand around it.
    fn template(&self, role: Role, signature: &Signature, body: &str) -> String;

    /// A file to fill in. A checker's decides nothing; a solution's compiles.
    fn stub(&self, role: Role, signature: &Signature) -> String;

    /// The files in and around `folder` that the text may be naming, whether or not they exist.
    fn neighbours(&self, text: &str, folder: &Path) -> Vec<PathBuf>;

    /// Why the Arena would refuse a solution that runs here.
    fn arena_objections(&self, _source: &Source) -> Vec<String> {
        Vec::new()
    }

    /// Whether the checked profile finds anything that the ordinary one does not.
    fn has_checked_build(&self) -> bool {
        false
    }

    /// The text with 64-bit integers for its 32-bit ones, to see whether an overflow matters.
    fn widened(&self, _text: &str) -> Option<String> {
        None
    }

    fn build(&self, job: &Job) -> Result<Built, BuildError>;

    /// `folder` holds the build. The program runs two levels below that folder's parent.
    fn launch(&self, source: &Source, tool: &Tool, folder: &Path, limits: Limits) -> Launch;

    /// The form that the job's source must have, for a message.
    fn wanted_form(&self, job: &Job) -> String {
        self.template(job.source.role, &job.source.signature, "...")
    }
}

/// What a checker's stub says in place of a body.
pub const CHECKER_ADVICE: &str =
    "Accept `answer` if it is valid, or else say what is wrong with it.";

/// The statement's parameters as (name, type), with `_` added to a name that is not free.
pub fn parameters(
    role: Role,
    signature: &Signature,
    keywords: &str,
    spell: fn(&str) -> String,
) -> Vec<(String, Type)> {
    let own = if role == Role::Checker { "answer expected review" } else { "" };
    let mut taken: Vec<_> =
        [keywords, own].join(" ").split_whitespace().map(String::from).collect();
    let mut parameters = Vec::new();
    for param in &signature.params {
        let mut name = spell(&param.name);
        if !name.starts_with(char::is_alphabetic) {
            name = "arg".into();
        }
        while taken.contains(&name) {
            name.push('_');
        }
        taken.push(name.clone());
        parameters.push((name, param.kind));
    }
    parameters
}

/// The types of the values that a call of `role` starts with.
pub fn inputs(role: Role, signature: &Signature) -> Vec<Type> {
    let params = signature.params.iter().map(|param| param.kind);
    match role {
        Role::Generator => Vec::new(),
        Role::Checker => params.chain([signature.returns]).collect(),
        _ => params.collect(),
    }
}

/// Joins what `form` makes of each item and its index.
pub fn joined<T>(
    items: impl IntoIterator<Item = T>,
    separator: &str,
    form: impl Fn(usize, T) -> String,
) -> String {
    let parts = items.into_iter().enumerate().map(|(index, item)| form(index, item));
    parts.collect::<Vec<_>>().join(separator)
}

/// Pairs of a file's path under `$folder` and its text.
macro_rules! embed {
    ($folder:literal: $($name:literal),*) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/harness/", $folder, $name)))),*]
    };
}
pub(super) use embed;
