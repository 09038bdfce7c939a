//! What sentences mean. Each row of the table is tried as a validator and as a generator.

use std::path::Path;

use judge::constraints::{Constraints, Style};
use judge::kit::Recipe;
use judge::statement::Statement;
use judge::value::typed;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::support::{constrained, statement};

/// A block is the parameters, the sentences, the legal inputs (+) and the illegal ones (!).
const TABLE: &str = include_str!("../constraints.txt");

struct Row {
    params: &'static str,
    sentences: Vec<&'static str>,
    legal: Vec<&'static str>,
    illegal: Vec<&'static str>,
}

fn rows() -> impl Iterator<Item = Row> {
    TABLE.split("\n\n").map(|block| {
        let marked = |mark| block.lines().filter_map(|line| line.strip_prefix(mark)).collect();
        let params = block.lines().next().unwrap();
        Row { params, sentences: marked("- "), legal: marked("+ "), illegal: marked("! ") }
    })
}

impl Row {
    /// The first legal input is the statement's example.
    fn read(&self, sentences: &[&str]) -> (Statement, Constraints) {
        let text = statement("P", &format!("int f({})", self.params), "", &[(self.legal[0], "0")]);
        let statement = Statement::parse(Path::new("p"), &constrained(text, sentences)).unwrap();
        let constraints = Constraints::read(&statement, None).unwrap();
        (statement, constraints)
    }

    /// All the inputs on which these sentences are wrong.
    fn mistakes(&self, sentences: &[&str]) -> Vec<String> {
        let (statement, constraints) = self.read(sentences);
        let is_legal = |input: &str| {
            let case = typed::case(&[input.into()], &statement.signature).unwrap();
            constraints.objection(&case.args).is_none()
        };
        let refused = self.legal.iter().filter(|input| !is_legal(input));
        let wrong = refused.chain(self.illegal.iter().filter(|input| is_legal(input)));
        let unread = constraints.unread().map(String::from).chain(constraints.unbounded.clone());
        unread.chain(wrong.map(|input| format!("{input} under {sentences:?}"))).collect()
    }
}

#[test]
fn sentences_tell_legal_inputs_from_illegal_ones() {
    let mistakes: Vec<_> = rows().flat_map(|row| row.mistakes(&row.sentences)).collect();
    assert!(mistakes.is_empty(), "{mistakes:#?}");
}

#[test]
fn a_meaning_is_read_back_to_the_same_rule() {
    let meanings = |constraints: Constraints| -> Vec<String> {
        constraints.sentences.into_iter().map(|it| it.meaning.unwrap_or(it.text)).collect()
    };
    for row in rows() {
        let first = meanings(row.read(&row.sentences).1);
        let sentences: Vec<_> = first.iter().map(String::as_str).collect();
        assert_eq!(row.mistakes(&sentences), [""; 0]);
        assert_eq!(meanings(row.read(&sentences).1), first);
    }
}

#[test]
fn what_is_generated_is_legal_and_its_record_makes_it_again() {
    for row in rows() {
        let (constraints, style) = (row.read(&row.sentences).1, Style::default());
        let mut count = 0;
        for seed in 1..=30 {
            let made = constraints.generate(&Recipe { seed, ..Recipe::default() }, &style);
            let Some(args) = made.args else { continue };
            assert_eq!(constraints.objection(&args), None);
            let replay = made.record.iter().map(|draw| draw.rank).collect();
            let again = constraints.generate(&Recipe { replay, ..Recipe::default() }, &style);
            assert_eq!(again.args, Some(args), "{:?}", row.sentences);
            count += 1;
        }
        assert!(count >= 25, "{count} of 30 for {:?}", row.sentences);
    }
}

#[test]
fn a_sentence_is_understood_only_as_a_whole() {
    let row = rows().next().unwrap();
    for sentence in [
        "n will be between 1 and 9 on weekdays.",
        "n will be between 1 and 9, and a tour will exist.",
        "The answer will fit in n bits.",
    ] {
        assert_eq!(row.read(&[sentence]).1.unread().count(), 1, "{sentence}");
    }
}

#[test]
fn deep_or_endless_text_is_given_up_on() {
    let row = rows().next().unwrap();
    for piece in ["(", "n + (", "if n is 1 then ", "each element of ", "n and ", "1, "] {
        for count in [20, 75, 20_000] {
            let sentence = format!("n is {} ferry", piece.repeat(count));
            assert_eq!(row.read(&[&sentence]).1.unread().count(), 1);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn mangled_sentences_neither_panic_nor_generate_what_they_refuse(
        row in 0..rows().count(),
        edits in vec((0..60_usize, select(Vec::from_iter(TABLE.split_whitespace()))), 1..4),
    ) {
        let row = rows().nth(row).unwrap();
        let whole = row.sentences.join(" \n ");
        let mut words: Vec<_> = whole.split(' ').collect();
        for (place, word) in edits {
            let place = place % words.len();
            words[place] = word;
        }
        let mangled = words.join(" ");
        let constraints = row.read(&Vec::from_iter(mangled.split(" \n "))).1;
        let recipe = Recipe { seed: 1, ..Recipe::default() };
        if let Some(args) = constraints.generate(&recipe, &Style::default()).args {
            prop_assert_eq!(constraints.objection(&args), None);
        }
    }
}
