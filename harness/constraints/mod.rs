//! The Constraints section as one set of typed rules, from which come a validator, a generator
//! and the words shown to the user.
//!
//! ```text
//! sentence ──grammar──▶ rule ──▶ check      is an input legal?
//!                         ├────▶ draw       make one that is
//!                         └────▶ meaning    say it in plain English
//! ```

pub mod amendments;
mod check;
mod domains;
mod draw;
mod evaluate;
mod grammar;
mod graph;
mod meaning;
mod number;
mod rule;
mod set;
mod shape;
mod solve;
mod truth;

use std::path::{Path, PathBuf};

use amendments::Amendment;
use check::{explain, first_breach};
use draw::Plan;
pub use draw::{End, Size, Style};
use evaluate::Scene;
use meaning::Describer;
use rule::{Kind, Rule};
use shape::Data;

use crate::error::{Error, Result};
use crate::kit::{Draw, Recipe};
use crate::statement::Statement;
use crate::value::{Param, Value};

/// A search gives up on a candidate after so many dead ends, or after drawing so many slots.
const MOST_ATTEMPTS: u32 = 80;
const MOST_WASTED_DRAWS: usize = 60_000;

pub struct Sentence {
    pub text: String,
    /// How it was read; `None` if it was not understood.
    pub meaning: Option<String>,
    pub amendment: Option<Amendment>,
}

pub struct Constraints {
    pub sentences: Vec<Sentence>,
    /// What no rule bounds, in words.
    pub unbounded: Vec<String>,
    /// Each with its paths.
    rules: Vec<(Rule, Vec<rule::Path>)>,
    plan: Plan,
}

pub struct Generated {
    /// `None` where the choices led to no legal input.
    pub args: Option<Vec<Value>>,
    pub record: Vec<Draw>,
}

impl Constraints {
    pub fn read(statement: &Statement, kit: Option<&Path>) -> Result<Self> {
        let (params, examples) = (&statement.signature.params, &statement.examples);
        let amended = amendments::apply(kit, statement.constraints())?;
        let texts = amended.iter().map(|(text, amendment)| match amendment {
            None => text,
            Some(Amendment::Restated(words)) => words.as_str(),
            Some(_) => "",
        });
        let readings =
            grammar::read(&texts.collect::<Vec<_>>(), &statement.story(), params, examples);

        let mut sentences = Vec::new();
        for ((text, amendment), reading) in amended.into_iter().zip(&readings) {
            let clauses: Vec<_> =
                reading.rules.iter().map(|rule| Describer { params }.rule(rule)).collect();
            let meaning = match &amendment {
                Some(Amendment::Validator(_)) => Some("whatever its validator accepts".into()),
                Some(Amendment::Restated(words)) if !reading.is_understood => {
                    let cause =
                        format!("\"{words}\" is not understood either, or an example breaks it");
                    return Err(Error::in_file(
                        &amendments::path(kit.unwrap_or(Path::new(""))),
                        cause,
                    ));
                }
                None if !reading.is_understood => None,
                _ if clauses.is_empty() => Some(grammar::NO_RULE.into()),
                _ => Some(clauses.join("; ")),
            };
            sentences.push(Sentence { text, meaning, amendment });
        }
        let rules: Vec<_> = readings.into_iter().flat_map(|reading| reading.rules).collect();
        let plan = Plan::new(shape::Shape::new(params, &rules), &rules, examples);
        let rules = rules.into_iter().map(|rule| (rule.clone(), rule.paths())).collect();
        Ok(Self { sentences, unbounded: unbounded(&plan), rules, plan })
    }

    /// If so, an input that obeys the rules and passes the `validators` is known to be legal.
    pub fn is_complete(&self) -> bool {
        self.unbounded.is_empty() && self.unread().next().is_none()
    }

    pub fn params(&self) -> &[Param] {
        &self.plan.shape.params
    }

    pub fn unread(&self) -> impl Iterator<Item = &str> {
        self.sentences.iter().filter(|it| it.meaning.is_none()).map(|sentence| &*sentence.text)
    }

    /// The user's programs for single sentences.
    pub fn validators(&self) -> Vec<PathBuf> {
        let program = |sentence: &Sentence| match &sentence.amendment {
            Some(Amendment::Validator(path)) => Some(path.clone()),
            _ => None,
        };
        self.sentences.iter().filter_map(program).collect()
    }

    /// Names the first value that breaks a rule, and the rule.
    pub fn objection(&self, args: &[Value]) -> Option<String> {
        let (shape, args) = (&self.plan.shape, self.plan.shape.read(args));
        self.rules.iter().find_map(|(rule, paths)| {
            let variables = first_breach(shape, &args, rule, paths)?;
            Some(explain(Scene { variables, ..Scene::new(shape, &args) }, rule))
        })
    }

    pub fn generate(&self, recipe: &Recipe, style: &Style) -> Generated {
        let attempts = match (recipe.seed, recipe.replay.is_empty()) {
            (0, _) => 1,
            (_, false) => 3,
            _ => MOST_ATTEMPTS,
        };
        let (mut generated, mut wasted) = (Generated { args: None, record: Vec::new() }, 0);
        for number in 0..attempts {
            // Large attempts cost more, so they move on to smaller sizes sooner.
            let number = number.max((wasted * MOST_ATTEMPTS as usize / MOST_WASTED_DRAWS) as u32);
            let attempt = self.plan.attempt(recipe, style, number);
            generated = Generated {
                args: attempt.args.and_then(|it| self.if_legal(&it)),
                record: attempt.record,
            };
            wasted += generated.record.len();
            if generated.args.is_some() || number >= MOST_ATTEMPTS {
                break;
            }
        }
        generated
    }

    fn if_legal(&self, drawn: &[Data]) -> Option<Vec<Value>> {
        let shape = &self.plan.shape;
        let values = drawn.iter().zip(&shape.params).map(|(data, param)| data.to_value(param.kind));
        let values = values.collect::<Option<Vec<_>>>()?;
        // A text may not read back as the view that it was written from.
        let reread =
            shape.places.iter().any(|place| place.view.is_some()).then(|| shape.read(&values));
        let args = reread.as_deref().unwrap_or(drawn);
        self.rules
            .iter()
            .all(|(rule, paths)| first_breach(shape, args, rule, paths).is_none())
            .then_some(values)
    }

    /// The numbers, lengths and alphabets that a `Style` can pin.
    pub fn knobs(&self) -> Vec<usize> {
        self.plan.knobs()
    }

    /// Those among them that are no alphabet.
    pub fn number_knobs(&self) -> Vec<usize> {
        let is_symbol =
            |id: usize| matches!(self.plan.shape.places[id].kind, Kind::Char | Kind::Boolean);
        self.knobs().into_iter().filter(|&id| !is_symbol(id)).collect()
    }

    /// Whether going through all records of choices gives all legal inputs.
    pub fn is_exhaustive(&self) -> bool {
        self.is_complete() && self.plan.is_exhaustive()
    }
}

/// A bound may depend on an index or on what is drawn before, so only drawing shows its lack.
fn unbounded(plan: &Plan) -> Vec<String> {
    if plan.shape.places.iter().all(|place| place.domain.is_bounded()) {
        return Vec::new();
    }
    let style = Style { size: Size::Small, pins: Vec::new() };
    let trials =
        (1..=24).map(|seed| plan.attempt(&Recipe { seed, ..Recipe::default() }, &style, 0));
    let mut places: Vec<_> = trials.flat_map(|attempt| attempt.guessed).collect();
    places.sort_unstable();
    places.dedup();
    let describer = Describer { params: &plan.shape.params };
    places.into_iter().map(|id| describer.place(&plan.shape.places[id].path)).collect()
}
