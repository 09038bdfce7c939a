//! `judge add` and `judge drop`, for the user's own cases.

use std::path::Path;

use judge::error::{Error, Result};
use judge::files::shown;
use judge::fixtures::Kept;
use judge::judging::prepare_case;
use judge::process::Cancel;
use judge::value::{Case, Signature, Value};
use judge::workspace::Problem;

use super::{sort_out, Status};
use crate::cli::{invocation, Add, Format, Subject};
use crate::report::json::{self, object};
use crate::report::progress;
use crate::terminal::print;
use crate::terminal::text::{count, cut, visible};

pub fn add(args: &Add, format: Format) -> Result<Status> {
    let subject =
        Subject { reference: args.reference.clone(), ..Subject::named(Some(&args.problem)) };
    let problem = subject.problem()?;
    let custom = problem.custom()?;
    let typed = read_case(args, &problem.statement.signature)?;
    let prepared =
        prepare_case(&problem, &typed, &subject.options(Cancel::default()), &mut |event| {
            progress(&event)
        });
    let expected = sort_out(prepared)?
        .map_err(|(verdict, message)| Error::new(format!("{verdict}: {message}")))?;
    let kept = custom.add(&typed.args, expected.as_ref())?;

    let twin = problem.cases()?.into_iter().find(|case| case.number == kept.number && !kept.is_new);
    if twin.is_some_and(|twin| typed.expected.is_some() && twin.expected != typed.expected) {
        let number = kept.number;
        return Err(Error::new(format!(
            "case {number} has these arguments and another expected value"
        )));
    }
    if format == Format::Json {
        json::print(&object! { case: kept.number, added: kept.is_new, expected: expected });
    } else {
        let derived = expected.filter(|_| typed.expected.is_none());
        print(&Vec::from_iter(
            derived.map(|value| cut(&format!("the reference returns {value}"), 80)),
        ));
        print(&describe_kept(&problem, kept)?);
    }
    Ok(Status::Fine)
}

fn read_case(args: &Add, signature: &Signature) -> Result<Case> {
    let (wanted, found) = (signature.params.len(), args.args.len());
    if wanted != found {
        return Err(Error::new(format!(
            "expected {} for {signature}, found {found}",
            count(wanted, "argument")
        )));
    }
    let values = args.args.iter().zip(&signature.params);
    let values = values.map(|(text, param)| Value::parse(text, param.kind, &param.name));
    let expected =
        args.expected.as_ref().map(|text| Value::parse(text, signature.returns, "--expected"));
    Ok(Case { number: 0, args: values.collect::<Result<_>>()?, expected: expected.transpose()? })
}

pub fn describe_kept(problem: &Problem, Kept { number, is_new }: Kept) -> Result<Vec<String>> {
    let is_example = problem.statement.examples.iter().any(|example| example.number == number);
    let mut lines = vec![match is_new {
        true => visible(&format!("kept as case {number} in {}", shown(&problem.custom()?.path))),
        false => format!("this is already case {number}"),
    }];
    let command = invocation(["drop", problem.name(), &number.to_string()]);
    lines.extend((!is_example).then(|| format!("to drop it: {command}")));
    Ok(lines)
}

pub fn drop(problem: &Path, number: u32, format: Format) -> Result<Status> {
    let problem = Subject::named(Some(problem)).problem()?;
    let case = problem.custom()?.remove(number)?;
    if format == Format::Json {
        json::print(&json::of(&case));
    } else {
        let mut words = vec!["add".to_string(), problem.name().into()];
        words.extend(case.args.iter().map(Value::to_string));
        words.extend(
            case.expected.iter().flat_map(|value| ["--expected".into(), value.to_string()]),
        );
        print(&[
            format!("dropped case {number}"),
            format!("to undo: {}", visible(&invocation(words))),
        ]);
    }
    Ok(Status::Fine)
}
