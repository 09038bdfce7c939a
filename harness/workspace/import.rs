//! Writes the files that a user starts from. A file that is already there is left as it is.

use std::path::{Path, PathBuf};

use super::kit::{is_kit, sources_named, ATTEMPTS, STATEMENT};
use super::{template, Workspace};
use crate::build::Role;
use crate::error::{Error, Result};
use crate::files;
use crate::language::Language;
use crate::paths::{name_of, shown};
use crate::problem::Problem;
use crate::settings::Overrides;
use crate::statement::Statement;
use crate::value::Signature;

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
        let solution = self.stub(Role::Solution, signature, language)?;
        let mut written = vec![
            Written::create(kit.join(STATEMENT), &statement.text)?,
            Written::create(Overrides::path(&kit), &Overrides::template(rules))?,
        ];
        if rules.many_answers && sources_named(&kit.join("checker")).next().is_none() {
            written.push(Written::create(
                kit.join(format!("checker.{extension}")),
                &self.stub(Role::Checker, signature, language)?,
            )?);
        }
        written.push(Written::create(kit.with_extension(extension), &solution)?);
        self.refresh_editor_index()?;
        Ok((self.problem(&kit)?, written))
    }

    /// Writes a stub in the kit, or without one, beside the statement.
    pub fn start_program(
        &self,
        problem: &Problem,
        role: Role,
        language: Language,
    ) -> Result<PathBuf> {
        let stem = problem.place_for(role);
        let path = stem.with_file_name(format!("{}.{}", name_of(&stem), language.extension()));
        let existing = sources_named(&stem).next();
        if existing.is_some()
            || !files::create(&path, &self.stub(role, problem.signature(), language)?)?
        {
            let cause = format!("the {role} is already there; move it away to start another");
            return Err(Error::in_file(&existing.unwrap_or(path), cause));
        }
        self.refresh_editor_index().map(|()| path)
    }

    /// From the user's template, where there is one and the role is that of a solution.
    fn stub(&self, role: Role, signature: &Signature, language: Language) -> Result<String> {
        match self
            .settings
            .template(language)
            .filter(|_| matches!(role, Role::Solution | Role::Reference))
        {
            Some(path) => template::fill(&path, signature, language),
            None => Ok(language.support().stub(role, signature)),
        }
    }

    /// Writes a blank solution to a new file in the problem's kit.
    pub fn start_attempt(&self, problem: &Problem, language: Language) -> Result<PathBuf> {
        let extension = language.extension();
        let name = |number| match problem.kit.as_ref().filter(|_| problem.store.is_some()) {
            Some(kit) => kit.join(ATTEMPTS).join(format!("attempt_{number}.{extension}")),
            None => PathBuf::from(format!("{}_{number}.{extension}", problem.name())),
        };
        let stub = self.stub(Role::Solution, problem.signature(), language)?;
        let path = files::create_numbered(name, &stub)?;
        self.refresh_editor_index().map(|()| path)
    }
}
