//! `judge constraints`, `judge validate` and `judge generate`, and what the user can add.

use serde_json::{json, Value as Json};

use crate::support::*;

const STORY: &str = "The ferry will be on time.";
const AMENDMENTS: &str = "problems/sum/constraints.toml";

fn workspace(more: &[&str]) -> Folder {
    let bounds = [
        "a will hold between 1 and 50 elements, inclusive.",
        "Each element of a will be between 1 and 100, inclusive.",
    ];
    let text = statement("Sum", "int sum(int[] a)", "", &[("{2, 4}", "6")]);
    let folder = Folder::new();
    folder.write("problems/sum/statement.txt", constrained(text, &[&bounds, more].concat()));
    folder.write("problems/sum.rs", "fn sum(a: &[i32]) -> i32 { a.iter().sum() }");
    folder
}

fn arrays(folder: &Folder, options: &str) -> Vec<Vec<i64>> {
    let generated =
        folder.judge(&format!("generate --count 40 --seed 1 {options}")).exits(0).json();
    column(&generated, "args")
        .iter()
        .map(|args| serde_json::from_str::<(_,)>(args).unwrap().0)
        .collect()
}

#[test]
fn each_sentence_is_shown_with_its_meaning() {
    let report = workspace(&[STORY]).json("constraints");
    assert_eq!(report["complete"], false);
    assert_eq!(report["constraints"][0]["meaning"], "a has between 1 and 50 elements");
    assert_eq!(
        report["constraints"][2],
        json!({"text": STORY, "understood": false, "meaning": null})
    );
    assert_eq!(workspace(&[]).json("constraints")["complete"], true);
}

#[test]
fn validate_names_the_element_and_the_bound() {
    let folder = workspace(&[]);
    folder.judge("validate").exits(0);
    folder.write("f.json", r#"{"version": 1, "cases": [{"case": 1, "args": [[1, 2, 3, 101]]}]}"#);
    let message = "a[3] is 101, but each element of a is between 1 and 100";
    assert_eq!(
        folder.judge("validate --fixtures f.json --format json").exits(1).json()["cases"],
        json!([{"case": 1, "legal": false, "message": message}])
    );
}

#[test]
fn a_size_says_how_long_inputs_are_and_a_seed_repeats_them() {
    let folder = workspace(&[]);
    assert!(arrays(&folder, "--size largest").iter().all(|a| a.len() == 50));
    assert!(arrays(&folder, "--size small").iter().all(|a| a.len() <= 10));
    let mixed = arrays(&folder, "");
    assert!([1, 100].iter().all(|bound| mixed.concat().contains(bound)));
    assert!([1, 50].iter().all(|&length| mixed.iter().any(|a| a.len() == length)));
    assert_eq!(mixed, arrays(&folder, ""));
}

#[test]
fn derived_rules_only_warn_of_a_users_case() {
    let folder = workspace(&[]);
    folder.judge("add Sum {500} --expected 500").exits(0).says("a[0] is 500");
    folder.judge("").exits(0).says("2 of 2");
}

#[test]
fn stress_needs_no_generator() {
    let folder = workspace(&[]);
    folder.write("w.rs", "fn sum(a: &[i32]) -> i32 { a.iter().take(2).sum() }");
    let report = folder.json("stress w.rs --reference problems/sum.rs");
    assert_eq!(report["failure"]["args"], json!([[1, 1, 1]]));
}

#[test]
fn a_sentence_can_be_restated_dismissed_or_given_a_validator() {
    let amendments = [
        ("means = 'Each element of a is even.'", true),
        ("validator = 'even.rs'", true),
        ("irrelevant = true", false),
    ];
    for (amendment, are_even) in amendments {
        let folder = workspace(&[STORY]);
        folder.write(AMENDMENTS, format!("[[sentence]]\ntext = 'ferry'\n{amendment}")).write(
            "problems/sum/even.rs",
            "fn validate(a: &[i32]) -> Result<(), String> {
                if a.iter().all(|x| x % 2 == 0) { Ok(()) } else { Err(\"odd\".into()) } }",
        );
        assert_eq!(folder.json("constraints")["complete"], true);
        assert_eq!(
            arrays(&folder, "").concat().iter().all(|x| x % 2 == 0),
            are_even,
            "{amendment}"
        );
    }
}

#[test]
fn a_faulty_amendment_is_refused_by_name() {
    let faults = [
        ("text = 'train'\nirrelevant = true", "no constraint has the words"),
        ("text = 'will'\nirrelevant = true", "several constraints"),
        ("text = 'ferry'\nmeans = 'It sails.'", "is not understood either"),
        ("text = 'ferry'", "expected one of"),
    ];
    for (entry, cause) in faults {
        let folder = workspace(&[STORY]);
        folder.write(AMENDMENTS, format!("[[sentence]]\n{entry}"));
        folder.judge("constraints").exits(2).says(AMENDMENTS).says(cause);
    }
}

#[test]
fn a_rule_that_an_example_breaks_is_dropped() {
    let report = workspace(&["Each element of a will be odd."]).json("constraints");
    assert_eq!(report["constraints"][2]["meaning"], Json::Null);
}

#[test]
fn a_parameter_without_a_bound_leaves_them_incomplete() {
    let folder = Folder::twice();
    assert_eq!(folder.json("constraints")["complete"], false);
    assert_eq!(column(&folder.judge("generate --count 3").exits(0).json(), "args").len(), 3);
}

#[test]
fn a_validator_that_lets_nothing_pass_is_an_error_and_no_hang() {
    let folder = workspace(&[STORY]);
    folder.write(AMENDMENTS, "[[sentence]]\ntext = 'ferry'\nvalidator = 'no.rs'");
    folder.write(
        "problems/sum/no.rs",
        "fn validate(_: &[i32]) -> Result<(), String> { Err(\"no\".into()) }",
    );
    folder.judge("generate").exits(2).says("found no input that obeys");
}

#[test]
fn import_says_how_many_were_understood() {
    let text = workspace(&[STORY]).read("problems/sum/statement.txt");
    Folder::new().write("s", text).judge("import s").says("2 of 3");
}
