//! Checks TransformBoardDiv2's solution and checker on every pair of boards.
//!
//!     cargo run --release --example exhaustive           # every shape of up to 12 cells
//!     cargo run --release --example exhaustive -- 4x4    # one shape

use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};

use indicatif::{ProgressBar, ProgressStyle};

#[path = "../tests/suite/board_search.rs"]
mod board_search;

fn main() -> ExitCode {
    let sizes = match std::env::args().nth(1).map(|text| parse_size(&text)) {
        None => board_search::sizes(12),
        Some(Some(size)) => vec![size],
        Some(None) => {
            eprintln!("expected a shape of up to 16 cells, such as 4x4");
            return ExitCode::from(2);
        }
    };
    let pairs = sizes.iter().map(|(rows, columns)| 1 << (2 * rows * columns));
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} pairs, {eta} left");
    let bar = ProgressBar::new(pairs.sum()).with_style(style.expect("a valid template"));
    for &(rows, columns) in &sizes {
        let shape = board_search::Shape::new(rows, columns);
        let next = AtomicUsize::new(0);
        let work = || {
            let starts = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for start in starts.take_while(|&start| start < shape.boards.len()) {
                shape.verify_from(start);
                bar.inc(shape.boards.len() as u64);
            }
        };
        std::thread::scope(|scope| {
            for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
                scope.spawn(work);
            }
        });
    }
    bar.finish_and_clear();
    let (pairs, seconds) = (bar.position(), bar.elapsed().as_secs());
    println!("{pairs} pairs of boards agree with the search ({seconds} s)");
    ExitCode::SUCCESS
}

fn parse_size(text: &str) -> Option<(usize, usize)> {
    let (rows, columns) = text.split_once('x')?;
    let size = (rows.parse().ok()?, columns.parse().ok()?);
    board_search::sizes(16).contains(&size).then_some(size)
}
