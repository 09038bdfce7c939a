//! Typed lines. Nothing is read unless the caller asks, so a pager can have the keyboard between.

use std::io::stdin;

use rustix::event::{poll, PollFd, PollFlags, Timespec};
use rustix::{io, process, termios};

#[derive(Default)]
pub struct Keyboard {
    pending: Vec<u8>,
    is_closed: bool,
}

impl Keyboard {
    /// The next line, if a whole one has been typed. It never waits.
    pub fn line(&mut self) -> Option<String> {
        while !self.pending.contains(&b'\n') && !self.is_closed && has_input() {
            let mut bytes = [0; 1024];
            let count = io::read(stdin(), &mut bytes).unwrap_or(0);
            self.pending.extend(&bytes[..count]);
            self.is_closed = count == 0;
        }
        let unfinished = Some(self.pending.len()).filter(|&length| self.is_closed && length > 0);
        let end = self.pending.iter().position(|&byte| byte == b'\n').map(|at| at + 1);
        let line: Vec<_> = self.pending.drain(..end.or(unfinished)?).collect();
        Some(String::from_utf8_lossy(&line).trim().into())
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }
}

/// What is typed while the judge is in the background is meant for the shell.
fn has_input() -> bool {
    let is_ours = termios::tcgetpgrp(stdin()).ok().is_none_or(|it| it == process::getpgrp());
    let polled = poll(&mut [PollFd::new(&stdin(), PollFlags::IN)], Some(&Timespec::default()));
    is_ours && polled.is_ok_and(|ready| ready > 0)
}
