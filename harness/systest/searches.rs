//! The stages that run the ordinary build on generated inputs.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use super::bench::Bench;
use super::budget::Budget;
use super::checked_build::CheckedBuild;
use super::{Evidence, Finding, Outcome, Stage, StageReport};
use crate::build::Role;
use crate::error::Result;
use crate::judging::{Event, Listener};
use crate::parallel;
use crate::paths::{name_of, shown};
use crate::run::Failure;
use crate::search::{corners, largest, mixed, Found, Pool, Smallest, Sweep};
use crate::verdict::Verdict;

/// Each stage's share of the time that is left when it begins.
const SHARES: [(Stage, f64); 6] = [
    (Stage::Corners, 0.15),
    (Stage::Small, 0.12),
    (Stage::Random, 0.42),
    (Stage::Largest, 0.75),
    (Stage::Checked, 0.85),
    (Stage::Repeat, 1.0),
];
/// With no more inputs than this in all, trying each is worth most of the time.
const FEW_INPUTS: f64 = 2e6;
pub const SHRINK_TIME: Duration = Duration::from_secs(3);

pub struct Searches<'a> {
    pub bench: &'a Bench<'a>,
    pub pool: Pool<'a>,
    pub outcome: Outcome,
    has_reference_failed: bool,
}

impl<'a> Searches<'a> {
    pub fn new(bench: &'a Bench<'a>, outcome: Outcome) -> Self {
        let pool = bench.pool(bench.programs.options.jobs, || bench.usual_solvers());
        Self { bench, pool, outcome, has_reference_failed: false }
    }

    pub fn run(
        &mut self,
        mut budget: Budget,
        listener: Listener,
        on_stage: &mut dyn FnMut(&Outcome),
    ) -> Result<()> {
        let bench = self.bench;
        thread::scope(|scope| {
            let mut checked = CheckedBuild::new(bench, scope);
            for (stage, share) in SHARES {
                let is_covered = self.outcome.stages.iter().any(|it| it.is_exhaustive);
                if stage == Stage::Random && is_covered
                    || stage == Stage::Checked && !checked.is_possible()
                {
                    continue;
                }
                let mut report = StageReport::new(stage);
                let mut finding = match stage {
                    Stage::Checked => {
                        let program = budget.not_counting(|| checked.wait(listener))?;
                        self.with_checks(program, share, &mut budget, &mut report, listener)?
                    }
                    Stage::Repeat => self.twice(budget.deadline(share), &mut report, listener)?,
                    _ => {
                        let found = self.search(&mut report, share, &budget, listener)?;
                        found.map(|it| self.follow_up(it, stage, listener)).transpose()?.flatten()
                    }
                };
                if let Some(finding) = finding.as_mut().filter(|it| it.is_legal) {
                    bench.programs.diagnose(&mut finding.judged, listener)?;
                }
                report.has_finding = finding.is_some();
                self.record(report, finding);
                on_stage(&self.outcome);
                if self.outcome.finding.as_ref().is_some_and(Finding::is_final) {
                    break;
                }
                // Not sooner, so that it does not slow down the finding of a corner.
                checked.start()?;
            }
            Ok(())
        })
    }

    fn record(&mut self, report: StageReport, finding: Option<Finding>) {
        let outcome = &mut self.outcome;
        outcome.stages.push(report);
        self.pool.testers.iter().for_each(|tester| outcome.peaks.merge(&tester.peaks));
        outcome.finding =
            finding.into_iter().chain(outcome.finding.take()).max_by_key(Finding::merit);
    }

    fn search(
        &mut self,
        report: &mut StageReport,
        share: f64,
        budget: &Budget,
        listener: Listener,
    ) -> Result<Option<Found>> {
        let (bench, stage) = (self.bench, report.stage);
        self.pool.testers.iter_mut().for_each(|tester| tester.generator = bench.generator(stage));
        let (knobs, seed) = (&bench.knobs, bench.seed);
        let (mut sweep, own_share) = match stage {
            Stage::Corners => (Sweep::new(corners(knobs, seed)), share),
            Stage::Small if self.has_few_inputs()? => (Sweep::new(Smallest::default()), 0.6),
            Stage::Small => (Sweep::new(Smallest::default()), share),
            Stage::Largest => (Sweep::new(largest(knobs, seed)), share * 0.4),
            _ => (Sweep::new(mixed(knobs, seed)), share),
        };
        let (end, deadline) = (budget.deadline(share), budget.deadline(own_share));
        let mut found = self.sweep(&mut sweep, deadline, listener)?;
        report.runs = sweep.tally.passed;
        self.outcome.checked += sweep.tally.checked;
        let is_whole = bench.uses_rules(stage) && bench.constraints.is_exhaustive();
        report.is_exhaustive =
            stage == Stage::Small && is_whole && found.is_none() && sweep.is_done();
        if stage == Stage::Largest && found.is_none() {
            found = self.climb(end, report)?;
        }
        Ok(found)
    }

    /// Judged by the choices that the highest corner has.
    fn has_few_inputs(&mut self) -> Result<bool> {
        let highest = corners(&self.bench.knobs, 1).nth(1).unwrap_or_default();
        let record = self.pool.testers[0].generator.generate_one(&highest)?.record;
        Ok(record.iter().map(|draw| draw.last as f64 + 1.0).product::<f64>() <= FEW_INPUTS)
    }

    /// A reference that crashes leaves that input unchecked, and the search goes on.
    fn sweep(
        &mut self,
        sweep: &mut Sweep,
        deadline: Instant,
        listener: Listener,
    ) -> Result<Option<Found>> {
        while let Some(found) = self.pool.search(sweep, Some(deadline), listener)? {
            let Err(Failure::OfKit(Role::Reference, failure)) = &found.judged.returned else {
                return Ok(Some(found));
            };
            if !std::mem::replace(&mut self.has_reference_failed, true) {
                let path =
                    self.bench.reference.map(|it| shown(&it.source.path)).unwrap_or_default();
                let cause = failure.to_string().lines().next().unwrap_or_default().to_string();
                self.outcome
                    .warnings
                    .push(format!("{path} fails on some inputs, so those went unchecked: {cause}"));
            }
        }
        Ok(None)
    }

    /// One climb on each processor, with no reference to wait for.
    fn climb(&mut self, deadline: Instant, report: &mut StageReport) -> Result<Option<Found>> {
        let (Bench { knobs, seed, .. }, mode) = (self.bench, &self.pool.mode);
        let is_over = &AtomicBool::new(false);
        let climbers: Vec<_> = self.pool.testers.iter_mut().zip(1..).collect();
        let climbs = parallel::map(climbers, |(tester, number)| {
            let reference = tester.solvers.reference.take();
            let is_wanted = |now| now < deadline && !is_over.load(Relaxed);
            let climbed = tester.climb(knobs, seed.wrapping_add(number), mode, &is_wanted);
            is_over.store(true, Relaxed);
            tester.solvers.reference = reference;
            climbed
        })?;
        let mut first = None;
        for climb in climbs {
            let (runs, found) = climb?;
            report.runs += runs;
            first = first.or(found);
        }
        Ok(first)
    }

    /// Shrinks and confirms a failure, and weighs what it shows.
    pub fn follow_up(
        &mut self,
        mut found: Found,
        stage: Stage,
        listener: Listener,
    ) -> Result<Option<Finding>> {
        if found.judged.ruling.verdict.blames_solution() {
            listener(Event::Shrinking);
            self.pool.testers[0].reduce(&mut found, &self.pool.mode, SHRINK_TIME)?;
        }
        let Found { mut judged, is_unstable, .. } = found;
        let evidence = match (judged.ruling.verdict, &self.outcome.peer) {
            // It is near the limit, which the margin shows.
            (Verdict::TimeLimit, _) if is_unstable => {
                self.outcome.peaks.note(&judged);
                return Ok(None);
            }
            _ if is_unstable => Evidence::Unstable,
            (Verdict::WrongAnswer, Some(peer)) => {
                let (own, other) = (name_of(&self.bench.solution.source.path), name_of(peer));
                judged.ruling.verdict = Verdict::Unchecked;
                judged.ruling.message =
                    format!("{own} and {} disagree; either may be the wrong one", shown(peer));
                Evidence::Differs(own, other)
            }
            _ => Evidence::Fails,
        };
        Ok(Some(Finding { stage, judged, is_legal: self.outcome.is_complete, evidence }))
    }
}
