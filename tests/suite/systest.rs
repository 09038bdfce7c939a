//! `judge systest`, from a statement and a solution alone.

use serde_json::{json, Value as Json};

use crate::support::*;

const BOUNDS: [&str; 3] = [
    "height will have between 1 and 50 elements, inclusive.",
    "Each element of height will be between 1 and 100,000, inclusive.",
    "width will be between 1 and 100,000, inclusive.",
];

/// With no workspace. The method's body is C++.
fn stairs(sentences: &[&str], body: &str) -> Folder {
    let examples = [("{1, 2}\n3", "9"), ("{5, 1, 4}\n2", "20")];
    let text = statement("Stairs", "long area(int[] height, int width)", "", &examples);
    let folder = Folder::new();
    folder.write("Stairs.txt", constrained(text, sentences)).write("Stairs.cpp", source(body));
    folder
}

fn source(body: &str) -> String {
    format!(
        "#include <bits/stdc++.h>\nusing namespace std;\nstruct Stairs {{\n\
         long long area(vector<int> height, int width) {{\nlong long total = 0;\n{body}\n\
         return total; }} }};"
    )
}

const SUM: &str = "for (long long h : height) total += h * width;";

fn search(folder: &Folder, more: &str) -> Json {
    folder.json(&format!("systest --seed 1 {more}"))
}

fn stairs_failure(sentences: &[&str], body: &str, more: &str) -> Json {
    search(&stairs(sentences, body), &format!("Stairs.cpp {more}"))["failure"].clone()
}

#[test]
fn a_crash_on_a_corner_is_certain_and_kept_in_every_language() {
    for language in languages() {
        let (folder, file) = (Folder::bounded_twice(), format!("Twice.{language}"));
        folder.write(&file, twice_in(language, "2 * n + 7 % (1000 - n) - 7"));
        std::fs::rename(folder.path.join("problems/twice.rs"), folder.path.join("aside")).unwrap();
        let failure = &search(&folder, &file)["failure"];
        assert_eq!(failure["args"], json!([1000]), "{language}: {failure}");
        assert_eq!(json!([failure["verdict"], failure["stage"]]), json!(["RE", "corners"]));
        assert_eq!(json!([failure["certain"], failure["case"]]), json!([true, 2]));
        assert_eq!(column(&folder.json(&file), "verdict"), ["AC", "AC", "RE"]);
    }
}

#[test]
fn a_kept_crash_passes_once_it_is_mended_and_says_that_its_answer_is_unchecked() {
    let folder = Folder::bounded_twice();
    folder.write("problems/twice.rs", twice_in("rs", "assert!(n < 1000); 2 * n"));
    folder.judge("systest --seed 1").exits(1).says("kept as case 2");
    folder.write("problems/twice.rs", twice_in("rs", "2 * n"));
    folder.judge("").exits(0).says("the answer is not checked");
}

#[test]
fn few_inputs_are_all_tried_and_unchecked_answers_are_owned_up_to() {
    let ran = Folder::bounded_twice().judge("systest --time 600 --seed 1");
    ran.exits(0).says("all 1000 legal inputs passed");
    let last = ran.stdout.lines().last().unwrap();
    assert_eq!(
        last,
        "Answers were not checked; start a brute force: judge new Twice reference --lang rust"
    );
}

#[test]
fn one_wrong_answer_among_all_is_found() {
    let folder = Folder::bounded_twice();
    folder.write("Twice.rs", twice_in("rs", "2 * n + i32::from(n == 617)"));
    let report = search(&folder, "Twice.rs --reference problems/twice.rs --time 600");
    assert_eq!(report["answers_checked"], true);
    let failure = &report["failure"];
    assert_eq!(json!([failure["args"], failure["expected"]]), json!([[617], 1234]));
    assert_eq!(json!([failure["verdict"], failure["certain"]]), json!(["WA", true]));
}

#[test]
fn where_two_solutions_disagree_neither_is_blamed() {
    let folder = Folder::bounded_twice();
    folder.write("Twice.rs", twice_in("rs", "2 * n % 100"));
    let ran = folder.judge("systest Twice.rs --format json --time 600 --seed 1");
    let failure = &ran.exits(1).says("either may be the wrong one").json()["failure"];
    assert_eq!(json!([failure["args"], failure["certain"]]), json!([[50], false]));
    assert!(!folder.has("fixtures/twice/custom.json"));
}

#[test]
fn a_reference_that_fails_an_example_is_the_kits_fault() {
    let folder = Folder::bounded_twice();
    folder.write("r.rs", twice_in("rs", "n + 1"));
    folder.judge("systest --reference r.rs --seed 1").exits(2).says("r.rs fails example 1");
}

#[test]
fn a_brute_force_is_used_as_far_as_it_can_finish() {
    if has("cpp") {
        let folder = stairs(&BOUNDS, &format!("{SUM} total += height.size() == 4;"));
        let brute = "for (int h : height) for (volatile long long i = 0; i < 1LL * h * width; i++) total++;";
        let report =
            search(folder.write("b.cpp", source(brute)), "Stairs.cpp --reference b.cpp --time 60");
        assert_eq!(report["failure"]["args"], json!([[1, 1, 1, 1], 1]), "{report}");
    }
}

#[test]
fn a_time_out_and_a_lack_of_memory_are_found() {
    let faults = [
        ("TLE", "for (volatile long long i = 0; i < total; i++) {}"),
        ("MLE", "vector<char> cells(1LL * width * height[0], 1); total += cells[total % 2] - 1;"),
    ];
    for (verdict, body) in faults.into_iter().filter(|_| has("cpp")) {
        let failure =
            stairs_failure(&BOUNDS, &format!("{SUM} {body}"), "--time-limit 0.5 --memory-limit 32");
        assert_eq!(json!([failure["verdict"], failure["certain"]]), json!([verdict, true]));
    }
}

#[test]
fn an_overflow_that_changes_the_answer_is_shown_on_its_line_though_an_attempt_shares_it() {
    if has("cpp") {
        let (folder, body) = (
            Folder::bounded_twice(),
            "[](volatile int part) { return part / 1500000; }(n * 3000000)",
        );
        std::fs::remove_file(folder.path.join("problems/twice.rs")).unwrap();
        folder.write("Twice.cpp", twice_in("cpp", body));
        folder.write("problems/twice/attempts/old.cpp", twice_in("cpp", &format!("0 + {body}")));
        let ran = folder.judge("systest Twice.cpp --seed 1 --time 600");
        ran.exits(1).says("and the answer changes").says("2 | return [](volatile int part)");
    }
}

#[test]
fn a_hash_that_wraps_around_is_only_a_warning() {
    if has("cpp") {
        let folder = Folder::bounded_twice();
        folder.write(
            "Twice.cpp",
            twice_in("cpp", "[n](volatile int hash) { return 2 * n; }(n * 1000003 * n)"),
        );
        let report = search(&folder, "Twice.cpp --time 600");
        assert_eq!(report["failure"], Json::Null);
        assert!(report["warnings"].to_string().contains("signed integer overflow"), "{report}");
    }
}

#[test]
fn an_answer_that_differs_between_runs_is_a_finding() {
    let folder = Folder::bounded_twice();
    folder.write(
        "problems/twice.rs",
        twice_in("rs", "if n > 21 { std::process::id() as i32 } else { 2 * n }"),
    );
    let report = search(&folder, "--time 600");
    assert_eq!(report["failure"]["args"], json!([22]), "{report}");
}

#[test]
fn with_a_sentence_unread_a_failure_is_not_certain_and_not_kept() {
    let folder = Folder::bounded_twice();
    let path = "problems/twice/statement.txt";
    folder.write(
        path,
        folder.read(path).replace("- n will", "- The ferry will be on time.\n- n will"),
    );
    folder.write("problems/twice.rs", twice_in("rs", "assert!(n < 1000); 2 * n"));
    let ran = folder.judge("systest --time 1 --seed 1");
    ran.exits(1).says("if this input is legal").says("The ferry will be on time.");
    let report = search(&folder, "--time 1");
    assert_eq!(json!([report["complete"], report["failure"]["certain"]]), json!([false, false]));
    assert!(!folder.has("fixtures/twice/custom.json"));
}

#[test]
fn a_huge_input_is_summarised_and_its_seed_finds_it_again() {
    if has("cpp") {
        let sentences = ["height will have between 1 and 2,000 elements.", BOUNDS[1], BOUNDS[2]];
        let folder = stairs(&sentences, &format!("assert(height.size() < 2000); {SUM}"));
        let ran = folder.judge("systest Stairs.cpp --seed 4");
        assert!(ran.exits(1).says("2000 elements").stdout.len() < 2000, "{}", ran.stdout);
        let stages = || search(&folder, "Stairs.cpp")["stages"].clone();
        assert_eq!(stages(), stages());
    }
}

#[test]
fn a_plain_run_that_passes_mentions_it() {
    Folder::bounded_twice().judge("").exits(0).says("judge systest");
}
