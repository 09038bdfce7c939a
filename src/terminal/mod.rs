//! The only way out to the terminal.

pub mod keyboard;
pub mod live;
pub mod output;
pub mod pager;
pub mod screen;
pub mod text;

pub use output::{choose_colour, complain, print, print_verbatim, remark, status, width};
