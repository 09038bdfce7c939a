//! A problem: a statement, the programs that go with it, and its cases.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::settings::Overrides;
use super::{name_of, Settings, Workspace, STATEMENT};
use crate::build::Role;
use crate::error::{Error, Result};
use crate::files::shown;
use crate::fixtures::{self, Custom};
use crate::language::Language;
use crate::statement::{Rules, Statement};
use crate::value::Case;

pub struct Problem {
    pub statement: Statement,
    pub statement_path: PathBuf,
    pub rules: Rules,
    pub points: Option<f64>,
    pub sources: BTreeMap<Role, PathBuf>,
    /// Cases to use in place of the stored ones.
    pub fixtures: Option<PathBuf>,
    pub kit: Option<PathBuf>,
    pub is_bundled: bool,
    /// The problem's folder in fixtures/.
    pub store: Option<PathBuf>,
    pub(crate) settings: Settings,
}

impl Workspace {
    pub fn problem(&self, kit: &Path) -> Result<Problem> {
        let statement_path = kit.join(STATEMENT);
        let mut problem = self.bare_problem(Statement::read(&statement_path)?, &statement_path);
        self.equip(&mut problem, kit)?;
        problem.is_bundled = self.is_bundled && kit.starts_with(&self.root);
        Ok(problem)
    }

    /// A statement from elsewhere borrows the kit of the problem with its signature.
    pub(super) fn problem_stated_in(&self, path: &Path) -> Result<Problem> {
        let mut problem = self.bare_problem(Statement::read(path)?, path);
        let Statement { signature, examples, .. } = &problem.statement;
        let Some(kit) = self.kit_named(&signature.class) else { return Ok(problem) };
        let known = Statement::read(&kit.join(STATEMENT))?;
        if known.signature.is_like(signature) {
            // Other examples may stand for other constraints.
            let is_variant = self.is_bundled || known.examples != *examples;
            self.equip(&mut problem, &kit)?;
            if is_variant {
                problem.sources.remove(&Role::Validator);
                problem.store = None;
            }
        }
        Ok(problem)
    }

    fn bare_problem(&self, statement: Statement, path: &Path) -> Problem {
        Problem {
            rules: statement.rules(),
            statement,
            statement_path: path.into(),
            points: None,
            sources: BTreeMap::new(),
            fixtures: None,
            kit: None,
            is_bundled: false,
            store: None,
            settings: self.settings.clone(),
        }
    }

    fn equip(&self, problem: &mut Problem, kit: &Path) -> Result<()> {
        let overrides = Overrides::read(kit)?;
        overrides.apply(&mut problem.rules);
        problem.points = overrides.points();
        let stems = Role::KIT.map(|role| (role, kit.join(role.to_string())));
        for (role, stem) in stems.into_iter().chain([(Role::Solution, kit.into())]) {
            problem.sources.extend(sources_named(&stem).next().map(|path| (role, path)));
        }
        let is_ours = !self.is_bundled && kit.parent() == Some(&self.problems_folder());
        problem.store = is_ours.then(|| self.root.join("fixtures").join(name_of(kit)));
        problem.kit = Some(kit.into());
        Ok(())
    }
}

/// `stem` with each language's extensions, in the order of the languages.
fn source_names(stem: &Path) -> impl Iterator<Item = PathBuf> + '_ {
    let extensions = Language::ALL.into_iter().flat_map(Language::extensions);
    extensions.map(|extension| stem.with_file_name(format!("{}.{extension}", name_of(stem))))
}

pub(super) fn sources_named(stem: &Path) -> impl Iterator<Item = PathBuf> + '_ {
    source_names(stem).filter(|path| path.is_file())
}

impl Problem {
    pub fn name(&self) -> &str {
        &self.statement.signature.class
    }

    pub fn has(&self, role: Role) -> bool {
        self.sources.contains_key(&role)
    }

    pub fn source(&self, role: Role) -> Result<&Path> {
        self.sources.get(&role).map(PathBuf::as_path).ok_or_else(|| {
            let usual = self.kit.as_ref().filter(|_| self.store.is_some()).map(|kit| match role {
                Role::Solution => format!("write {}.rs, or ", shown(kit)),
                _ => format!("write {}/{role}.rs, or ", shown(kit)),
            });
            let (name, usual) = (self.name(), usual.unwrap_or_default());
            Error::new(format!("{name} has no {role}: {usual}name one with --{role}"))
        })
    }

    /// Solutions beside the judged one that were passed over for it.
    pub fn other_solutions(&self) -> Vec<PathBuf> {
        self.kit.iter().flat_map(|kit| sources_named(kit)).skip(1).collect()
    }

    pub fn custom(&self) -> Result<Custom<'_>> {
        let Some(store) = &self.store else {
            let command = if self.is_bundled { "judge init" } else { "judge import" };
            let name = self.name();
            return Err(Error::new(format!(
                "{name} is in no workspace to keep cases in; run `{command}`"
            )));
        };
        Ok(Custom { path: store.join("custom.json"), statement: &self.statement })
    }

    /// Brings examples.json up to date, and returns anything the user should hear about that.
    pub fn store_examples(&self) -> Result<Option<String>> {
        let is_own =
            self.kit.as_ref().is_some_and(|kit| kit.join(STATEMENT) == self.statement_path);
        match self.store.as_ref().filter(|_| is_own && self.fixtures.is_none()) {
            Some(store) => {
                fixtures::follow_statement(&store.join("examples.json"), &self.statement)
            }
            None => Ok(None),
        }
    }

    pub fn cases(&self) -> Result<Vec<Case>> {
        let Some(path) = &self.fixtures else {
            let own = self.custom().map_or(Ok(Vec::new()), |custom| custom.cases())?;
            return Ok([self.statement.examples.clone(), own].concat());
        };
        let cases = fixtures::read(path, &self.statement.signature)?;
        Some(cases)
            .filter(|cases| !cases.is_empty())
            .ok_or_else(|| Error::in_file(path, "no cases"))
    }

    /// Every file whose change could change a verdict, whether or not it exists yet.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = vec![self.statement_path.clone(), Settings::path(&self.settings.workspace)];
        files.extend(self.sources.values().chain(&self.fixtures).cloned());
        if let Some(kit) = &self.kit {
            let stems = Role::KIT.map(|role| kit.join(role.to_string()));
            files.extend(stems.iter().chain([kit]).flat_map(|stem| source_names(stem)));
            files.push(Overrides::path(kit));
        }
        if let Some(store) = &self.store {
            files.extend(["examples.json", "custom.json"].map(|name| store.join(name)));
        }
        files
    }

    /// The file that a case came from.
    pub(crate) fn origin(&self, case: &Case) -> PathBuf {
        match (&self.fixtures, self.custom()) {
            (Some(path), _) => path.clone(),
            (None, Ok(custom)) if !self.statement.examples.contains(case) => custom.path,
            _ => self.statement_path.clone(),
        }
    }
}
