//! Lets rust-analyzer, rustfmt and clippy see the files here, which the judge never links.
//! `judge import` and `judge practice` keep the list up to date.

#![allow(dead_code)]

#[path = "coloring_rectangles/generator.rs"]
mod _coloring_rectangles_generator_rs;
#[path = "coloring_rectangles/reference.rs"]
mod _coloring_rectangles_reference_rs;
#[path = "coloring_rectangles.rs"]
mod _coloring_rectangles_rs;
#[path = "coloring_rectangles/validator.rs"]
mod _coloring_rectangles_validator_rs;
#[path = "transform_board_div2/checker.rs"]
mod _transform_board_div2_checker_rs;
#[path = "transform_board_div2/generator.rs"]
mod _transform_board_div2_generator_rs;
#[path = "transform_board_div2.rs"]
mod _transform_board_div2_rs;
#[path = "transform_board_div2/validator.rs"]
mod _transform_board_div2_validator_rs;
#[path = "turn_on_the_lights_cascade/generator.rs"]
mod _turn_on_the_lights_cascade_generator_rs;
#[path = "turn_on_the_lights_cascade/reference.rs"]
mod _turn_on_the_lights_cascade_reference_rs;
#[path = "turn_on_the_lights_cascade.rs"]
mod _turn_on_the_lights_cascade_rs;
#[path = "turn_on_the_lights_cascade/validator.rs"]
mod _turn_on_the_lights_cascade_validator_rs;
#[path = "turn_on_the_lights/generator.rs"]
mod _turn_on_the_lights_generator_rs;
#[path = "turn_on_the_lights/reference.rs"]
mod _turn_on_the_lights_reference_rs;
#[path = "turn_on_the_lights.rs"]
mod _turn_on_the_lights_rs;
#[path = "turn_on_the_lights/validator.rs"]
mod _turn_on_the_lights_validator_rs;
#[path = "words_puzzle/generator.rs"]
mod _words_puzzle_generator_rs;
#[path = "words_puzzle/reference.rs"]
mod _words_puzzle_reference_rs;
#[path = "words_puzzle.rs"]
mod _words_puzzle_rs;
#[path = "words_puzzle/validator.rs"]
mod _words_puzzle_validator_rs;
