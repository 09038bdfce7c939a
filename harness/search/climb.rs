//! Climbs toward inputs that take more time or more memory, by editing the costliest so far.

use std::time::Instant;

use super::corners::{largest, some_pins};
use super::generator::Candidate;
use super::pool::Found;
use super::tester::{Mode, Stop, Tester};
use crate::error::Result;
use crate::kit::{Choices, Draw};
use crate::run::Usage;

struct Summit {
    candidate: Candidate,
    record: Vec<Draw>,
    cost: u64,
}

/// What is climbed: time, and memory.
const COSTS: [fn(&Usage) -> u64; 2] = [|it| it.time.as_micros() as u64, |it| it.memory_kb];
/// So many fresh shapes are tried before any is edited.
const FRESH_FIRST: u64 = 8;

impl Tester<'_> {
    /// Returns how many inputs passed, and the one that failed, if one did.
    pub fn climb(
        &mut self,
        knobs: &[usize],
        seed: u64,
        mode: &Mode,
        is_wanted: &(dyn Fn(Instant) -> bool + Sync),
    ) -> Result<(u64, Option<Found>)> {
        let (mut choices, mut passed) = (Choices::from_seed(seed | 1), 0);
        let mut summits: [Option<Summit>; 2] = [None, None];
        for (fresh, index) in largest(knobs, seed).zip(0..) {
            if !is_wanted(Instant::now()) {
                break;
            }
            let candidate = match &summits[usize::from(index % 6 == 5)] {
                Some(summit) if passed >= FRESH_FIRST && index % 3 > 0 => {
                    summit.edited(fresh, knobs, &mut choices)
                }
                _ => fresh,
            };
            let input = self.generator.generate_one(&candidate)?;
            let Some(args) = input.args else { continue };
            if self.validator.objection(&args)?.is_some() {
                continue;
            }
            let usage = match self.alone(&args, mode)? {
                Ok(judged) => judged.usage,
                Err(Stop::Failed(judged)) => {
                    let found = Found { index, candidate, judged: *judged, is_unstable: false };
                    return Ok((passed, Some(found)));
                }
                Err(_) => continue,
            };
            passed += 1;
            for (summit, cost) in summits.iter_mut().zip(COSTS.map(|cost| cost(&usage))) {
                match summit {
                    // A time that was only noise must not stand for ever.
                    Some(summit) if summit.cost > cost => summit.cost -= summit.cost / 256,
                    _ => {
                        let (candidate, record) = (candidate.clone(), input.record.clone());
                        *summit = Some(Summit { candidate, record, cost });
                    }
                }
            }
        }
        Ok((passed, None))
    }
}

impl Summit {
    fn edited(&self, fresh: Candidate, knobs: &[usize], choices: &mut Choices) -> Candidate {
        let (mut candidate, count) = (self.candidate.clone(), self.record.len());
        if count == 0 {
            return fresh;
        }
        let mut replay: Vec<_> = self.record.iter().map(|draw| draw.rank).collect();
        // Early choices are sizes and single numbers, which matter the most.
        let start = choices.length(0..=count - 1);
        let start = if choices.weighted(&[3, 1]) == 0 { start } else { count - 1 - start };
        let length = if choices.weighted(&[1, 1]) == 0 { 1 } else { choices.length(1..=count) };
        let span = start..count.min(start + length);
        match choices.weighted(&[1, 1, 6]) {
            0 => {
                candidate.style.pins = some_pins(knobs, fresh.recipe.seed);
                replay.clear();
            }
            1 => {
                candidate.recipe.seed = fresh.recipe.seed;
                replay.truncate(start);
            }
            _ => {
                let edit = choices.weighted(&[1; 7]);
                for at in span {
                    let Draw { rank, last } = self.record[at];
                    replay[at] = last.min(match edit {
                        0 => 0,
                        1 => last,
                        2 => rank / 2,
                        3 => rank.saturating_add((last - rank).div_ceil(2)),
                        4 => rank.saturating_add_signed(choices.long(-3..=3)),
                        5 => replay[start.saturating_sub(1)],
                        _ => choices.long(0..=last.min(i64::MAX as u64) as i64) as u64,
                    });
                }
            }
        }
        candidate.recipe.replay = replay;
        candidate
    }
}
