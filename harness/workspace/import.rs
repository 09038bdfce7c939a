//! Writes the files that a user starts from. A file that is already there is left as it is.

use std::path::{Path, PathBuf};

use super::kit::{is_kit, sources_named, ATTEMPTS, STATEMENT};
use super::Workspace;
use crate::build::Role;
use crate::error::{Error, Result};
use crate::files;
use crate::language::Language;
use crate::paths::shown;
use crate::problem::Problem;
use crate::settings::Overrides;
use crate::statement::Statement;

pub struct Written {
    pub path: PathBuf,
    /// False where the user's file was kept.
    pub is_new: bool,
}

impl Written {
    pub(super) fn create(path: PathBuf, text: &str) -> Result<Self> {
        Ok(Self { is_new: !path.exists() && files::create(&path, text)?, path })
    }
}

impl Workspace {
    /// Returns the problem and its files, the solution last.
    pub fn import(&self, source: &Path, language: Language) -> Result<(Problem, Vec<Written>)> {
        let statement = Statement::read(source)?;
        let (signature, rules) = (&statement.signature, statement.rules);
        let kit =
            self.kit_named(&signature.class).unwrap_or_else(|| self.kit_for(&signature.class));
        if is_kit(&kit) {
            let known = Statement::read(&kit.join(STATEMENT))?;
            if !known.signature.is_like(signature) || known.examples != statement.examples {
                let cause = format!("differs from {}; move it away to import that", shown(source));
                return Err(Error::in_file(&kit.join(STATEMENT), cause));
            }
        }

        let extension = language.extension();
        let stub = |role| language.support().stub(role, signature);
        let mut written = vec![
            Written::create(kit.join(STATEMENT), &statement.text)?,
            Written::create(Overrides::path(&kit), &Overrides::template(rules))?,
        ];
        if rules.many_answers && sources_named(&kit.join("checker")).next().is_none() {
            written.push(Written::create(
                kit.join(format!("checker.{extension}")),
                &stub(Role::Checker),
            )?);
        }
        written.push(Written::create(kit.with_extension(extension), &stub(Role::Solution))?);
        self.refresh_editor_index()?;
        Ok((self.problem(&kit)?, written))
    }

    /// Writes a blank solution to a new file in the problem's kit.
    pub fn start_attempt(&self, problem: &Problem, language: Language) -> Result<PathBuf> {
        let extension = language.extension();
        let name = |number| match problem.kit.as_ref().filter(|_| problem.store.is_some()) {
            Some(kit) => kit.join(ATTEMPTS).join(format!("attempt_{number}.{extension}")),
            None => PathBuf::from(format!("{}_{number}.{extension}", problem.name())),
        };
        let stub = language.support().stub(Role::Solution, &problem.statement.signature);
        let path = files::create_numbered(name, &stub)?;
        self.refresh_editor_index().map(|()| path)
    }
}
