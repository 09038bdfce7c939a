//! A place in a sentence's tokens, and what is known of the problem so far.

use super::tokens::{Literal, Token};
use crate::constraints::number::Number;
use crate::constraints::rule::{Kind, Layout, Path, Rule, Step, Term};
use crate::value::{Case, Param};

/// How many steps a sentence may take for each of its tokens, which keeps the time linear.
const FUEL_PER_TOKEN: usize = 4000;

/// One way to read what is said of some subjects.
pub type Predicate<'a> = fn(&mut Parser<'a>, &[Term]) -> Option<Rule>;

/// What earlier sentences have said.
#[derive(Clone, Default, PartialEq)]
pub struct Scope {
    /// Defined names and the names of fields. A field's may stand for one in each parameter.
    pub names: Vec<(String, Vec<Term>)>,
    /// Each ends with a view.
    pub layouts: Vec<Path>,
    /// What the story calls the items of its lists.
    pub item_nouns: Vec<String>,
    pub rules: Vec<Rule>,
}

impl Scope {
    pub fn define(&mut self, name: &str, terms: Vec<Term>) {
        match self.names.iter_mut().find(|(known, _)| known == name) {
            Some((_, old)) => *old = terms,
            None => self.names.push((name.into(), terms)),
        }
    }

    pub fn lookup(&self, name: &str) -> Option<&[Term]> {
        self.names.iter().find(|(known, _)| known == name).map(|(_, terms)| &terms[..])
    }

    /// `path` with the view that was declared for it.
    pub fn viewed(&self, path: &Path) -> Option<Path> {
        let place = path.everywhere();
        let declared = self.layouts.iter().find(|layout| layout.parent() == place)?;
        Some(path.then(declared.steps.last()?.clone()))
    }

    /// Returns `path` with the view, unless it already has another.
    pub fn declare(&mut self, path: &Path, layout: Layout) -> Option<Path> {
        let viewed = path.then(Step::View(layout));
        match self.viewed(path) {
            Some(known) => return (known == viewed).then_some(viewed),
            None => self.layouts.push(viewed.everywhere()),
        }
        Some(viewed)
    }
}

/// What a constraint is read against.
pub struct Context<'a> {
    pub params: &'a [Param],
    pub examples: &'a [Case],
    /// For each parameter, whether any constraint names it exactly.
    pub is_named: Vec<bool>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Spelling {
    Exact,
    /// A parameter may be named a little differently.
    Loose,
}

pub struct Parser<'a> {
    pub context: &'a Context<'a>,
    pub scope: &'a mut Scope,
    pub spelling: Spelling,
    pub tokens: &'a [Token],
    pub at: usize,
    /// What "in each element of a, …" has named, or else the last subject.
    pub topic: Vec<Path>,
    /// "When concatenated, …"
    pub is_joined: bool,
    fuel: usize,
    /// How many more attempts may be nested.
    depth: usize,
}

impl<'a> Parser<'a> {
    pub fn new(
        context: &'a Context,
        scope: &'a mut Scope,
        tokens: &'a [Token],
        spelling: Spelling,
    ) -> Self {
        let fuel = FUEL_PER_TOKEN * (tokens.len() + 4);
        Self {
            context,
            scope,
            spelling,
            tokens,
            at: 0,
            topic: Vec::new(),
            is_joined: false,
            fuel,
            depth: 100,
        }
    }

    pub fn peek(&self) -> Option<&'a Token> {
        self.tokens.get(self.at)
    }

    pub fn is_at_end(&self) -> bool {
        self.at == self.tokens.len()
    }

    /// Goes back to where it started if `parse` fails.
    pub fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.fuel = self.fuel.checked_sub(1)?;
        let (start, depth) = (self.at, self.depth);
        self.depth = depth.checked_sub(1)?;
        let parsed = parse(self);
        self.depth = depth;
        if parsed.is_none() {
            self.at = start;
        }
        parsed
    }

    /// Passes a phrase of plain words if all of it comes next. In "the? sum of|in", the first word
    /// may be missing and the last is one of two.
    pub fn eat(&mut self, phrase: &str) -> bool {
        let mut at = self.at;
        for slot in phrase.split(' ') {
            let (words, is_optional) =
                slot.strip_suffix('?').map_or((slot, false), |it| (it, true));
            match self.tokens.get(at) {
                Some(token)
                    if token.literal.is_none() && words.split('|').any(|it| it == token.word) =>
                {
                    at += 1
                }
                _ if is_optional => {}
                _ => return false,
            }
        }
        self.at = at;
        true
    }

    pub fn eat_any(&mut self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.eat(phrase))
    }

    pub fn expect(&mut self, phrase: &str) -> Option<()> {
        self.eat(phrase).then_some(())
    }

    pub fn expect_any(&mut self, phrases: &[&str]) -> Option<()> {
        self.eat_any(phrases).then_some(())
    }

    /// What goes with the first of the phrases that comes next.
    pub fn choose<T: Clone>(&mut self, table: &[(&str, T)]) -> Option<T> {
        table.iter().find(|(phrase, _)| self.eat(phrase)).map(|(_, value)| value.clone())
    }

    pub fn sees(&mut self, phrase: &str) -> bool {
        let start = self.at;
        let found = self.eat(phrase);
        self.at = start;
        found
    }

    pub fn take<T>(&mut self, read: impl FnOnce(&'a Token) -> Option<T>) -> Option<T> {
        let value = read(self.peek()?)?;
        self.at += 1;
        Some(value)
    }

    pub fn number_literal(&mut self) -> Option<Number> {
        self.take(|token| {
            if let Some(Literal::Number(number)) = token.literal {
                Some(number)
            } else {
                None
            }
        })
    }

    /// In either kind of quotes.
    pub fn text_literal(&mut self) -> Option<String> {
        self.take(|token| match token.literal.as_ref()? {
            Literal::Text(text) => Some(text.clone()),
            Literal::Char(character) => Some(character.to_string()),
            Literal::Number(_) => None,
        })
    }

    pub fn char_literal(&mut self) -> Option<char> {
        self.attempt(|parser| parser.text_literal()?.parse().ok())
    }

    /// "x", "x and y", "x, y, or z"
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = vec![self.attempt(&mut item)?];
        while let Some(next) = self.attempt(|parser| {
            parser.expect_any(&[",? and|or|nor or?", ","])?;
            item(parser)
        }) {
            items.push(next);
        }
        Some(items)
    }

    pub fn kind_of(&self, term: &Term) -> Kind {
        term.kind(self.context.params)
    }

    pub fn kind_at(&self, path: &Path) -> Kind {
        path.kind(self.context.params)
    }
}

/// A rule for each item, all of which must hold.
pub fn each<T>(
    items: impl IntoIterator<Item = T>,
    rule: impl FnMut(T) -> Option<Rule>,
) -> Option<Rule> {
    items.into_iter().map(rule).collect::<Option<Vec<_>>>().map(Rule::all)
}
