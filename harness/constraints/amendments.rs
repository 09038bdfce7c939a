//! constraints.toml, in which the user deals with the sentences that were not understood.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::error::{Error, Result};
use crate::settings::read_toml;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    sentence: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    /// Any part of the sentence. Without it, `means` is one more constraint.
    text: Option<String>,
    means: Option<String>,
    #[serde(default)]
    irrelevant: bool,
    validator: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Amendment {
    Restated(String),
    Irrelevant,
    /// A program that holds inputs to this sentence alone.
    Validator(PathBuf),
}

pub fn path(kit: &Path) -> PathBuf {
    kit.join("constraints.toml")
}

/// Each sentence with its amendment, and after them those that the file adds.
pub fn apply(
    kit: Option<&Path>,
    sentences: Vec<String>,
) -> Result<Vec<(String, Option<Amendment>)>> {
    let mut amended: Vec<_> = sentences.into_iter().map(|text| (text, None)).collect();
    let Some(kit) = kit else { return Ok(amended) };
    let file = path(kit);
    for (number, entry) in (1..).zip(read_toml::<File>(&file)?.sentence) {
        let refuse = |cause: &str| Error::in_file(&file, format!("sentence {number}: {cause}"));
        let amendment = match (entry.means, entry.irrelevant, entry.validator) {
            (Some(words), false, None) => Amendment::Restated(words),
            (None, true, None) => Amendment::Irrelevant,
            (None, false, Some(program)) => Amendment::Validator(kit.join(program)),
            _ => {
                return Err(refuse("expected one of `means`, `irrelevant = true` and `validator`"))
            }
        };
        match (entry.text, amendment) {
            (None, Amendment::Restated(words)) => {
                amended.push((words.clone(), Some(Amendment::Restated(words))))
            }
            (None, _) => return Err(refuse("expected `text`, with some words of the sentence")),
            (Some(part), amendment) => {
                let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
                let mut found = amended.iter_mut().filter(|(text, _)| text.contains(&words(&part)));
                match (found.next(), found.next()) {
                    (Some((_, place)), None) => *place = Some(amendment),
                    (None, _) => {
                        return Err(refuse(&format!("no constraint has the words \"{part}\"")))
                    }
                    _ => {
                        return Err(refuse(&format!(
                            "several constraints have the words \"{part}\""
                        )))
                    }
                }
            }
        }
    }
    Ok(amended)
}
