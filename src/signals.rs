//! Leaves nothing running, and the terminal as it was, however the judge is stopped.

use signal_hook::consts::{SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use crate::terminal::screen;

pub fn handle() {
    let Ok(mut signals) = Signals::new([SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH]) else {
        return;
    };
    std::thread::spawn(move || {
        for signal in &mut signals {
            match signal {
                SIGWINCH => screen::redraw(),
                SIGTSTP => screen::while_away(|| drop(emulate_default_handler(signal))),
                _ => screen::while_away(|| die_of(signal)),
            }
        }
    });
}

pub fn die_of(signal: i32) -> ! {
    judge::process::end_all();
    let _ = emulate_default_handler(signal);
    std::process::exit(128 + signal)
}
