//! Clauses: a subject and what is said of it.

use super::parser::{each, Parser};
use super::parts::Position;
use super::variables::{at_index, Implied};
use crate::constraints::rule::{Kind, Operator, Path, Relation, Rule, Step, Term};
use crate::value::Scalar;

impl Parser<'_> {
    pub fn clause(&mut self) -> Option<Rule> {
        let readings: [fn(&mut Self) -> Option<Rule>; 19] = [
            Self::definition,
            Self::conditional,
            Self::existence,
            Self::any_two,
            Self::no_two,
            Self::plain_clause,
            Self::formula,
            Self::so_many,
            Self::occurrence,
            Self::distinct_points,
            Self::unequal_tuples,
            Self::avoided_point,
            Self::graph_clause,
            Self::some_of,
            Self::each_number_once,
            Self::only_characters,
            Self::remainder,
            Self::diagonal,
            Self::legend,
        ];
        // Of the readings that end where a clause can, the one that reads the most.
        let (start, mut best) = (self.at, None);
        for reading in readings {
            let rule = self.attempt(|parser| reading(parser).filter(|_| parser.is_at_a_pause()));
            if let Some(rule) = rule.filter(|_| best.as_ref().is_none_or(|(end, _)| self.at > *end))
            {
                if self.is_at_end() {
                    return Some(rule);
                }
                best = Some((self.at, rule));
            }
            self.at = start;
        }
        let (end, rule) = best?;
        self.at = end;
        Some(rule)
    }

    pub fn is_at_a_pause(&mut self) -> bool {
        self.is_at_end()
            || self.sees(",|;|:|and|or|but|where|for|when|whenever|if|then|in|unless|while")
    }

    /// Passes words such as "will" and "both". Returns whether "not" was among them.
    pub fn auxiliaries(&mut self) -> bool {
        let mut is_negated = false;
        loop {
            is_negated ^= self.eat("not");
            if !self.eat("will|may|can|each|both|also|always|together|therefore|themselve|itself") {
                return is_negated;
            }
        }
    }

    pub fn subjects(&mut self) -> Option<Vec<Term>> {
        let one = |parser: &mut Self| {
            let start = parser.at;
            let several = parser.attempt(|parser| {
                let terms = parser.several_terms(Position::Subject)?;
                (!parser.sees("+|-|*|/|^|plus|minus|time|[")).then_some(terms)
            });
            several.or_else(|| Some(vec![parser.term()?])).or_else(|| {
                parser.at = start;
                parser.expect("each|both|the of? the? value? of?")?;
                parser.several_terms(Position::Subject)
            })
        };
        self.eat("both");
        let pronoun = self.attempt(|it| {
            (it.eat("it|they") && !it.topic.is_empty())
                .then(|| it.topic.iter().cloned().map(Term::Value).collect())
        });
        let subjects = pronoun.or_else(|| Some(self.list(one)?.concat()))?;
        subjects
            .iter()
            .all(|it| !matches!(it, Term::Number(_) | Term::Char(_) | Term::Text(_)))
            .then_some(subjects)
    }

    fn plain_clause(&mut self) -> Option<Rule> {
        let is_none = self.eat_any(&["none of", "no", "neither"]);
        let mut subjects = self.subjects()?;
        let paths: Vec<_> = subjects.iter().filter_map(Term::path).cloned().collect();
        if !paths.is_empty()
            && paths.iter().all(|it| !matches!(it.steps.last(), Some(Step::Field(_))))
        {
            self.topic = paths;
        }
        if is_none {
            // "No element of a has duplicates" is about each one, not about all at once.
            subjects.iter_mut().for_each(super::variables::singular);
        }
        // The first has no previous one, so the rule says nothing of it anyway.
        if self.tokens[self.at..]
            .iter()
            .any(|it| matches!(&*it.word, "previous" | "preceding" | "next"))
        {
            self.eat(",|(? except for? the first|last one|element? ,|)?");
        }
        let is_pooled = self.sees("together") || self.sees(", taken together ,");
        self.eat(", taken together ,");
        self.eat(",");
        let mut rules = vec![self.predicate(&subjects, is_none)?];
        while let Some(also_denied) = self.attempt(|it| {
            it.expect(",? or|nor").filter(|()| is_none).and_then(|()| it.predicate(&subjects, true))
        }) {
            rules.push(also_denied);
        }
        loop {
            rules.extend(self.modifiers(&subjects, &subjects));
            let next = self.attempt(|parser| {
                parser.expect_any(&[",? and|but", ","])?;
                let verb = parser.attempt(|parser| parser.predicate(&subjects, is_none));
                verb.or_else(|| parser.without_verb(&subjects).filter(|_| !is_none))
                    .filter(|_| parser.is_at_a_pause())
            });
            let Some(next) = next else { break };
            rules.push(next);
        }
        if let (true, [Term::Value(a), Term::Value(b)]) = (is_pooled, &subjects[..]) {
            rules.push(self.disjoint(a, b)?);
        }
        Some(Rule::all(rules))
    }

    /// No value that one path leads to is among those of the other.
    pub fn disjoint(&self, one: &Path, other: &Path) -> Option<Rule> {
        let other = Term::Value(at_index(other, &Term::Variable(Implied::Other as usize)));
        self.compared(&Term::Value(one.clone()), Relation::Unequal, &other)
    }

    /// 0 <= x < y <= n
    pub fn formula(&mut self) -> Option<Rule> {
        let operands = |parser: &mut Self| {
            let mut terms = vec![parser.term()?];
            // 1 <= a, b <= n
            while let Some(next) = parser.attempt(|it| {
                it.expect(",").and_then(|()| it.indexed_name()).filter(|_| it.sees(",|<=|<"))
            }) {
                terms.extend(next);
            }
            Some(terms)
        };
        let (mut links, mut relations) = (vec![vec![self.term()?]], Vec::new());
        while let Some(relation) = self.symbol() {
            links.push(if relations.is_empty() { operands(self)? } else { vec![self.term()?] });
            relations.push(relation);
        }
        let link = |a: &[Term], relation: Relation, b: &[Term]| {
            each(a, |a| {
                each(b, |b| match a {
                    Term::Number(_) => self.compared(b, relation.reversed(), a),
                    _ => self.compared(a, relation, b),
                })
            })
        };
        let rules =
            relations.iter().enumerate().map(|(at, &it)| link(&links[at], it, &links[at + 1]));
        let mut rules = rules.collect::<Option<Vec<_>>>()?;
        // The ends of a long chain bound all that lies between them.
        let last = links.len() - 1;
        if relations.iter().all(|it| matches!(it, Relation::Less | Relation::AtMost)) && last > 2 {
            for at in 1..last - 1 {
                rules.push(link(&links[at], Relation::AtMost, &links[last])?);
                rules.push(link(&links[0], Relation::AtMost, &links[at + 1])?);
            }
        }
        self.eat("will? contain|be? true?");
        (!rules.is_empty()).then(|| Rule::all(rules))
    }

    /// "n mod 3 is 1"
    fn remainder(&mut self) -> Option<Rule> {
        let number = self.term().filter(|_| self.eat("mod|modulo|%"))?;
        let divisor = self.term()?;
        self.expect("will? be|=|equal equal? to?")?;
        let rest = self.term()?;
        let multiple = self.combined(Operator::Subtract, vec![number, rest])?;
        Some(Rule::Multiple(multiple, self.numeric(divisor)?))
    }

    /// "Each character on the main diagonal of g is '0'"
    fn diagonal(&mut self) -> Option<Rule> {
        self.eat("each? the? character|element|entry|cell on|of|in|along");
        self.expect("the? main? diagonal character|element|entry?")?;
        let grid = match self.eat("of|in") {
            true => self.parts(Position::Object)?.pop()?,
            false => self.only_grid()?,
        };
        let index = Step::At(Term::Variable(0));
        let cell = grid.then(index.clone()).then(index);
        (self.kind_at(&grid) == Kind::Array(Scalar::String) && !self.auxiliaries()).then_some(())?;
        self.expect("only? be|contain of? only|each?")?;
        self.being(&[Term::Value(cell)])
    }

    /// "If a is 0, then b is 1", "Either a is 0 or b is 0"
    fn conditional(&mut self) -> Option<Rule> {
        let is_either = self.choose(&[("if|when|whenever", false), ("either", true)])?;
        let first = self.clauses()?;
        if is_either {
            let mut options = vec![first];
            while self.eat(",? or") {
                options.push(self.clauses()?);
            }
            return (options.len() > 1).then(|| Rule::either(options));
        }
        self.expect(",? then?")?;
        let then = self.clauses()?;
        let converse = self.eat(",? and vice versa").then(|| then.clone().implies(first.clone()));
        Some(Rule::all(converse.into_iter().chain([first.implies(then)])))
    }

    /// Joined by "and".
    pub fn clauses(&mut self) -> Option<Rule> {
        let mut rules = vec![self.clause()?];
        while let Some(next) = self.attempt(|it| it.expect(",? and").and_then(|()| it.clause())) {
            rules.push(next);
        }
        Some(Rule::all(rules))
    }
}
