//! What a system test comes to.

use std::path::PathBuf;

use crate::build::Role;
use crate::constraints::Constraints;
use crate::judging::Judged;
use crate::problem::Problem;
use crate::search::Peaks;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    /// With the user's own cases.
    Examples,
    Official,
    Corners,
    Small,
    Random,
    Largest,
    Checked,
    /// The same inputs in two processes.
    Repeat,
}

impl Stage {
    pub fn is_stored(self) -> bool {
        matches!(self, Self::Examples | Self::Official)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Examples => "examples",
            Self::Official => "official",
            Self::Corners => "corners",
            Self::Small => "small",
            Self::Random => "random",
            Self::Largest => "largest",
            Self::Checked => "checked",
            Self::Repeat => "repeat",
        }
    }
}

#[derive(Clone)]
pub struct StageReport {
    pub stage: Stage,
    /// How many inputs passed.
    pub runs: u64,
    /// Whether those were all the legal inputs that there are.
    pub is_exhaustive: bool,
    pub has_finding: bool,
}

impl StageReport {
    pub fn new(stage: Stage) -> Self {
        Self { stage, runs: 0, is_exhaustive: false, has_finding: false }
    }

    pub fn tried(&self) -> u64 {
        self.runs + u64::from(self.has_finding)
    }
}

#[derive(Clone, PartialEq)]
pub enum Evidence {
    /// The ordinary build fails in a fresh process.
    Fails,
    /// It failed once, and then passed.
    Unstable,
    /// Two answers differ, and nothing says which is right. These name the returned one and the
    /// one in the place of the expected value.
    Differs(String, String),
    /// Only the checked build objects.
    Suspect,
}

#[derive(Clone)]
pub struct Finding {
    pub stage: Stage,
    pub judged: Judged,
    /// Whether the input is known to be legal.
    pub is_legal: bool,
    pub evidence: Evidence,
}

impl Finding {
    pub fn is_certain(&self) -> bool {
        self.is_legal
            && self.evidence == Evidence::Fails
            && self.judged.ruling.verdict.blames_solution()
    }

    /// Whether nothing is gained by searching on.
    pub(super) fn is_final(&self) -> bool {
        self.is_legal && self.evidence != Evidence::Unstable
    }

    /// An illegal input seldom lets both programs return, and a short one is checked by eye.
    pub(super) fn merit(&self) -> impl Ord {
        let length: usize = self.judged.case.args.iter().map(|it| it.to_string().len()).sum();
        (self.is_final(), self.is_legal, self.judged.returned.is_ok(), std::cmp::Reverse(length))
    }
}

#[derive(Clone)]
pub struct Outcome {
    pub stages: Vec<StageReport>,
    /// Whether every input that was tried is known to be legal.
    pub is_complete: bool,
    /// How many generated inputs had their answer checked.
    pub checked: u64,
    /// How many official tests were accepted.
    pub official: u64,
    /// The other solution that answers were compared with.
    pub peer: Option<PathBuf>,
    pub peaks: Peaks,
    pub finding: Option<Finding>,
    /// What the checked build objects to, where no answer was shown to change.
    pub suspect: Option<Finding>,
    pub warnings: Vec<String>,
}

impl Outcome {
    pub(super) fn new(constraints: &Constraints, problem: &Problem) -> Self {
        let is_vouched_for = problem.has(Role::Validator) || problem.has(Role::Generator);
        Self {
            stages: Vec::new(),
            is_complete: is_vouched_for || constraints.is_complete(),
            checked: 0,
            official: 0,
            peer: None,
            peaks: Peaks::default(),
            finding: None,
            suspect: None,
            warnings: Vec::new(),
        }
    }

    pub fn runs(&self) -> u64 {
        self.stages.iter().map(StageReport::tried).sum()
    }
}
