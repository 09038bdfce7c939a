//! judge.toml, for a workspace, and problem.toml, for one problem.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{env, fmt};

use serde::de::{DeserializeOwned, Error as _, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::build::{Profile, Sandbox, Tool, ToolSettings};
use crate::cache::Cache;
use crate::error::{Error, InFile, Result};
use crate::files::{read_text, TEXT_LIMIT_MB};
use crate::language::Language;
use crate::os::can_confine;
use crate::parallel::lock;
use crate::paths::{folder_of, shown};
use crate::problem::is_model_written;
use crate::statement::{Limits, Rules};

const ARCHIVE: &str = "https://archive.topcoder.com";

static CONFINES_EVERYTHING: AtomicBool = AtomicBool::new(false);

/// As `sandbox = true` does, in any workspace that this process opens.
pub fn confine_everything() {
    CONFINES_EVERYTHING.store(true, Ordering::Relaxed);
}

#[derive(Clone, Default)]
pub struct Settings {
    pub workspace: PathBuf,
    pub default: Option<String>,
    /// Of new stubs.
    pub language: Option<Language>,
    /// The address of TopCoder's archive; an empty one means none.
    archive: Option<String>,
    /// Folders of statements, tests and other people's solutions, as they are written.
    collections: Vec<PathBuf>,
    /// Whether the user's own programs are confined too.
    sandbox: bool,
    /// Whether code that should be confined may run where the system cannot do that.
    allow_unconfined: bool,
    /// By each language's key.
    tools: BTreeMap<&'static str, ToolSettings>,
    /// Finding one takes some fifty system calls, and a run has several programs.
    found: Arc<Mutex<HashMap<(&'static str, Profile), Tool>>>,
}

impl Settings {
    pub fn path(root: &Path) -> PathBuf {
        root.join("problems/judge.toml")
    }

    pub fn read(root: &Path) -> Result<Self> {
        let read: Self = read_toml(&Self::path(root))?;
        let sandbox = read.sandbox || CONFINES_EVERYTHING.load(Ordering::Relaxed);
        Ok(Self { workspace: root.into(), sandbox, ..read })
    }

    /// `None` where the user wants no network.
    pub(crate) fn archive(&self) -> Option<String> {
        let chosen = env::var("JUDGE_ARCHIVE_URL").ok().or(self.archive.clone());
        let address = chosen.as_deref().unwrap_or(ARCHIVE).trim().trim_end_matches('/');
        (!address.is_empty()).then(|| address.into())
    }

    pub(crate) fn collections(&self) -> Result<Vec<PathBuf>> {
        self.collections.iter().map(|written| self.collection(written)).collect()
    }

    fn collection(&self, written: &Path) -> Result<PathBuf> {
        let at_home = written.strip_prefix("~").ok().zip(env::home_dir());
        let path = at_home.map_or(self.workspace.join(written), |(rest, home)| home.join(rest));
        path.canonicalize().ok().filter(|path| path.is_dir()).ok_or_else(|| {
            let cause = format!("`collections`: {} is no folder", written.display());
            Error::in_file(&Self::path(&self.workspace), cause)
        })
    }

    /// Whether a file lies in a collection, where nothing is written and nothing is trusted.
    pub(crate) fn is_collected(&self, path: &Path) -> bool {
        self.collection_of(path).is_some()
    }

    /// How the program in this file must be confined, if it must.
    pub(crate) fn sandbox_for(&self, path: &Path, text: &str) -> Result<Option<Sandbox>> {
        let collection = self.collection_of(path);
        let is_own = collection.is_none() && !is_model_written(text);
        if is_own && !self.sandbox || !can_confine() && self.allow_unconfined {
            return Ok(None);
        } else if !can_confine() {
            return Err(Error::CannotConfine(shown(path)));
        }
        let root = collection.map_or_else(|| folder_of(path).canonicalize().in_file(path), Ok)?;
        Ok(Some(Sandbox { root, is_own }))
    }

    /// The same, with the user's own programs confined or not.
    pub(crate) fn confining(&self, sandbox: bool) -> Self {
        Self { sandbox, ..self.clone() }
    }

    fn collection_of(&self, path: &Path) -> Option<PathBuf> {
        let holds = |folder: &PathBuf| {
            // A collection may hold the workspace, whose files are the user's own.
            let is_own = |real: &Path| {
                self.workspace
                    .canonicalize()
                    .is_ok_and(|it| it.starts_with(folder) && real.starts_with(it))
            };
            // The file itself may be a link, to anywhere.
            let places = [path.canonicalize(), folder_of(path).canonicalize()];
            places.iter().flatten().any(|real| real.starts_with(folder) && !is_own(real))
        };
        self.collections.iter().flat_map(|written| self.collection(written)).find(holds)
    }

    pub(crate) fn template(&self, language: Language) -> Option<PathBuf> {
        Some(self.workspace.join(self.tools.get(language.key())?.template.as_ref()?))
    }

    pub(crate) fn tool(&self, language: Language, profile: Profile, cache: &Cache) -> Result<Tool> {
        let (mut found, key) = (lock(&self.found), (language.key(), profile));
        if let Some(tool) = found.get(&key) {
            return Ok(tool.clone());
        }
        let chosen = self.tools.get(language.key()).cloned().unwrap_or_default();
        let chosen = if profile == Profile::Strict { chosen.without_flags() } else { chosen };
        let compiler = &language.support().facts().compiler;
        let mut tool = Tool::find(compiler, &chosen, &self.workspace, profile, cache)?;
        if profile == Profile::Strict {
            tool.search_paths.iter_mut().for_each(|(_, folders)| folders.clear());
        }
        found.insert(key, tool.clone());
        Ok(tool)
    }
}

/// A key of judge.toml. Its tables are named by the list of languages, so serde cannot derive it.
#[derive(Deserialize)]
#[serde(try_from = "String")]
enum Key {
    Default,
    Language,
    Archive,
    Collections,
    Sandbox,
    AllowUnconfined,
    Tool(Language),
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(key: String) -> Result<Self, String> {
        match (key.as_str(), Language::ALL.iter().find(|language| language.key() == key)) {
            ("default", _) => Ok(Self::Default),
            ("language", _) => Ok(Self::Language),
            ("archive", _) => Ok(Self::Archive),
            ("collections", _) => Ok(Self::Collections),
            ("sandbox", _) => Ok(Self::Sandbox),
            ("allow_unconfined", _) => Ok(Self::AllowUnconfined),
            (_, Some(&language)) => Ok(Self::Tool(language)),
            _ => {
                let tables: Vec<_> = Language::ALL.iter().map(|language| language.key()).collect();
                Err(format!(
                    "unknown field `{key}`, expected default, language, archive, collections, sandbox, allow_unconfined, {}",
                    tables.join(", ")
                ))
            }
        }
    }
}

impl<'de> Deserialize<'de> for Settings {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Settings {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("settings")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(key) = map.next_key()? {
            match key {
                Key::Default => self.default = Some(map.next_value()?),
                Key::Language => {
                    self.language =
                        Some(map.next_value::<String>()?.parse().map_err(M::Error::custom)?)
                }
                Key::Archive => self.archive = Some(map.next_value()?),
                Key::Collections => self.collections = map.next_value()?,
                Key::Sandbox => self.sandbox = map.next_value()?,
                Key::AllowUnconfined => self.allow_unconfined = map.next_value()?,
                Key::Tool(language) => _ = self.tools.insert(language.key(), map.next_value()?),
            }
        }
        Ok(self)
    }
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Overrides {
    time_limit_ms: Option<Between<1, { Limits::MOST_SECONDS as u64 * 1000 }>>,
    memory_limit_mb: Option<Between<1, { Limits::MOST_MB }>>,
    stack_limit_mb: Option<Between<1, { Limits::MOST_MB }>>,
    absolute_error: Option<Between<0, 1_000_000>>,
    relative_error: Option<Between<0, 1>>,
    many_answers: Option<bool>,
    points: Option<Between<1, 1_000_000>>,
}

impl Overrides {
    pub fn path(kit: &Path) -> PathBuf {
        kit.join("problem.toml")
    }

    pub fn read(kit: &Path) -> Result<Self> {
        read_toml(&Self::path(kit))
    }

    pub fn points(&self) -> Option<f64> {
        self.points.map(|points| points.0)
    }

    pub fn apply(
        &self,
        Rules { limits, tolerance, many_answers, may_have_many_answers }: &mut Rules,
    ) {
        limits.time =
            self.time_limit_ms.map_or(limits.time, |ms| Duration::from_secs_f64(ms.0 / 1e3));
        limits.memory_mb = self.memory_limit_mb.map_or(limits.memory_mb, |mb| mb.0 as u64);
        limits.stack_mb = self.stack_limit_mb.map(|mb| mb.0 as u64).or(limits.stack_mb);
        tolerance.absolute = self.absolute_error.map_or(tolerance.absolute, |error| error.0);
        tolerance.relative = self.relative_error.map_or(tolerance.relative, |error| error.0);
        *many_answers = self.many_answers.unwrap_or(*many_answers);
        *may_have_many_answers &= self.many_answers.is_none();
    }

    /// All of it is commented out, so the statement rules until a line is changed.
    pub fn template(Rules { limits, tolerance, many_answers, .. }: Rules) -> String {
        let lines = [
            "These come from the statement. To override one, remove its `#`.".to_string(),
            format!("time_limit_ms = {}", limits.time.as_millis()),
            format!("memory_limit_mb = {}", limits.memory_mb),
            format!("stack_limit_mb = {}", limits.stack_mb()),
            format!("absolute_error = {:e}", tolerance.absolute),
            format!("relative_error = {:e}", tolerance.relative),
            format!("many_answers = {many_answers}"),
        ];
        lines.map(|line| format!("# {line}\n")).concat()
            + "\n# For `judge practice`.\n# points = 250\n"
    }
}

#[derive(Clone, Copy)]
struct Between<const LOW: u64, const HIGH: u64>(f64);

impl<'de, const LOW: u64, const HIGH: u64> Deserialize<'de> for Between<LOW, HIGH> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match f64::deserialize(input) {
            Ok(number) if (LOW as f64..=HIGH as f64).contains(&number) => Ok(Self(number)),
            _ => Err(D::Error::custom(format!("expected a number from {LOW} to {HIGH}"))),
        }
    }
}

/// A file that is not there reads as the defaults.
pub(crate) fn read_toml<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    if !path.exists() {
        return Ok(T::default());
    }
    let text = read_text(path, TEXT_LIMIT_MB)?;
    toml::from_str(&text).map_err(|error| {
        let at = error.span().map_or(0, |span| span.start).min(text.len());
        let start =
            text.as_bytes()[..at].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        // Text that was copied from a page has these, and they cannot be seen in an editor.
        let cause = match text[start..].lines().next().unwrap_or_default() {
            line if line.contains('\u{A0}') => "this line has a no-break space; type a plain one",
            line if line.contains(['“', '”', '‘', '’']) => {
                "this line has curly quotes; type plain ones"
            }
            _ => error.message(),
        };
        Error::in_text(path, &text, at, cause)
    })
}
