//! Forks a child for each request, and tells the judge how it ended.

#![allow(unsafe_code)]

use std::ffi::{c_int, c_long};
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::FromRawFd;
use std::sync::OnceLock;

use crate::crash;
use crate::wire::Wire;

extern "C" {
    fn fork() -> c_int;
    fn wait4(id: c_int, status: &mut c_int, options: c_int, usage: &mut [c_long; 18]) -> c_int;
    fn _exit(code: c_int) -> !;
}

const WNOHANG: c_int = 1;

pub enum Reply {
    Answers,
    Error,
    OutOfMemory,
    StackOverflow,
}

/// The pipe for replies, and the one process that may use it: a solution can fork, too.
static REPLIES: OnceLock<(File, u32)> = OnceLock::new();

pub fn serve(call: fn(&mut &[u8], &mut Vec<u8>)) -> ! {
    let settings = std::env::var("JUDGE_DRIVER").expect("to be started by the judge");
    let numbers: Vec<c_int> = settings.split(' ').flat_map(str::parse).collect();
    // SAFETY: the judge opened these for this process alone.
    let pipes = [0, 1, 2].map(|index| unsafe { File::from_raw_fd(numbers[index]) });
    let stack = (numbers[3] as usize) << 20;
    // A child has only the thread that forked it, and so runs on this large stack.
    let server = std::thread::Builder::new().stack_size(stack).spawn(move || {
        crash::install_handlers(stack);
        let [requests, replies, statuses] = pipes;
        fork_for_each_request(statuses).expect("to fork");
        REPLIES.get_or_init(|| (replies, std::process::id()));
        answer(&requests, call)
    });
    let _ = server.expect("room for the stack").join();
    std::process::abort()
}

/// Returns in each child.
fn fork_for_each_request(mut statuses: File) -> io::Result<()> {
    let mut report = [0; 4];
    loop {
        statuses.write_all(report.map(i64::to_le_bytes).as_flattened())?;
        let (mut status, mut usage) = (0, [0; 18]);
        // SAFETY: the only other thread holds no lock, and `usage` is as large as an `rusage`.
        let has_leftovers = unsafe {
            match fork() {
                -1 => return Err(io::Error::last_os_error()),
                0 => return Ok(()),
                child => wait4(child, &mut status, 0, &mut usage),
            };
            wait4(-1, &mut 0, WNOHANG, &mut [0; 18]) != -1
        };
        let usage = usage.map(i64::from);
        let micros = (usage[0] + usage[2]) * 1_000_000 + usage[1] + usage[3];
        report = [status.into(), micros, usage[4], has_leftovers.into()];
    }
}

fn answer(mut requests: &File, call: fn(&mut &[u8], &mut Vec<u8>)) {
    let mut length = [0; 4];
    requests.read_exact(&mut length).expect("a request");
    let mut request = vec![0; u32::from_le_bytes(length) as usize];
    requests.read_exact(&mut request).expect("a whole request");

    let answers = std::panic::catch_unwind(|| {
        let (mut input, mut output) = (&request[..], Vec::new());
        for _ in 0..u32::read(&mut input) {
            let start = output.len();
            0_u32.write(&mut output);
            call(&mut input, &mut output);
            let length = (output.len() - start - 4) as u32;
            output[start..start + 4].copy_from_slice(&length.to_le_bytes());
        }
        output
    });
    match answers {
        Ok(output) => finish(Reply::Answers, &output),
        Err(_) => finish(Reply::Error, crash::first_panic().unwrap_or("panicked").as_bytes()),
    }
}

/// Ends the child at once, whatever threads the solution has left.
pub fn finish(kind: Reply, body: &[u8]) -> ! {
    if let Some((replies, _)) = REPLIES.get().filter(|(_, id)| *id == std::process::id()) {
        let [a, b, c, d] = (body.len() as u32 + 1).to_le_bytes();
        let _ = [&[a, b, c, d, kind as u8], body]
            .iter()
            .try_for_each(|part| (&*replies).write_all(part));
    }
    let _ = io::stdout().flush();
    // SAFETY: `_exit` asks nothing of its caller.
    unsafe { _exit(0) }
}
