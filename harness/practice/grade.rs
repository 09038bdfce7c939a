//! What the system test makes of an attempt.

use super::history::Attempt;

#[derive(Default)]
pub struct Grade {
    /// Only what is sure to fail: a doubt costs no points.
    pub failed_on: Option<String>,
    pub has_checked_answers: bool,
    /// Why the score may be too high.
    pub doubt: Option<&'static str>,
}

impl Attempt {
    /// `score` is what it earns if it passes.
    pub fn take(&mut self, Grade { failed_on, has_checked_answers, doubt }: Grade, score: f64) {
        (self.solved, self.answers_checked) = (failed_on.is_none(), has_checked_answers);
        self.score = if self.solved { score } else { 0.0 };
        self.doubt = doubt.filter(|_| self.solved).map(String::from);
        self.failed_on = failed_on.or(self.failed_on.take());
    }
}
