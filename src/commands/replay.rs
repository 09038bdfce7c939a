//! `judge replay`.

use judge::build::Role;
use judge::error::{Error, Result};
use judge::judging::{replay, Judged};
use judge::process::Cancel;
use judge::value::Value;
use judge::workspace::Problem;

use super::{sort_out, Status};
use crate::cli::{Format, Replay};
use crate::report::json::{self, object};
use crate::report::picture::{flow, Block};
use crate::report::{failure, progress, text};
use crate::terminal::text::paragraphs;
use crate::terminal::{full_width, print, remark};

pub fn run(Replay { judging, answer }: &Replay, format: Format) -> Result<Status> {
    let problem = judging.problem()?;
    let returns = problem.statement.signature.returns;
    let answer = answer.as_ref().map(|text| Value::parse(text, returns, "--answer")).transpose()?;
    let [case] = &judging.cases(&problem)?[..] else {
        return Err(Error::new("replay shows one case: choose it with --case N"));
    };
    let options = judging.subject.options(Cancel::default());
    let replayed =
        sort_out(replay(&problem, case, answer.as_ref(), &options, &mut |event| progress(&event)))?;
    let (verdict, message) = match &replayed {
        Ok(judged) => (judged.ruling.verdict, &judged.ruling.message),
        Err((verdict, message)) => (*verdict, message),
    };
    if format == Format::Json {
        let frames = replayed.iter().flat_map(|judged| &judged.ruling.frames);
        let frames =
            frames.map(|it| object! { caption: it.caption, rows: it.rows, marks: it.marks });
        json::print(&object! {
            problem: problem.name(),
            case: case.number,
            verdict: verdict,
            message: message,
            returned: replayed.as_ref().ok().map(|judged| &judged.returned),
            frames: frames.collect::<Vec<_>>(),
        });
    } else {
        let (summary, trace) = text::halt(verdict, message);
        let mut sections =
            replayed.as_ref().map_or(Vec::new(), |judged| pictures(&problem, judged));
        sections.extend([trace, summary]);
        print(&paragraphs(sections));
    }
    Ok(verdict.into())
}

fn pictures(problem: &Problem, judged: &Judged) -> Vec<Vec<String>> {
    if !problem.has(Role::Checker) {
        remark("note", &format!("{} has no checker to draw the steps", problem.name()));
    }
    let width = full_width();
    let frames =
        judged.ruling.frames.iter().map(|frame| Block::draw(frame, true, width, usize::MAX));
    vec![
        failure::values(problem, judged, width),
        flow(&frames.collect::<Vec<_>>(), width),
        failure::difference(problem, judged, width),
    ]
}
