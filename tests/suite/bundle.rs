//! `judge bundle`.

use crate::support::*;

/// The first file is the solution. Its bundle must pass with nothing beside it.
#[track_caller]
fn bundled(files: &[(&str, &str)]) -> String {
    let folder = Folder::twice();
    for (name, text) in files {
        folder.write(name, text);
    }
    let ran = folder.run(&["bundle", files[0].0]);
    ran.exits(0).says("the bundle passes");
    Folder::twice().write(files[0].0, &ran.stdout).run(&[files[0].0]).exits(0);
    ran.stdout
}

#[test]
fn cpp_headers_come_in_once_and_test_regions_go() {
    if has("cpp") {
        let main = "#include <vector>\n#include \"lib/add.h\"\n#include \"lib/same.h\"\n\
                    // BEGIN CUT HERE\nint main() {}\n// END CUT HERE\n\
                    struct Twice { int twice(int n) { return add(n, same(n)); } };";
        let text = bundled(&[
            ("Twice.cpp", main),
            ("lib/add.h", "#include \"same.h\"\nint add(int a, int b) { return same(a) + b; }"),
            ("lib/same.h", "#pragma once\nint same(int a) { return a; }"),
        ]);
        assert_eq!(text.matches("int same(").count(), 1);
        assert!(
            text.contains("#include <vector>")
                && !text.contains("main")
                && !text.contains("pragma")
        );
    }
}

#[test]
fn rust_modules_come_in_with_their_own() {
    bundled(&[
        ("Twice.rs", "mod sums;\n#[path = \"x/one.rs\"]\nmod one;\nfn twice(n: i32) -> i32 { sums::add(n, n) * one::ONE }"),
        ("sums/mod.rs", "mod inner;\npub use inner::add;"),
        ("sums/inner.rs", "pub fn add(a: i32, b: i32) -> i32 { a + b }"),
        ("x/one.rs", "pub const ONE: i32 = 1;"),
    ]);
}

#[test]
fn python_modules_keep_their_own_names() {
    if has("py") {
        let main = format!(
            "import one\nfrom lib.two import value\n{}",
            twice_in("py", "n * one.value * value")
        );
        bundled(&[
            ("Twice.py", &main),
            ("one.py", "\x27\x27\x27It's one.\x27\x27\x27\nvalue = len('\\n')"),
            ("lib/two.py", "import one\nvalue = one.value + 1"),
        ]);
    }
}

#[test]
fn a_bundle_that_fails_is_handed_over_with_a_warning() {
    let ran = Folder::twice().write("Twice.rs", twice_in("rs", "n")).judge("bundle Twice.rs");
    assert_eq!(ran.exits(1).says("the bundle fails").stdout, twice_in("rs", "n"));
}
