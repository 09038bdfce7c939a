//! Splits a constraint into its sentences, and sets aside what only explains them.

use super::tokens::{Literal, Token};

/// What a sentence does for the one before it.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// It stands by itself.
    Claim,
    /// It says the same in other words, so that reading either will do.
    Restatement,
    /// It draws a consequence, gives an example or allows something.
    Remark,
}

const RESTATEMENTS: [&str; 7] = [
    "ie",
    "that be",
    "in other word",
    "greater formally",
    "formally",
    "greater precisely",
    "this mean that",
];
const REMARKS: [&str; 12] = [
    "eg",
    "for example",
    "for instance",
    "see",
    "thus",
    "hence",
    "therefore",
    "this imply",
    "this guarantee",
    "note that this",
    "in particular",
    "so",
];
/// In parentheses, these words restrict nothing.
const GLOSSES: &str =
    "zero one two three ten hundred thousand million billion trillion based indexed \
    indexing index indice be a the use using with and quote clarity for only added";
/// Parentheses that open with these are part of the sentence.
const UNWRAPPED: &str =
    "where inclusive exclusive with without let for when but and both each separated including";

pub fn sentences(tokens: &[Token]) -> Vec<(Purpose, Vec<Token>)> {
    let tokens = without_glosses(tokens);
    let mut sentences = Vec::new();
    for mut rest in tokens.split(|token| token.text == "." || token.text == "!") {
        while !rest.is_empty() {
            let (purpose, opening) = purpose(rest).unwrap_or((Purpose::Claim, 0));
            let starts_aside = |&at: &usize| {
                rest[at].word == "ie"
                    || matches!(&*rest[at - 1].text, "," | ";" | "-")
                        && self::purpose(&rest[at..]).is_some()
            };
            let end = (opening + 1..rest.len()).find(starts_aside).unwrap_or(rest.len());
            let body = trim_marks(&rest[opening.min(end)..end]);
            if !body.is_empty() {
                sentences.push((
                    if only_allows(body) { Purpose::Remark } else { purpose },
                    body.to_vec(),
                ));
            }
            rest = &rest[end..];
        }
    }
    sentences
}

/// Also how many words say so.
fn purpose(tokens: &[Token]) -> Option<(Purpose, usize)> {
    let opening = |phrases: &[&str]| {
        let opens = |phrase: &&&str| {
            phrase
                .split(' ')
                .enumerate()
                .all(|(at, word)| tokens.get(at).is_some_and(|it| it.word == word))
        };
        phrases.iter().find(opens).map(|phrase| phrase.split(' ').count())
    };
    let restatement = opening(&RESTATEMENTS).map(|length| (Purpose::Restatement, length));
    restatement.or(opening(&REMARKS).map(|length| (Purpose::Remark, length)))
}

/// "Leading zeroes are allowed."
fn only_allows(tokens: &[Token]) -> bool {
    let has =
        |words: &str| tokens.iter().any(|token| words.split(' ').any(|word| token.word == word));
    // A parameter may be called `allowed`.
    let is_allowed = has("allowed permitted") && !has("distinct different sorted");
    (is_allowed || has("may might clarity"))
        && !has("only not no between most least less greater will if contain")
        || has("may might")
            && has("contain")
            && has("duplicate leading")
            && !has("only not no will")
        || has("necessarily") && tokens.len() < 12
}

fn trim_marks(mut tokens: &[Token]) -> &[Token] {
    let is_mark = |token: &Token| matches!(&*token.text, "," | ";" | ":");
    while let [first, rest @ ..] = tokens {
        if !is_mark(first) {
            break;
        }
        tokens = rest;
    }
    let length = tokens.iter().rposition(|token| !is_mark(token) && token.text != "-");
    &tokens[..length.map_or(0, |last| last + 1)]
}

fn without_glosses(tokens: &[Token]) -> Vec<Token> {
    let (mut kept, mut openings) = (Vec::<Token>::new(), Vec::new());
    for token in tokens {
        kept.push(token.clone());
        if token.text == "(" {
            openings.push(kept.len() - 1);
        }
        let Some(open) = (token.text == ")").then(|| openings.pop()).flatten() else { continue };
        let close = kept.len() - 1;
        let inside = &kept[open + 1..close];
        let opens_with = |words: &str| {
            inside.first().is_some_and(|first| words.split(' ').any(|it| it == first.word))
        };
        if is_gloss(inside, open.checked_sub(1).map(|before| &kept[before])) {
            kept.truncate(open);
        } else if opens_with(UNWRAPPED) {
            let comma =
                Token { text: ",".into(), word: ",".into(), literal: None, is_attached: true };
            (kept[open], kept[close]) = (comma.clone(), comma);
        }
    }
    kept.dedup_by(|a, b| a.text == "," && b.text == ",");
    kept
}

fn is_gloss(inside: &[Token], before: Option<&Token>) -> bool {
    let has =
        |words: &str| inside.iter().any(|token| words.split(' ').any(|word| token.word == word));
    let is_glossary = |token: &Token| GLOSSES.split_whitespace().any(|word| word == token.word);
    let is_words = inside.iter().all(|token| token.literal.is_none() && token.text != "where");
    let names_a_literal = match before.and_then(|token| token.literal.as_ref()) {
        Some(Literal::Char(_) | Literal::Text(_)) => {
            is_words && inside.len() <= 7 && !has("inclusive")
        }
        Some(Literal::Number(_)) => inside.iter().all(is_glossary),
        None => false,
    };
    let is_about_indices = has("based indexed indexing") && inside.len() <= 7 && !has("1 one");
    let is_reference =
        has("as") && has("described explained defined specified") && inside.len() <= 8;
    names_a_literal
        || is_about_indices && !inside.iter().any(|token| token.text == "1")
        || is_reference
        || matches!(inside, [first, second] if first.word == "rounded" && second.word == "down")
        || has("clarity") && inside.len() <= 12
        || purpose(inside).is_some()
        || !inside.is_empty() && only_allows(inside)
        || inside.first().is_some_and(|first| matches!(&*first.word, "note" | "fit" | "possibly"))
        || is_words && gives_a_reason(inside)
}

fn gives_a_reason(inside: &[Token]) -> bool {
    let opening: Vec<_> = inside.iter().take(2).map(|token| token.word.as_str()).collect();
    matches!(
        opening[..],
        ["as" | "since" | "because" | "meaning" | "that" | "this", _] | ["no", "one"]
    )
}
