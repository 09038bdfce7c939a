//! The judge's side of the conversation with a driver. docs/architecture.md has the protocol.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsRawFd;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use super::ending::{End, Ending};
use super::meter::{Meter, TICK};
use super::output::Output;
use super::Failure;
use crate::build::{Program, Role};
use crate::error::{Error, Result};
use crate::language::Memory;
use crate::process::{drain, feed, pipe_from_child, pipe_to_child, wait_for, Cancel, Process};
use crate::statement::Limits;
use crate::value::wire::{put_count, Reader};
use crate::verdict::Verdict;

const OUTPUT_LIMIT_MB: usize = 64;
const START_LIMIT: Duration = Duration::from_secs(60);

pub struct Driver {
    process: Process,
    requests: PipeWriter,
    replies: PipeReader,
    statuses: PipeReader,
    output: PipeReader,
    memory: Memory,
    reply_limit_mb: usize,
    is_ready: bool,
}

impl Driver {
    /// Returns while the driver is still starting.
    pub fn start(program: &Program, limits: Limits, folder: &Path) -> Result<Self> {
        Self::spawn(program, limits, folder)
            .map_err(|cause| Error::in_file(&program.source, format!("cannot run: {cause}")))
    }

    fn spawn(program: &Program, limits: Limits, folder: &Path) -> io::Result<Self> {
        let (requests, far_requests) = pipe_to_child()?;
        let (replies, far_replies) = pipe_from_child()?;
        let (statuses, far_statuses) = pipe_from_child()?;
        let (output, far_output) = pipe_from_child()?;
        let inherited = [far_requests, far_replies, far_statuses];
        let [a, b, c] = inherited.each_ref().map(AsRawFd::as_raw_fd);

        let (mut command, memory) = program.launch(limits);
        command.env("JUDGE_DRIVER", format!("{a} {b} {c} {}", limits.stack_mb()));
        // An arena for each thread would reserve memory that counts against the data limit.
        command.env("MALLOC_ARENA_MAX", "1").current_dir(folder);
        // Only a backstop between two samples: memory that is reserved but unused is free.
        let data_limit = (limits.stack_mb() + 2 * limits.memory_mb + 1024) << 20;
        let data_limit = (memory == Memory::Resident).then_some(data_limit);
        let process = Process::spawn(command, far_output, &inherited, data_limit)?;
        let reply_limit_mb = if program.role == Role::Solution { 8 } else { 16 };
        Ok(Self {
            process,
            requests,
            replies,
            statuses,
            output,
            memory,
            reply_limit_mb,
            is_ready: false,
        })
    }

    /// Waits for the start to end, so that it is not the solution's time. Returns why it failed.
    pub fn await_start(&mut self, limits: Limits, cancel: &Cancel) -> Result<Option<Failure>> {
        if std::mem::replace(&mut self.is_ready, true) {
            return Ok(None);
        }
        let generous = Limits { time: START_LIMIT, memory_mb: Limits::MOST_MB, ..limits };
        let ending = self.exchange(&[], generous, cancel)?;
        let (verdict, cause) = match ending.end {
            End::Exited(status) if status.success() && ending.is_clean => return Ok(None),
            // The kernel's answer to static arrays that the data limit has no room for.
            End::Exited(status) if status.signal() == Some(libc::SIGSEGV) => {
                (Verdict::MemoryLimit, "its static data is too large".to_string())
            }
            _ => (Verdict::Fail, ending.output.text()),
        };
        Ok(Some(Failure { verdict, message: format!("the program did not start: {cause}") }))
    }

    pub fn serve(
        &mut self,
        calls: &[impl AsRef<[u8]>],
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<Ending> {
        let length: usize = calls.iter().map(|call| call.as_ref().len()).sum();
        let mut request = Vec::with_capacity(8 + length);
        put_count(&mut request, 4 + length);
        put_count(&mut request, calls.len());
        calls.iter().for_each(|call| request.extend_from_slice(call.as_ref()));
        self.exchange(&request, limits, cancel)
    }

    /// Sends `unsent` and collects all that comes back, until a status comes or a limit is passed.
    fn exchange(&mut self, mut unsent: &[u8], limits: Limits, cancel: &Cancel) -> Result<Ending> {
        let (mut reply, mut status, mut output) = (Vec::new(), Vec::new(), Output::default());
        let mut meter = Meter::new(limits, self.memory);
        let (mut is_clean, mut is_open) = (false, true);
        self.process.may_have_strays = true;
        let end = loop {
            cancel.check()?;
            if !unsent.is_empty() {
                unsent = feed(&self.requests, unsent);
            }
            // Waking for each line of output or each small reply would slow the solution down.
            let can_nap = (output.is_trickling() || meter.is_young()) && reply.len() < 32 << 10;
            let pipes = [&self.statuses, &self.output, &self.replies];
            let (pipes, timeout) =
                if can_nap { (&pipes[..1], TICK / 10) } else { (&pipes[..], TICK) };
            wait_for(pipes, Some(&self.requests).filter(|_| !unsent.is_empty()), timeout);

            // An exit or a status comes last, so whatever came before it is then there to read.
            let has_exited = (!is_open || !meter.is_young()) && self.process.has_exited();
            is_open = drain(&self.statuses, &mut status);
            drain(&self.replies, &mut reply);
            output.read(&self.output);
            if reply.len() > self.reply_limit_mb << 20 {
                break End::AnswerTooLarge { limit_mb: self.reply_limit_mb };
            } else if output.length > OUTPUT_LIMIT_MB << 20 {
                break End::PrintedTooMuch { limit_mb: OUTPUT_LIMIT_MB };
            } else if let Some([wait_status, micros, peak_kb, is_dirty]) = read_status(&status) {
                meter.settle(Duration::from_micros(micros), peak_kb);
                is_clean = is_dirty == 0;
                break End::Exited(ExitStatus::from_raw(wait_status as i32));
            } else if has_exited {
                break End::Exited(self.process.end());
            } else if meter.is_past_a_limit(&self.process) {
                break End::Stopped;
            }
        };
        self.process.may_have_strays = !is_clean;
        Ok(Ending { end, reply, output, meter, is_clean })
    }
}

fn read_status(bytes: &[u8]) -> Option<[u64; 4]> {
    let mut reader = Reader(bytes);
    let mut next = || reader.bytes().map(u64::from_le_bytes);
    Some([next()?, next()?, next()?, next()?])
}
