//! The programs of one system test, and the testers that are made of them.

use std::time::Duration;

use super::{Plan, Stage};
use crate::build::Role;
use crate::constraints::Constraints;
use crate::judging::programs::Programs;
use crate::judging::solvers::Solvers;
use crate::problem::Problem;
use crate::program::Program;
use crate::run::Runner;
use crate::search::{Generator, Mode, Pool, Tester};

pub struct Bench<'a> {
    pub problem: &'a Problem,
    pub programs: &'a Programs<'a>,
    pub constraints: &'a Constraints,
    pub solution: &'a Program,
    /// The kit's reference, or else a peer.
    pub reference: Option<&'a Program>,
    pub knobs: Vec<usize>,
    pub seed: u64,
    /// What any program but the solution may spend on one input.
    patience: Duration,
}

impl<'a> Bench<'a> {
    pub fn new(
        programs: &'a Programs<'a>,
        constraints: &'a Constraints,
        peer: Option<&'a Program>,
        plan: &Plan,
    ) -> Self {
        Self {
            problem: programs.problem,
            programs,
            constraints,
            solution: programs.program(Role::Solution).expect("the solution was built"),
            reference: programs.program(Role::Reference).or(peer),
            knobs: constraints.knobs(),
            seed: plan.seed,
            patience: (plan.time / 20).clamp(Duration::from_millis(200), Duration::from_secs(10)),
        }
    }

    /// For a program whose running out of time or memory says nothing of the solution.
    pub fn start_helper<'p>(&'p self, program: &'p Program) -> Runner<'p> {
        let limits = self.programs.limits(Role::Reference);
        self.programs
            .start_with(program, crate::statement::Limits { time: self.patience, ..limits })
    }

    pub fn usual_solvers(&self) -> Solvers<'_> {
        let reference = self.reference.map(|program| self.start_helper(program));
        Solvers { solution: self.programs.start(self.solution), reference }
    }

    pub fn pool<'p>(&'p self, jobs: usize, solvers: impl Fn() -> Solvers<'p>) -> Pool<'p> {
        let tester = |_| Tester::new(self.programs, self.generator(Stage::Corners), solvers());
        let mode = Mode { allows_unchecked: true, ..Mode::default() };
        Pool { testers: (0..jobs).map(tester).collect(), mode }
    }

    /// A kit's generator wins. But only the rules can aim at a bound, so they do where it is safe.
    pub fn uses_rules(&self, stage: Stage) -> bool {
        let is_safe = self.constraints.is_complete() || self.problem.has(Role::Validator);
        !self.problem.has(Role::Generator) || is_safe && stage != Stage::Random
    }

    pub fn generator(&self, stage: Stage) -> Box<dyn Generator + '_> {
        match (!self.uses_rules(stage)).then(|| self.programs.runner(Role::Generator)).flatten() {
            Some(kits) => Box::new(kits),
            None => Box::new(self.constraints),
        }
    }
}
