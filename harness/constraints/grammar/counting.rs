//! Clauses on how many there are: "there is exactly one", "no two", "appears twice".

use super::bounds::Bound;
use super::parser::{each, Parser};
use super::parts::{Index, Noun, Position};
use super::variables::{collected, is_many, Implied};
use crate::constraints::rule::{Kind, Path, Relation, Rule, Step, Term};
use crate::constraints::set::Set;

impl Parser<'_> {
    /// "There is exactly one 'S' in g", "There are no duplicates in a"
    pub fn existence(&mut self) -> Option<Rule> {
        self.expect("there")?;
        let is_negated = self.auxiliaries();
        self.expect("be|exist")?;
        // The container comes last, so it is read first.
        let start = self.at;
        let (end, containers, after) = (start..self.tokens.len()).find_map(|at| {
            self.at = at;
            self.expect("in|among|within")?;
            let containers = self.attempt(|it| {
                it.expect("each the element of").and_then(|()| it.parts(Position::Subject))
            });
            Some((at, containers.or_else(|| self.parts(Position::Subject))?, self.at))
        })?;
        let subjects: Vec<_> = containers.into_iter().map(Term::Value).collect();
        self.at = start;
        let mut rules =
            vec![if is_negated { self.absent(&subjects)? } else { self.containing(&subjects)? }];
        while self.at < end && self.eat(",? and?") {
            rules.push(self.containing(&subjects)?);
        }
        (std::mem::replace(&mut self.at, after) == end).then(|| Rule::all(rules))
    }

    /// "No two elements of a are equal"
    pub fn no_two(&mut self) -> Option<Rule> {
        let is_two = self.eat("no two|pair of? distinct|different?");
        let is_adjacent = is_two && self.eat("consecutive|adjacent|neighboring");
        (is_two || self.eat("no")).then_some(())?;
        // "No letter appears twice in s" names its container last.
        let late = self.attempt(|parser| {
            let noun = parser.noun().filter(|_| !is_two && !parser.auxiliaries())?;
            if parser.eat("occur|be in both") {
                let subjects: Vec<_> =
                    parser.parts(Position::Subject)?.into_iter().map(Term::Value).collect();
                return parser.have_none_in_common(&subjects, noun);
            }
            let repeated = ["greater than once", "twice", "duplicate"];
            parser.expect("occur|be")?;
            let is_said = parser.eat_any(&repeated);
            parser.expect("in")?;
            let is_pooled = parser.eat("the concatenation|union of");
            let paths = parser.parts(Position::Subject)?;
            let is_pooled = is_pooled || parser.eat("together|combined");
            (is_said || parser.eat_any(&repeated)).then_some(())?;
            let containers: Vec<_> = paths.into_iter().map(Term::Value).collect();
            let apart =
                if is_pooled { parser.have_none_in_common(&containers, noun)? } else { Rule::TRUE };
            Some(Rule::all([parser.all_distinct(&containers, Some(noun))?, apart]))
        });
        if late.is_some() {
            return late;
        }
        let parts = self.parts(Position::Subject)?;
        let is_affirmed = !self.auxiliaries();
        let phrases: &[&str] = match is_two {
            true => &["be exactly? the? same|equal to? each? other?", "contain the same value"],
            false => &["occur greater than once", "occur twice", "be duplicate"],
        };
        self.expect_any(phrases).filter(|()| is_affirmed)?;
        self.apart(parts, is_adjacent)
    }

    pub fn have_none_in_common(&self, containers: &[Term], noun: Noun) -> Option<Rule> {
        let [a, b] = containers else { return None };
        let each_of =
            |it| self.descend(&self.container(it)?, noun, &Index::Implied(Implied::Each))?.pop();
        self.disjoint(&each_of(a)?, &each_of(b)?)
    }

    /// "At least one of a and b is odd", "Not all elements of a are 0"
    pub fn some_of(&mut self) -> Option<Rule> {
        let is_denied = self.choose(&[("at least one of", false), ("not each of?", true)])?;
        let subjects = self.subjects()?;
        if is_denied {
            return (!self.auxiliaries()).then(|| self.not_all(&subjects))?;
        }
        (subjects.len() > 1 && !subjects.iter().filter_map(Term::path).any(is_many))
            .then_some(())?;
        let start = self.at;
        let said = |subject: Term| {
            self.at = start;
            self.predicate(&[subject], false)
        };
        subjects.into_iter().map(said).collect::<Option<Vec<_>>>().map(Rule::either)
    }

    /// "Each integer between 1 and n appears exactly once in a"
    pub fn each_number_once(&mut self) -> Option<Rule> {
        self.expect("each of? the? integer|number|value")?;
        let Bound::Between(low, high) = self.quantity()? else { return None };
        self.expect(",? will? occur")?;
        let is_said = self.eat("exactly once");
        let containers = self.expect("in").and_then(|()| self.parts(Position::Subject))?;
        (is_said || self.eat("exactly once")).then_some(())?;
        self.each_once(&Vec::from_iter(containers.into_iter().map(Term::Value)), (low, high))
    }

    /// "The only characters in s are 'a' and 'b'"
    pub fn only_characters(&mut self) -> Option<Rule> {
        self.expect("the only allowed|valid|legal? character")?;
        self.expect("that|which? will|may|can? be? occur|allowed|used? in|of")?;
        let texts = self.parts(Position::Subject)?;
        let class = self.expect("will? be").and_then(|()| self.class())?;
        each(texts, |text| self.made_of(&text, &class))
    }

    /// "Any two elements of a are different"
    pub fn any_two(&mut self) -> Option<Rule> {
        self.expect("each|any two|pair of?")?;
        let is_adjacent = self.eat("consecutive|adjacent|neighboring");
        let parts = self.parts(Position::Subject).filter(|it| it.iter().all(is_many))?;
        (!self.auxiliaries()).then_some(())?;
        self.expect_any(&["be distinct|different", "differ"])?;
        self.apart(parts, is_adjacent)
    }

    /// Each value differs from all others, or just from the next.
    fn apart(&self, parts: Vec<Path>, is_adjacent: bool) -> Option<Rule> {
        each(parts, |path| match (is_adjacent, path.steps.last()?) {
            (true, Step::At(index)) => {
                let next = path.parent().then(Step::At(index.clone().plus(1)));
                self.compared(&Term::Value(path.clone()), Relation::Unequal, &Term::Value(next))
            }
            _ => Some(Rule::Distinct(vec![collected(&path)?])),
        })
    }

    /// "Exactly one element of a is -1"
    pub fn so_many(&mut self) -> Option<Rule> {
        let is_existence = self.eat("there will? be|exist");
        let quantity = self.quantity()?;
        self.eat("of");
        let parts = self.parts(Position::Subject)?;
        self.eat("that|which");
        let start = self.at;
        each(parts, |path| {
            self.at = start;
            let subject = [Term::Value(path)];
            let said = self
                .attempt(|it| it.predicate(&subject, false))
                .or_else(|| self.being(&subject).filter(|_| is_existence))?;
            let (counted, set) = match said {
                // Some row has one if the grid has one.
                Rule::Compare(Term::Count(cells, set), Relation::AtLeast, one)
                    if quantity.is_at_least(1) && one == Term::int(1) =>
                {
                    (cells.everywhere(), set)
                }
                said => (collected(subject[0].path()?)?, as_set(&said, &subject[0])?),
            };
            self.bounded(&Term::Count(counted, set), &quantity)
        })
    }

    /// "'K' appears exactly once in g", "Each uppercase letter appears at most once in s"
    pub fn occurrence(&mut self) -> Option<Rule> {
        self.eat("each of?");
        let members = self.class()?;
        let is_negated = self.auxiliaries();
        self.eat(",");
        self.auxiliaries();
        self.expect("occur")?;
        let container =
            |parser: &mut Self| parser.expect("in").and_then(|()| parser.parts(Position::Subject));
        let early = self.attempt(container);
        let times = if is_negated { Bound::exactly(Term::int(0)) } else { self.times()? };
        let containers: Vec<Path> = early.or_else(|| container(self))?;
        let codes = members.as_characters().filter(|set| set.count() <= 100)?;
        each(containers, |path| {
            let Term::Count(all, _) = self
                .count_in(&path, &members)
                .filter(|it| it.path().is_some_and(|all| self.kind_at(all) == Kind::Char))?
            else {
                return None;
            };
            each(0..codes.count(), |at| {
                self.bounded(&Term::Count(all.clone(), Set::one(codes.nth(at))), &times)
            })
        })
    }
}

/// The values of `subject` for which the rule holds, if it mentions nothing else.
pub fn as_set(rule: &Rule, subject: &Term) -> Option<Set> {
    let code = |term: &Term| match term {
        Term::Number(number) => number.whole(),
        Term::Char(character) => Some(u32::from(*character).into()),
        _ => None,
    };
    match rule {
        Rule::In(term, set) if term == subject => Some(set.clone()),
        Rule::Between(term, low, high) if term == subject => {
            Some(Set::range(code(low)?, code(high)?))
        }
        Rule::Compare(term, relation, other) if term == subject => {
            let other = code(other)?;
            let sides = [
                (-1, Set::range(i128::MIN, other - 1)),
                (0, Set::one(other)),
                (1, Set::range(other + 1, i128::MAX)),
            ];
            Some(
                sides
                    .iter()
                    .filter(|(side, _)| relation.holds(*side, 0))
                    .fold(Set::default(), |all, (_, some)| all.union(some)),
            )
        }
        Rule::Not(inner) => Some(as_set(inner, subject)?.complement()),
        Rule::Either(parts) => {
            parts.iter().try_fold(Set::default(), |all, it| Some(all.union(&as_set(it, subject)?)))
        }
        _ => None,
    }
}
