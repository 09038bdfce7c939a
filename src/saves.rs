//! Notices when a file is saved. It watches folders, since editors save by renaming.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{channel, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use judge::error::{Error, Result};
use judge::process::Cancel;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

/// One save can be several events; this much quiet ends it.
const SETTLED: Duration = Duration::from_millis(30);

#[derive(Default)]
struct Interest {
    files: Vec<PathBuf>,
    /// Stops the run that a save has made stale.
    cancel: Cancel,
}

pub struct Saves {
    watcher: RecommendedWatcher,
    interest: Arc<Mutex<Interest>>,
    saved: Receiver<()>,
}

impl Saves {
    pub fn new() -> Result<Self> {
        let (sender, saved) = channel();
        let interest = Arc::new(Mutex::new(Interest::default()));
        let shared = Arc::clone(&interest);
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let interest = lock(&shared);
            let matters = |path: &PathBuf| interest.files.iter().any(|file| file.starts_with(path));
            let is_save = |event: Event| {
                event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(matters)
            };
            if event.is_ok_and(is_save) {
                interest.cancel.set();
                let _ = sender.send(());
            }
        });
        Ok(Self { watcher: watcher.map_err(cannot_watch)?, interest, saved })
    }

    /// Adds files, which need not exist yet.
    pub fn watch(&mut self, files: impl IntoIterator<Item = PathBuf>) -> Result<()> {
        let with_link_target = |file: PathBuf| [resolved(&file), file.canonicalize().ok()];
        for file in files.into_iter().flat_map(with_link_target).flatten() {
            // The folder above is there to tell when this one is replaced.
            let mut folders = file.ancestors().skip(1).filter(|folder| folder.is_dir());
            let mut watch = |folder| self.watcher.watch(folder, RecursiveMode::NonRecursive);
            folders.next().map(&mut watch).transpose().map_err(cannot_watch)?;
            let _ = folders.next().map(watch);
            let files = &mut lock(&self.interest).files;
            if !files.contains(&file) {
                files.push(file);
            }
        }
        Ok(())
    }

    /// Call before reading the files: any later save cancels the run.
    pub fn begin_run(&self) -> Cancel {
        let mut interest = lock(&self.interest);
        self.saved.try_iter().for_each(drop);
        interest.cancel = Cancel::default();
        interest.cancel.clone()
    }

    /// Returns whether a save came within `timeout`.
    pub fn wait(&self, timeout: Duration) -> bool {
        if self.saved.recv_timeout(timeout).is_err() {
            return false;
        }
        // The bound is for a file that is written without pause.
        for _ in 0..20 {
            if self.saved.recv_timeout(SETTLED).is_err() {
                break;
            }
        }
        true
    }
}

/// The path as events will spell it.
fn resolved(file: &Path) -> Option<PathBuf> {
    let file = std::path::absolute(file).ok()?;
    let real =
        |folder: &Path| Some(folder.canonicalize().ok()?.join(file.strip_prefix(folder).ok()?));
    file.ancestors().skip(1).find_map(real)
}

fn lock(interest: &Mutex<Interest>) -> MutexGuard<'_, Interest> {
    interest.lock().unwrap_or_else(PoisonError::into_inner)
}

fn cannot_watch(cause: notify::Error) -> Error {
    Error::new(format!("cannot watch for saves: {cause}"))
}
