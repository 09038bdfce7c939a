//! Threads. A machine that refuses one gives an error, not a panic.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::channel;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope, ScopedJoinHandle};

use crate::error::{Error, Result};

/// Lets one thread stop the builds and runs of others. The default one never does.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Option<Arc<AtomicBool>>);

impl Cancel {
    pub fn settable() -> Self {
        Self(Some(Arc::default()))
    }

    pub fn can_be_set(&self) -> bool {
        self.0.is_some()
    }

    pub fn set(&self) {
        self.0.iter().for_each(|flag| flag.store(true, Ordering::Relaxed));
    }

    pub fn check(&self) -> Result<()> {
        match &self.0 {
            Some(flag) if flag.load(Ordering::Relaxed) => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }
}

pub fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Result<ScopedJoinHandle<'scope, T>> {
    let spawned = thread::Builder::new().spawn_scoped(scope, work);
    spawned.map_err(|cause| Error::Machine(format!("cannot start a thread: {cause}")))
}

pub fn join<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Does `work` on every item at once, and returns the results in order.
pub fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Result<Vec<R>> {
    thread::scope(|scope| {
        let threads = items.into_iter().map(|item| spawn(scope, || work(item)));
        Ok(threads.collect::<Result<Vec<_>>>()?.into_iter().map(join).collect())
    })
}

/// Does `work` on `jobs` items at a time, and hands each result to `take`, in the items' order.
pub fn in_order<T: Sync, R: Send>(
    items: &[T],
    jobs: usize,
    work: impl Fn(&T) -> R + Sync,
    mut take: impl FnMut(&T, R),
) -> Result<()> {
    let (next, work) = (&AtomicUsize::new(0), &work);
    thread::scope(|scope| {
        let (sender, results) = channel();
        for sender in vec![sender; jobs.clamp(1, items.len().max(1))] {
            spawn(scope, move || loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                if items.get(index).is_none_or(|item| sender.send((index, work(item))).is_err()) {
                    break;
                }
            })?;
        }
        let (mut waiting, mut due) = (BTreeMap::new(), 0);
        for (index, result) in results {
            waiting.insert(index, result);
            while let Some(result) = waiting.remove(&due) {
                take(&items[due], result);
                due += 1;
            }
        }
        Ok(())
    })
}

/// A thread that panicked ends the judge anyway, so poison needs no handling.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
