//! problems/editor-index.rs names every Rust file in problems/ as a module. That is how
//! rust-analyzer and clippy see files that are never linked into the judge.

use std::path::{Path, PathBuf};

use heck::ToSnakeCase;

use super::Workspace;
use crate::error::Result;
use crate::files::{self, read_text, TEXT_LIMIT_MB};
use crate::paths::entries;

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
        let found = rust_files(&folder, 3);
        let names = found.iter().filter_map(|file| file.strip_prefix(&folder).ok()?.to_str());
        let mut names: Vec<_> = names.filter(|&name| name != NAME).collect();
        // The order that rustfmt wants.
        names.sort_by_key(|name| module(name));
        new.extend(names.into_iter().map(listing));
        if new == old {
            return Ok(());
        }
        files::replace(&path, &new)
    }
}

fn module(file: &str) -> String {
    file.replace(|c: char| !c.is_ascii_alphanumeric(), "_").to_snake_case()
}

fn listing(file: &str) -> String {
    format!("#[path = {file:?}]\nmod _{};\n", module(file))
}

fn rust_files(folder: &Path, depth: u32) -> Vec<PathBuf> {
    let found = |path: PathBuf| match path.extension() {
        _ if path.is_dir() && depth > 1 => rust_files(&path, depth - 1),
        Some(extension) if extension == "rs" => vec![path],
        _ => Vec::new(),
    };
    entries(folder).into_iter().flat_map(found).collect()
}
