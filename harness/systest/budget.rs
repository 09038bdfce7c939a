//! Shares the time among the stages. What one leaves goes to those after it.

use std::time::{Duration, Instant};

pub struct Budget {
    end: Instant,
}

impl Budget {
    pub fn new(time: Duration) -> Self {
        Self { end: Instant::now() + time }
    }

    /// When `share` of what is left will have passed.
    pub fn deadline(&self, share: f64) -> Instant {
        let now = Instant::now();
        now + self.end.saturating_duration_since(now).mul_f64(share)
    }

    /// For builds, and for following up what was found.
    pub fn not_counting<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = work();
        self.end += started.elapsed();
        result
    }
}
