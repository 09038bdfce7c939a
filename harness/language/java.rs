//! Java: the glue is a class in the file's package, and one JVM serves many cases.

use std::path::Path;
use std::process::Command;

use heck::ToUpperCamelCase;

use super::source::tokens;
use super::{embed, inputs, joined, parameters, Facts, Memory, Support, CHECKER_ADVICE};
use crate::build::{Job, Program, Role, Unbuilt, GLUE};
use crate::files::entries;
use crate::statement::Limits;
use crate::value::{Signature, Type};

const DRIVER: &[(&str, &str)] =
    embed!("drivers/java/": "Server.java", "Wire.java", "Choices.java", "Review.java");

/// The first three make javac start sooner; the last spares a case the set-up of string `+`.
const COMPILER_FLAGS: &str = "-J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -proc:none \
    -J-XX:-UsePerfData -encoding UTF-8 -nowarn -XDstringConcat=inline";
/// With reserved pages, the JVM searches every frame of a full stack before it says so.
const RUNTIME_FLAGS: &str =
    "-XX:+UseSerialGC -XX:-UsePerfData -XX:-OmitStackTraceInFastThrow -XX:StackReservedPages=0";

const KEYWORDS: &str = "abstract assert boolean break byte case catch char class const continue \
    default do double else enum extends false final finally float for goto if implements import \
    instanceof int interface long native new null package private protected public return short \
    static strictfp super switch synchronized this throw throws transient true try void volatile \
    while";

pub struct Java;

impl Support for Java {
    fn facts(&self) -> Facts {
        Facts {
            name: "Java",
            extensions: &["java"],
            command: "javac",
            flags: "",
            debug_flags: "-g",
            install: "a JDK (Debian: apt install default-jdk-headless)",
        }
    }

    /// javac wants a file to be named after its public class.
    fn file_name(&self, text: &str) -> String {
        let (mut depth, mut is_public) = (0, false);
        for pair in tokens(text).windows(2) {
            match pair[0] {
                "{" => depth += 1,
                "}" => depth -= 1,
                "public" if depth == 0 => is_public = true,
                "class" | "interface" | "enum" | "record" if is_public => {
                    return format!("{}.java", pair[1].replace('/', ""));
                }
                _ => {}
            }
        }
        "judged_source.java".into()
    }

    fn template(&self, role: Role, signature: &Signature, body: &str) -> String {
        let params = parameters(role, signature, KEYWORDS, str::to_string);
        let list = joined(params, ", ", |_, (name, kind)| format!("{kind} {name}"));
        let Signature { method, returns, .. } = signature;
        let declaration = match role {
            Role::Solution | Role::Reference => format!("{returns} {method}({list})"),
            Role::Validator => format!("String validate({list})"),
            Role::Checker => format!(
                "String check({list},\n            \
                 {returns} answer, {} expected, judge.Review review)",
                boxed(*returns)
            ),
            Role::Generator => "Object[] generate(judge.Choices choices)".into(),
        };
        let class = class_name(role, signature);
        format!(
            "public class {class} {{\n    public {declaration} {{\n        {body}\n    }}\n}}\n"
        )
    }

    fn stub(&self, role: Role, signature: &Signature) -> String {
        let returns = signature.returns;
        let body = match role {
            Role::Checker => {
                format!("// {CHECKER_ADVICE} \"\" accepts.\n        return review.undecided();")
            }
            _ if returns.is_array => format!("return new {returns} {{}};"),
            _ => format!(
                "return {};",
                ["0", "0", "0", "false", "' '", "\"\""][returns.scalar as usize]
            ),
        };
        format!("import java.util.*;\n\n{}", self.template(role, signature, &body))
    }

    fn build(&self, job: &Job) -> Result<(), Unbuilt> {
        let javac = |job: &Job, folder: &str, files: &[&str]| {
            let mut command = job.compiler();
            command.args(COMPILER_FLAGS.split_whitespace()).env("LC_ALL", "C.UTF-8");
            job.run(command.args(["-cp", "driver", "-d", folder]).args(files))
        };
        let driver = job.shared("java", |job| {
            job.write_all(DRIVER)?;
            javac(&job, ".", &DRIVER.iter().map(|file| file.0).collect::<Vec<_>>()).map(drop)
        })?;
        for class in entries(&driver.join("judge")) {
            let name = class.file_name().unwrap_or_default().display();
            job.copy(&class, &format!("driver/judge/{name}"))?;
        }

        let (file_name, glue_name) = (&job.program.file_name, format!("{GLUE}.java"));
        job.write(file_name, &job.program.text)?;
        job.write(&glue_name, &glue(job.program))?;
        job.explain(javac(job, "classes", &[file_name, &glue_name]), || {
            javac(job, "classes", &[file_name])
        })
    }

    fn launch(&self, program: &Program, limits: Limits) -> (Command, Memory) {
        // The JVM of the same JDK, which is sure to take the compiler's classes.
        let beside = program.tool.path.canonicalize().map(|javac| javac.with_file_name("java"));
        let mut command =
            Command::new(beside.ok().filter(|java| java.exists()).unwrap_or("java".into()));
        command.args(RUNTIME_FLAGS.split(' ')).env("LC_ALL", "C.UTF-8");
        // A small young generation leaves room for one array of nearly the whole limit.
        let (heap, young) = (limits.memory_mb.max(8), (limits.memory_mb / 16).max(2));
        command.args([format!("-Xmx{heap}m"), format!("-Xmn{young}m")]);
        command.args(program.tool.is_debug.then_some("-ea"));
        // The path is relative, since a class path cannot hold a colon.
        let folder = Path::new("..").join(program.folder().file_name().unwrap_or_default());
        command
            .arg("-cp")
            .arg(folder.join("driver"))
            .arg("judge.Server")
            .arg(folder.join("classes"));
        command
            .arg(package(&program.text).map_or(GLUE.into(), |package| format!("{package}.{GLUE}")));
        (command, Memory::Heap)
    }
}

fn glue(Program { role, signature, text, .. }: &Program) -> String {
    let spell = |kind: Type| kind.to_string().replace("String", "java.lang.String");
    let read = |kind| format!("({0}) wire.read({0}.class)", spell(kind));
    let args = joined(inputs(*role, signature), ", ", |_, kind| read(kind));
    let function = role.kit_function().unwrap_or(&signature.method);
    let call = format!("new {}().{function}({args}", class_name(*role, signature));
    let body = match role {
        Role::Solution | Role::Reference => {
            format!("{} answer = {call}); wire.write(answer);", spell(signature.returns))
        }
        Role::Validator => format!("java.lang.String message = {call}); wire.write(message);"),
        Role::Checker => format!(
            "judge.Review review;
             wire.writeReview({call}, (boolean) wire.read(boolean.class) ? {} : null,
                 review = wire.readReview()), review);",
            read(signature.returns)
        ),
        Role::Generator => {
            let writes = joined(&signature.params, "\n", |index, param| {
                format!("wire.write(({}) args[{index}]);", spell(param.kind))
            });
            format!(
                "judge.Choices choices = wire.readChoices();
                 java.lang.Object[] args = {call}choices);
                 {writes} wire.writeRecord(choices);"
            )
        }
    };
    let package = package(text).map_or(String::new(), |package| format!("package {package};"));
    format!(
        "{package} public class {GLUE} implements judge.Server.Call {{
             public void call(judge.Wire wire) throws java.lang.Throwable {{\n{body}\n}}
         }}"
    )
}

fn package(text: &str) -> Option<String> {
    let tokens = tokens(text);
    let name = tokens.strip_prefix(&["package"])?.iter().take_while(|&&token| token != ";");
    Some(name.copied().collect())
}

fn class_name(role: Role, signature: &Signature) -> String {
    match role.kit_function() {
        Some(_) => role.to_string().to_upper_camel_case(),
        None => signature.class.clone(),
    }
}

fn boxed(kind: Type) -> String {
    let scalar = ["Integer", "Long", "Double", "Boolean", "Character", "String"];
    match kind.is_array {
        true => kind.to_string(),
        false => scalar[kind.scalar as usize].into(),
    }
}
