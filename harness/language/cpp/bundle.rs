//! Writes the user's own headers into a C++ file.

use std::path::{Path, PathBuf};

use super::directives;
use crate::build::{Source, Tool};
use crate::error::{InFile, Result};
use crate::files::{read_text, TEXT_LIMIT_MB};
use crate::language::regions::for_submitting;
use crate::paths::folder_of;

#[derive(Default)]
struct Bundler {
    /// The folders that the flags name.
    search: Vec<PathBuf>,
    /// The headers that are being written, one within another.
    open: Vec<PathBuf>,
    /// Those that are sure to have been read, and would add nothing a second time.
    done: Vec<PathBuf>,
    text: String,
}

pub fn bundle(source: &Source, tool: &Tool) -> Result<String> {
    let mut bundler = Bundler { search: search_folders(&tool.flags), ..Bundler::default() };
    bundler.write(&source.text, source.folder(), 0)?;
    Ok(bundler.text)
}

impl Bundler {
    /// `conditions` counts the `#if`s around the text, less any guard of its own.
    fn write(&mut self, text: &str, folder: &Path, mut conditions: i32) -> Result<()> {
        let mut is_in_comment = false;
        for line in text.lines() {
            let directive = directives(line).next().filter(|_| !is_in_comment).unwrap_or_default();
            is_in_comment = ends_in_comment(line, is_in_comment);
            if directive.starts_with("if") {
                conditions += 1;
            } else if directive.starts_with("endif") {
                conditions -= 1;
            }
            match self.header_named_by(directive, folder) {
                Some(header) => self.inline(&header, conditions)?,
                None if is_pragma_once(directive) => {}
                None => self.text.extend([line, "\n"]),
            }
        }
        Ok(())
    }

    fn inline(&mut self, header: &Path, conditions: i32) -> Result<()> {
        let real = header.canonicalize().in_file(header)?;
        if self.open.contains(&real) || self.done.contains(&real) {
            return Ok(());
        }
        let text = for_submitting(&read_text(header, TEXT_LIMIT_MB)?);
        let (has_guard, has_pragma) = (has_guard(&text), directives(&text).any(is_pragma_once));
        // Whether this place is reached is not known, so the pragma becomes a guard.
        let guard = format!("BUNDLED_{:X}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()));
        let needs_guard = has_pragma && (conditions > 0 || self.text.contains(&guard));
        if needs_guard {
            self.text += &format!("#ifndef {guard}\n#define {guard}\n");
        }
        self.open.push(real);
        self.write(&text, folder_of(header), conditions - i32::from(has_guard))?;
        self.done.extend(self.open.pop().filter(|_| conditions <= 0 && (has_guard || has_pragma)));
        if needs_guard {
            self.text += "#endif\n";
        }
        Ok(())
    }

    fn header_named_by(&self, directive: &str, folder: &Path) -> Option<PathBuf> {
        let operand = directive.strip_prefix("include")?.trim_start();
        let name = operand.strip_prefix(['"', '<'])?.split(['"', '>']).next()?;
        let beside = operand.starts_with('"').then_some(folder);
        let folders = beside.into_iter().chain(self.search.iter().map(PathBuf::as_path));
        folders.map(|folder| folder.join(name)).find(|path| path.is_file())
    }
}

fn search_folders(flags: &[String]) -> Vec<PathBuf> {
    let folder = |(at, flag): (usize, &String)| {
        let options = ["-I", "-iquote", "-isystem", "-idirafter"];
        match options.iter().find_map(|option| flag.strip_prefix(option))? {
            "" => flags.get(at + 1).map(PathBuf::from),
            joined => Some(joined.into()),
        }
    };
    let inherited = ["CPATH", "CPLUS_INCLUDE_PATH"].into_iter().filter_map(std::env::var_os);
    let inherited = inherited.flat_map(|list| std::env::split_paths(&list).collect::<Vec<_>>());
    flags.iter().enumerate().filter_map(folder).chain(inherited).collect()
}

fn is_pragma_once(directive: &str) -> bool {
    directive.split_whitespace().take(2).eq(["pragma", "once"])
}

fn has_guard(text: &str) -> bool {
    let mut lines = directives(text).filter(|it| !is_pragma_once(it)).map(str::split_whitespace);
    let mut opening = || Vec::from_iter(lines.next().into_iter().flatten().take(2));
    let (first, second) = (opening(), opening());
    matches!((&first[..], &second[..]), (["ifndef", tested], ["define", set]) if tested == set)
}

fn ends_in_comment(line: &str, starts_in_one: bool) -> bool {
    if starts_in_one {
        return line.split_once("*/").is_none_or(|(_, rest)| ends_in_comment(rest, false));
    }
    let opening = line.split_once("/*");
    let is_code =
        |before: &str| !before.contains("//") && before.matches('"').count().is_multiple_of(2);
    opening.is_some_and(|(before, rest)| is_code(before) && ends_in_comment(rest, true))
}
