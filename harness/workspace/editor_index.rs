//! problems/editor-index.rs names every Rust file in problems/ as a module. That is how
//! rust-analyzer and clippy see files that are never linked into the judge.

use std::path::{Path, PathBuf};

use heck::ToSnakeCase;

use super::Workspace;
use crate::error::Result;
use crate::files::{self, entries, read_text, TEXT_LIMIT_MB};

const NAME: &str = "editor-index.rs";

impl Workspace {
    /// Lists the files anew where there is an index. Lines of any other form are the user's.
    pub(super) fn refresh_editor_index(&self) -> Result<()> {
        let (folder, path) = (self.problems_folder(), self.problems_folder().join(NAME));
        if self.is_bundled || !path.exists() {
            return Ok(());
        }
        let old = read_text(&path, TEXT_LIMIT_MB)?;
        let is_listing =
            |line: &&str| line.split('"').nth(1).is_some_and(|file| *line == listing(file));
        let mut lines: Vec<_> =
            old.lines().filter(|line| !is_listing(line)).map(String::from).collect();
        for file in rust_files(&folder, 3).into_iter().filter(|file| *file != path) {
            lines.extend(file.strip_prefix(&folder).ok().and_then(Path::to_str).map(listing));
        }
        let new = lines.join("\n") + "\n";
        if new == old {
            return Ok(());
        }
        files::replace(&path, &new)
    }
}

fn listing(file: &str) -> String {
    let module = file.replace(|c: char| !c.is_ascii_alphanumeric(), "_").to_snake_case();
    format!("#[rustfmt::skip] #[path = {file:?}] pub mod _{module};")
}

fn rust_files(folder: &Path, depth: u32) -> Vec<PathBuf> {
    let found = |path: PathBuf| match path.extension() {
        _ if path.is_dir() && depth > 1 => rust_files(&path, depth - 1),
        Some(extension) if extension == "rs" => vec![path],
        _ => Vec::new(),
    };
    entries(folder).into_iter().flat_map(found).collect()
}
