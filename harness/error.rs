//! The one error type: bad input, with the file, the place and the cause.

use std::fmt;
use std::path::Path;

use crate::files::shown;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug)]
pub struct Error {
    pub message: String,
    /// The text around the fault.
    pub excerpt: Option<String>,
}

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), excerpt: None }
    }

    pub fn in_file(path: &Path, cause: impl fmt::Display) -> Self {
        Self::new(format!("{}: {cause}", shown(path)))
    }

    /// A fault at byte `column` of line `number`, whose text is `line`.
    pub(crate) fn in_line(
        path: &Path,
        (number, line): (usize, &str),
        column: usize,
        cause: impl fmt::Display,
    ) -> Self {
        let message = format!("{}:{number}: {cause}", shown(path));
        Self { message, excerpt: Some(excerpt(line, column)).filter(|text| !text.is_empty()) }
    }

    /// A fault at byte `offset` of the file's `text`.
    pub(crate) fn in_text(
        path: &Path,
        text: &str,
        offset: usize,
        cause: impl fmt::Display,
    ) -> Self {
        let before = &text.as_bytes()[..offset.min(text.len())];
        let start = before.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let number = before.iter().filter(|&&byte| byte == b'\n').count() + 1;
        let line = text[start..].lines().next().unwrap_or_default();
        Self::in_line(path, (number, line), before.len() - start, cause)
    }
}

fn excerpt(line: &str, column: usize) -> String {
    const WIDTH: usize = 70;
    let position = line.char_indices().take_while(|(at, _)| *at < column).count();
    let skipped = if position < WIDTH - 10 { 0 } else { position - WIDTH / 2 };
    let mut rest = line.chars().skip(skipped);
    let kept: String = rest.by_ref().take(WIDTH).collect();
    let dots = |cut: bool| if cut { "…" } else { "" };
    format!("{}{}{}", dots(skipped > 0), kept.trim(), dots(rest.next().is_some()))
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message)?;
        self.excerpt.iter().try_for_each(|excerpt| write!(out, "\n  | {excerpt}"))
    }
}

impl std::error::Error for Error {}

/// Names the file that an operation failed on.
pub(crate) trait InFile<T> {
    fn in_file(self, path: &Path) -> Result<T>;
}

impl<T> InFile<T> for std::io::Result<T> {
    fn in_file(self, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::in_file(path, cause))
    }
}
