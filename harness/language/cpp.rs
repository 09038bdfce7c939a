//! C++: the glue follows the file in one translation unit, and the server is a shared library.

use std::process::Command;

use super::{embed, inputs, joined, parameters, Facts, Memory, Support, CHECKER_ADVICE};
use crate::build::{Job, Program, Role, Unbuilt, GLUE};
use crate::statement::Limits;
use crate::value::{Scalar, Signature, Type};

const DRIVER: &[(&str, &str)] = embed!("drivers/cpp/": "server.cpp", "judge.h", "judge_glue.h");
const SERVER: &str = "libjudge.so";
const ALL_HEADERS: &str = "bits/stdc++.h";

const KEYWORDS: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch \
    char class compl concept const constexpr continue decltype default delete do double else enum \
    errno explicit export extern false float for friend goto if inline int linux long mutable \
    namespace new noexcept not not_eq nullptr operator or or_eq private protected public register \
    requires return short signed sizeof static string struct switch template this throw true try \
    typedef typeid typename union unix unsigned using vector virtual void volatile while xor \
    xor_eq EOF NULL";

pub struct Cpp;

impl Support for Cpp {
    fn facts(&self) -> Facts {
        Facts {
            name: "C++",
            extensions: &["cpp", "cc", "cxx", "c++"],
            command: "g++",
            flags: "-std=gnu++17 -O2",
            debug_flags: "-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all \
                          -D_GLIBCXX_ASSERTIONS",
            install: "GCC (Debian: apt install g++)",
        }
    }

    fn template(&self, role: Role, signature: &Signature, body: &str) -> String {
        let spell = |kind| spelled(kind, "int", "");
        let params = parameters(role, signature, KEYWORDS, str::to_string);
        let list = joined(&params, ", ", |_, (name, kind)| format!("{} {name}", spell(*kind)));
        let (Signature { class, method, .. }, returns) = (signature, spell(signature.returns));
        let declaration = match role {
            Role::Solution | Role::Reference => {
                let function = format!("{returns} {method}({list}) {{\n        {body}\n    }}");
                return format!("class {class} {{\npublic:\n    {function}\n}};\n");
            }
            Role::Validator => format!("string validate({list})"),
            Role::Checker => format!(
                "string check({list},\n    \
                 {returns} answer, const {returns}* expected, judge::Review& review)"
            ),
            Role::Generator => {
                let types = joined(&params, ", ", |_, (_, kind)| spell(*kind));
                format!("tuple<{types}> generate(judge::Choices& choices)")
            }
        };
        format!("#include \"judge.h\"\n\n{declaration} {{\n    {body}\n}}\n")
    }

    fn stub(&self, role: Role, signature: &Signature) -> String {
        let body = match role {
            Role::Checker => {
                format!("// {CHECKER_ADVICE} \"\" accepts.\n    return review.undecided();")
            }
            _ => "return {};".into(),
        };
        let template = self.template(role, signature, &body);
        format!("#include <{ALL_HEADERS}>\nusing namespace std;\n\n{template}")
    }

    fn build(&self, job: &Job) -> Result<(), Unbuilt> {
        let Program { file_name, text, .. } = job.program;
        let (driver, precompiled) = std::thread::scope(|scope| {
            let header = text.contains(ALL_HEADERS).then(|| scope.spawn(|| precompile_header(job)));
            let driver = job.shared(SERVER, |job| {
                job.write_all(DRIVER)?;
                let flags = "-O1 -shared -fPIC -pthread server.cpp -o";
                job.run(job.bare_compiler().args(flags.split(' ')).arg(SERVER)).map(drop)
            });
            (driver, header.and_then(|thread| thread.join().ok()?))
        });
        let driver = driver?;
        job.copy(&driver.join(SERVER), SERVER)?;
        let compile = |more: &str| {
            let mut command = job.bare_compiler();
            for folder in precompiled.iter().chain([&driver]) {
                command.arg("-I").arg(folder);
            }
            // The user's flags come last, as libraries among them must.
            command.args(["-fvisibility=hidden", "-w", "-pipe", file_name]).args(more.split(' '));
            job.run(command.args(&job.program.tool.flags))
        };

        job.write(file_name, &format!("{text}\n\n#line 1 \"{GLUE}\"\n{}", glue(job.program)))?;
        let built = compile("-o program -L. -ljudge -Wl,--wrap=main,-rpath,$ORIGIN");
        job.explain(built, || {
            job.write(file_name, text)?;
            compile("-fsyntax-only")
        })
    }

    fn launch(&self, program: &Program, _: Limits) -> (Command, Memory) {
        let mut command = Command::new(program.folder().join("program"));
        // Symbols are then looked up once, and not again in every child.
        command.env("LD_BIND_NOW", "1");
        if !program.tool.flags.iter().any(|flag| flag.starts_with("-fsanitize")) {
            return (command, Memory::Resident);
        }
        let options = "abort_on_error=1:handle_abort=1:detect_leaks=0:print_legend=0:\
                       quarantine_size_mb=32:stack_trace_format='at %L'";
        command.env("ASAN_OPTIONS", options).env("UBSAN_OPTIONS", "abort_on_error=1");
        (command, Memory::Sanitized)
    }
}

/// GCC takes it in place of the header where it fits, and passes over it where it does not.
fn precompile_header(job: &Job) -> Option<std::path::PathBuf> {
    let precompiled = job.shared(ALL_HEADERS, |job| {
        job.write("bits/all.h", &format!("#include <{ALL_HEADERS}>\n"))?;
        let mut command = job.compiler();
        command.args(["-fvisibility=hidden", "-x", "c++-header", "bits/all.h", "-o"]);
        job.run(command.arg(format!("{ALL_HEADERS}.gch"))).map(drop)
    });
    precompiled.ok()
}

fn glue(Program { role, signature, text, .. }: &Program) -> String {
    let Signature { class, method, params, returns } = signature;
    let undefine =
        joined(macros(text).filter(|name| name != class && name != method), "", |_, name| {
            format!("#undef {name}\n")
        });
    let spell = |kind| spelled(kind, "Int", "::std::");
    let read = |kind| format!("{}::read<{}>()", codec(kind), spell(kind));
    let inputs = inputs(*role, signature);
    let reads = joined(&inputs, "\n", |index, kind| format!("auto arg{index} = {};", read(*kind)));
    let args = joined(&inputs, ", ", |index, _| format!("arg{index}"));
    let some = joined(&inputs, ", ", |_, kind| format!("some<{}>()", spell(*kind)));
    let (answer, write) = (spell(*returns), codec(*returns) + "::write");

    // `trial` compiles unless the file says `#define int long long`.
    let (trial, body) = match role {
        Role::Solution | Role::Reference => (
            format!("(some<Int>(), some<::{class}>()).{method}({some})"),
            format!("{write}(Instance<::{class}>().object->{method}({args}));"),
        ),
        Role::Validator => {
            (format!("::validate({some})"), format!("Text::write(::validate({args}));"))
        }
        Role::Checker => (
            format!("::check({some}, &some<{answer}>(), some<judge::Review>())"),
            format!(
                "bool is_known = Number<bool>::read();
                 {answer} expected = is_known ? {} : decltype(expected)();
                 judge::Review review(Number<bool>::read());
                 write_review(::check({args}, is_known ? &expected : nullptr, review), review);",
                read(*returns)
            ),
        ),
        Role::Generator => {
            let writes = joined(params, "\n", |index, param| {
                format!("{}::write(std::get<{index}>(args));", codec(param.kind))
            });
            let make = "auto choices = read_choices(); auto args = ::generate(choices);";
            ("0".into(), format!("{make}\n{writes} write_record(choices);"))
        }
    };
    format!(
        "{undefine}#include \"{GLUE}.h\"
         namespace judge_driver {{
         template <class Int> auto width(int) -> decltype(void({trial}), 0);
         template <class Int> long long width(...);
         using Int = decltype(width<int>(0));
         void call() {{\n{reads}\n{body}\n}}
         }}
         extern \"C\" void __wrap_main() {{ judge_driver::serve(judge_driver::call); }}\n"
    )
}

fn macros(text: &str) -> impl Iterator<Item = &str> {
    text.split('#').skip(1).filter_map(|directive| {
        let rest = directive.trim_start().strip_prefix("define")?.trim_start();
        let name = rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next()?;
        let is_operator =
            "and or not xor bitand bitor compl defined".split(' ').any(|word| word == name);
        Some(name).filter(|_| !is_operator && name.starts_with(|c: char| !c.is_ascii_digit()))
    })
}

fn spelled(kind: Type, int: &str, namespace: &str) -> String {
    let string = format!("{namespace}string");
    let scalar = [int, "long long", "double", "bool", "char", &string][kind.scalar as usize];
    match kind.is_array {
        true => format!("{namespace}vector<{scalar}>"),
        false => scalar.into(),
    }
}

fn codec(kind: Type) -> String {
    match kind.scalar {
        _ if kind.is_array => format!("Array<{}>", codec(kind.element())),
        Scalar::Char => "Char".into(),
        Scalar::String => "Text".into(),
        _ => format!("Number<{}>", spelled(kind, "int", "")),
    }
}
