//! Stress finds planted bugs that the examples miss, and shrinks them.

use serde_json::{json, Value as Json};

use crate::support::*;

/// The shipped solution, but for `bug` where `condition` holds.
fn plant(folder: &Folder, condition: &str, bug: &str) {
    let fault = format!(
        "let size = (start.len(), start[0].len());
         let all = |board: &[String], cell| board.concat().chars().all(|it| it == cell);
         if {condition} {{ {bug} }}
         plan(start, target).unwrap_or_else"
    );
    let solution = project_file("problems/transform_board_div2.rs");
    folder.write("bug.rs", solution.replace("plan(start, target).unwrap_or_else", &fault));
}

#[test]
fn planted_bugs_pass_the_examples_and_shrink_to_the_smallest_board() {
    let wrong = "return vec![-1]";
    let bugs = [
        ("size.1 == 1 && size.0 > 1", wrong, (2, 1), "WA"),
        ("size.1 == 1 && size.0 > 1 && start != target", wrong, (2, 1), "WA"),
        ("size == (3, 4)", wrong, (3, 4), "WA"),
        ("all(target, '.') && !all(start, '.')", wrong, (1, 2), "WA"),
        ("size == (4, 4) && all(start, '#') && all(target, '.')", wrong, (4, 4), "WA"),
        ("size.0 == 1 && size.1 > 1", "panic!()", (1, 2), "RE"),
    ];
    for (condition, bug, (rows, columns), verdict) in bugs {
        let folder = Folder::workspace();
        plant(&folder, condition, bug);
        folder.judge("bug.rs").exits(0);
        for seed in 1..=3 {
            let failure =
                &folder.json(&format!("stress bug.rs --runs 20000 --seed {seed}"))["failure"];
            assert_eq!(failure["verdict"], verdict, "{condition}, seed {seed}");
            let start = failure["args"][0].as_array().unwrap();
            assert_eq!(
                (start.len(), start[0].as_str().unwrap().len()),
                (rows, columns),
                "{condition}: {failure}"
            );
        }
        folder.judge("bug.rs").exits(1);
    }
}

#[test]
fn a_seed_decides_everything_and_the_case_is_kept_once() {
    let folder = Folder::workspace();
    plant(&folder, "size == (3, 4) && start[1] == \"#.#.\"", "return vec![-1]");
    let search =
        |options: &str| folder.json(&format!("stress bug.rs --runs 20000 --seed 7 {options}"));
    let first = search("--jobs 1");
    assert_eq!(first["failure"]["case"], 30);
    assert_eq!([&search("--jobs 5"), &search("--isolate")], [&first; 2]);
    assert_eq!(folder.read("fixtures/transform_board_div2/custom.json").matches("args").count(), 1);
    folder.judge("stress bug.rs --seed 7").exits(1).says("judge drop TransformBoardDiv2 30");
}

fn twice_under_stress(body: &str, options: &str) -> Ran {
    let folder = Folder::twice();
    folder.write(
        "g.rs",
        "fn generate(c: &mut judge::kit::Choices) -> (i32,) { (c.int(-1000..=1000),) }",
    );
    folder.write("s.rs", format!("fn twice(n: i32) -> i32 {{ {body} }}"));
    folder.judge(&format!(
        "stress s.rs --generator g.rs --reference problems/twice.rs --seed 1 {options}"
    ))
}

#[test]
fn a_solution_that_needs_fresh_globals_is_isolated_not_blamed() {
    let body = "static SUM: std::sync::Mutex<i32> = std::sync::Mutex::new(0);
                let mut sum = SUM.lock().unwrap(); *sum += 2 * n; *sum";
    twice_under_stress(body, "--runs 200").exits(0).says("200 inputs passed").says("fresh process");
}

#[test]
fn a_time_out_is_a_failure_and_a_clean_search_stops_by_itself() {
    let ran = twice_under_stress("while n > 900 {} 2 * n", "--time-limit 0.2 --format json");
    assert_eq!(ran.exits(1).json()["failure"]["verdict"], "TLE");
    let ran = twice_under_stress("n + n", "--time 0.2 --format json");
    assert_eq!(ran.exits(0).json()["failure"], Json::Null);
    let ran = twice_under_stress("if n < -76 { 0 } else { 2 * n }", "--format json");
    assert_eq!(ran.json()["failure"]["args"], json!([-77]));
}

#[test]
fn every_shipped_solution_agrees_with_its_kit() {
    let folder = Folder::workspace();
    for name in
        [BOARD, "WordsPuzzle", "TurnOnTheLights", "TurnOnTheLightsCascade", "ColoringRectangles"]
    {
        folder
            .judge(&format!("stress {name} --runs 3000 --seed 1"))
            .exits(0)
            .says("3000 inputs passed");
    }
}

#[test]
fn the_editorials_mistakes_are_found() {
    let folder = Folder::workspace();
    let mistakes = [
        ("words_puzzle", "second != first", "second > first"),
        ("coloring_rectangles", "as usize]), index)", "as usize]), -index)"),
    ];
    for (name, right, wrong) in mistakes {
        folder.write("bug.rs", project_file(&format!("problems/{name}.rs")).replace(right, wrong));
        let failure = &folder.json("stress bug.rs --runs 20000 --seed 1")["failure"];
        assert_eq!(failure["verdict"], "WA");
        assert!(failure["args"].to_string().len() < 40, "not shrunk: {failure}");
    }
}

#[test]
fn the_cascade_solves_the_largest_floor() {
    let floor = |row| format!("{}{}", if row == 0 { 'N' } else { 'Y' }, "Y".repeat(999));
    let case = json!({"case": 1, "args": [(0..1000).map(floor).collect::<Vec<_>>(), 1000, 0, 0], "expected": 999_999});
    let folder = Folder::workspace();
    folder.write("big.json", json!({"version": 1, "cases": [case]}).to_string());
    folder.judge("TurnOnTheLightsCascade --fixtures big.json").exits(0);
}

#[test]
fn values_that_must_be_equal_shrink_together() {
    let folder = Folder::new();
    folder.write("s.txt", statement("Max", "int max(int a, int b)", "", &[("1\n2", "2")]));
    folder.write(
        "s.rs",
        "fn max(a: i32, b: i32) -> i32 { if a == b && a > 700 { 0 } else { a.max(b) } }",
    );
    folder.write("r.rs", "fn max(a: i32, b: i32) -> i32 { a.max(b) }");
    folder.write("g.rs", "fn generate(c: &mut judge::kit::Choices) -> (i32, i32) { (c.int(0..=9999), c.int(0..=9999)) }");
    let search = folder.json("stress s.rs --reference r.rs --generator g.rs --seed 1");
    assert_eq!(search["failure"]["args"], json!([701, 701]));
}
