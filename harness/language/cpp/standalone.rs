//! A C++ program that makes one call, with its arguments written out.

use super::{either, spelled, without_line_directives, ALL_HEADERS, DRIVER};
use crate::build::{BuildError, Job, Source};
use crate::language::literal::Notation;
use crate::language::support::{joined, Standalone};
use crate::value::{Signature, Value};

const NOTATION: Notation = Notation {
    long_suffix: "LL",
    infinity: "__builtin_inf()",
    nan: "__builtin_nan(\"\")",
    booleans: ["false", "true"],
    brackets: ["{", "}"],
    escape: |it| joined(it.to_string().bytes(), "", |_, byte| format!("\\{byte:03o}")),
};

/// Comes before the solution, whose macros could break it.
const OPENING: &str = r#"#include <iostream>
#include <string>
#include <vector>

template <class T> void print_result(const T& result, const char* end = "\n") {
    std::cout.precision(17);
    std::cout << result << end;
}

template <class T> void print_result(const std::vector<T>& items) {
    std::cout << "{";
    for (size_t i = 0; i < items.size(); i++) print_result(T(items[i]), i + 1 < items.size() ? ", " : "");
    std::cout << "}\n";
}
"#;

pub fn build(job: &Job, args: &[Value]) -> Result<Standalone, BuildError> {
    let Source { path, signature, text, .. } = job.source;
    let Signature { class, method, params, .. } = signature;
    // With this, the debugger shows the user's own file.
    let own_place = format!("#line 1 \"{}\"", NOTATION.escaped(&path.to_string_lossy()));
    job.write("solution.h", &format!("{own_place}\n{}\n", without_line_directives(text)))?;
    let variables = joined(params.iter().zip(args), "", |index, (param, value)| {
        let kind = spelled(param.kind, "int", "std::");
        format!("    {kind} arg{index} = {};\n", NOTATION.write(value))
    });
    let list = joined(params, ", ", |index, _| format!("arg{index}"));
    let main = format!(
        "{OPENING}\n#define main solution_main\n#include \"solution.h\"\n#undef main\n\n\
         signed main() {{\n{variables}    static {class} solution;\n    \
         print_result(solution.{method}({list}));\n}}\n"
    );
    job.write("main.cpp", &main)?;
    job.write_all(&Vec::from_iter(DRIVER.iter().copied().filter(|it| it.0 == ALL_HEADERS)))?;

    let compile = |prelude: &[&str]| {
        let mut command = job.compiler();
        command.args(["main.cpp", "-o", "program", "-w", "-pthread", "-idirafter", "."]);
        command.arg("-iquote").arg(job.source.folder()).args(prelude).args(&job.tool.flags);
        job.run(command.args(["-g", "-O0"]))
    };
    either(compile(&[]), || compile(&["-include", ALL_HEADERS]))?;
    Ok(Standalone::native(&format!("{class}::{method}"), &["gdb"]))
}
