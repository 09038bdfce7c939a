//! Snapshots of what users read and scripts parse. `cargo insta review` accepts a change.

use insta::assert_snapshot;

use crate::support::*;

/// Each command, what it printed and its exit code.
fn transcript(folder: &Folder, commands: &[&str]) -> String {
    let step = |command: &&str| {
        let ran = folder.judge(command);
        format!("$ judge {command}\n{}{}[exit {}]\n", ran.stdout, ran.stderr, ran.code.unwrap())
    };
    steady(&commands.iter().map(step).collect::<Vec<_>>().join("\n"))
}

#[test]
fn the_text_report_of_each_verdict() {
    let folder = Folder::twice();
    let bodies = [
        ("ac", "2 * n"),
        ("wa", r#"println!("n is {n}"); n + 1"#),
        ("tle", "while n > 1 {} 2"),
        ("mle", "std::hint::black_box(vec![1_u8; (n as usize) << 32]); 2"),
        ("ole", r#"while n > 1 { print!("{}", "x".repeat(9999)) } 2"#),
        ("re", r#"assert!(n < 5, "too large"); 2"#),
    ];
    for (name, body) in bodies {
        folder.write(&format!("{name}.rs"), format!("fn twice(n: i32) -> i32 {{ {body} }}"));
    }
    folder.write("ce.rs", "compile_error!(\"not yet\"); fn twice(n: i32) -> i32 { n }");
    folder.write("open.json", r#"{"version": 1, "cases": [{"case": 1, "args": [4]}]}"#);
    folder.write(
        "no.rs",
        r#"fn check(_: i32, _: i32, _: Option<i32>, _: &mut judge::kit::Review) -> Result<(), String> {
            Err("no".into()) }"#,
    );
    assert_snapshot!(transcript(
        &folder,
        &[
            "ac.rs",
            "wa.rs",
            "tle.rs --time-limit 0.2",
            "mle.rs --case 1",
            "ole.rs --time-limit 20",
            "re.rs",
            "Twice --solution ce.rs",
            "--fixtures open.json",
            "--checker no.rs --case 0",
        ]
    ));
}

#[test]
fn the_json_of_each_command() {
    let folder = Folder::twice();
    folder.write("half.txt", statement("Half", "double half(int n)", "", &[("1", "0.5")]));
    folder.write("wrong.rs", "fn twice(n: i32) -> i32 { 2 * n % 100 }");
    folder.write("g.rs", "fn generate(c: &mut judge::kit::Choices) -> (i32,) { (c.int(0..=99),) }");
    let commands = [
        "",
        "--all",
        "list",
        "parse half.txt",
        "add Twice 4 --expected 8",
        "replay --case 2",
        "drop Twice 2",
        "stress wrong.rs --generator g.rs --reference problems/twice.rs --seed 1 --runs 99",
        "import half.txt",
        "Nothing",
    ];
    let commands = commands.map(|command| format!("{command} --format json"));
    assert_snapshot!(transcript(&folder, &commands.each_ref().map(String::as_str)));
    assert_eq!(keys(&Folder::new().json("init")), ["kept", "written"]);
}

#[test]
fn the_common_errors() {
    let folder = Folder::twice();
    folder.write("what.rs", "").write("notes.txt", "Dear diary");
    folder.write("cut.txt", folder.read("problems/twice/statement.txt").replace("21\n", "2 1\n"));
    folder.write("cut.json", "{\"version\": 1,\n \"cases\": [{\"case\": 1, \"args\": [1}]}");
    folder.write("text.json", r#"{"version": 1, "cases": [{"case": 1, "args": ["1"]}]}"#);
    assert_snapshot!(transcript(
        &folder,
        &[
            "Twise",
            "strss",
            "missing.cpp",
            "what.rs",
            "notes.txt",
            "parse cut.txt",
            "--fixtures cut.json",
            "--fixtures text.json",
            "--case 7",
            "add Twice",
            "add Twice x",
            "add Twice 3",
            "drop Twice 0",
            "replay",
            "stress",
        ]
    ));
}
