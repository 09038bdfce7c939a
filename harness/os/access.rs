//! What a confined process may use, besides the system's own files.

use std::env;
use std::path::PathBuf;
use std::process::Command;

/// All that a toolchain needs of the user's environment.
const KEPT_VARIABLES: [&str; 5] =
    ["PATH", "LD_LIBRARY_PATH", "JAVA_HOME", "DOTNET_ROOT", "PYTHONHOME"];

#[derive(Clone, Default)]
pub struct Access {
    /// Files, and folders with all that they hold.
    pub readable: Vec<PathBuf>,
    /// Folders in which it can see the names, as an import must.
    pub listable: Vec<PathBuf>,
    /// Its temporary folder.
    pub writable: PathBuf,
}

impl Access {
    pub const LARGEST_FILE_MB: u64 = 256;
    pub const MOST_PROCESSES: usize = 32;

    /// Leaves the variables that the judge has set, and hardly any of the user's.
    pub(super) fn clear_environment(&self, command: &mut Command) {
        let set = command
            .get_envs()
            .filter_map(|(name, value)| Some((name.to_owned(), value?.to_owned())));
        let set: Vec<_> = set.collect();
        let kept = KEPT_VARIABLES.iter().filter_map(|name| Some((name, env::var_os(name)?)));
        command
            .env_clear()
            .envs(kept)
            .envs(set)
            .env("HOME", &self.writable)
            .env("TMPDIR", &self.writable);
    }
}
