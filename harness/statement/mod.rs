//! Reads a statement: one step turns any layout into plain text, then one grammar reads that.

mod comment;
mod definition;
mod examples;
mod html;
mod markdown;
mod plain;
mod rules;

use std::path::Path;

use plain::{Heading, Plain};
pub use rules::{Limits, Rules};

use crate::error::{Error, Result};
use crate::files::{read_text, TEXT_LIMIT_MB};
use crate::value::{Case, Signature};

#[derive(Clone, Debug)]
pub struct Statement {
    pub signature: Signature,
    pub examples: Vec<Case>,
    /// The statement as plain text, which reads to the same values.
    pub text: String,
    /// Where in `text` each example starts.
    pub example_offsets: Vec<usize>,
}

impl Statement {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(path, &read_text(path, TEXT_LIMIT_MB)?)
    }

    pub fn parse(path: &Path, saved: &str) -> Result<Self> {
        let plain = Plain::from_any_layout(path, saved)?;
        let (signature, end) = definition::parse(&plain)?;
        let Some((_, start)) = plain.find_heading(Heading::Examples, end) else {
            let cause = "expected an Examples section after the Definition";
            return Err(plain.error(plain.text.len(), cause));
        };
        let (example_offsets, examples) = examples::parse(&plain, start, &signature)?;
        Ok(Self { signature, examples, text: plain.text, example_offsets })
    }

    /// Whether a file holds a statement, damaged or not, and so is meant to be read as one. A
    /// plugin's header, with a Definition and no examples, is not.
    pub(crate) fn is_in(path: &Path) -> bool {
        let text = read_text(path, TEXT_LIMIT_MB).unwrap_or_default().to_lowercase();
        let mut pieces = text
            .split(['\n', '<', '>'])
            .map(|piece| piece.trim_matches(|c: char| !c.is_alphabetic()));
        text.contains("method signature")
            && pieces.any(|piece| Heading::of(piece) == Some(Heading::Examples))
    }
}

/// Reads an Examples block that stands alone, or a whole statement's examples.
pub(crate) fn parse_examples(path: &Path, saved: &str, signature: &Signature) -> Result<Vec<Case>> {
    let plain = Plain::from_any_layout(path, saved)?;
    if plain.text.trim().is_empty() {
        return Err(Error::in_file(path, "expected cases, but the file is empty"));
    }
    let start = plain.find_heading(Heading::Examples, 0).map_or(0, |(_, end)| end);
    Ok(examples::parse(&plain, start, signature)?.1)
}

/// Whether a line of a statement's plain text is a section's title.
pub fn is_heading(line: &str) -> bool {
    Heading::of(line).is_some()
}
