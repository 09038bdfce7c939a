//! Finds a language's compiler without running it, which could cost more than a warm run.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde::Deserialize;

use crate::error::{Error, Result};
use crate::language::Language;
use crate::workspace::Settings;

/// A language's table in judge.toml.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ToolSettings {
    command: Option<String>,
    flags: Option<Vec<String>>,
    debug_flags: Option<Vec<String>>,
}

#[derive(Clone, Debug, Hash)]
pub struct Tool {
    pub path: PathBuf,
    pub flags: Vec<String>,
    pub is_debug: bool,
    /// Its size and date, which change when it is upgraded.
    fingerprint: (u64, i64, i64),
}

impl Tool {
    pub fn find(language: Language, settings: &Settings, is_debug: bool) -> Result<Self> {
        let (facts, chosen) = (language.support().facts(), settings.tool(language));
        let command = chosen.command.as_deref().unwrap_or(facts.command);
        let Some((path, file)) = locate(command, &settings.workspace) else {
            let (name, install) = (facts.name, facts.install);
            return Err(Error::new(match chosen.command {
                Some(_) => format!(
                    "problems/judge.toml: `{command}` is not installed; {name} needs {install}"
                ),
                None => format!("{name} needs `{command}`: install {install}"),
            }));
        };
        let listed = |chosen: &Option<Vec<String>>, usual: &str| {
            chosen.clone().unwrap_or_else(|| usual.split_whitespace().map(String::from).collect())
        };
        let mut flags = listed(&chosen.flags, facts.flags);
        if is_debug {
            flags.extend(listed(&chosen.debug_flags, facts.debug_flags));
        }
        Ok(Self {
            path,
            flags,
            is_debug,
            fingerprint: (file.len(), file.mtime(), file.mtime_nsec()),
        })
    }
}

fn locate(command: &str, workspace: &Path) -> Option<(PathBuf, fs::Metadata)> {
    let folders = match command.contains('/') {
        true => vec![workspace.to_path_buf()],
        false => env::split_paths(&env::var_os("PATH")?).collect(),
    };
    folders.into_iter().find_map(|folder| {
        let path = std::path::absolute(folder.join(command)).ok()?;
        let file = fs::metadata(&path).ok()?;
        (file.is_file() && file.mode() & 0o111 != 0).then_some((path, file))
    })
}
