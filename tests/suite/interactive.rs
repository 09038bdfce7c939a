//! `judge watch` and `judge practice`.

use std::fs;

use crate::support::*;

const SOLUTION: &str = "problems/twice.rs";

fn times(factor: i32) -> String {
    format!("fn twice(n: i32) -> i32 {{ {factor} * n }}")
}

#[test]
fn watch_lives_through_renames_errors_and_missing_files() {
    let folder = Folder::twice();
    let mut watch = Running::start(&mut folder.command(&["watch"]));
    watch.awaits("2 of 2 cases accepted");
    folder.write("problems/.draft", times(3));
    fs::rename(folder.path.join("problems/.draft"), folder.path.join(SOLUTION)).unwrap();
    watch.awaits("expected 2, returned 3");
    folder.write(SOLUTION, "fn twice(");
    watch.awaits("unclosed delimiter");
    fs::remove_file(folder.path.join(SOLUTION)).unwrap();
    watch.awaits("has no solution");
    folder.write(SOLUTION, times(2));
    watch.awaits("2 of 2");
    folder.judge("add Twice 5 --expected 10").exits(0);
    watch.awaits("3 of 3");
    let statement = "problems/twice/statement.txt";
    folder.write(statement, folder.read(statement).replace("42", "43"));
    watch.awaits("expected 43");
    folder.write(
        "problems/twice/validator.rs",
        "fn validate(_: i32) -> Result<(), String> { Err(\"never\".into()) }",
    );
    watch.awaits("never");
}

#[test]
fn a_save_during_a_run_replaces_that_run() {
    let folder = Folder::twice();
    let begun = folder.path.join("begun");
    folder.write(
        SOLUTION,
        format!("fn twice(_: i32) -> i32 {{ std::fs::write({begun:?}, \"\"); loop {{}} }}"),
    );
    let mut watch = Running::start(&mut folder.command(&["watch", "--time-limit", "600"]));
    wait_until(|| "the run".into(), || begun.exists());
    folder.write(SOLUTION, times(2));
    watch.awaits("2 of 2 cases accepted");
}

#[test]
fn practice_runs_the_system_test_and_then_gives_the_score() {
    let folder = Folder::twice();
    folder.write("problems/twice/reference.rs", times(2));
    folder.write(
        "problems/twice/generator.rs",
        "fn generate(c: &mut judge::kit::Choices) -> (i32,) { (c.int(0..=99),) }",
    );
    let (earlier, attempt) =
        ("problems/twice/attempts/attempt_1.rs", "problems/twice/attempts/attempt_2.rs");
    folder.write(earlier, "mine");

    let mut practice = Running::start(&mut folder.command(&["practice", "--points", "500"]));
    practice.awaits("Double it.");
    practice.awaits(attempt);
    assert!(folder.read(attempt).contains("todo!()"));
    folder.write(attempt, times(3));
    practice.awaits("0 of 2 cases accepted");
    folder.write(attempt, "fn twice(n: i32) -> i32 { 2 * n % 100 }");
    practice.awaits("system test");
    practice.awaits("expected 100, returned 0");
    folder.write(attempt, times(2));
    practice.awaits("of 500 points");
    assert!(practice.child.wait().unwrap().success());

    assert_eq!(folder.read(earlier), "mine");
    assert!(!practice.output().contains("2 * n"));
    folder.judge(attempt).exits(0).says("3 of 3");
}
