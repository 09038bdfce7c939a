//! Reads a statement: one step turns any layout into plain text, then one grammar reads that.

mod bullets;
mod comment;
mod definition;
mod examples;
mod html;
mod layout;
mod limits;
mod markdown;
mod plain;
mod prose;

use std::ops::Range;
use std::path::{Path, PathBuf};

pub(crate) use layout::page_text;
pub use limits::Limits;
pub use plain::Heading;
use plain::Plain;

use crate::error::{Error, Result};
use crate::files::{read_text, TEXT_LIMIT_MB};
use crate::paths::shown;
use crate::value::{Case, Scalar, Signature, Tolerance};

#[derive(Clone, Debug)]
pub struct Statement {
    pub path: PathBuf,
    pub signature: Signature,
    pub rules: Rules,
    pub examples: Vec<Case>,
    /// The statement as plain text, which reads to the same values.
    pub text: String,
    /// Where in `text` each section's body lies.
    pub sections: Vec<(Heading, Range<usize>)>,
    /// Where in `text` each example starts.
    pub example_offsets: Vec<usize>,
    pub warnings: Vec<String>,
}

/// What a statement says about judging.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    pub limits: Limits,
    pub tolerance: Tolerance,
    pub many_answers: bool,
}

impl Statement {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(path, &read_text(path, TEXT_LIMIT_MB)?)
    }

    pub fn parse(path: &Path, saved: &str) -> Result<Self> {
        let plain = layout::to_plain(path, saved)?;
        let (signature, end) = definition::parse(&plain)?;
        let Some((title, start)) = plain.find_heading(Heading::Examples, end) else {
            let cause = "expected an Examples section after the Definition";
            return Err(plain.error(plain.text.len(), cause));
        };
        let (example_offsets, examples) = examples::parse(&plain, start, &signature)?;
        let (rules, warnings) = read_rules(&plain, example_offsets[0], &signature)?;
        let mut sections = sections_before(&plain, title);
        sections.push((Heading::Examples, start..plain.text.len()));
        let (path, text) = (path.into(), plain.text);
        Ok(Self { path, signature, rules, examples, text, sections, example_offsets, warnings })
    }

    /// The body of the last section with this heading: the story may use one as a word.
    pub fn section(&self, heading: Heading) -> Option<&str> {
        let (_, range) = self.sections.iter().rfind(|(title, _)| *title == heading)?;
        Some(&self.text[range.clone()])
    }

    /// All that comes before the examples, but for the Definition and the Constraints.
    pub fn story(&self) -> String {
        let is_prose = |heading| matches!(heading, Heading::Statement | Heading::Notes);
        let prose = self.sections.iter().filter(|(heading, _)| is_prose(*heading));
        prose.map(|(_, body)| &self.text[body.clone()]).collect()
    }

    pub fn constraints(&self) -> Vec<String> {
        self.items(Heading::Constraints)
    }

    /// The items of a section that is a list, each on one line.
    pub fn items(&self, heading: Heading) -> Vec<String> {
        bullets::items(self.section(heading).unwrap_or_default())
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
    let plain = layout::to_plain(path, saved)?;
    if plain.text.trim().is_empty() {
        return Err(Error::in_file(path, "expected cases, but the file is empty"));
    }
    let start = plain.find_heading(Heading::Examples, 0).map_or(0, |(_, end)| end);
    Ok(examples::parse(&plain, start, signature)?.1)
}

/// What comes before any heading is the story.
fn sections_before(plain: &Plain, end: usize) -> Vec<(Heading, Range<usize>)> {
    let mut sections = vec![(Heading::Statement, 0..end)];
    for (at, line) in plain.lines_from(0).take_while(|&(at, _)| at < end) {
        if let Some(heading) = Heading::of(line) {
            sections.last_mut().expect("there is a story").1.end = at;
            sections.push((heading, at + line.len() + 1..end));
        }
    }
    sections.retain(|(_, body)| !body.is_empty());
    sections
}

/// Reads the text up to byte `end`, and also returns any warning.
fn read_rules(plain: &Plain, end: usize, signature: &Signature) -> Result<(Rules, Vec<String>)> {
    let head = plain.text[..end].to_ascii_lowercase();
    let limits = Limits::read(&head).map_err(|fault| plain.error(fault.at, fault.cause))?;
    let sentences = prose::sentences(&head);
    let many_answers = sentences.iter().any(|it| prose::allows_many_answers(it, signature.returns));
    let mut rules = Rules { limits, tolerance: Tolerance::default(), many_answers };
    let mut warnings = Vec::new();
    if signature.returns.scalar == Scalar::Double {
        match prose::tolerance(&sentences) {
            Some(stated) => rules.tolerance = stated,
            None => warnings.extend(prose::implausible_tolerance(&sentences).map(|written| {
                let (path, used) = (shown(plain.path), rules.tolerance);
                format!("{path}: a tolerance of {written} lacks a minus sign, so the usual {used} is used")
            })),
        }
    }
    Ok((rules, warnings))
}
