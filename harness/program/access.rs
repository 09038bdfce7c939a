//! Which files a confined program needs: its sources and its toolchain.

use std::env;
use std::path::{Path, PathBuf};

use super::Program;
use crate::build::paths_named;
use crate::language::Language;
use crate::os::Access;
use crate::paths::folder_of;

/// Besides the languages' own. A source that names any other kind of file does not get to read it.
const PARTS_OF_PROGRAMS: [&str; 6] = ["h", "hh", "hpp", "hxx", "inc", "class"];

impl Program {
    /// `None` unless it is confined.
    pub fn access(&self, writable: &Path) -> Option<Access> {
        let (tool, sandbox) = (&self.tool, self.tool.sandbox.as_ref()?);
        let is_code = |path: &Path| {
            Language::is_source(path)
                || path.extension().is_some_and(|it| PARTS_OF_PROGRAMS.iter().any(|own| it == *own))
        };
        // Links are followed first, as one could lead anywhere.
        let related =
            self.language.related_files(&self.source).into_iter().flat_map(|it| it.canonicalize());
        let mut readable: Vec<_> =
            related.filter(|it| it.starts_with(&sandbox.root) && is_code(it)).collect();
        readable.push(self.source.path.clone());
        readable.extend(
            installation(&tool.path).into_iter().chain(installation(&tool.toolchain.program)),
        );
        readable.extend(tool.files_in_flags());
        if sandbox.is_own {
            readable.extend(paths_named(&tool.flags).chain(tool.search_folders().cloned()));
        }
        readable.sort();
        readable.dedup();
        Some(Access { readable, listable: vec![sandbox.root.clone()], writable: writable.into() })
    }
}

/// The folders that a toolchain's program was installed with, and those of any that it links to.
pub fn installation(program: &Path) -> Vec<PathBuf> {
    let (home, here) =
        (env::home_dir().unwrap_or_default(), env::current_dir().unwrap_or_default());
    // Such a folder holds the user's files as well, or else is readable anyway in the parts that matter.
    let is_shared = |folder: &Path| {
        [&home, &home.join(".local"), &here].iter().any(|it| it.starts_with(folder))
            || folder == Path::new("/usr")
    };
    let of_one = |program: PathBuf| {
        let folder = folder_of(&program);
        let whole = if folder.ends_with("bin") { folder_of(folder) } else { folder };
        if is_shared(whole) {
            program.clone()
        } else {
            whole.into()
        }
    };
    [program.into()]
        .into_iter()
        .chain(program.canonicalize())
        .filter(|it: &PathBuf| it.is_absolute())
        .map(of_one)
        .collect()
}
