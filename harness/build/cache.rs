//! The cache: a folder for each build, named by a hash of all that went into it.
//!
//! An entry appears by one rename and lists its own files, so a half-made or damaged one is never
//! used, and any number of judges can share the cache.

use std::fs::{self, File};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, io, thread};

use tempfile::TempDir;
use xxhash_rust::xxh3::Xxh3;

use crate::error::{Error, InFile, Result};
use crate::files::{entries, folder_of};

const MOST_BYTES: u64 = 1 << 30;
const MOST_ENTRIES: usize = 500;
/// A younger entry may be in use.
const GRACE: Duration = Duration::from_secs(10 * 60);
const ABANDONED: Duration = Duration::from_secs(24 * 60 * 60);
const CONTENTS: &str = ".contents";
const SCRATCH: &str = "scratch-";

fn root() -> Result<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let usual = || variable("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")));
    let folder = variable("JUDGE_CACHE_DIR").or_else(|| Some(usual()?.join("judge")));
    let folder = folder.ok_or_else(|| Error::new("no home folder; set JUDGE_CACHE_DIR"))?;
    Ok(std::path::absolute(&folder).in_file(&folder)?.join("builds"))
}

/// A new folder beside the entries, which is removed when dropped.
pub fn scratch_folder() -> Result<TempDir> {
    let root = root()?;
    let made = fs::create_dir_all(&root).and_then(|()| TempDir::with_prefix_in(SCRATCH, &root));
    made.map_err(|cause| {
        let kind = cause.kind();
        Error::in_file(&root, format!("cannot write the cache ({kind}); set JUDGE_CACHE_DIR"))
    })
}

/// Writes into an entry that is being made. Nobody sees that yet, so a plain write is safe.
pub fn write_draft(path: &Path, text: &str) -> Result<()> {
    fs::create_dir_all(folder_of(path)).and_then(|()| fs::write(path, text)).in_file(path)
}

pub struct Entry {
    pub folder: PathBuf,
}

impl Entry {
    pub fn new(key: impl Hash) -> Result<Self> {
        let mut hasher = Xxh3::new();
        (env!("JUDGE_DRIVERS_HASH"), env::consts::ARCH, key).hash(&mut hasher);
        Ok(Self { folder: root()?.join(format!("{:032x}", hasher.digest128())) })
    }

    /// Also marks the entry as just used.
    pub fn is_ready(&self) -> bool {
        let stored = fs::read_to_string(self.folder.join(CONTENTS));
        let _ = File::open(&self.folder).and_then(|folder| folder.set_modified(SystemTime::now()));
        stored.is_ok_and(|stored| stored == contents(&self.folder))
    }

    /// Makes the entry unless it is ready. Others who want it meanwhile wait, and do not repeat it.
    pub fn fill<E: From<Error>>(&self, make: impl FnOnce(&Path) -> Result<(), E>) -> Result<(), E> {
        if self.is_ready() {
            return Ok(());
        }
        let draft = scratch_folder()?;
        let _lock = Lock::take(self.folder.with_extension("lock"));
        if self.is_ready() {
            return Ok(());
        }
        thread::scope(|scope| {
            scope.spawn(|| prune(folder_of(&self.folder)));
            make(draft.path())
        })?;
        fs::write(draft.path().join(CONTENTS), contents(draft.path())).in_file(draft.path())?;
        if !self.is_ready() {
            let _ = fs::remove_dir_all(&self.folder);
        }
        if let Err(cause) = fs::rename(draft.path(), &self.folder) {
            self.is_ready().then_some(()).ok_or_else(|| Error::in_file(&self.folder, cause))?;
        }
        Ok(())
    }
}

/// Only saves work: all is still right where it fails.
struct Lock(PathBuf, File);

impl Lock {
    fn take(path: PathBuf) -> io::Result<Self> {
        let file = File::create(&path)?;
        file.lock().map(|()| Self(path, file))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = (fs::remove_file(&self.0), self.1.unlock());
    }
}

/// A line for each file: its size and its name.
fn contents(folder: &Path) -> String {
    let line = |path: PathBuf| match (fs::metadata(&path), path.file_name()) {
        (Ok(facts), _) if facts.is_dir() => contents(&path),
        (Ok(facts), Some(name)) if name != CONTENTS => format!("{} {name:?}\n", facts.len()),
        _ => String::new(),
    };
    entries(folder).into_iter().map(line).collect()
}

/// Removes the least recently used entries, and what killed judges left behind.
fn prune(root: &Path) {
    let age = |path: &Path| fs::metadata(path).ok()?.modified().ok()?.elapsed().ok();
    let aged = entries(root).into_iter().map(|path| (age(&path).unwrap_or_default(), path));
    let mut youngest_first: Vec<_> = aged.collect();
    youngest_first.sort();
    let mut bytes = 0;
    for (rank, (age, path)) in youngest_first.into_iter().enumerate() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_entry = name.len() == 32 && u128::from_str_radix(&name, 16).is_ok();
        let listed = fs::read_to_string(path.join(CONTENTS)).unwrap_or_default();
        bytes += listed
            .lines()
            .filter_map(|line| line.split(' ').next()?.parse::<u64>().ok())
            .sum::<u64>();
        let is_surplus = is_entry && age > GRACE && (bytes > MOST_BYTES || rank >= MOST_ENTRIES);
        let is_leftover = name.starts_with(SCRATCH) || name.ends_with(".lock");
        if is_surplus || is_leftover && age > ABANDONED {
            let _ = fs::remove_dir_all(&path).or_else(|_| fs::remove_file(&path));
        }
    }
}
