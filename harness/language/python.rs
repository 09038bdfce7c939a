//! Python: there is no glue, as the driver can call a function by its name.

use std::path::PathBuf;
use std::process::Command;

use super::{embed, joined, parameters, Facts, Memory, Support, CHECKER_ADVICE};
use crate::build::{Job, Program, Role, Unbuilt};
use crate::statement::Limits;
use crate::value::Signature;

const DRIVER: &[(&str, &str)] = embed!("drivers/python/": "judge.py", "judge_build.py",
    "judge_roles.py", "judge_server.py", "judge_wire.py");

const KEYWORDS: &str = "False None True and as assert async await break class continue def del \
    elif else except finally for from global if import in is lambda nonlocal not or pass raise \
    return self try while with yield";

pub struct Python;

impl Support for Python {
    fn facts(&self) -> Facts {
        Facts {
            name: "Python",
            extensions: &["py"],
            command: "python3",
            flags: "",
            debug_flags: "",
            install: "Python 3.9 or later (Debian: apt install python3)",
        }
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
            _ => format!(
                "return {}",
                ["0", "0", "0.0", "False", "\" \"", "\"\""][returns.scalar as usize]
            ),
        };
        self.template(role, signature, &body)
    }

    fn build(&self, job: &Job) -> Result<(), Unbuilt> {
        let Program { role, signature, file_name, text, .. } = job.program;
        job.write_all(DRIVER)?;
        job.write(file_name, text)?;
        let owner = if role.kit_function().is_some() { "" } else { &signature.class };
        let types = [signature.returns].into_iter().chain(signature.params.iter().map(|p| p.kind));
        let mut command = job.compiler();
        command.args(["judge_build.py", file_name, owner, &function_name(*role, signature)]);
        job.explain(job.run(command.args(types.map(|kind| kind.to_string()))), || Ok(String::new()))
    }

    fn launch(&self, program: &Program, _: Limits) -> (Command, Memory) {
        let recorded = std::fs::read_to_string(program.folder().join("interpreter"));
        let interpreter = recorded.map(PathBuf::from).ok().filter(|path| path.is_file());
        let mut command = Command::new(interpreter.as_ref().unwrap_or(&program.tool.path));
        let start = "import sys; sys.path[0] = sys.argv.pop(); import judge_server as s; s.main()";
        command.args(&program.tool.flags).args(["-B", "-Wignore::DeprecationWarning", "-c", start]);
        // The order of a set is then the same in every run.
        command.arg(program.folder()).env("PYTHONHASHSEED", "0").env("PYTHONUTF8", "1");
        (command, Memory::Resident)
    }
}

fn function_name(role: Role, signature: &Signature) -> String {
    let name = role.kit_function().unwrap_or(&signature.method);
    let is_keyword = KEYWORDS.split(' ').any(|keyword| keyword == name);
    format!("{name}{}", if is_keyword { "_" } else { "" })
}
