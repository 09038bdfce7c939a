//! The only way out to the terminal.

pub mod output;
pub mod screen;
pub mod text;

pub use output::{choose_colour, complain, full_width, print, remark, status, width};
