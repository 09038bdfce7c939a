//! Pipes whose near end never blocks, so that one thread can serve a process and watch it too.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::time::Duration;

pub fn pipe_from_child() -> io::Result<(PipeReader, OwnedFd)> {
    io::pipe().map(|(near, far)| (nonblocking(near), far.into()))
}

pub fn pipe_to_child() -> io::Result<(PipeWriter, OwnedFd)> {
    io::pipe().map(|(far, near)| (nonblocking(near), far.into()))
}

fn nonblocking<T: AsRawFd>(pipe: T) -> T {
    // SAFETY: the descriptor is open.
    unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) };
    pipe
}

/// Appends what the pipe holds, up to a bound. Returns false once nothing more can come.
pub fn drain(pipe: &PipeReader, into: &mut Vec<u8>) -> bool {
    const MOST: usize = 1 << 20;
    match pipe.take(MOST as u64).read_to_end(into) {
        Ok(count) => count == MOST,
        Err(error) => error.kind() == io::ErrorKind::WouldBlock,
    }
}

/// Writes what the pipe will take, and returns the rest.
pub fn feed<'a>(mut pipe: &PipeWriter, bytes: &'a [u8]) -> &'a [u8] {
    match pipe.write(bytes) {
        Ok(count) => &bytes[count..],
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => &[],
        Err(_) => bytes,
    }
}

/// Waits until one of the pipes is ready, or for `timeout`.
pub fn wait_for(readers: &[&PipeReader], writer: Option<&PipeWriter>, timeout: Duration) {
    let readers = readers.iter().map(|pipe| (pipe.as_raw_fd(), libc::POLLIN));
    let pipes = readers.chain(writer.map(|pipe| (pipe.as_raw_fd(), libc::POLLOUT)));
    let mut set: Vec<_> =
        pipes.map(|(fd, events)| libc::pollfd { fd, events, revents: 0 }).collect();
    // SAFETY: the pointer and the length are those of one vector.
    unsafe { libc::poll(set.as_mut_ptr(), set.len() as _, timeout.as_millis() as i32) };
}
