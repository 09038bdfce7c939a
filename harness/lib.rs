//! The library behind `judge`. Data goes one way: statement → fixtures → build → run → check →
//! events. Nothing here prints, and nothing here knows any problem.
//!
//! Only [`kit`] is a public interface. The hidden modules serve the binary and may change.

pub mod kit;

#[doc(hidden)]
pub mod build;
#[doc(hidden)]
pub mod cache;
#[doc(hidden)]
pub mod catalogue;
#[doc(hidden)]
pub mod constraints;
#[doc(hidden)]
pub mod doctor;
#[doc(hidden)]
pub mod error;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod fixtures;
#[doc(hidden)]
pub mod judging;
#[doc(hidden)]
pub mod language;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod oracles;
#[doc(hidden)]
pub mod os;
#[doc(hidden)]
pub mod parallel;
#[doc(hidden)]
pub mod paths;
#[doc(hidden)]
pub mod practice;
#[doc(hidden)]
pub mod problem;
#[doc(hidden)]
pub mod program;
#[doc(hidden)]
pub mod protocol;
#[doc(hidden)]
pub mod run;
#[doc(hidden)]
pub mod search;
#[doc(hidden)]
pub mod settings;
#[doc(hidden)]
pub mod statement;
#[doc(hidden)]
pub mod survey;
#[doc(hidden)]
pub mod systest;
#[doc(hidden)]
pub mod value;
#[doc(hidden)]
pub mod verdict;
#[doc(hidden)]
pub mod verify;
#[doc(hidden)]
pub mod workspace;
