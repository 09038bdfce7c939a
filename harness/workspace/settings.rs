//! judge.toml, for a workspace, and problem.toml, for one problem.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};

use crate::build::ToolSettings;
use crate::error::{Error, Result};
use crate::files::{read_text, TEXT_LIMIT_MB};
use crate::language::Language;
use crate::statement::{Limits, Rules};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    #[serde(skip)]
    pub(crate) workspace: PathBuf,
    pub(super) default: Option<String>,
    rust: ToolSettings,
    cpp: ToolSettings,
    java: ToolSettings,
    python: ToolSettings,
}

impl Settings {
    pub(super) fn path(root: &Path) -> PathBuf {
        root.join("problems/judge.toml")
    }

    pub(super) fn read(root: &Path) -> Result<Self> {
        Ok(Self { workspace: root.into(), ..read(&Self::path(root))? })
    }

    pub(crate) fn tool(&self, language: Language) -> &ToolSettings {
        [&self.rust, &self.cpp, &self.java, &self.python][language as usize]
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
        read(&Self::path(kit))
    }

    pub fn points(&self) -> Option<f64> {
        self.points.map(|points| points.0)
    }

    pub fn apply(&self, Rules { limits, tolerance, many_answers }: &mut Rules) {
        limits.time =
            self.time_limit_ms.map_or(limits.time, |ms| Duration::from_secs_f64(ms.0 / 1e3));
        limits.memory_mb = self.memory_limit_mb.map_or(limits.memory_mb, |mb| mb.0 as u64);
        limits.stack_mb = self.stack_limit_mb.map(|mb| mb.0 as u64).or(limits.stack_mb);
        tolerance.absolute = self.absolute_error.map_or(tolerance.absolute, |error| error.0);
        tolerance.relative = self.relative_error.map_or(tolerance.relative, |error| error.0);
        *many_answers = self.many_answers.unwrap_or(*many_answers);
    }

    /// All of it is commented out, so the statement rules until a line is changed.
    pub fn template(Rules { limits, tolerance, many_answers }: Rules) -> String {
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

fn read<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    if !path.exists() {
        return Ok(T::default());
    }
    let text = read_text(path, TEXT_LIMIT_MB)?;
    toml::from_str(&text).map_err(|error| {
        Error::in_text(path, &text, error.span().map_or(0, |span| span.start), error.message())
    })
}
