//! Tests of behaviour, through the real binary and real compilers.

mod arena;
mod board_search;
mod builds;
mod checker;
mod compatibility;
mod custom_cases;
mod docs;
mod faults;
mod import;
mod interactive;
mod kits;
mod languages;
mod libraries;
mod machine;
mod pinned;
mod properties;
mod protocol;
mod report;
mod statements;
mod stress;
mod support;
mod workspace;

/// Only so that lints see it: the tests hand it to the judge as a file.
#[allow(dead_code)]
#[path = "../programs/faults.rs"]
mod faults_program;

#[allow(dead_code)]
#[path = "../../harness/drivers/rust/probe.rs"]
mod probe_program;
