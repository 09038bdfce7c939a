//! A whole sentence: its clauses, and the phrases around them that say where they apply.

use super::bounds::Bound;
use super::parser::{each, Parser};
use super::parts::Position;
use super::variables::{at_index, has_variable, numbered};
use crate::constraints::check::first_breach;
use crate::constraints::rule::{Operator, Relation, Rule, Term};
use crate::constraints::shape::Shape;

impl Parser<'_> {
    /// The rules may still have undefined names.
    pub fn sentence(&mut self) -> Option<Vec<Rule>> {
        if self.eat("nothing be ruled out") {
            return self.is_at_end().then(Vec::new);
        }
        self.eat("note that");
        self.eat("additionally|also|furthermore|moreover|here ,?");
        self.eat_any(&["it will? be guaranteed ,? that", "you may|can assume that?"]);
        let (mut guards, mut rules) = (Vec::new(), Vec::new());
        while let Some(guard) = self.attempt(Self::circumstance) {
            guards.push(guard);
            self.eat(",|:");
        }
        self.eat_any(&[
            "we will? contain",
            "it will? contain that",
            "contain",
            "it will? be the? true|case that",
        ]);
        rules.push(self.clause()?);
        while !self.is_at_end() {
            self.eat(",|;");
            if let Some(guard) = self.attempt(|it| it.circumstance().filter(|_| it.is_at_a_pause()))
            {
                guards.push(guard);
            } else if self.eat("if and only if") {
                let (first, second) = (rules.pop()?, self.clause()?);
                rules.extend([first.clone().implies(second.clone()), second.implies(first)]);
            } else if self.eat("or") {
                let (first, second) = (rules.pop()?, self.clause()?);
                rules.push(Rule::either([first, second]));
            } else if self.eat("unless") {
                guards.push(self.clause()?.negated());
            } else if self.eat("to avoid|allow|prevent|make|ensure") {
                // A purpose restricts nothing.
                self.at = self.tokens.len();
            } else if let Some(modifiers) = self.attempt(Self::late_modifiers) {
                rules.extend(modifiers);
            } else {
                self.eat("and|but|while");
                self.eat("where|with :?");
                rules.push(self.clause()?);
            }
        }
        let guards = Rule::all(guards).into_parts();
        Some(
            Rule::all(rules)
                .into_parts()
                .into_iter()
                .map(|rule| self.guarded(rule, &guards))
                .collect(),
        )
    }

    /// "…, where X and Y are integers between 1 and 9, both inclusive, with no leading zeroes"
    fn late_modifiers(&mut self) -> Option<Vec<Rule>> {
        let topic: Vec<_> = self.topic.iter().cloned().map(Term::Value).collect();
        Some(self.modifiers(&topic, &topic)).filter(|rules| !rules.is_empty() && !topic.is_empty())
    }

    /// "for each i", "in each element of a", "when i is not j". Returns any condition that it sets.
    fn circumstance(&mut self) -> Option<Rule> {
        if self.eat("when|once concatenated together?") {
            self.is_joined = true;
            return Some(Rule::TRUE);
        }
        if self.eat("where|and? i be a") {
            return (self.term()? == Term::int(0) && self.eat("based index")).then_some(Rule::TRUE);
        }
        if let Some(range) = self.attempt(Self::for_each_index) {
            return Some(range);
        }
        let condition = self.attempt(|parser| {
            let is_opening = parser.at == 0;
            parser.expect("when|whenever|where|if|with|such that?").filter(|()| !is_opening)?;
            let is_definition = matches!(&*parser.tokens[parser.at - 1].word, "where" | "with");
            let is_on_indices = |rule: &Rule| {
                rule.paths().is_empty()
                    && rule.terms().iter().any(|it| matches!(it, Term::Variable(_)))
            };
            parser.clause().filter(|rule| !is_definition || is_on_indices(rule))
        });
        condition.or_else(|| {
            self.expect("in|for|within")?;
            let named = |it: &mut Self| {
                let is_introduced = it.sees("each|a|the") || it.tokens[it.at - 1].word == "in";
                it.eat("each of");
                is_introduced.then(|| it.parts(Position::Subject))?
            };
            if let Some(parts) = self.attempt(named) {
                self.topic = parts;
            } else {
                // The story's name for an element: "in each road".
                self.expect("each")?;
                self.take(|token| token.word.chars().all(char::is_alphabetic).then_some(()))?;
                self.scope.layouts.first().filter(|_| self.sees_comma())?;
            }
            Some(Rule::TRUE)
        })
    }

    fn sees_comma(&self) -> bool {
        self.peek().is_some_and(|token| token.text == ",")
    }

    /// "for all valid i and j", "for each i between 1 and n - 1", "for 0 <= i < j < n"
    fn for_each_index(&mut self) -> Option<Rule> {
        self.expect("for each|any? valid|possible|applicable? pair|two? of?")?;
        let are_distinct = self.eat("distinct|different");
        self.eat("valid? index|indice|value|integer? of?");
        if let Some(formula) = self.attempt(|it| {
            it.formula()
                .filter(|rule| rule.terms().iter().any(|it| matches!(it, Term::Variable(_))))
        }) {
            return Some(formula);
        }
        let is_enclosed = self.eat("(");
        let variables = self.list(|parser| match &parser.name()?[..] {
            [variable @ Term::Variable(_)] if !parser.sees("th|<|<=|[") => Some(variable.clone()),
            _ => None,
        })?;
        (!is_enclosed || self.eat(")")).then_some(())?;
        let mut conditions =
            vec![if are_distinct { self.distinct(&variables)? } else { Rule::TRUE }];
        let range = self.attempt(|it| {
            it.eat(",? each|both?")
                .then(|| it.bound())?
                .filter(|it| matches!(it, Bound::Between(..)))
        });
        conditions.extend(range.and_then(|range| each(&variables, |it| self.bounded(it, &range))));
        conditions.extend(self.attempt(|parser| {
            let close = parser.choose(&[("(", ")"), (",", ",?")])?;
            let is_range = |rule: &Rule| rule.paths().iter().all(|path| !has_variable(path));
            parser.formula().filter(is_range).filter(|_| parser.eat(close))
        }));
        Some(Rule::all(conditions))
    }

    /// A range that every index of the examples lies in only says that the index is valid.
    fn guarded(&self, rule: Rule, guards: &[Rule]) -> Rule {
        let terms = rule.terms();
        let is_needed = |guard: &&Rule| {
            let variables: Vec<_> =
                guard.terms().into_iter().filter(|it| matches!(it, Term::Variable(_))).collect();
            let is_range =
                guard.paths().iter().all(|path| !has_variable(path)) && variables.len() == 1;
            if !variables.iter().all(|variable| terms.contains(variable)) {
                return false;
            }
            // It gives the guard the rule's own indices to range over.
            let ranged = Rule::Either(vec![
                (*guard).clone(),
                Rule::All(vec![rule.clone(), rule.clone().negated()]),
            ]);
            !is_range || !self.fits_examples(&ranged)
        };
        match Rule::all(guards.iter().filter(is_needed).cloned()) {
            guard if guard == Rule::TRUE => rule,
            guard => Rule::If(Box::new([guard, rule])),
        }
    }

    pub fn fits_examples(&self, rule: &Rule) -> bool {
        let Some(rule) = numbered(rule.clone()) else { return false };
        let shape = Shape::new(self.context.params, [&rule]);
        let is_defined = !rule.terms().iter().any(|term| matches!(term, Term::Undefined(_)));
        let mut inputs = self.context.examples.iter().map(|case| shape.read(&case.args));
        is_defined && inputs.all(|args| first_breach(&shape, &args, &rule, &rule.paths()).is_none())
    }

    pub fn story_definition(&mut self) -> Option<()> {
        let by_name = self.attempt(|parser| {
            let Term::Undefined(name) = parser.name()?.pop()? else { return None };
            parser.expect("be|=|denote")?;
            let size = parser.term().filter(|_| parser.is_at_a_pause() || parser.sees(")"))?;
            let Term::Size(path) = size.split_offset().0 else { return None };
            let size = Term::Size(at_index(path, &Term::int(0))).plus(size.split_offset().1);
            parser.scope.define(&name, vec![size]);
            Some(())
        });
        by_name.or_else(|| {
            let arrays: Vec<_> =
                self.parts(Position::Subject)?.into_iter().map(Term::Value).collect();
            let format = self.attempt(|it| {
                (!it.auxiliaries() && it.eat("be|contain")).then(|| it.laid_out(&arrays))?
            });
            if format.is_some() {
                return Some(());
            }
            self.expect(",? each|both? that|which? will? each? with|contain|of")?;
            let sizes =
                self.attempt(|it| it.counted(&arrays)).or_else(|| self.size_phrase(&arrays))?;
            self.define_by_size(sizes.into_parts().first()?);
            Some(())
        })
    }

    /// "a has n - 1 elements" defines n, if nothing else does.
    pub fn define_by_size(&mut self, rule: &Rule) {
        let (Rule::Compare(Term::Size(path), Relation::Equal, other)
        | Rule::Compare(other, Relation::Equal, Term::Size(path))) = rule
        else {
            return;
        };
        let (base, offset) = other.split_offset();
        let size = Term::Size(at_index(path, &Term::int(0))).plus(-offset);
        match base {
            Term::Undefined(name) => self.scope.define(name, vec![size]),
            Term::Binary(Operator::Multiply, factors) => {
                if let [factor @ Term::Number(_), Term::Undefined(name)]
                | [Term::Undefined(name), factor @ Term::Number(_)] = &**factors
                {
                    self.scope
                        .define(name, vec![Term::binary(Operator::Divide, size, factor.clone())]);
                }
            }
            _ => {}
        }
    }
}
