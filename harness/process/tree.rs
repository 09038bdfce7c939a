//! A process and its descendants, as /proc shows them.

use std::collections::BTreeSet;
use std::fs::read_to_string;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::files::entries;

/// What a tree of processes has used so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    pub cpu: Duration,
    pub resident_kb: u64,
    /// Some thread is running, or waits only for a processor or a disk.
    pub is_busy: bool,
}

pub fn sample(root: i32) -> Sample {
    // SAFETY: `sysconf` takes no pointer.
    let [ticks, page] =
        [libc::_SC_CLK_TCK, libc::_SC_PAGESIZE].map(|n| unsafe { libc::sysconf(n) });
    let mut sample = Sample::default();
    for id in family(root) {
        let fields = stat(Path::new(&format!("/proc/{id}")));
        let number = |field: usize| fields.get(field - 3).and_then(|text| text.parse().ok());
        // proc(5) numbers the fields: 14 to 17 are CPU times, 24 is the resident size.
        sample.cpu += Duration::from_secs((14..=17).filter_map(number).sum()) / ticks as u32;
        sample.resident_kb += number(24).unwrap_or(0) * page as u64 / 1024;
        sample.is_busy = sample.is_busy || has_thread(id, |state| matches!(state, "R" | "D"));
    }
    sample
}

/// Kills until none is left alive, and returns the dead.
pub fn kill_descendants(root: i32) -> BTreeSet<i32> {
    let mut killed = BTreeSet::new();
    loop {
        let found = &family(root)[1..];
        let count = killed.len();
        // A whole group dies at once, however fast it forks.
        found.iter().flat_map(|&id| [-id, id]).for_each(|id| super::signal(id, libc::SIGKILL));
        killed.extend(found);
        // One that was dying while it was listed may have left an orphan, so look once more.
        let is_alive = |&id| has_thread(id, |state| !matches!(state, "Z" | "X"));
        if killed.len() == count && !found.iter().any(is_alive) {
            return killed;
        }
        std::thread::yield_now();
    }
}

/// The root comes first.
fn family(root: i32) -> Vec<i32> {
    let mut family = vec![root];
    let mut next = 0;
    while let Some(&id) = family.get(next) {
        for thread in threads(id) {
            let children = read_to_string(thread.join("children")).unwrap_or_default();
            family.extend(children.split_whitespace().filter_map(|id| id.parse::<i32>().ok()));
        }
        next += 1;
    }
    family
}

fn threads(id: i32) -> Vec<PathBuf> {
    entries(Path::new(&format!("/proc/{id}/task")))
}

fn has_thread(id: i32, in_state: impl Fn(&str) -> bool) -> bool {
    threads(id).iter().any(|thread| stat(thread).first().is_some_and(|state| in_state(state)))
}

/// The fields after the command's name, which may hold anything.
fn stat(folder: &Path) -> Vec<String> {
    let bytes = std::fs::read(folder.join("stat")).unwrap_or_default();
    let fields = bytes.rsplit(|&byte| byte == b')').next().unwrap_or_default();
    String::from_utf8_lossy(fields).split_whitespace().map(str::to_string).collect()
}
