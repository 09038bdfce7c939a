//! A problem: a statement, and the programs and settings that go with it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::build::Role;
use crate::constraints::Constraints;
use crate::error::{Error, Result};
use crate::fixtures::Store;
use crate::paths::shown;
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
            let usual = self.kit.as_ref().filter(|_| self.store.is_some()).map(|kit| match role {
                Role::Solution => format!("write {}.rs, or ", shown(kit)),
                _ => format!("write {}/{role}.rs, or ", shown(kit)),
            });
            let (name, usual) = (self.name(), usual.unwrap_or_default());
            Error::usage(format!("{name} has no {role}: {usual}name one with --{role}"))
        })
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
