//! From how a run ended to its answers or its verdict.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use super::meter::Meter;
use super::output::Output;
use super::{Bytes, Failure, Run, Usage};
use crate::statement::Limits;
use crate::value::wire::Reader;
use crate::verdict::Verdict::{MemoryLimit, OutputLimit, RuntimeError, TimeLimit};

/// A run that has printed this much when its time is up is taken to print without end.
const HEAVY_OUTPUT: usize = 512 << 10;

pub enum End {
    Exited(ExitStatus),
    /// By the meter.
    Stopped,
    AnswerTooLarge {
        limit_mb: usize,
    },
    PrintedTooMuch {
        limit_mb: usize,
    },
}

pub struct Ending {
    pub end: End,
    pub reply: Bytes,
    pub output: Output,
    pub meter: Meter,
    /// Nothing was left behind, so the driver may serve again.
    pub is_clean: bool,
}

enum Reply {
    Answers(Vec<Bytes>),
    Error(String),
    OutOfMemory,
    StackOverflow,
}

impl Reply {
    fn read(bytes: &[u8], count: usize) -> Option<Self> {
        let mut reader = Reader(Reader(bytes).blob()?);
        Some(match reader.bytes()? {
            [0] => {
                let answers = (0..count).map(|_| reader.blob().map(<[u8]>::to_vec));
                Self::Answers(answers.collect::<Option<_>>()?)
            }
            [1] => Self::Error(format!("{:.8000}", String::from_utf8_lossy(reader.0).trim_end())),
            [2] => Self::OutOfMemory,
            [3] => Self::StackOverflow,
            _ => return None,
        })
    }
}

impl Ending {
    pub fn into_run(self, count: usize, limits: Limits) -> Run<Vec<Bytes>> {
        let output = self.output.text();
        let result = self.result(count, limits, &output);
        Run { result, usage: Usage { time: self.meter.cpu, memory_kb: self.meter.peak_kb, output } }
    }

    fn result(&self, count: usize, limits: Limits, output: &str) -> Result<Vec<Bytes>, Failure> {
        let (meter, seconds, memory) = (&self.meter, limits.time.as_secs_f64(), limits.memory_mb);
        let (verdict, message) = match (&self.end, Reply::read(&self.reply, count)) {
            (End::AnswerTooLarge { limit_mb }, _) => {
                (OutputLimit, format!("the answer is larger than {limit_mb} MB"))
            }
            (End::PrintedTooMuch { limit_mb }, _) => {
                (OutputLimit, format!("printed more than {limit_mb} MB"))
            }
            (_, Some(Reply::StackOverflow)) => (
                RuntimeError,
                format!("stack overflow: the {} MB stack is full", limits.stack_mb()),
            ),
            (_, Some(Reply::OutOfMemory)) => {
                (MemoryLimit, format!("asked for more than {memory} MB"))
            }
            _ if meter.is_over_memory() => (MemoryLimit, format!("used more than {memory} MB")),
            (End::Stopped, _) if self.output.length > HEAVY_OUTPUT => {
                let printed = self.output.length as f64 / f64::from(1 << 20);
                (OutputLimit, format!("printed {printed:.1} MB and ran past {seconds} s"))
            }
            (End::Stopped, _) if meter.asleep > meter.cpu => {
                (TimeLimit, format!("asleep or blocked after {seconds} s"))
            }
            (End::Stopped, _) => (TimeLimit, format!("still running after {seconds} s")),
            _ if meter.is_over_time() => (TimeLimit, format!("took longer than {seconds} s")),
            (_, Some(Reply::Answers(answers))) => return Ok(answers),
            (_, Some(Reply::Error(message))) => (RuntimeError, message),
            (End::Exited(status), None) => (RuntimeError, describe_crash(*status, output)),
        };
        Err(Failure { verdict, message })
    }
}

fn describe_crash(status: ExitStatus, output: &str) -> String {
    let is_abort = status.signal() == Some(libc::SIGABRT);
    if let Some(reason) = reason_for_abort(output).filter(|_| is_abort) {
        return reason;
    }
    let Some(signal) = status.signal() else {
        return format!("exited with code {} before returning", status.code().unwrap_or_default());
    };
    let cause = match signal {
        libc::SIGSEGV | libc::SIGBUS => "segmentation fault",
        libc::SIGABRT => "aborted",
        libc::SIGFPE => "division by zero or overflow",
        _ => "killed",
    };
    let name = signal_hook::low_level::signal_name(signal);
    format!("{cause} ({})", name.map_or_else(|| format!("signal {signal}"), str::to_string))
}

/// What `assert` or a sanitizer printed last, without the function's long signature.
fn reason_for_abort(output: &str) -> Option<String> {
    let last = |mark| output.lines().rev().find_map(|line| line.split_once(mark));
    if let Some((place, claim)) = last(": Assertion ") {
        let place = place.rsplit("program: ").next()?.split(": ").next()?;
        return Some(format!("{place}: assertion {claim}"));
    }
    let undefined = last(": runtime error: ").map(|(place, cause)| format!("{place}: {cause}"));
    undefined.or_else(|| Some(last("SUMMARY: ")?.1.split(" in ").next()?.to_string()))
}
