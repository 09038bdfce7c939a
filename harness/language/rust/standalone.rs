//! A Rust program that makes one call, with its arguments written out.

use super::bundle::bundle;
use super::glue::function_in;
use super::{build_driver, owned};
use crate::build::{BuildError, Job, Source};
use crate::language::literal::Notation;
use crate::language::support::{joined, Standalone};
use crate::value::{Scalar, Value};

const NOTATION: Notation = Notation {
    long_suffix: "",
    infinity: "f64::INFINITY",
    nan: "f64::NAN",
    booleans: ["false", "true"],
    brackets: ["vec![", "]"],
    escape: |it| it.escape_unicode().to_string(),
};

pub fn build(job: &Job, args: &[Value]) -> Result<Standalone, BuildError> {
    let Source { path, signature, text, .. } = job.source;
    let variables = joined(signature.params.iter().zip(args), "", |index, (param, value)| {
        let convert = match (param.kind.scalar, param.kind.is_array) {
            (Scalar::String, true) => ".into_iter().map(|it: &str| it.into()).collect()",
            (Scalar::String, false) => ".into()",
            _ => "",
        };
        let (kind, value) = (owned(param.kind), NOTATION.write(value));
        format!("    let mut arg{index}: {kind} = {value}{convert};\n")
    });
    let list = joined(args, ", ", |index, _| format!("::judge::lend(&mut arg{index})"));
    let (function, solution) = (function_in(job.source), bundle(job.source)?);
    let main = format!(
        "{}\nfn main() {{\n{variables}    println!(\"{{:?}}\", {function}({list}));\n}}\n",
        solution.replace("fn main(", "fn solution_main(")
    );
    job.write("main.rs", &main)?;

    let mut command = job.compiler();
    command.args(["main.rs", "--crate-name=program", "--cap-lints=allow"]).args(&job.tool.flags);
    command.args((!job.tool.has_flag(&["--edition"])).then_some("--edition=2021"));
    command.args(["-g", "-Copt-level=0", "--extern", "judge", "-L"]);
    command.arg(job.shared("rust", build_driver)?);
    // Where the lines have kept their numbers, the debugger can show the user's own file.
    if solution == *text && !path.to_string_lossy().contains('=') {
        command.arg(format!("--remap-path-prefix=main.rs={}", path.display()));
    }
    job.run(&mut command)?;
    Ok(Standalone::native(&format!("program::{function}"), &["rust-gdb", "gdb"]))
}
