//! What a subject can contain: so many elements, only some characters, each number once.

use super::bounds::Bound;
use super::classes::Class;
use super::counting::as_set;
use super::parser::{each, Parser, Predicate};
use super::parts::{Index, Noun};
use super::tokens::Token;
use super::variables::{collected, Implied};
use crate::constraints::rule::{Kind, Operator, Path, Relation, Rule, Step, Term};

impl<'a> Parser<'a> {
    pub fn containing(&mut self, subjects: &[Term]) -> Option<Rule> {
        let readings: [Predicate<'a>; 15] = [
            Self::size_phrase,
            Self::relative_size,
            Self::one_of_each,
            Self::listing,
            Self::so_often,
            Self::as_many_of_each,
            Self::counted,
            Self::nothing_in_common,
            Self::lacking,
            Self::distinct_parts,
            Self::alphabet,
            Self::such_numbers,
            Self::same_parity,
            Self::absolute_value,
            Self::a_value,
        ];
        let found =
            readings.into_iter().find_map(|reading| self.attempt(|it| reading(it, subjects)));
        // "contains an integer"
        found.or_else(|| self.attempt(|it| it.sees("a|the|ascii").then(|| it.being(subjects))?))
    }

    fn absolute_value(&mut self, subjects: &[Term]) -> Option<Rule> {
        self.expect("a? absolute value of?")?;
        let absolute = |it: &Term| Some(Term::Absolute(Box::new(self.numeric(it.clone())?)));
        let values = subjects.iter().map(absolute).collect::<Option<Vec<_>>>()?;
        self.being(&values)
    }

    /// "k", where that is a parameter
    fn a_value(&mut self, subjects: &[Term]) -> Option<Rule> {
        self.eat("the value|number|integer");
        let value =
            self.term().filter(|it| matches!(it, Term::Value(path) if path.steps.is_empty()))?;
        each(subjects, |subject| {
            let all =
                self.sequence(subject).filter(|all| self.kind_at(all) == self.kind_of(&value))?;
            Some(Rule::Among(value.clone(), all))
        })
    }

    /// After the quantity in "at least one positive element", or "… element greater than 5".
    fn such_elements(&mut self, subject: &Term) -> Option<Term> {
        let all = self.descend(
            &self.container(subject)?,
            Noun::Number,
            &Index::Implied(Implied::Plural),
        )?;
        let one = [Term::Value(all.first()?.clone())];
        let said = match self.eat("element|integer|number|value") {
            true if self.eat("that|which") => self.predicate(&one, false)?,
            true => {
                self.sees("greater|less|equal|between|different").then(|| self.being(&one))??
            }
            false => self.kind_of_number(&one).inspect(|_| _ = self.eat("element"))?,
        };
        Some(Term::Count(collected(all.first()?)?, as_set(&said, &one[0])?))
    }

    /// "the same number of 'R' and 'B' characters"
    fn as_many_of_each(&mut self, subjects: &[Term]) -> Option<Rule> {
        self.expect_any(&["the same number of", "a? equal number of", "exactly? as many"])?;
        let one = self.class_item().filter(|_| self.eat("and|as"))?;
        let other = self.class_item()?;
        each(subjects, |subject| {
            let count = |class| self.count_in(&self.container(subject)?, class);
            Some(Rule::Compare(count(&one)?, Relation::Equal, count(&other)?))
        })
    }

    /// "only positive integers", "numbers between 1 and n"
    fn such_numbers(&mut self, subjects: &[Term]) -> Option<Rule> {
        self.eat("of? only?");
        let numbers = |subject: &Term| {
            let all = self.descend(
                &self.container(subject)?,
                Noun::Number,
                &Index::Implied(Implied::Plural),
            )?;
            Some(Term::Value(all.first()?.clone()))
        };
        let numbers = subjects.iter().map(numbers).collect::<Option<Vec<_>>>()?;
        let is_plural = |token: &Token| matches!(&*token.text, "numbers" | "integers" | "values");
        self.tokens[self.at..]
            .iter()
            .take(3)
            .any(is_plural)
            .then(|| self.kind_of_number(&numbers))?
    }

    fn same_parity(&mut self, subjects: &[Term]) -> Option<Rule> {
        self.expect("the same parity")?;
        let other = self.attempt(|it| it.expect("as").and_then(|()| it.term()));
        let pair = Some([subjects, other.as_slice()].concat()).filter(|pair| pair.len() == 2)?;
        Some(Rule::Multiple(self.combined(Operator::Add, pair)?, Term::int(2)))
    }

    /// "-1 exactly once"
    fn so_often(&mut self, subjects: &[Term]) -> Option<Rule> {
        self.eat("the value|number");
        let class = self.attempt(Self::class_item)?;
        let times = self.times()?;
        each(subjects, |it| self.bounded(&self.count_in(&self.container(it)?, &class)?, &times))
    }

    /// "at most once", "exactly 3 times"
    pub fn times(&mut self) -> Option<Bound> {
        let once = [
            ("exactly|only? once", Relation::Equal),
            ("at most once", Relation::AtMost),
            ("at least once", Relation::AtLeast),
        ];
        match self.choose(&once) {
            Some(relation) => Some(Bound::Compared(vec![(relation, Term::int(1))])),
            None => self.attempt(|parser| parser.quantity().filter(|_| parser.eat("time"))),
        }
    }

    /// "between 1 and 50 elements", "exactly one 'S' and one 'T'", "at most 50 lowercase letters"
    pub fn counted(&mut self, subjects: &[Term]) -> Option<Rule> {
        let quantity = self.quantity()?;
        self.eat(",? inclusive ,?");
        let is_at_least = quantity.is_only_from_below();
        if is_at_least && self.eat("distinct|different") {
            let noun = self.noun().filter(|_| quantity.is_at_least(2))?;
            return each(subjects, |subject| {
                let all = self.size_in(subject, noun)?.path()?.then(Step::Every);
                let has_two =
                    Rule::Compare(Term::Size(all.parent()), Relation::AtLeast, Term::int(2));
                Some(Rule::all([has_two, self.not_all_equal(&all)?]))
            });
        }
        if let Some(count) =
            self.attempt(|it| it.such_elements(subjects.first().filter(|_| subjects.len() == 1)?))
        {
            return self.bounded(&count, &quantity);
        }
        let plain = self.attempt(|parser| {
            let is_distinct = parser.eat("distinct|different");
            let noun = parser.noun().filter(|_| {
                !matches!(&*parser.tokens[parser.at - 1].word, "digit" | "letter")
                    && !parser.sees("that|which|other")
            })?;
            let is_grid = |subject: &Term| matches!(parser.kind_of(subject), Kind::Array(_));
            if noun == Noun::Character
                && is_at_least
                && subjects.iter().all(is_grid)
                && parser.is_at_a_pause()
            {
                return each(subjects, |it| {
                    parser.bounded(&parser.total(it.path()?, noun)?, &quantity)
                });
            }
            let sizes =
                subjects.iter().map(|it| parser.size_in(it, noun)).collect::<Option<Vec<_>>>()?;
            let mut rules = vec![each(&sizes, |size| parser.bounded(size, &quantity))?];
            parser.eat_any(&["long", "in length", "each", "in? total"]);
            parser.eat(",? inclusive");
            let containers = || sizes.iter().filter_map(Term::path);
            rules.extend(
                containers()
                    .filter(|_| is_distinct)
                    .map(|it| Rule::Distinct(vec![it.then(Step::Every)])),
            );
            // "n characters 'Y' or 'N'"
            if let Some(class) = parser.attempt(|it| it.class().filter(|_| noun == Noun::Character))
            {
                return each(containers(), |path| parser.so_many_of(path, &quantity, &class));
            }
            Some(Rule::all(rules))
        });
        plain.or_else(|| {
            let is_each =
                self.eat_any(&[
                    "occurrence|instance|copy each? of each? of?",
                    "each of",
                    "of each of?",
                ]) && self.tokens[..self.at].iter().rev().take(3).any(|it| it.word == "each");
            let start = self.at;
            let mut class = vec![self.counted_class()?];
            // "Exactly one 'S' and 'T'" is one of each.
            let is_joined = self.tokens[start..self.at].iter().any(|token| token.word == "and");
            let is_one = matches!(&quantity, Bound::Compared(all) if all[0].1 == Term::int(1));
            if is_each || is_joined && is_one && class[0].characters.is_empty() {
                self.at = start;
                class = self.list(Self::class_item)?;
            }
            self.eat_any(&["long", "in length", "element|cell|square"]);
            self.eat(",? inclusive");
            each(subjects, |subject| {
                each(&class, |class| self.so_many_of(&self.container(subject)?, &quantity, class))
            })
        })
    }

    /// In "one 'S' and one 'T'", the second "one" is no member of the class.
    fn counted_class(&mut self) -> Option<Class> {
        let is_uniform = |class: &Class| {
            class.numbers.is_empty() || class.words.is_empty() && class.characters.is_empty()
        };
        self.attempt(|it| it.class().filter(is_uniform)).or_else(|| self.attempt(Self::class_item))
    }

    /// "5 digits" may be all that a text has, or some of it. The examples tell which.
    fn so_many_of(&self, path: &Path, quantity: &Bound, class: &Class) -> Option<Rule> {
        let is_at_least = quantity.is_only_from_below();
        let is_one_character = class.as_characters().is_some_and(|it| it.count() == 1);
        let only = self.made_of(path, class).filter(|rule| self.fits_examples(rule));
        match only.filter(|_| {
            !is_one_character
                && self.kind_at(path) == Kind::Text
                && (!is_at_least || self.lacks_alphabet(path))
        }) {
            Some(only) => {
                Some(Rule::all([self.bounded(&Term::Size(path.clone()), quantity)?, only]))
            }
            None => self.bounded(&self.count_in(path, class)?, quantity),
        }
    }

    fn lacks_alphabet(&self, text: &Path) -> bool {
        text.steps.iter().any(|step| matches!(step, Step::View(_)))
    }

    /// "only lowercase letters"
    fn alphabet(&mut self, subjects: &[Term]) -> Option<Rule> {
        let is_only =
            self.eat_any(&["only|solely|entirely|exclusively of?", "of only?", "nothing but"])
                || self.tokens[..self.at]
                    .iter()
                    .rev()
                    .take(2)
                    .any(|it| matches!(&*it.word, "only" | "of"));
        if let Some((low, high)) = self.attempt(Self::character_range) {
            return each(subjects, |subject| {
                let parts = self.descend(
                    &self.container(subject)?,
                    Noun::Character,
                    &Index::Implied(Implied::Each),
                )?;
                Some(Rule::Between(Term::Value(parts.first()?.clone()), low.clone(), high.clone()))
            });
        }
        let is_single = self.sees("a")
            || self.sees("the character|digit|letter")
                && !self.tokens[self.at + 1].text.ends_with('s');
        let class = self.class()?;
        let is_only = self.eat("only|exclusively") || is_only;
        each(subjects, |subject| {
            let path = self.container(subject)?;
            match &class.words[..] {
                _ if is_only => self.made_of(&path, &class),
                [word] if word.chars().count() > 1 && self.kind_at(&path) == Kind::Text => {
                    Some(Rule::Contains(subject.clone(), Term::Text(word.clone())))
                }
                [_] => {
                    self.compared(&self.count_in(&path, &class)?, Relation::AtLeast, &Term::int(1))
                }
                _ if is_single => {
                    self.compared(&self.count_in(&path, &class)?, Relation::AtLeast, &Term::int(1))
                }
                _ => self.made_of(&path, &class),
            }
        })
        .inspect(|_| _ = self.eat("as a contiguous? substring"))
    }

    /// "distinct letters"
    fn distinct_parts(&mut self, subjects: &[Term]) -> Option<Rule> {
        self.expect("only|each? pairwise? distinct|different")?;
        let noun = self.noun()?;
        self.all_distinct(subjects, Some(noun))
    }

    pub fn all_distinct(&self, subjects: &[Term], noun: Option<Noun>) -> Option<Rule> {
        each(subjects, |subject| {
            let all = match noun {
                None => self.sequence(subject)?,
                Some(noun) => {
                    let parts = self.descend(
                        &self.container(subject)?,
                        noun,
                        &Index::Implied(Implied::Plural),
                    );
                    collected(parts.filter(|parts| parts.len() == 1)?.first()?)?
                }
            };
            Some(Rule::Distinct(vec![all]))
        })
    }

    /// "each integer between 0 and n - 1 exactly once"
    fn one_of_each(&mut self, subjects: &[Term]) -> Option<Rule> {
        self.expect("each|the of? the? integer|number|value")?;
        let Bound::Between(low, high) = self.quantity()? else { return None };
        self.expect_any(&[",? each? exactly once", ",? in some|any order"])?;
        self.each_once(subjects, (low, high))
    }
}
