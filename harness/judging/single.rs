//! Work on one case: to show it step by step, or to vet it before it is kept.

use std::slice;

use super::cases::{roles, validate};
use super::lineup::Lineup;
use super::players::{Players, Trial};
use super::referee::Referee;
use super::validator::Validator;
use super::{Halt, Judged, Listener, Options};
use crate::build::Role;
use crate::error::Error;
use crate::run::Usage;
use crate::value::wire::{encode, Reader};
use crate::value::{Case, Value};
use crate::verdict::Verdict;
use crate::workspace::Problem;

/// Judges one case with the checker's pictures, on `answer` or else on the solution's.
pub fn replay(
    problem: &Problem,
    case: &Case,
    answer: Option<&Value>,
    options: &Options,
    listener: Listener,
) -> Result<Box<Judged>, Halt> {
    let mut roles = roles(slice::from_ref(case));
    roles.retain(|&role| role != Role::Solution || answer.is_none());
    let lineup = Lineup::build(problem, &roles, options, listener)?;
    validate(&lineup, slice::from_ref(case))?;
    let trial = match answer {
        None => Players::new(&lineup).play_case(case)?,
        Some(answer) => typed_trial(case, expected(&lineup, case)?.as_ref(), answer),
    };
    let ruling = Referee::new(&lineup).examine(&trial)?;
    Ok(trial.into_judged(case.number, ruling, &problem.statement.signature))
}

/// Vets a case that the user typed, and returns the expected value to keep with it.
pub fn prepare_case(
    problem: &Problem,
    case: &Case,
    options: &Options,
    listener: Listener,
) -> Result<Option<Value>, Halt> {
    let roles: &[Role] = match case.expected {
        Some(_) => &[Role::Validator, Role::Checker],
        None if problem.has(Role::Checker) => &[Role::Validator],
        None if problem.has(Role::Reference) => &[Role::Validator, Role::Reference],
        None => {
            let lack =
                format!("{} has no checker or reference, so give --expected", problem.name());
            return Err(Error::new(lack).into());
        }
    };
    let lineup = Lineup::build(problem, roles, options, listener)?;
    if let Some((_, objection)) = Validator::new(&lineup).first_objection(&[encode(&case.args)])? {
        return Err(objection.into_halt("the case"));
    }
    if let Some(known) = &case.expected {
        let ruling = Referee::new(&lineup).examine(&typed_trial(case, Some(known), known))?;
        if ruling.verdict != Verdict::Accepted {
            return Err(Error::new(ruling.message).into());
        }
    }
    expected(&lineup, case)
}

fn typed_trial(case: &Case, expected: Option<&Value>, answer: &Value) -> Trial {
    Trial {
        args: encode(&case.args),
        expected: expected.map(|value| encode([value])),
        answer: Ok(encode([answer])),
        usage: Usage::default(),
    }
}

fn expected(lineup: &Lineup, case: &Case) -> Result<Option<Value>, Halt> {
    let Some(mut reference) = lineup.runner(Role::Reference) else {
        return Ok(case.expected.clone());
    };
    match reference.alone(&encode(&case.args))?.result {
        Ok(answer) => Ok(Reader(&answer).value(lineup.problem.statement.signature.returns)),
        Err(failure) => Err(Halt::Verdict(Verdict::Fail, failure.of_kit(Role::Reference).message)),
    }
}
