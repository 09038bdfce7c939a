//! problems/editor-index.rs names every Rust file in problems/ as a module. That is how
//! rust-analyzer and clippy see files that are never linked into the judge.

use std::path::{Path, PathBuf};

use heck::ToSnakeCase;

use super::Workspace;
use crate::error::Result;
use crate::files::{self, entries, read_text, TEXT_LIMIT_MB};

const NAME: &str = "editor-index.rs";

impl Workspace {
    /// Lists the files anew where there is an index. Whatever else it holds is the user's.
    pub(super) fn refresh_editor_index(&self) -> Result<()> {
        let (folder, path) = (self.problems_folder(), self.problems_folder().join(NAME));
        if self.is_bundled || !path.exists() {
            return Ok(());
        }
        let old = read_text(&path, TEXT_LIMIT_MB)?;
        let listed =
            old.lines().filter_map(|line| line.strip_prefix("#[path = \"")?.strip_suffix("\"]"));
        let mut new = listed.fold(old.clone(), |text, file| text.replace(&listing(file), ""));
        for file in rust_files(&folder, 3).into_iter().filter(|file| *file != path) {
            new.extend(file.strip_prefix(&folder).ok().and_then(Path::to_str).map(listing));
        }
        if new == old {
            return Ok(());
        }
        files::replace(&path, &new)
    }
}

fn listing(file: &str) -> String {
    let module = file.replace(|c: char| !c.is_ascii_alphanumeric(), "_").to_snake_case();
    format!("#[path = {file:?}]\nmod _{module};\n")
}

fn rust_files(folder: &Path, depth: u32) -> Vec<PathBuf> {
    let found = |path: PathBuf| match path.extension() {
        _ if path.is_dir() && depth > 1 => rust_files(&path, depth - 1),
        Some(extension) if extension == "rs" => vec![path],
        _ => Vec::new(),
    };
    entries(folder).into_iter().flat_map(found).collect()
}
