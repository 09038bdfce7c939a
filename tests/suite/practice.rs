//! `judge practice`, `judge round` and `judge history`, on a real terminal.

use serde_json::json;

use crate::support::*;

const ATTEMPT: &str = "problems/twice/attempts/attempt_1.rs";
const CRASHES_AT_1000: &str = "assert!(n < 1000); 2 * n";

fn playing(folder: &Folder, line: &str) -> Running {
    let args: Vec<_> = line.split(' ').chain(["--color", "never"]).collect();
    Running::in_terminal(&mut folder.command(&args), 100)
}

#[test]
fn practice_runs_the_system_test_and_then_gives_the_score() {
    let folder = Folder::bounded_twice();
    let attempt = "problems/twice/attempts/attempt_2.rs";
    folder.write("problems/twice/reference.rs", twice_in("rs", "2 * n")).write(ATTEMPT, "mine");

    let mut practice = playing(&folder, "practice --points 500");
    practice.awaits("Double it.");
    practice.awaits(attempt);
    assert!(folder.read(attempt).contains("todo!()"));
    folder.write(attempt, twice_in("rs", "3 * n"));
    practice.awaits("0 of 2 cases accepted");
    folder.write(attempt, twice_in("rs", "2 * n % 100"));
    practice.awaits("expected 100, returned 0");
    practice.awaits("fix it and save");
    folder.write(attempt, twice_in("rs", "n + n"));
    practice.awaits("Solved in");
    practice.awaits("of 500 points");
    assert!(practice.child.wait().unwrap().success());

    assert_eq!(folder.read(ATTEMPT), "mine");
    assert!(!practice.output().contains("2 * n"));
    folder.judge(attempt).exits(0).says("3 of 3");
    folder.judge("history").says("solved, after WA on 50").says("1 of 1 attempt solved");
    assert_eq!(folder.json("list")[0]["solved"], true);
}

#[test]
fn a_score_says_so_where_answers_were_not_checked() {
    let folder = Folder::bounded_twice();
    std::fs::remove_file(folder.path.join("problems/twice.rs")).unwrap();
    let mut practice = playing(&folder, "practice Twice");
    practice.awaits(ATTEMPT);
    folder.write(ATTEMPT, twice_in("rs", "2 * n % 100"));
    practice.awaits("of 250 points, but answers were checked on the examples only");
    practice.child.wait().unwrap();
    folder.judge("history").says("0 of 1 attempt solved; 1 unchecked");
    let listed = &folder.json("list")[0];
    assert_eq!((&listed["solved"], &listed["answers_checked"]), (&json!(true), &json!(false)));

    folder.pasting("end", &["round", "--random"]).exits(0).says("Twice");

    // What is graded again is what earned the score.
    folder.write(ATTEMPT, twice_in("rs", "2 * n")).write("t/0.in", "70").write("t/0.out", "140");
    folder.judge("import-tests Twice t").says("history --regrade");
    assert_eq!(folder.json("history --regrade")[0]["failed_on"], "WA on official test 0");
}

#[test]
fn a_killed_practice_is_on_record_with_the_official_test_that_it_failed() {
    let folder = Folder::twice();
    folder.write("t/0.in", "70").write("t/0.out", "140").judge("import-tests Twice t").exits(0);
    let mut practice = playing(&folder, "practice Twice");
    practice.awaits(ATTEMPT);
    folder.write(ATTEMPT, twice_in("rs", "2 * n % 100"));
    practice.awaits("fix it and save");
    wait_until(|| "the record".into(), || folder.read("problems/history.jsonl").contains("WA"));
    practice.signal("KILL");
    let attempt = &folder.json("history")[0];
    assert_eq!(attempt["failed_on"], "WA on official test 0");
    assert_eq!((&attempt["solved"], &attempt["score"]), (&json!(false), &json!(0.0)));
}

#[test]
fn a_round_outlives_its_terminal_and_charges_for_a_resubmission() {
    let folder = Folder::bounded_twice();
    let mut round = playing(&folder, "round Twice");
    round.awaits("not opened");
    round.type_line("submit");
    round.awaits("first `open 1`");
    round.type_line("open 1");
    round.awaits("Only `submit` submits");
    folder.write(ATTEMPT, twice_in("rs", "2 * n"));
    round.awaits("2 of 2 cases accepted");
    round.type_line("submit");
    round.awaits("is submitted for 2");
    // As abrupt as a hang-up, which would be ignored if the tests ran under `nohup`.
    round.signal("KILL");
    round.child.wait().unwrap();

    folder.judge("round --random").exits(2).says("a round is in progress");
    let mut round = playing(&folder, "round");
    round.awaits("submitted for");
    round.type_line("submit 1");
    round.awaits("is submitted for");
    // What is saved but not submitted does not count.
    folder.write(ATTEMPT, twice_in("rs", "0 * n"));
    round.awaits("0 of 2 cases accepted");
    round.type_line("end");
    round.awaits("in all");
    round.child.wait().unwrap();
    let score = folder.json("history")[0]["score"].as_f64().unwrap();
    assert!((200.0..=225.0).contains(&score), "{score}");
    folder.judge("").never_says("submitted_");
    folder.judge("round --random").exits(2).says("no problem here is unsolved");
}

#[test]
fn the_system_test_at_the_end_of_a_round_zeroes_what_fails() {
    let folder = Folder::bounded_twice();
    let mut round = playing(&folder, "round --random");
    round.type_line("open 1");
    round.awaits("Only `submit` submits");
    folder.write(ATTEMPT, twice_in("rs", CRASHES_AT_1000));
    round.awaits("2 of 2 cases accepted");
    round.type_line("submit");
    round.awaits("is submitted for");
    round.type_line("end");
    round.awaits("0.00  Twice  RE on 1000");
    round.awaits("0.00  in all");
}

#[test]
fn judges_at_once_lose_no_record_and_a_torn_line_harms_no_other() {
    let folder = Folder::twice();
    folder.write("problems/history.jsonl", r#"{"version":1,"date":"20"#);
    let mut all: Vec<_> = (0..6).map(|_| playing(&folder, "practice Twice")).collect();
    all.iter_mut().for_each(|practice| practice.awaits("Every save is judged"));
    let ran = folder.judge("history --format json");
    assert_eq!(ran.says("history.jsonl:1").json().as_array().unwrap().len(), 6);
}

#[test]
fn a_round_counts_what_any_terminal_submitted_with_its_library_as_it_was() {
    let (folder, library) = (Folder::bounded_twice(), "problems/twice/attempts/own.rs");
    let mut first = playing(&folder, "round Twice");
    first.type_line("open 1");
    first.awaits("Only `submit` submits");
    folder.write(library, "pub const FACTOR: i32 = 2;");
    folder.write(ATTEMPT, format!("mod own;\n{}", twice_in("rs", "own::FACTOR * n")));
    folder.pasting("submit 1", &["round"]).says("is submitted");
    folder.write(library, "pub const FACTOR: i32 = 3;");
    first.type_line("end");
    first.awaits("Twice  passed");
}

#[test]
fn a_round_ends_though_its_files_are_gone() {
    let folder = Folder::bounded_twice();
    folder.pasting("open 1\nsubmit 1", &["round", "Twice"]).says("is submitted");
    std::fs::remove_dir_all(folder.path.join("problems/twice")).unwrap();
    folder.pasting("end", &["round"]).exits(0).says("is gone");
    assert!(!folder.has("problems/round.json"));
}
