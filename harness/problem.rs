//! A problem: a statement, and the programs and settings that go with it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::build::Role;
use crate::constraints::Constraints;
use crate::error::{Error, Result};
use crate::fixtures::{self, Fixture, Store};
use crate::language::Language;
use crate::paths::{quoted, shown};
use crate::settings::Settings;
use crate::statement::{Rules, Statement};
use crate::value::Signature;

#[derive(Clone)]
pub struct Problem {
    pub statement: Statement,
    /// The statement's, with the kit's and the command line's overrides.
    pub rules: Rules,
    pub points: Option<f64>,
    pub sources: BTreeMap<Role, PathBuf>,
    /// Its folder in problems/.
    pub kit: Option<PathBuf>,
    /// Its folder in fixtures/.
    pub store: Option<PathBuf>,
    pub is_bundled: bool,
    /// Nothing was named, so the solution is the one that was saved last.
    pub is_saved_last: bool,
    pub settings: Settings,
    /// Doubts about the statement or the overrides.
    pub warnings: Vec<String>,
}

impl Problem {
    /// One with nothing but its statement.
    pub fn new(statement: Statement, settings: Settings) -> Self {
        Self {
            rules: statement.rules,
            warnings: statement.warnings.clone(),
            statement,
            points: None,
            sources: BTreeMap::new(),
            kit: None,
            store: None,
            is_bundled: false,
            is_saved_last: false,
            settings,
        }
    }

    pub fn name(&self) -> &str {
        &self.signature().class
    }

    pub fn signature(&self) -> &Signature {
        &self.statement.signature
    }

    pub fn has(&self, role: Role) -> bool {
        self.sources.contains_key(&role)
    }

    pub fn source(&self, role: Role) -> Result<&Path> {
        self.sources.get(&role).map(PathBuf::as_path).ok_or_else(|| {
            let extension = self.language().extension();
            let advice = match (role, self.kit.as_ref().filter(|_| self.store.is_some())) {
                (Role::Solution, Some(kit)) => format!("write {}.{extension}, or ", shown(kit)),
                (Role::Solution, None) => String::new(),
                _ => format!("start one with `{}`, or ", self.command_to_start(role)),
            };
            Error::usage(format!("{} has no {role}: {advice}name one with --{role}", self.name()))
        })
    }

    /// The solution's, or else the workspace's usual one.
    pub fn language(&self) -> Language {
        let of_solution = self.sources.get(&Role::Solution).and_then(|it| Language::of(it).ok());
        of_solution.or(self.settings.language).unwrap_or(Language::ALL[0])
    }

    /// The `judge new` that writes a stub for the role.
    pub fn command_to_start(&self, role: Role) -> String {
        let target = match self.store.is_some() || self.is_bundled {
            true => self.name().to_string(),
            false => quoted(&shown(&self.statement.path)),
        };
        format!("judge new {target} {role} --lang {}", self.language().key())
    }

    /// Without its extension: where a program belongs, in the kit or else beside the statement.
    pub fn place_for(&self, role: Role) -> PathBuf {
        let name = format!("{}.{role}", self.name());
        match &self.kit {
            Some(kit) if self.store.is_some() => kit.join(role.to_string()),
            _ if self.is_bundled => name.into(),
            _ => self.statement.path.with_file_name(name),
        }
    }

    /// Those that were imported, or else those that lie beside the statement.
    pub fn official_tests(&self) -> Result<Vec<Fixture>> {
        match self.store().map(|store| store.system().path) {
            Ok(imported) if imported.exists() => fixtures::read(&imported, self.signature()),
            _ => fixtures::beside(&self.statement),
        }
    }

    /// Read anew at each call, as most runs never need them.
    pub fn constraints(&self) -> Result<Constraints> {
        Constraints::read(&self.statement, self.kit.as_deref())
    }

    /// Where its cases are kept.
    pub fn store(&self) -> Result<Store<'_>> {
        let folder = self.store.as_deref().ok_or_else(|| {
            let command = if self.is_bundled { "judge init" } else { "judge import" };
            let name = self.name();
            Error::usage(format!("{name} is in no workspace to keep cases in; run `{command}`"))
        })?;
        // A statement from elsewhere may borrow the kit, but examples.json follows the kit's own.
        let is_own = self.statement.path.parent() == self.kit.as_deref();
        Ok(Store { folder, statement: &self.statement, follows_statement: is_own })
    }
}
