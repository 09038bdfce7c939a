//! The four languages. Each is one module here and one driver in harness/drivers.

mod cpp;
mod java;
mod python;
pub(crate) mod rust;
pub(crate) mod source;

use std::path::Path;
use std::process::Command;
use std::str::FromStr;

use crate::build::{Job, Program, Role, Unbuilt};
use crate::error::{Error, Result};
use crate::statement::Limits;
use crate::value::{Param, Signature, Type};

#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq)]
pub enum Language {
    Rust,
    Cpp,
    Java,
    Python,
}

pub(crate) struct Facts {
    pub name: &'static str,
    /// New files get the first.
    pub extensions: &'static [&'static str],
    pub command: &'static str,
    pub flags: &'static str,
    pub debug_flags: &'static str,
    pub install: &'static str,
}

/// What the memory limit applies to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Memory {
    Resident,
    /// The same, but sanitizers reserve terabytes, so allocations cannot be capped.
    Sanitized,
    /// The runtime holds its heap to the limit itself.
    Heap,
}

pub(crate) trait Support {
    fn facts(&self) -> Facts;

    fn file_name(&self, _text: &str) -> String {
        format!("judged_source.{}", self.facts().extensions[0])
    }

    /// The function that plays `role`, with whatever must stand around it.
    fn template(&self, role: Role, signature: &Signature, body: &str) -> String;

    /// A file to fill in. A checker's decides nothing; a solution's compiles.
    fn stub(&self, role: Role, signature: &Signature) -> String;

    fn build(&self, job: &Job) -> Result<(), Unbuilt>;

    fn launch(&self, program: &Program, limits: Limits) -> (Command, Memory);
}

impl Language {
    pub const ALL: [Self; 4] = [Self::Rust, Self::Cpp, Self::Java, Self::Python];

    pub fn of(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let uses = |language: &Self| language.extensions().contains(&extension.as_str());
        Self::ALL.into_iter().find(uses).ok_or_else(|| {
            Error::in_file(path, "expected a source file ending in .rs, .cpp, .java or .py")
        })
    }

    pub(crate) fn extensions(self) -> &'static [&'static str] {
        self.support().facts().extensions
    }

    pub(crate) fn support(self) -> &'static dyn Support {
        match self {
            Self::Rust => &rust::Rust,
            Self::Cpp => &cpp::Cpp,
            Self::Java => &java::Java,
            Self::Python => &python::Python,
        }
    }
}

impl FromStr for Language {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let is_named = |language: &Self| {
            let facts = language.support().facts();
            [facts.name]
                .iter()
                .chain(facts.extensions)
                .any(|known| known.eq_ignore_ascii_case(name))
        };
        let known = Self::ALL.into_iter().find(is_named);
        known.ok_or_else(|| Error::new("expected rust, cpp, java or python"))
    }
}

/// What a checker's stub says in place of a body.
const CHECKER_ADVICE: &str = "Accept `answer` if it is valid, or else say what is wrong with it.";

/// The statement's parameters as (name, type), with `_` added to a name that is not free.
fn parameters(
    role: Role,
    signature: &Signature,
    keywords: &str,
    spell: fn(&str) -> String,
) -> Vec<(String, Type)> {
    let own = if role == Role::Checker { "answer expected review" } else { "" };
    let mut taken: Vec<_> =
        [keywords, own].join(" ").split_whitespace().map(String::from).collect();
    let rename = |param: &Param| {
        let mut name =
            Some(spell(&param.name)).filter(|name| name.starts_with(char::is_alphabetic));
        let name = name.get_or_insert_with(|| "arg".to_string());
        while taken.contains(name) {
            name.push('_');
        }
        taken.push(name.clone());
        (name.clone(), param.kind)
    };
    signature.params.iter().map(rename).collect()
}

/// The types of the values that a call of `role` starts with.
fn inputs(role: Role, signature: &Signature) -> Vec<Type> {
    let params = signature.params.iter().map(|param| param.kind);
    match role {
        Role::Generator => Vec::new(),
        Role::Checker => params.chain([signature.returns]).collect(),
        _ => params.collect(),
    }
}

/// Joins what `form` makes of each item and its index.
fn joined<T>(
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
        &[$(($name, include_str!(concat!("../", $folder, $name)))),*]
    };
}
pub(crate) use embed;
