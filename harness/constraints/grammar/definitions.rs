//! Clauses that name or explain something, and restrict nothing.

use super::parser::Parser;
use super::parts::Position;
use super::variables::at_index;
use crate::constraints::rule::{Kind, Rule, Term};

/// Words that would make an explanation into a constraint.
const RESTRICTING: &str = "and|or|will|be|contain|not|no|only|each|between|less|greater|least|\
    most|exactly|distinct|different|same|equal|element|character|integer|digit|followed|preceded|\
    adjacent|next|that|which";

impl Parser<'_> {
    /// "n is the number of elements in a", where n is no parameter
    pub fn definition(&mut self) -> Option<Rule> {
        let is_let = self.eat("let");
        if self.eat("us|we? will? call|denote this|that|it number|value|length? by|as?") {
            let name = self.take(|token| Some(&token.text))?;
            let size = Term::Size(at_index(self.topic.first()?, &Term::int(0)));
            self.scope.define(name, vec![size]);
            return Some(Rule::TRUE);
        }
        let name = &self.peek()?.text;
        let is_free = match &self.name()?[..] {
            [Term::Undefined(_)] => true,
            [Term::Value(_) | Term::Variable(_)] => false,
            _ => self.scope.lookup(name).is_some(),
        };
        let is_introduced = is_let || self.tokens[..self.at].iter().any(|it| it.word == "where");
        self.expect("will? be|=|denote|equal|represent equal? to?").filter(|()| is_free)?;
        let mut term = match self.eat("this|that number") {
            true => Term::Size(self.topic.first()?.clone()),
            false => {
                // "The length of a and b" is that of either.
                let of_several = self.attempt(|it| {
                    it.measures(Position::Subject).filter(|all| all.len() > 1 && it.is_at_end())
                });
                let term = of_several.map(|mut all| all.remove(0)).or_else(|| self.term());
                term.filter(|term| self.kind_of(term) == Kind::Whole && self.is_at_a_pause())?
            }
        };
        if !is_introduced && self.scope.lookup(name).is_some() || matches!(term, Term::Undefined(_))
        {
            return None;
        }
        // "The length of each row" presumes that they all have one length.
        let presumed = match &term {
            Term::Size(path) if super::variables::has_variable(path) => {
                self.all_one_size(std::slice::from_ref(path))?
            }
            _ => Rule::TRUE,
        };
        term.change(|part| {
            if let Term::Variable(_) = part {
                *part = Term::int(0);
            }
        });
        self.scope.define(name, vec![term]);
        Some(presumed)
    }

    /// "… where 'R' is a red bug", "… where n is the number of towns"
    pub fn legend(&mut self) -> Option<Rule> {
        let is_introduced = self.tokens[..self.at].iter().any(|it| it.word == "where");
        self.eat("a|the|each character|letter|value?");
        let is_symbol = self.text_literal().is_some();
        if !is_symbol {
            self.name()?;
        }
        self.eat("character");
        let explains = self.eat_any(&["will? represent|denote|indicate|mean|mark", "stand for"])
            || (is_symbol || self.sees("be the number|amount|count of")) && self.eat("be");
        (explains && (is_symbol || is_introduced)).then_some(())?;
        self.eat("the number|amount|count of");
        self.story_words().filter(|_| self.is_at_end() || self.sees(",|;|and"))?;
        Some(Rule::TRUE)
    }

    /// A few words that mention no part of the input, and compare nothing.
    pub fn story_words(&mut self) -> Option<()> {
        let start = self.at;
        while let Some(token) = self.peek().filter(|_| self.at < start + 8) {
            let is_name = self.context.params.iter().any(|param| param.name == token.text)
                || self.scope.lookup(&token.text).is_some();
            let is_word = token.word.chars().all(char::is_alphabetic)
                && (token.word.len() > 1 || token.word == "a");
            if is_name || !is_word || self.sees(RESTRICTING) {
                break;
            }
            self.at += 1;
        }
        (self.at > start).then_some(())
    }
}
