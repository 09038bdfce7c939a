//! TransformBoardDiv2 as other judges need it: one program that reads and writes text.
//!
//!     plain < INPUT        solves
//!     plain INPUT OUTPUT   checks
//!     plain generate       prints an input

use std::hash::{BuildHasher, RandomState};
use std::{env, fs, io};

extern crate self as judge;

#[path = "../../problems/transform_board_div2/checker.rs"]
mod checker;
#[path = "../../problems/transform_board_div2/generator.rs"]
mod generator;
#[path = "../../harness/kit/mod.rs"]
pub mod kit;
#[path = "../../problems/transform_board_div2.rs"]
mod solution;

fn boards(text: &str) -> Vec<Vec<String>> {
    text.lines().map(|line| line.split(' ').map(String::from).collect()).collect()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    match &env::args().collect::<Vec<_>>()[1..] {
        [] => {
            let boards = boards(&io::read_to_string(io::stdin())?);
            let steps = solution::get_operations(&boards[0], &boards[1]);
            println!("{}", steps.iter().map(i32::to_string).collect::<Vec<_>>().join(" "));
        }
        [_] => {
            let recipe =
                kit::Recipe { seed: RandomState::new().hash_one(()), ..Default::default() };
            let (start, target) = generator::generate(&mut kit::Choices::new(recipe));
            println!("{}\n{}", start.join(" "), target.join(" "));
        }
        [one, other, ..] => {
            // oj puts the solution's output first.
            let (input, output) = if one.ends_with(".in") { (one, other) } else { (other, one) };
            let (boards, output) =
                (boards(&fs::read_to_string(input)?), fs::read_to_string(output)?);
            let steps: Vec<_> =
                output.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
            checker::check(&boards[0], &boards[1], &steps, None, &mut kit::Review::default())?;
        }
    }
    Ok(())
}
