//! Rust: the file is the crate's root, so its inner attributes, `main` and tests stay as they are.

use std::process::Command;

use heck::ToSnakeCase;

use super::source::{named_by, spelling_free};
use super::{embed, inputs, joined, parameters, Facts, Memory, Support, CHECKER_ADVICE};
use crate::build::{Job, Program, Role, Unbuilt, GLUE};
use crate::statement::Limits;
use crate::value::{Scalar, Signature, Type};

pub const KIT: &[(&str, &str)] = embed!("": "kit/mod.rs", "kit/choices.rs", "kit/review.rs");
const DRIVER: &[(&str, &str)] = embed!("": "drivers/rust/lib.rs", "drivers/rust/crash.rs",
    "drivers/rust/roles.rs", "drivers/rust/server.rs", "drivers/rust/wire.rs");

/// A file beside the built driver.
const CAN_LINK_STATICALLY: &str = "static";
/// rustc's code for a library that another version built.
const OTHER_COMPILER: &str = "[E0514]";

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield";

pub struct Rust;

impl Support for Rust {
    fn facts(&self) -> Facts {
        Facts {
            name: "Rust",
            extensions: &["rs"],
            command: "rustc",
            flags: "--edition=2021 -O",
            debug_flags: "-Copt-level=0 -g -Cdebug-assertions -Coverflow-checks",
            install: "it from https://rustup.rs",
        }
    }

    fn template(&self, role: Role, signature: &Signature, body: &str) -> String {
        let params = parameters(role, signature, KEYWORDS, str::to_snake_case);
        let list = joined(&params, ", ", |_, (name, kind)| format!("{name}: {}", borrowed(*kind)));
        let (name, answer) = (function_name(role, signature), borrowed(signature.returns));
        let (list, returns) = match role {
            Role::Solution | Role::Reference => (list, owned(signature.returns)),
            Role::Validator => (list, "Result<(), String>".into()),
            Role::Checker => {
                let own = [format!("answer: {answer}"), format!("expected: Option<{answer}>")];
                let all = format!("{list}, {}, review: &mut judge::kit::Review", own.join(", "));
                (format!("\n    {},\n", all.replace(", ", ",\n    ")), "Result<(), String>".into())
            }
            Role::Generator => {
                let types = joined(&params, " ", |_, (_, kind)| owned(*kind) + ",");
                ("choices: &mut judge::kit::Choices".into(), format!("({types})"))
            }
        };
        format!("pub fn {name}({list}) -> {returns} {{\n    {body}\n}}\n")
    }

    fn stub(&self, role: Role, signature: &Signature) -> String {
        let body = match role {
            Role::Checker => format!("// {CHECKER_ADVICE}\n    review.undecided()"),
            _ => "todo!()".into(),
        };
        format!("#[allow(unused_variables)]\n{}", self.template(role, signature, &body))
    }

    fn build(&self, job: &Job) -> Result<(), Unbuilt> {
        match compile(job, "") {
            // rustup's proxy looks the same for any compiler, so the driver may be another one's.
            Err(Unbuilt::Rejected(messages)) if messages.contains(OTHER_COMPILER) => {
                compile(job, &job.run(job.bare_compiler().arg("--version"))?)
            }
            built => built,
        }
    }

    fn launch(&self, program: &Program, _: Limits) -> (Command, Memory) {
        let mut command = Command::new(program.folder().join("program"));
        command.env("RUST_BACKTRACE", if program.tool.is_debug { "1" } else { "0" });
        command.env_remove("RUST_LIB_BACKTRACE");
        (command, Memory::Resident)
    }
}

fn compile(job: &Job, version: &str) -> Result<(), Unbuilt> {
    let Program { file_name, text, tool, .. } = job.program;
    let driver = job.shared(version, build_driver)?;
    let rustc = |more: &str| {
        let mut command = job.compiler();
        if !tool.flags.iter().any(|flag| flag.starts_with("--edition")) {
            command.arg("--edition=2021");
        }
        command.args(["--extern", "judge", "-L"]).arg(&driver);
        job.run(command.args(["--cap-lints=allow", file_name]).args(more.split_whitespace()))
    };

    let is_script = text.starts_with("#!/");
    let head = format!("#![no_main]/*{GLUE}*/{}", if is_script { "//" } else { "" });
    job.write(file_name, &format!("{head}{text}\nmod {GLUE};\n"))?;
    job.write(&format!("{GLUE}.rs"), &glue(job.program))?;
    // A static program starts and forks sooner, but a user's own flags may not go with that.
    let is_static =
        tool.flags.join(" ") == Rust.facts().flags && driver.join(CAN_LINK_STATICALLY).exists();
    let linking =
        if is_static { "-Ctarget-feature=+crt-static -Crelocation-model=static" } else { "" };
    let symbols = if tool.is_debug { "" } else { "-Cstrip=symbols" };
    match rustc(&format!("-o program {linking} {symbols}")) {
        Err(Unbuilt::Rejected(messages)) if messages.contains(OTHER_COMPILER) => {
            Err(Unbuilt::Rejected(messages))
        }
        built => job.explain(built, || {
            job.write(file_name, text)?;
            rustc("--crate-type=lib --emit=metadata")
        }),
    }
}

fn build_driver(job: Job) -> Result<(), Unbuilt> {
    job.write_all(&[KIT, DRIVER].concat())?;
    let c_library = job.run(Command::new("cc").arg("-print-file-name=libc.a"));
    if c_library.is_ok_and(|path| path.starts_with('/')) {
        job.write(CAN_LINK_STATICALLY, "")?;
    }
    let flags = "--edition=2021 --crate-type=rlib --crate-name=judge -Copt-level=2 \
                 -Cembed-bitcode=no drivers/rust/lib.rs";
    job.run(job.bare_compiler().args(flags.split_whitespace())).map(drop)
}

fn glue(Program { role, signature, text, .. }: &Program) -> String {
    let mut function = function_name(*role, signature);
    let defined = named_by("fn", text);
    if !defined.contains(&function.as_str()) {
        let respelled = defined.iter().find(|name| spelling_free(name) == spelling_free(&function));
        function = respelled.map_or(function, |name| name.to_string());
    }
    let inputs = inputs(*role, signature);
    let reads = joined(&inputs, "\n", |index, kind| {
        format!("let mut arg{index}: {} = Wire::read(input);", owned(*kind))
    });
    let args = joined(&inputs, "", |index, _| format!("lend(&mut arg{index}), "));
    let (call, returns) = (format!("crate::{function}({args}"), owned(signature.returns));
    let body = match role {
        Role::Solution | Role::Reference => {
            let convert = if returns == "String" { ".into()" } else { "" };
            format!("let answer: {returns} = {call}){convert}; answer.write(output);")
        }
        Role::Validator => format!("validate({call}), output);"),
        Role::Checker => format!(
            "let mut expected: Option<{returns}> = bool::read(input).then(|| Wire::read(input));
             check(input, output, &mut |review| {call}expected.as_mut().map(lend), review));"
        ),
        Role::Generator => {
            let types = joined(&signature.params, "", |_, param| owned(param.kind) + ",");
            let writes = joined(&signature.params, "", |at, _| format!("args.{at}.write(output);"));
            format!(
                "generate(input, output, &mut |choices, output| {{
                     let args: ({types}) = {call}choices); {writes}
                 }});"
            )
        }
    };
    format!(
        "use ::judge::*;
         #[unsafe(no_mangle)]
         extern \"C\" fn main() {{ serve(|input, output| {{\n{reads}\n{body}\n}}) }}"
    )
}

fn function_name(role: Role, signature: &Signature) -> String {
    let name = role.kit_function().unwrap_or(&signature.method).to_snake_case();
    match KEYWORDS.split(' ').any(|keyword| keyword == name) {
        true => name + "_",
        false => name,
    }
}

fn owned(kind: Type) -> String {
    let scalar = ["i32", "i64", "f64", "bool", "char", "String"][kind.scalar as usize];
    match kind.is_array {
        true => format!("Vec<{scalar}>"),
        false => scalar.into(),
    }
}

fn borrowed(kind: Type) -> String {
    match (kind.is_array, kind.scalar) {
        (true, _) => format!("&[{}]", owned(kind.element())),
        (false, Scalar::String) => "&str".into(),
        _ => owned(kind),
    }
}
