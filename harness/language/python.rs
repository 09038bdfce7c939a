//! Python: there is no glue, as the driver can call a function by its name.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::support::{embed, joined, parameters, Facts, Launch, Memory, Support, CHECKER_ADVICE};
use crate::build::{BuildError, Built, Compiler, Job, Query, Role, Source, Tool};
use crate::paths::name_of;
use crate::statement::Limits;
use crate::value::{Scalar, Signature};

const FACTS: Facts = Facts {
    key: "python",
    extensions: &["py"],
    compiler: Compiler {
        language: "Python",
        commands: &["python3"],
        flags: "",
        debug_flags: "",
        install: "Python 3.9 or later (Debian: apt install python3)",
        query: Query {
            args: &["-E", "-c", "import sys; print(sys.executable)"],
            program: |answer| answer.lines().next().map(PathBuf::from),
        },
        search_variables: &[],
    },
};

const DRIVER: &[(&str, &str)] = embed!("drivers/python/": "judge.py", "judge_build.py",
    "judge_roles.py", "judge_runtime.py", "judge_server.py", "judge_wire.py");

const KEYWORDS: &str = "False None True and as assert async await break class continue def del \
    elif else except finally for from global if import in is lambda nonlocal not or pass raise \
    return self try while with yield";

pub struct Python;

impl Support for Python {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn template(&self, role: Role, signature: &Signature, body: &str) -> String {
        let list =
            joined(parameters(role, signature, KEYWORDS, str::to_string), ", ", |_, param| param.0);
        let (class, function) = (&signature.class, function_name(role, signature));
        let list = match role {
            Role::Solution | Role::Reference => {
                return format!(
                    "class {class}:\n    def {function}(self, {list}):\n        {body}\n"
                );
            }
            Role::Validator => list,
            Role::Checker => format!("{list}, answer, expected, review"),
            Role::Generator => "choices".into(),
        };
        format!("def {function}({list}):\n    {body}\n")
    }

    fn stub(&self, role: Role, signature: &Signature) -> String {
        let returns = signature.returns;
        let body = match role {
            Role::Checker => {
                format!("# {CHECKER_ADVICE} \"\" accepts.\n    return review.undecided()")
            }
            _ if returns.is_array => "return ()".into(),
            _ => format!("return {}", zero(returns.scalar)),
        };
        self.template(role, signature, &body)
    }

    fn neighbours(&self, text: &str, folder: &Path) -> Vec<PathBuf> {
        let files = |module: String| {
            let stem = folder.join(module.trim_start_matches('.').replace('.', "/"));
            [stem.with_extension("py"), stem.join("__init__.py")]
        };
        text.lines().flat_map(imported_modules).flat_map(files).collect()
    }

    /// The user's modules are read when the program runs, so the build depends on none.
    fn build(&self, job: &Job) -> Result<Built, BuildError> {
        let Source { role, signature, file_name, text, .. } = job.source;
        job.write_all(DRIVER)?;
        job.write(file_name, text)?;
        let owner = if role.kit_function().is_some() { "" } else { &signature.class };
        let types = [signature.returns].into_iter().chain(signature.params.iter().map(|p| p.kind));
        let mut command = interpreter(job.tool);
        command.args(["judge_build.py", file_name, owner, &function_name(*role, signature)]);
        let compiled = job.run(command.args(types.map(|kind| kind.to_string())));
        job.explain(compiled, &self.wanted_form(job), || Ok(String::new()))?;
        Ok(Built::default())
    }

    fn launch(&self, source: &Source, tool: &Tool, folder: &Path, _: Limits) -> Launch {
        let mut command = interpreter(tool);
        let start = "import sys; sys.path[0] = sys.argv.pop(); import judge_server as s; s.main()";
        command.args(["-B", "-u", "-Wignore::DeprecationWarning", "-c", start]);
        command.arg(&source.path).arg(folder);
        // PyPy reserves over a gigabyte for deep recursion.
        let is_pypy = name_of(&tool.toolchain.program).contains("pypy");
        Launch {
            command,
            memory: if is_pypy { Memory::Uncapped } else { Memory::for_native(source) },
        }
    }
}

/// It goes past any shim, which can cost more than a whole run.
fn interpreter(tool: &Tool) -> Command {
    let mut command = Command::new(&tool.toolchain.program);
    for (name, _) in env::vars_os() {
        // Those two only say where things are. Any other could change a verdict.
        let is_path = name == "PYTHONPATH" || name == "PYTHONHOME";
        if name.to_string_lossy().starts_with("PYTHON") && !is_path {
            command.env_remove(name);
        }
    }
    // The order of a set is then the same in every run.
    command.env("PYTHONHASHSEED", "0").env("PYTHONUTF8", "1").args(&tool.flags);
    command
}

/// What a line imports, as dotted names. After `from`, each name may be a module too.
fn imported_modules(line: &str) -> Vec<String> {
    let names = |list: &str| -> Vec<String> {
        let first_words = list.split(',').filter_map(|item| item.split_whitespace().next());
        first_words.map(|name| name.trim_matches(['(', ')', ';']).to_string()).collect()
    };
    let line = line.trim_start();
    match line.strip_prefix("from ").and_then(|rest| rest.split_once(" import ")) {
        Some((package, list)) => {
            let members = names(list).into_iter().map(|name| format!("{}.{name}", package.trim()));
            [package.trim().to_string()].into_iter().chain(members).collect()
        }
        None => line.strip_prefix("import ").map(names).unwrap_or_default(),
    }
}

fn zero(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Int | Scalar::Long => "0",
        Scalar::Double => "0.0",
        Scalar::Boolean => "False",
        Scalar::Char => "\" \"",
        Scalar::String => "\"\"",
    }
}

fn function_name(role: Role, signature: &Signature) -> String {
    let name = role.kit_function().unwrap_or(&signature.method);
    let is_keyword = KEYWORDS.split(' ').any(|keyword| keyword == name);
    format!("{name}{}", if is_keyword { "_" } else { "" })
}
