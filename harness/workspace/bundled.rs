//! The problems that are built into the judge, for where there is no workspace yet.

use std::path::{Path, PathBuf};

use super::{Workspace, Written};
use crate::cache::{write_draft, Cache};
use crate::error::Result;
use crate::language::rust::KIT;

/// Each file of problems/, with its path.
const BUNDLE: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/bundle.rs"));

/// Makes a workspace a Cargo package, for an editor's sake. The judge needs none of it.
const PACKAGE: [(&str, &str); 4] = [
    ("Cargo.toml", include_str!("templates/workspace.toml")),
    (".gitignore", "/target\n"),
    (".judge/Cargo.toml", include_str!("templates/kit.toml")),
    (".judge/lib.rs", "#![allow(dead_code)]\n\npub mod kit;\n"),
];

pub(super) fn unpack_in_cache() -> Result<PathBuf> {
    let entry = Cache::locate()?.entry(BUNDLE);
    entry.fill(|folder| {
        BUNDLE.iter().try_for_each(|(name, text)| write_draft(&folder.join(name), text))
    })?;
    Ok(entry.folder)
}

/// Writes a workspace with the bundled problems, and keeps any file that is there.
pub fn init(root: &Path) -> Result<Vec<Written>> {
    let own = BUNDLE.iter().chain(&PACKAGE).map(|(name, text)| (root.join(name), text));
    let kit = KIT.iter().map(|(name, text)| (root.join(".judge").join(name), text));
    let written = own.chain(kit).map(|(path, text)| Written::create(path, text));
    let written = written.collect::<Result<_>>()?;
    let workspace = Workspace::open(root)?;
    for problem in workspace.kits().iter().flat_map(|kit| workspace.problem(kit)) {
        if problem.store.as_ref().is_some_and(|store| !store.exists()) {
            problem.store()?.refresh()?;
        }
    }
    workspace.refresh_editor_index().map(|()| written)
}
