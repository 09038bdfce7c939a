//! Writes the user's own modules into a Python file. Each keeps a namespace of its own.

use std::collections::BTreeMap;
use std::env;
use std::path::PathBuf;

use super::imported_modules;
use crate::build::Source;
use crate::error::Result;
use crate::files::{read_text, TEXT_LIMIT_MB};
use crate::language::regions::for_submitting;

/// Makes `import` find the modules in `_BUNDLED`, in Python 2 and 3.
const IMPORTER: &str = r#"

class _BundledImporter:
    import sys

    def find_spec(self, name, path=None, target=None):
        from importlib.util import spec_from_loader

        if name in _BUNDLED:
            return spec_from_loader(name, self, is_package=_BUNDLED[name][0])

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        eval(compile(_BUNDLED[module.__name__][1], module.__name__, "exec"), module.__dict__)

    def find_module(self, name, path=None):
        return self if name in _BUNDLED else None

    def load_module(self, name):
        module = self.sys.modules[name] = type(self.sys)(name)
        if _BUNDLED[name][0]:
            module.__path__ = []
        self.exec_module(module)
        return module


_BundledImporter.sys.meta_path.insert(0, _BundledImporter())

"#;

struct Module {
    is_package: bool,
    text: String,
}

pub fn bundle(source: &Source) -> Result<String> {
    let modules = modules_of(source)?;
    if modules.is_empty() {
        return Ok(source.text.clone());
    }
    let mut table = "_BUNDLED = {}\n".to_string();
    for (name, Module { is_package, text }) in modules {
        let text = text.replace('\\', "\\\\").replace("'''", r"\'\'\'");
        let flag = if is_package { "True" } else { "False" };
        table += &format!("_BUNDLED[\"{name}\"] = {flag}, '''\\\n{}\n'''\n", text.trim_end());
    }
    let (head, rest) = source.text.split_at(head_length(&source.text));
    Ok([head, &table, IMPORTER, rest].concat())
}

/// What must stay first: the opening comments, and imports from `__future__`.
fn head_length(text: &str) -> usize {
    let Some(at) = text.rfind("from __future__ import") else {
        return text.split_inclusive('\n').take_while(|it| it.starts_with('#')).map(str::len).sum();
    };
    at + text[at..].split_inclusive('\n').next().map_or(0, str::len)
}

/// By their dotted names.
fn modules_of(source: &Source) -> Result<BTreeMap<String, Module>> {
    let inherited = env::var_os("PYTHONPATH").unwrap_or_default();
    let roots: Vec<_> =
        [source.folder().into()].into_iter().chain(env::split_paths(&inherited)).collect();
    let (mut modules, mut wanted) = (BTreeMap::new(), imports(&source.text, ""));
    while let Some(name) = wanted.pop() {
        let parent = name.rsplit_once('.').map(|(parent, _)| parent.to_string());
        let found = roots.iter().find_map(|root| file_of(root.join(name.replace('.', "/"))));
        let Some(path) = found.filter(|it| *it != source.path && !modules.contains_key(&name))
        else {
            continue;
        };
        let is_package = path.is_dir() || path.ends_with("__init__.py");
        let text = if path.is_dir() { String::new() } else { read_text(&path, TEXT_LIMIT_MB)? };
        let text = for_submitting(&text);
        let package = if is_package { &name } else { parent.as_deref().unwrap_or_default() };
        wanted.extend(imports(&text, package));
        wanted.extend(parent);
        modules.insert(name, Module { is_package, text });
    }
    // A folder that only shares a name with a module of the library is no package.
    let names: Vec<_> = modules.keys().cloned().collect();
    let has_members = |name: &str| names.iter().any(|it| it.starts_with(&format!("{name}.")));
    modules.retain(|name, it| !it.is_package || !it.text.is_empty() || has_members(name));
    Ok(modules)
}

fn file_of(stem: PathBuf) -> Option<PathBuf> {
    let files = [stem.join("__init__.py"), stem.with_extension("py")];
    files.into_iter().find(|it| it.is_file()).or(stem.is_dir().then_some(stem))
}

/// Whole names, where the text is a module of `package`.
fn imports(text: &str, package: &str) -> Vec<String> {
    let whole = |name: String| {
        let own = name.trim_start_matches('.');
        let Some(ups) = (name.len() - own.len()).checked_sub(1) else { return name };
        let base = package.rsplitn(ups + 1, '.').last().unwrap_or_default();
        format!("{base}.{own}").trim_matches('.').to_string()
    };
    let is_name = |name: &String| {
        !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || "_.".contains(it))
    };
    let joined = with_lists_on_one_line(text);
    joined.split(['\n', ';']).flat_map(imported_modules).map(whole).filter(is_name).collect()
}

fn with_lists_on_one_line(text: &str) -> String {
    let mut parts = text.split("import (");
    let first = parts.next().unwrap_or_default().to_string();
    parts.fold(first, |joined, part| {
        let (list, rest) = part.split_once(')').unwrap_or((part, ""));
        format!("{joined}import {}{rest}", list.replace('\n', " "))
    })
}
