//! A problem's folder in problems/: which files it has, and what they add to the statement.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::checkers::lend_checker;
use crate::build::Role;
use crate::constraints::amendments;
use crate::error::Result;
use crate::language::Language;
use crate::paths::{entries, folder_of, name_of};
use crate::problem::Problem;
use crate::settings::{Overrides, Settings};

pub const STATEMENT: &str = "statement.txt";
pub const ATTEMPTS: &str = "attempts";

pub fn is_kit(folder: &Path) -> bool {
    folder.join(STATEMENT).is_file()
}

/// Gives the problem the kit's overrides and programs, and the solution beside the kit.
pub fn equip(problem: &mut Problem, kit: &Path) -> Result<()> {
    let overrides = Overrides::read(kit)?;
    overrides.apply(&mut problem.rules);
    problem.stated_points = overrides.points();
    if problem.rules.tolerance != problem.statement.rules.tolerance {
        problem.warnings = Vec::from_iter(problem.rules.tolerance.doubt(&Overrides::path(kit)));
    }
    for (role, stem) in stems(kit) {
        problem.sources.extend(sources_named(&stem).next().map(|path| (role, path)));
    }
    problem.kit = Some(kit.into());
    Ok(())
}

/// Gives a problem that has no kit of its own the programs that `judge new` wrote for it, and
/// any problem the checker that is built in for it.
pub fn complete(mut problem: Problem) -> Result<Problem> {
    if problem.store.is_none() {
        for role in Role::KIT {
            let found = sources_named(&problem.place_for(role)).next();
            problem.sources.extend(found.map(|path| (role, path)));
        }
    }
    lend_checker(&mut problem).map(|()| problem)
}

/// Whether a file is named as a kit's program, and so is no solution.
pub fn is_kit_program(path: &Path) -> bool {
    let stem = name_of(&path.with_extension(""));
    let is_role = |name: &str| Role::KIT.iter().any(|role| role.to_string() == name);
    match stem.rsplit_once('.') {
        Some((_, last)) => is_role(last),
        None => is_role(&stem) && is_kit(folder_of(path)),
    }
}

/// Each program's path without its extension.
fn stems(kit: &Path) -> impl Iterator<Item = (Role, PathBuf)> {
    let programs = Role::KIT.map(|role| (role, kit.join(role.to_string())));
    programs.into_iter().chain([(Role::Solution, kit.into())])
}

/// `stem` with each language's extensions, in the order of the languages.
fn source_names(stem: &Path) -> impl Iterator<Item = PathBuf> + '_ {
    let extensions = Language::ALL.iter().flat_map(|language| language.extensions());
    extensions.map(|extension| stem.with_file_name(format!("{}.{extension}", name_of(stem))))
}

pub fn sources_named(stem: &Path) -> impl Iterator<Item = PathBuf> + '_ {
    source_names(stem).filter(|path| path.is_file())
}

/// The solutions beside the kit, one for each language. The first is the problem's own.
pub fn solutions(problem: &Problem) -> Vec<PathBuf> {
    problem.kit.iter().flat_map(|kit| sources_named(kit)).collect()
}

/// The user's solutions besides the one that is judged: its namesakes, those beside the kit, and
/// earlier attempts, the latest first.
pub fn other_solutions(problem: &Problem) -> Vec<PathBuf> {
    let Some(own) = problem.sources.get(&Role::Solution) else { return Vec::new() };
    let mut attempts: Vec<_> =
        problem.kit.iter().flat_map(|kit| entries(&kit.join(ATTEMPTS))).collect();
    attempts.retain(|path| Language::is_source(path));
    attempts.sort_by_key(|path| Reverse(path.metadata().and_then(|file| file.modified()).ok()));
    let namesakes = sources_named(&own.with_extension("")).collect();
    let mut seen = HashSet::from([own.canonicalize().ok()]);
    let mut others = [namesakes, solutions(problem), attempts].concat();
    others.retain(|path| seen.insert(path.canonicalize().ok()));
    others
}

/// Every file of the workspace whose change could change a verdict, whether or not it exists yet.
pub fn files_of(problem: &Problem) -> Vec<PathBuf> {
    let mut files =
        vec![problem.statement.path.clone(), Settings::path(&problem.settings.workspace)];
    files.extend(problem.sources.values().cloned());
    if let Some(kit) = &problem.kit {
        stems(kit).for_each(|(_, stem)| files.extend(source_names(&stem)));
        files.extend([Overrides::path(kit), amendments::path(kit)]);
    }
    files.extend(
        Role::KIT.iter().flat_map(|&role| Vec::from_iter(source_names(&problem.place_for(role)))),
    );
    files.extend(problem.store().iter().flat_map(|store| store.files()));
    files
}
