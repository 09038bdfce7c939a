//! Turns a panic or a fatal signal into a reply that says what happened.

#![allow(unsafe_code)]

use std::backtrace::{Backtrace, BacktraceStatus};
use std::ffi::c_int;
use std::io::{self, ErrorKind, Write};
use std::ptr::null_mut;
use std::sync::OnceLock;

use crate::server::{finish, Reply};

/// Linux's `struct sigaction`, `stack_t` and the start of `siginfo_t`.
#[repr(C)]
struct Action(extern "C" fn(c_int, &Info), [u64; 16], c_int, usize);
#[repr(C)]
struct Stack(*mut u8, c_int, usize);
#[repr(C)]
struct Info([c_int; 3], usize);

extern "C" {
    fn sigaction(signal: c_int, action: &Action, old: *mut Action) -> c_int;
    fn sigaltstack(stack: &Stack, old: *mut Stack) -> c_int;
    fn raise(signal: c_int) -> c_int;
}

const SIGILL: c_int = 4;
const SIGABRT: c_int = 6;
const SIGSEGV: c_int = 11;
const SIGINFO_ONSTACK_NODEFER_RESETHAND: u32 = 0xC800_0004;

static FIRST_PANIC: OnceLock<String> = OnceLock::new();
static STACK_END: OnceLock<usize> = OnceLock::new();

/// A panic in another thread is the cause of the one that follows when it is joined.
pub fn first_panic() -> Option<&'static str> {
    FIRST_PANIC.get().map(String::as_str)
}

/// Must be called near the top of a stack of `stack_size` bytes.
pub fn install_handlers(stack_size: usize) {
    std::panic::set_hook(Box::new(|panic| {
        FIRST_PANIC.get_or_init(|| panic.to_string().replacen(":\n", ": ", 1) + &backtrace());
    }));
    STACK_END.get_or_init(|| &raw const stack_size as usize - stack_size);
    let spare = Vec::leak(vec![0; 1 << 20]);
    let action = Action(on_signal, [0; 16], SIGINFO_ONSTACK_NODEFER_RESETHAND as c_int, 0);
    // SAFETY: the structs have the C library's layout, and the spare stack is never freed.
    unsafe {
        sigaltstack(&Stack(spare.as_mut_ptr(), 0, spare.len()), null_mut());
        for signal in [SIGILL, SIGABRT, SIGSEGV] {
            sigaction(signal, &action, null_mut());
        }
    }
}

/// Not all of this is safe in a signal handler, but the process is lost anyway.
extern "C" fn on_signal(signal: c_int, info: &Info) {
    if signal == SIGSEGV && STACK_END.get().is_some_and(|end| end.abs_diff(info.1) < 1 << 20) {
        finish(Reply::StackOverflow, &[]);
    } else if io::Error::last_os_error().kind() == ErrorKind::OutOfMemory {
        finish(Reply::OutOfMemory, &[]);
    } else if let Some(panic) = first_panic() {
        finish(Reply::Error, panic.as_bytes());
    }
    let frames = backtrace();
    if !frames.is_empty() {
        let cause = if signal == SIGSEGV { "segmentation fault" } else { "aborted" };
        finish(Reply::Error, (cause.to_string() + &frames).as_bytes());
    }
    let _ = io::stdout().flush();
    // SAFETY: `raise` takes no pointer.
    unsafe { raise(signal) };
}

/// The frames in the judged file, under `--debug`.
fn backtrace() -> String {
    let backtrace = Backtrace::capture();
    if backtrace.status() != BacktraceStatus::Captured {
        return String::new();
    }
    let text = backtrace.to_string();
    let lines: Vec<_> = text.lines().collect();
    let frames = lines.windows(2).filter_map(|pair| {
        let place = &pair[1][pair[1].find("judged_source.rs")?..];
        Some(format!("\nat {place} in {}", pair[0].rsplit([' ', ':']).next()?))
    });
    frames.take(30).collect()
}
