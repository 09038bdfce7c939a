//! Reads English constraints into rules.
//!
//! The grammar is compositional: any subject (`parts`, `terms`) goes with any predicate (`being`,
//! `containing`, `layouts`), and any term can be a bound. It is written by hand, by recursive
//! descent, because what a phrase means depends on its subject's type and on earlier sentences.

mod asides;
mod being;
mod bounds;
mod classes;
mod clauses;
mod containing;
mod counting;
mod definitions;
mod graphs;
mod lacking;
mod layouts;
mod names;
mod parser;
mod parts;
mod points;
mod predicates;
mod sentences;
mod sizes;
mod terms;
mod tokens;
mod variables;

use asides::Purpose;
use parser::{Context, Parser, Scope, Spelling};
use tokens::{tokenize, Token};

use super::rule::{Operator, Path, Relation, Rule, Term};
use crate::value::{Case, Param};

/// No real sentence is longer, and the bound keeps the parser's recursion shallow.
const MOST_TOKENS: usize = 160;
const MOST_SENTENCES: usize = 200;
/// A name may be used before the sentence that defines it, so all are read again until it settles.
const MOST_PASSES: usize = 4;

/// What was read from one constraint. Of several sentences, some may be understood and some not.
#[derive(Clone, Default)]
pub struct Reading {
    pub rules: Vec<Rule>,
    pub is_understood: bool,
}

pub const NO_RULE: &str = "nothing is ruled out";

/// The `story` is only searched for the definitions of names that the constraints use.
pub fn read(
    constraints: &[&str],
    story: &str,
    params: &[Param],
    examples: &[Case],
) -> Vec<Reading> {
    let tokens: Vec<_> =
        constraints.iter().take(MOST_SENTENCES).map(|text| tokenize(text)).collect();
    let is_named =
        params.iter().map(|it| tokens.iter().flatten().any(|token| token.text == it.name));
    let context = Context { params, examples, is_named: is_named.collect() };
    let split = |tokens: &Vec<Token>| match tokens.len() <= 4 * MOST_TOKENS {
        true => asides::sentences(tokens),
        false => Vec::new(),
    };
    let sentences: Vec<_> = tokens.iter().map(split).collect();

    let (mut scope, mut readings) = (Scope::default(), Vec::<Reading>::new());
    for spelling in [Spelling::Exact, Spelling::Loose] {
        if spelling == Spelling::Loose {
            define_from_story(story, &context, &mut scope);
        }
        for _ in 0..MOST_PASSES {
            let before = scope.clone();
            readings = sentences
                .iter()
                .map(|it| read_constraint(it, &context, &mut scope, spelling))
                .collect();
            scope.rules = readings.iter().flat_map(|reading| reading.rules.clone()).collect();
            let are_all_read =
                readings.iter().all(|it| it.is_understood) && scope.layouts == before.layouts;
            if are_all_read || scope == before {
                break;
            }
        }
        if readings.iter().all(|reading| reading.is_understood) {
            break;
        }
    }
    readings.resize(constraints.len(), Reading::default());
    readings
}

/// Takes "N is the number of elements in a" and "a has N elements", wherever they stand.
fn define_from_story(story: &str, context: &Context, scope: &mut Scope) {
    const LONGEST_STORY: usize = 20_000;
    let tokens = tokenize(&story.chars().take(LONGEST_STORY).collect::<String>());
    for (_, sentence) in asides::sentences(&tokens).iter().filter(|it| it.1.len() <= MOST_TOKENS) {
        let mut parser = Parser::new(context, scope, sentence, Spelling::Exact);
        for at in 0..sentence.len() {
            parser.at = at;
            parser.attempt(Parser::story_definition);
        }
    }
}

fn read_constraint(
    sentences: &[(Purpose, Vec<Token>)],
    context: &Context,
    scope: &mut Scope,
    spelling: Spelling,
) -> Reading {
    let (mut rules, mut are_read, mut topic) = (Vec::new(), Vec::new(), Vec::new());
    for (purpose, tokens) in sentences {
        let with_names = with_names_reserved(tokens, context);
        let mut read = |spelling| {
            let mut read = |tokens| read_sentence(tokens, context, scope, spelling, &mut topic);
            read(&with_names).or_else(|| (with_names != *tokens).then(|| read(tokens))?)
        };
        let read = read(Spelling::Exact)
            .or_else(|| (spelling == Spelling::Loose).then(|| read(spelling))?);
        match (purpose, are_read.last_mut()) {
            (Purpose::Remark, _) => continue,
            (Purpose::Restatement, Some(is_read)) => *is_read |= read.is_some(),
            _ => are_read.push(read.is_some()),
        }
        for rule in read.into_iter().flatten() {
            if !rules.contains(&rule) {
                rules.push(rule);
            }
        }
    }
    Reading {
        rules,
        is_understood: !sentences.is_empty() && are_read.iter().all(|&is_read| is_read),
    }
}

/// A parameter may be called `rows` or `digits`. Unless "of" follows, that is first taken as a name.
fn with_names_reserved(tokens: &[Token], context: &Context) -> Vec<Token> {
    let mut reserved = tokens.to_vec();
    for (at, token) in reserved.iter_mut().enumerate() {
        let is_param = context.params.iter().any(|param| param.name == token.text);
        let is_noun = tokens.get(at + 1).is_some_and(|next| next.word == "of");
        if is_param && !is_noun && token.word != "a" && token.word != "i" && token.word != "j" {
            token.word = "name of a parameter".into();
        }
    }
    reserved
}

/// `topic` is what the sentence before was about, and then what this one is.
fn read_sentence(
    tokens: &[Token],
    context: &Context,
    scope: &mut Scope,
    spelling: Spelling,
    topic: &mut Vec<Path>,
) -> Option<Vec<Rule>> {
    if tokens.len() > MOST_TOKENS {
        return None;
    }
    // A definition at its end changes how the sentence starts, so it is read until nothing does.
    for _ in 0..MOST_PASSES {
        let before = (scope.names.clone(), scope.layouts.clone());
        let mut parser = Parser::new(context, scope, tokens, spelling);
        parser.topic.clone_from(topic);
        let rules = parser.sentence();
        rules.iter().flatten().for_each(|rule| parser.define_by_size(rule));
        if (&parser.scope.names, &parser.scope.layouts) != (&before.0, &before.1) {
            continue;
        }
        let rules = rules?.into_iter().filter_map(simplified).map(variables::numbered);
        let rules = rules.collect::<Option<Vec<_>>>()?;
        let is_defined =
            |rule: &Rule| !rule.terms().iter().any(|it| matches!(it, Term::Undefined(_)));
        // A rule that an example breaks was misread.
        let is_sound = rules.iter().all(|rule| is_defined(rule) && parser.fits_examples(rule));
        *topic = parser.topic;
        return is_sound.then_some(rules);
    }
    None
}

/// What is left of a rule once the names that it defines are put in.
fn simplified(rule: Rule) -> Option<Rule> {
    let Rule::Compare(a, Relation::Equal | Relation::AtLeast, b) = &rule else { return Some(rule) };
    match b {
        _ if a == b => None,
        Term::Size(_)
            if matches!(
                (&rule, a),
                (Rule::Compare(_, Relation::Equal, _), Term::Binary(Operator::Multiply, _))
            ) =>
        {
            simplified(Rule::Compare(b.clone(), Relation::Equal, a.clone()))
        }
        // "a has 2n elements" makes n a half of their number, which must then be even.
        Term::Binary(Operator::Multiply, factors) => match &**factors {
            [factor, part] | [part, factor]
                if *part == Term::binary(Operator::Divide, a.clone(), factor.clone()) =>
            {
                Some(Rule::Multiple(a.clone(), factor.clone()))
            }
            _ => Some(rule),
        },
        _ => Some(rule),
    }
}
