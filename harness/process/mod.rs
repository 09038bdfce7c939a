//! Starts processes and makes sure that they end. All of the judge's `unsafe` is in this module.

#![allow(unsafe_code)]

mod pipes;
mod tree;

use std::collections::BTreeSet;
use std::io::{self, PipeWriter};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, RwLock};

pub(crate) use pipes::{drain, feed, pipe_from_child, pipe_to_child, wait_for};
pub(crate) use tree::Sample;

use crate::error::{Error, Result};

/// Held for good once the judge is on its way out, so that no thread starts another process or
/// takes a killed one for a crash.
static EXITING: RwLock<()> = RwLock::new(());

/// Ends everything that the judge started. The caller must then exit.
pub fn end_all() {
    std::mem::forget(EXITING.write());
    tree::kill_descendants(std::process::id() as i32).into_iter().for_each(reap);
}

/// Lets one thread stop the builds and runs of others.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub(crate) fn check(&self) -> Result<()> {
        match self.is_set() {
            true => Err(Error::new("cancelled")),
            false => Ok(()),
        }
    }
}

/// A process and all that it starts. Dropping it ends them.
pub(crate) struct Process {
    child: Child,
    status: Option<ExitStatus>,
    /// Whether something that it started may have left its process group.
    pub may_have_strays: bool,
    /// When this closes the kernel kills the process group, even if the judge itself was killed.
    _lifeline: PipeWriter,
}

impl Process {
    /// Both of the process's output streams go to `output`. `data_limit` caps its allocations.
    pub fn spawn(
        mut command: Command,
        output: OwnedFd,
        inherited: &[OwnedFd],
        data_limit: Option<u64>,
    ) -> io::Result<Self> {
        const F_SETSIG: i32 = 10;
        let _not_exiting = EXITING.read();
        let (far_end, lifeline) = io::pipe()?;
        let tripwire = far_end.as_raw_fd();
        let kept: Vec<_> = inherited.iter().map(AsRawFd::as_raw_fd).chain([tripwire]).collect();
        let limit = |most| libc::rlimit { rlim_cur: most, rlim_max: most };
        // SAFETY: between fork and exec there are only system calls, on open descriptors.
        unsafe {
            // The judge's own parent may have left it ignored, and then no status is kept.
            libc::signal(libc::SIGCHLD, libc::SIG_DFL);
            // Orphans stay in the tree, where they can be found.
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1);
            command.pre_exec(move || {
                libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1);
                libc::fcntl(tripwire, libc::F_SETOWN, -libc::setsid());
                libc::fcntl(tripwire, F_SETSIG, libc::SIGKILL);
                libc::fcntl(tripwire, libc::F_SETFL, libc::O_ASYNC);
                for &descriptor in &kept {
                    libc::fcntl(descriptor, libc::F_SETFD, 0);
                }
                libc::setrlimit(libc::RLIMIT_CORE, &limit(0));
                if let Some(bytes) = data_limit {
                    libc::setrlimit(libc::RLIMIT_DATA, &limit(bytes));
                }
                Ok(())
            });
        }
        command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output);
        Ok(Self {
            child: command.spawn()?,
            status: None,
            may_have_strays: true,
            _lifeline: lifeline,
        })
    }

    fn id(&self) -> i32 {
        self.child.id() as i32
    }

    pub fn sample(&self) -> Sample {
        tree::sample(self.id())
    }

    /// Leaves the process unreaped, so that its id cannot pass to another before `end`.
    pub fn has_exited(&self) -> bool {
        let flags = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        // SAFETY: all zeros is a valid `siginfo_t`, and `waitid` only fills it in.
        unsafe {
            let mut info: libc::siginfo_t = std::mem::zeroed();
            libc::waitid(libc::P_PID, self.child.id(), &mut info, flags) != 0 || info.si_pid() != 0
        }
    }

    /// Ends whatever still runs, and returns how the first process ended.
    pub fn end(&mut self) -> ExitStatus {
        if let Some(status) = self.status {
            return status;
        }
        let _not_exiting = EXITING.read();
        let mut descendants = BTreeSet::new();
        if self.may_have_strays {
            // A stopped group starts nothing new, yet its leader still adopts orphans.
            signal(-self.id(), libc::SIGSTOP);
            descendants = tree::kill_descendants(self.id());
        }
        signal(-self.id(), libc::SIGKILL);
        let status = self.child.wait().unwrap_or_default();
        descendants.into_iter().chain([-self.id()]).for_each(reap);
        *self.status.insert(status)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

/// A negative `id` is a process group, here and in `reap`.
fn signal(id: i32, signal: i32) {
    // SAFETY: `kill` takes no pointer.
    unsafe { libc::kill(id, signal) };
}

fn reap(id: i32) {
    // SAFETY: `waitpid` allows a null status.
    while unsafe { libc::waitpid(id, std::ptr::null_mut(), 0) } > 0 && id < 0 {}
}
