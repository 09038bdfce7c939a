//! Takes candidates through generator, validator, solution, reference and referee.
//!
//! Many inputs share a process, for speed. They then share its state and its limits too, so a
//! failure there proves nothing until it is looked into.

use std::ops::AddAssign;
use std::time::{Duration, Instant};

use super::generator::{Candidate, Generator};
use super::peaks::Peaks;
use super::reach::Bounds;
use crate::build::Role;
use crate::constraints::Size;
use crate::error::Result;
use crate::judging::programs::Programs;
use crate::judging::referee::Referee;
use crate::judging::solvers::{Solvers, Trial};
use crate::judging::validator::{Objection, Validator};
use crate::judging::{Judged, Ruling};
use crate::kit::Reach;
use crate::protocol::{Bytes, Detail};
use crate::run::Failure;
use crate::value::Signature;
use crate::verdict::Verdict;

/// Inputs that share a process should take about this long, far below any time limit.
const SHARED_TIME: Duration = Duration::from_millis(100);

/// Past this they are parted, as waiting for the limit would tell no more.
const MOST_SHARED_TIME: Duration = Duration::from_millis(500);

#[derive(Clone, Default)]
pub struct Mode {
    /// Whether every input gets a process of its own.
    pub isolate: bool,
    /// Whether an answer that nothing can check passes. If not, the reference's limits skip inputs.
    pub allows_unchecked: bool,
    pub bounds: Bounds,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub passed: u64,
    /// Of those, the ones whose answer was checked.
    pub checked: u64,
    /// Too large for the reference.
    pub skipped: u64,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.passed += other.passed;
        self.checked += other.checked;
        self.skipped += other.skipped;
    }
}

/// Why the search cannot just go on after an input.
pub enum Stop {
    Failed(Box<Judged>),
    /// It failed once and then passed, though nothing had changed.
    Unstable(Box<Judged>),
    ReferenceExhausted(Bytes),
    /// Inputs fail together every time, and pass alone.
    NeedsFreshState,
}

/// How inputs fared in one process.
enum Shared {
    Passed(Tally),
    Failed(Box<Judged>),
    /// They were too much for one process, which says nothing of any one of them.
    Inconclusive,
}

pub struct Tester<'a> {
    pub generator: Box<dyn Generator + 'a>,
    pub validator: Box<dyn Validator + Send + 'a>,
    pub solvers: Solvers<'a>,
    pub referee: Referee<'a>,
    /// What an input has lately taken.
    pace: Duration,
    pub peaks: Peaks,
}

impl<'a> Tester<'a> {
    pub fn new(
        programs: &'a Programs,
        generator: Box<dyn Generator + 'a>,
        solvers: Solvers<'a>,
    ) -> Self {
        Self {
            generator,
            validator: Box::new(programs.validators()),
            solvers,
            referee: Referee::new(programs),
            pace: Duration::ZERO,
            peaks: Peaks::default(),
        }
    }

    pub fn signature(&self) -> &'a Signature {
        self.referee.problem.signature()
    }

    /// Tests candidates in order, for as long as `is_wanted` says so of the next one's offset.
    /// Returns the offset at which it had to stop, if it did.
    pub fn test(
        &mut self,
        candidates: &[Candidate],
        mode: &Mode,
        tally: &mut Tally,
        is_wanted: &dyn Fn(usize) -> bool,
    ) -> Result<Option<(usize, Stop)>> {
        let (mut inputs, fault) = self.legal_inputs(candidates, mode)?;
        if !mode.allows_unchecked {
            let (count, params) = (inputs.len(), &self.signature().params);
            inputs.retain(|(_, args)| mode.bounds.admits(args, params));
            tally.skipped += (count - inputs.len()) as u64;
        }
        let mut rest = &inputs[..];
        while rest.first().is_some_and(|(offset, _)| is_wanted(*offset)) {
            let affordable = SHARED_TIME.div_duration_f64(self.pace.max(Duration::from_nanos(1)));
            let count = if mode.isolate { 1 } else { (affordable as usize).clamp(1, rest.len()) };
            let (group, started) = (rest.split_off(..count).unwrap_or_default(), Instant::now());
            if let Some(stop) = self.test_group(group, mode, tally, is_wanted)? {
                return Ok(Some(stop));
            }
            self.pace = started.elapsed() / count as u32;
        }
        Ok(fault.map(|(offset, judged)| (offset, Stop::Failed(judged))))
    }

    /// Each with its candidate's offset, up to any fault of the kit's.
    #[allow(clippy::type_complexity)]
    fn legal_inputs(
        &mut self,
        candidates: &[Candidate],
        mode: &Mode,
    ) -> Result<(Vec<(usize, Bytes)>, Option<(usize, Box<Judged>)>)> {
        let mut candidates = candidates.to_vec();
        candidates
            .iter_mut()
            .for_each(|candidate| candidate.recipe.reach = mode.reach_for(candidate));
        let (mut generated, mut fault) = (Vec::new(), None);
        match self.generator.generate(&candidates, Detail::Brief)? {
            Ok(inputs) => generated = inputs,
            Err(_) => {
                for one in candidates.chunks(1) {
                    match self.generator.generate(one, Detail::Brief)? {
                        Ok(input) => generated.extend(input),
                        Err(failure) => {
                            fault = Some((generated.len(), self.kit_fault(Vec::new(), failure)));
                            break;
                        }
                    }
                }
            }
        }
        let numbered = generated.into_iter().enumerate();
        let (offsets, inputs): (Vec<_>, Vec<_>) =
            numbered.filter_map(|(offset, input)| Some((offset, input.args?))).unzip();
        let objections = self.validator.objections(&inputs)?;
        let mut legal = Vec::new();
        for ((offset, args), objection) in offsets.into_iter().zip(inputs).zip(objections) {
            let failure = match objection {
                None => {
                    legal.push((offset, args));
                    continue;
                }
                Some(Objection::Illegal(_)) if !self.generator.vouches() => continue,
                Some(Objection::Illegal(broken)) => Failure::IllegalInput(broken),
                Some(Objection::Broken(failure)) => failure,
            };
            return Ok((legal, Some((offset, self.kit_fault(args, failure)))));
        }
        Ok((legal, fault))
    }

    fn test_group(
        &mut self,
        group: &[(usize, Bytes)],
        mode: &Mode,
        tally: &mut Tally,
        is_wanted: &dyn Fn(usize) -> bool,
    ) -> Result<Option<(usize, Stop)>> {
        let shared =
            if group.len() > 1 { self.together(group, mode)? } else { Shared::Inconclusive };
        if let Shared::Passed(passed) = shared {
            *tally += passed;
            return Ok(None);
        }
        for (offset, args) in group {
            // A suspect is followed up even when the time is over.
            if matches!(shared, Shared::Inconclusive) && !is_wanted(*offset) {
                return Ok(None);
            }
            match self.alone(args, mode)? {
                Ok(judged) => *tally += passing(&judged.ruling),
                Err(stop) => return Ok(Some((*offset, stop))),
            }
        }
        let Shared::Failed(judged) = shared else { return Ok(None) };
        let stop = match self.together(group, mode)? {
            Shared::Passed(_) => Stop::Unstable(judged),
            _ => Stop::NeedsFreshState,
        };
        Ok(Some((group[group.len() - 1].0, stop)))
    }

    fn together(&mut self, group: &[(usize, Bytes)], mode: &Mode) -> Result<Shared> {
        let (signature, inputs) = (self.signature(), Vec::from_iter(group.iter().map(|it| &it.1)));
        let solution = &mut self.solvers.solution;
        let usual = solution.limits.time;
        solution.limits.time = usual.min(MOST_SHARED_TIME);
        let run = solution.together(&inputs);
        solution.limits.time = usual;
        let answers = match run?.result {
            Ok(answers) => answers,
            Err(failure) if failure.verdict() == Verdict::RuntimeError => {
                let cause =
                    format!("{failure}\non this input or one of the next {}", group.len() - 1);
                let trial = Trial::new(inputs[0].clone(), Err(failure));
                let ruling = Ruling::new(Verdict::RuntimeError, cause);
                return Ok(Shared::Failed(Box::new(trial.into_judged(0, ruling, signature))));
            }
            Err(_) => return Ok(Shared::Inconclusive),
        };
        let trial = |(args, answer): (&Bytes, Bytes)| Trial::new(args.clone(), Ok(answer));
        let mut trials: Vec<_> = inputs.into_iter().zip(answers).map(trial).collect();
        if let Some(reference) = &mut self.solvers.reference {
            let is_admitted =
                |trial: &&mut Trial| mode.bounds.admits(&trial.args, &signature.params);
            let asked: Vec<_> = trials.iter_mut().filter(is_admitted).collect();
            let calls: Vec<_> = asked.iter().map(|trial| &trial.args).collect();
            let Ok(known) = reference.together(&calls)?.result else {
                return Ok(Shared::Inconclusive);
            };
            asked.into_iter().zip(known).for_each(|(trial, known)| trial.expected = Some(known));
        }

        let (mut tally, screened) = (Tally::default(), self.referee.screen(&trials)?);
        for (trial, ruling) in trials.into_iter().zip(screened) {
            let ruling = ruling.map_or_else(|| self.referee.examine(&trial), Ok)?;
            if !mode.passes(&ruling) {
                return Ok(Shared::Failed(Box::new(trial.into_judged(0, ruling, signature))));
            }
            tally += passing(&ruling);
        }
        Ok(Shared::Passed(tally))
    }

    /// Judges one legal input from fresh state.
    pub fn alone(&mut self, args: &Bytes, mode: &Mode) -> Result<Result<Judged, Stop>> {
        let signature = self.signature();
        let mut trial = self.solvers.run_solution(args.clone())?;
        let is_admitted = mode.bounds.admits(args, &signature.params);
        if let Some(reference) = self.solvers.reference.as_mut().filter(|_| is_admitted) {
            match reference.alone(args)?.result {
                Ok(known) => trial.expected = Some(known),
                // A run that fails needs no expected value.
                Err(failure)
                    if trial.answer.is_err()
                        && (failure.is_exhaustion() || mode.allows_unchecked) => {}
                Err(failure) if failure.is_exhaustion() => {
                    return Ok(Err(Stop::ReferenceExhausted(trial.args)))
                }
                Err(failure) => trial.answer = Err(failure.of_kit(Role::Reference)),
            }
        }
        let ruling = self.referee.examine(&trial)?;
        let judged = trial.into_judged(0, ruling, signature);
        if !mode.passes(&judged.ruling) {
            return Ok(Err(Stop::Failed(Box::new(judged))));
        }
        self.peaks.note(&judged);
        Ok(Ok(judged))
    }

    fn kit_fault(&self, args: Bytes, failure: Failure) -> Box<Judged> {
        let ruling = Ruling::from(&failure);
        Box::new(Trial::new(args, Err(failure)).into_judged(0, ruling, self.signature()))
    }
}

impl Mode {
    fn passes(&self, ruling: &Ruling) -> bool {
        ruling.verdict == Verdict::Accepted
            || ruling.verdict == Verdict::Unchecked && self.allows_unchecked
    }

    /// Where unchecked inputs count too, every other one is left as large as it likes.
    pub fn reach_for(&self, candidate: &Candidate) -> Reach {
        let is_deliberate =
            candidate.style.size == Size::Largest || !candidate.style.pins.is_empty();
        match self.allows_unchecked && (is_deliberate || candidate.recipe.seed & 2 == 0) {
            true => candidate.recipe.reach,
            false => self.bounds.reach,
        }
    }
}

fn passing(ruling: &Ruling) -> Tally {
    Tally { passed: 1, checked: (ruling.verdict == Verdict::Accepted).into(), skipped: 0 }
}
