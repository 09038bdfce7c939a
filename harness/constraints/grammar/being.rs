//! What a subject can be: "a prime between 3 and 1000", "distinct", "sorted in increasing order".

use super::bounds::Bound;
use super::parser::{each, Parser, Predicate};
use super::parts::{Index, Noun, Position};
use super::variables::{at_index, collected, has_variable, is_many, is_plural, Implied};
use crate::constraints::rule::{
    Kind, Layout, Operator, Path, Property, Relation, Rule, Step, Term,
};
use crate::value::Scalar;

type Adjective = fn(Term) -> Rule;

const ADJECTIVES: [(&str, Adjective); 9] = [
    ("strictly? positive|natural", |it| Rule::Compare(it, Relation::Greater, Term::int(0))),
    ("strictly? negative", |it| Rule::Compare(it, Relation::Less, Term::int(0))),
    ("nonnegative", |it| Rule::Compare(it, Relation::AtLeast, Term::int(0))),
    ("nonpositive", |it| Rule::Compare(it, Relation::AtMost, Term::int(0))),
    ("nonzero", |it| Rule::Compare(it, Relation::Unequal, Term::int(0))),
    ("even", |it| Rule::Multiple(it, Term::int(2))),
    ("odd", |it| Rule::Multiple(it, Term::int(2)).negated()),
    ("prime", |it| Rule::Is(it, Property::Prime)),
    ("exact|integer? power of two", |it| Rule::Is(it, Property::PowerOfTwo)),
];
const ORDERS: [(&str, Relation); 8] = [
    ("strictly|strict increasing", Relation::Less),
    ("strictly|strict decreasing", Relation::Greater),
    ("nondecreasing|increasing", Relation::AtMost),
    ("nonincreasing|decreasing", Relation::AtLeast),
    ("from? least|smallest to largest", Relation::AtMost),
    ("from? largest to least|smallest", Relation::AtLeast),
    (
        "alphabetical|alphabetically|lexicographical|lexicographically|lexicographic",
        Relation::AtMost,
    ),
    ("chronological", Relation::AtMost),
];

impl<'a> Parser<'a> {
    /// One complement, or several as alternatives.
    pub fn being(&mut self, subjects: &[Term]) -> Option<Rule> {
        let is_neither = self.eat("neither");
        self.eat("either");
        let start = self.at;
        let mut options = vec![self.complement(subjects)?];
        while let Some(next) = self.attempt(|parser| {
            let is_last = parser.eat(",? or|nor");
            (is_last || parser.eat(",")).then_some(())?;
            let option = parser.complement(subjects)?;
            // What a verb follows is the subject of another clause.
            Some(option).filter(|_| {
                if is_last {
                    !parser.sees("will|be|contain")
                } else {
                    parser.sees(",? or|nor")
                }
            })
        }) {
            options.push(next);
        }
        // With several subjects, each may take another alternative.
        if let ([_, _, ..], [_, _, ..]) = (&options[..], subjects) {
            let again = |subject| {
                self.at = start;
                self.being(std::slice::from_ref(subject))
            };
            return each(subjects, again).filter(|_| !is_neither);
        }
        let rule = Rule::either(options);
        Some(if is_neither { rule.negated() } else { rule })
    }

    fn complement(&mut self, subjects: &[Term]) -> Option<Rule> {
        let readings: [Predicate<'a>; 16] = [
            Self::sized,
            Self::laid_out,
            Self::permutation,
            Self::sorted,
            Self::bounded_characters,
            Self::in_class,
            Self::member_of_list,
            Self::within_bound,
            Self::distinct_or_same,
            Self::kind_of_number,
            Self::shaped,
            Self::graph_property,
            Self::related,
            Self::index_into,
            Self::written_without,
            Self::equal_to,
        ];
        readings.into_iter().find_map(|reading| self.attempt(|parser| reading(parser, subjects)))
    }

    /// "between 1 and 50 characters long", "of the same length"
    fn sized(&mut self, subjects: &[Term]) -> Option<Rule> {
        if self.eat("equally long") {
            return self.same_size(subjects, None);
        }
        let lengths = [
            ("strictly? longer than", Relation::Greater),
            ("strictly? shorter than", Relation::Less),
            ("no longer than", Relation::AtMost),
            ("no shorter than", Relation::AtLeast),
            ("at most as long as", Relation::AtMost),
            ("at least as long as", Relation::AtLeast),
            ("exactly? as long as", Relation::Equal),
        ];
        if let Some(relation) = self.choose(&lengths) {
            let other = self.term()?;
            let other = self.container(&other).map_or(other, Term::Size);
            self.eat("character|element");
            return each(subjects, |it| {
                self.compared(&Term::Size(self.container(it)?), relation, &other)
            });
        }
        let start = self.at;
        if self.eat("of") {
            return self.attempt(|parser| parser.size_phrase(subjects));
        }
        if !self.eat_any(&[
            "a nonempty? string|sequence|word of|contain|with",
            "a array|list of|contain|with",
        ]) {
            let is_measured = self.attempt(|parser| {
                let is_quantity = parser.sees("the same")
                    || parser.quantity().is_some() && parser.sees("character|element|digit|letter");
                is_quantity.then_some(())
            });
            is_measured?;
            self.at = start;
            return self.attempt(|it| it.size_phrase(subjects)).or_else(|| self.counted(subjects));
        }
        let is_nonempty = self.tokens[start + 1].word == "nonempty";
        let nonempty = each(subjects.iter().filter(|_| is_nonempty), |it| {
            self.sized_as(it, Relation::AtLeast, 1)
        })?;
        Some(Rule::all([nonempty, self.containing(subjects)?]))
    }

    pub fn sized_as(&self, subject: &Term, relation: Relation, size: i128) -> Option<Rule> {
        let path = self.container(subject)?;
        Some(Rule::Compare(Term::Size(path), relation, Term::int(size)))
    }

    /// The subject's path, if it is an array or a text.
    pub fn container(&self, subject: &Term) -> Option<Path> {
        match subject {
            Term::Value(path) => self.kind_at(path).inner().map(|_| path.clone()),
            _ => None,
        }
    }

    fn within_bound(&mut self, subjects: &[Term]) -> Option<Rule> {
        let start = self.at;
        let bound = self.bound()?;
        if self.eat("in|by absolute value") {
            return each(subjects, |it| {
                self.bounded(&Term::Absolute(Box::new(self.numeric(it.clone())?)), &bound)
            });
        }
        // "Between 00 and 59" shows how many digits there are.
        let is_padded = |text: &str| {
            text.len() > 1 && text.starts_with('0') && text.bytes().all(|it| it.is_ascii_digit())
        };
        let width = self.tokens[start..self.at]
            .iter()
            .map(|it| it.text.trim_matches('"'))
            .find(|it| is_padded(it))
            .map(str::len);
        each(subjects, |subject| {
            let padding =
                width.and_then(|width| self.sized_as(subject, Relation::Equal, width as i128));
            let subject = match self.kind_of(subject) {
                Kind::Array(scalar) if scalar != Scalar::String => self.elements(subject)?,
                _ => subject.clone(),
            };
            Some(Rule::all(padding.into_iter().chain([self.bounded(&subject, &bound)?])))
        })
    }

    pub fn elements(&self, subject: &Term) -> Option<Term> {
        let path = self.container(subject)?;
        Some(Term::Value(path.then(Implied::Each.step_after(&path))))
    }

    fn in_class(&mut self, subjects: &[Term]) -> Option<Rule> {
        self.eat("exactly? equal to");
        // A plain range or value is a bound.
        let start = self.at;
        let class = self.class()?;
        let end = std::mem::replace(&mut self.at, start);
        let is_bound =
            self.bound().is_some() || self.term().is_some_and(|it| matches!(it, Term::Number(_)));
        if is_bound && self.at >= end && class.characters.is_empty() || self.at > end {
            return None;
        }
        self.at = end;
        each(subjects, |subject| self.member_of(subject, &class))
    }

    /// "a digit between 0 and n - 1", "one of the first n lowercase letters"
    pub fn bounded_characters(&mut self, subjects: &[Term]) -> Option<Rule> {
        let (low, high) = self.character_range()?;
        let is_char = |subject: &&Term| self.kind_of(subject) == Kind::Char;
        each(subjects, |it| {
            Some(Rule::Between(Some(it).filter(is_char)?.clone(), low.clone(), high.clone()))
        })
    }

    pub fn character_range(&mut self) -> Option<(Term, Term)> {
        let after =
            |first: char, offset: Term| Term::binary(Operator::Add, Term::Char(first), offset);
        if self.eat("one|among? of? the first") {
            let count = self.term()?;
            let first = self.choose(&[
                ("uppercase english? letter", 'A'),
                ("lowercase english? letter", 'a'),
                ("digit", '0'),
            ])?;
            self.eat("of the english|latin? alphabet");
            return Some((Term::Char(first), after(first, count.plus(-1))));
        }
        self.expect("a|the? digit")?;
        let Bound::Between(low, high) = self.bound()? else { return None };
        let is_fixed = matches!((&low, &high), (Term::Number(_), Term::Number(_)));
        let ends = self.numeric(low).zip(self.numeric(high)).filter(|_| !is_fixed)?;
        Some((after('0', ends.0), Term::binary(Operator::Min, Term::Char('9'), after('0', ends.1))))
    }

    /// "a positive two digit integer", "divisible by 3"
    pub fn kind_of_number(&mut self, subjects: &[Term]) -> Option<Rule> {
        let numbers =
            subjects.iter().map(|it| self.numeric(it.clone())).collect::<Option<Vec<_>>>()?;
        let (start, mut rules) = (self.at, Vec::new());
        let has_article = self.eat("a");
        loop {
            if let Some(adjective) = self.choose(&ADJECTIVES).or_else(|| self.power_of_2()) {
                rules.extend(numbers.iter().cloned().map(adjective));
            } else if let Some(rule) = self.attempt(|parser| parser.divisibility(&numbers)) {
                rules.push(rule);
            } else if let Some(Term::Number(digits)) =
                self.attempt(|it| it.term().filter(|_| it.eat("digit")))
            {
                rules.push(each(subjects, |it| {
                    self.sized_as(it, Relation::Equal, digits.whole()?)
                })?);
            } else if self.eat("distinct|different")
                && self.sees("integer|number|positive|nonnegative")
            {
                rules.push(self.distinct(subjects)?);
            } else if !self.eat("zeropadded|single|valid|decimal|whole") {
                break;
            }
        }
        let is_integer = self.eat("integer number|value?");
        let has_noun = is_integer || self.eat("real? number|value|double|long");
        if !has_noun && (rules.is_empty() || self.at == start + usize::from(has_article)) {
            return None;
        }
        for (subject, number) in subjects.iter().zip(&numbers) {
            match (self.kind_of(subject), number) {
                (Kind::Text, Term::Value(numeral)) => {
                    rules.push(Rule::Formatted(
                        self.scope.declare(&numeral.parent(), Layout::Numeral)?,
                    ));
                }
                (Kind::Real, _) if is_integer => return None,
                _ => {}
            }
        }
        rules.extend(self.attempt(|parser| parser.within_bound(subjects)));
        Some(Rule::all(rules))
    }

    fn power_of_2(&mut self) -> Option<Adjective> {
        let is_two = self.attempt(|it| {
            (it.eat("exact|integer? power of") && it.term()? == Term::int(2)).then_some(())
        });
        is_two.map(|()| ADJECTIVES[8].1)
    }

    fn divisibility(&mut self, numbers: &[Term]) -> Option<Rule> {
        let is_multiple = self.choose(&[
            ("evenly? divisible by", true),
            ("multiple of", true),
            ("divisor|factor of", false),
        ])?;
        let other = self.term().and_then(|term| self.numeric(term))?;
        each(numbers.iter().cloned(), |number| {
            Some(if is_multiple {
                Rule::Multiple(number, other.clone())
            } else {
                Rule::Multiple(other.clone(), number)
            })
        })
    }

    fn distinct_or_same(&mut self, subjects: &[Term]) -> Option<Rule> {
        if self.eat_any(&["equal", "the? same"]) && !self.sees("to|as|length|size|number") {
            let (first, others) = subjects.split_first().filter(|_| subjects.len() > 1)?;
            return each(others, |other| self.compared(first, Relation::Equal, other));
        }
        self.expect("each? pairwise|mutually? distinct|different")?;
        self.eat("from each|one other|another");
        self.distinct(subjects).filter(|_| !self.sees("integer|number|positive|nonnegative"))
    }

    /// Single values differ from each other, and many differ among themselves.
    pub fn distinct(&self, subjects: &[Term]) -> Option<Rule> {
        let is_single = |term: &Term| match term {
            Term::Value(path) => !matches!(self.kind_at(path), Kind::Array(_)) && !is_many(path),
            _ => true,
        };
        let (singles, many): (Vec<_>, Vec<_>) =
            subjects.iter().partition(|it| subjects.len() > 1 && is_single(it));
        let mut rules =
            vec![each(&many, |subject| Some(Rule::Distinct(vec![self.all_of(subject)?])))?];
        for (at, single) in singles.iter().enumerate() {
            let others = singles[at + 1..].iter().chain(&many);
            rules.push(each(others, |other| self.compared(single, Relation::Unequal, other))?);
        }
        Some(Rule::all(rules))
    }

    /// "a", "the elements of a" and "each element of a" all name the same values.
    pub fn all_of(&self, subject: &Term) -> Option<Path> {
        let Term::Value(path) = subject else { return None };
        match self.kind_at(path) {
            Kind::Array(_) => Some(path.then(Step::Every)),
            _ => collected(path),
        }
    }

    /// The values of a sequence. A text is one of characters, or of the items that it lists.
    pub fn sequence(&self, subject: &Term) -> Option<Path> {
        let Term::Value(path) = subject else { return None };
        if self.kind_at(path) != Kind::Text || path.steps.iter().any(is_plural) {
            return self.all_of(subject);
        }
        let parts = self.descend(path, Noun::Element, &Index::Implied(Implied::Plural))?;
        let part = Term::Value(parts.first()?.clone());
        let is_numeral = self.scope.viewed(parts.first()?).is_some();
        collected(if is_numeral { self.numeric(part)? } else { part }.path()?)
    }

    fn sorted(&mut self, subjects: &[Term]) -> Option<Rule> {
        let is_sorted = self.eat("sorted|ordered|given|listed|arranged");
        self.eat("in? a?");
        let relation = match self.choose(&ORDERS) {
            Some(relation) => relation,
            None if is_sorted && self.tokens[self.at - 1].word == "sorted" => Relation::AtMost,
            None => return None,
        };
        self.eat("alphabetical|lexicographical|lexicographic|numerical? order|manner|sequence");
        each(subjects, |subject| Some(Rule::Sorted(self.sequence(subject)?, relation)))
    }

    /// "a permutation of 0 to n - 1"
    fn permutation(&mut self, subjects: &[Term]) -> Option<Rule> {
        self.expect("a? valid? permutation of")?;
        let range =
            self.attempt(Self::character_range).or_else(|| self.attempt(Self::first_integers));
        let range = range.or_else(|| {
            self.eat("each? the? set? of? number|integer|value?");
            self.attempt(|it| {
                if let Bound::Between(low, high) = it.quantity()? {
                    Some((low, high))
                } else {
                    None
                }
            })
            .or_else(|| self.attempt(Self::enumeration))
        })?;
        self.each_once(subjects, range)
    }

    /// "the first n positive integers"
    fn first_integers(&mut self) -> Option<(Term, Term)> {
        let count = self.expect("the first").and_then(|()| self.term())?;
        let first = self.choose(&[("positive integer", 1), ("nonnegative integer", 0)])?;
        Some((Term::int(first), count.plus(first - 1)))
    }

    /// {1, 2, ..., n}
    fn enumeration(&mut self) -> Option<(Term, Term)> {
        self.eat("{|(");
        let first = self.term()?;
        let mut due = first.clone().plus(1);
        while self.attempt(|it| (it.eat(",") && it.term()? == due).then_some(())).is_some() {
            due = due.plus(1);
        }
        self.expect(",? ...|.. ,?")?;
        let last = self.term()?;
        self.eat("}|)");
        Some((first, last))
    }

    pub fn each_once(&self, subjects: &[Term], (low, high): (Term, Term)) -> Option<Rule> {
        let count = match (&low, &high) {
            (Term::Char(first), Term::Char(last)) => Term::int(*last as i128 - *first as i128 + 1),
            (Term::Char(first), Term::Binary(Operator::Add, sum))
                if sum[0] == Term::Char(*first) =>
            {
                sum[1].clone().plus(1)
            }
            _ => Term::binary(Operator::Subtract, high.clone(), low.clone()).plus(1),
        };
        each(subjects, |subject| {
            let all = self.sequence(subject)?;
            let at = all
                .steps
                .iter()
                .position(|step| *step == Step::Every)
                .filter(|_| all.steps.iter().filter(|it| **it == Step::Every).count() == 1)?;
            let mut one = all.clone();
            one.steps[at] = Implied::Each.step_after(&all.prefix(at));
            let in_range =
                self.bounded(&Term::Value(one), &Bound::Between(low.clone(), high.clone()))?;
            let is_whole =
                Rule::Compare(Term::Size(all.prefix(at)), Relation::Equal, count.clone());
            Some(Rule::all([in_range, is_whole, Rule::Distinct(vec![all])]))
        })
    }

    fn shaped(&mut self, subjects: &[Term]) -> Option<Rule> {
        self.eat("a");
        let word = self.take(|token| Some(token.word.as_str()))?;
        self.eat("matrix|grid|string");
        self.eat_any(&[
            "about|along|across|around the|its main? diagonal",
            "according|with respect? to the|its main? diagonal",
        ]);
        let (i, j) = (Step::At(Term::Variable(0)), Step::At(Term::Variable(1)));
        each(subjects, |subject| {
            let path = self.container(subject)?;
            let is_grid =
                self.kind_at(&path) == Kind::Array(Scalar::String) && !has_variable(&path);
            let (row, cell) = (path.then(i.clone()), |a: &Step, b: &Step| {
                Term::Value(path.then(a.clone()).then(b.clone()))
            });
            match word {
                "empty" => self.sized_as(subject, Relation::Equal, 0),
                "nonempty" => self.sized_as(subject, Relation::AtLeast, 1),
                "palindrome" if self.kind_at(&path) == Kind::Text => {
                    Some(Rule::Is(subject.clone(), Property::Palindrome))
                }
                "rectangular" if is_grid => self.all_one_size(&[row]),
                "square" if is_grid => {
                    Some(Rule::Compare(Term::Size(row), Relation::Equal, Term::Size(path)))
                }
                "symmetric" | "symmetrical" if is_grid => {
                    Some(Rule::Compare(cell(&i, &j), Relation::Equal, cell(&j, &i)))
                }
                _ => None,
            }
        })
    }

    /// "relatively prime to n", "a prefix of another element of a"
    fn related(&mut self, subjects: &[Term]) -> Option<Rule> {
        if self.eat_any(&["relatively prime", "coprime", "co - prime"]) {
            let pair = match self.eat("to|with") {
                true => {
                    vec![subjects.first().filter(|_| subjects.len() == 1)?.clone(), self.term()?]
                }
                false => Some(subjects.to_vec()).filter(|pair| pair.len() == 2)?,
            };
            return self.compared(
                &self.combined(Operator::Gcd, pair)?,
                Relation::Equal,
                &Term::int(1),
            );
        }
        let is_prefix = self.choose(&[("a prefix of", true), ("a substring of", false)])?;
        let ([subject], is_another) = (
            subjects,
            self.eat_any(&["another element? of|in?", "any|a other|different element? of|in?"]),
        ) else {
            return None;
        };
        let text = match (is_another, subject) {
            (true, Term::Value(path)) => {
                self.attempt(|parser| parser.parts(Position::Object));
                Term::Value(at_index(path, &Term::Variable(Implied::Other as usize)))
            }
            _ => self.term()?,
        };
        (self.kind_of(subject) == Kind::Text && self.kind_of(&text) == Kind::Text).then_some(())?;
        let rule = if is_prefix {
            Rule::StartsWith(text, subject.clone())
        } else {
            Rule::Contains(text, subject.clone())
        };
        let Some(Step::At(own)) = subject.path()?.steps.last().filter(|_| is_another) else {
            return Some(rule);
        };
        let is_other =
            Rule::Compare(own.clone(), Relation::Unequal, Term::Variable(Implied::Other as usize));
        // It is only ever denied, and then holds for every other element.
        Some(Rule::All(vec![is_other, rule]))
    }

    /// "a valid index into a"
    fn index_into(&mut self, subjects: &[Term]) -> Option<Rule> {
        self.expect("a valid")?;
        self.attempt(|it| (it.term()? == Term::int(0) && it.eat("based")).then_some(()));
        self.expect("index into|of|in|for")?;
        let container = self.term().and_then(|it| self.container(&it))?;
        let indices = Bound::Between(Term::int(0), Term::Size(container).plus(-1));
        each(subjects, |subject| self.bounded(subject, &indices))
    }

    fn written_without(&mut self, subjects: &[Term]) -> Option<Rule> {
        self.expect_any(&["given|written|formatted without", "given|written|formatted with no"])?;
        self.absent(subjects)
    }

    fn member_of_list(&mut self, subjects: &[Term]) -> Option<Rule> {
        self.expect_any(&[
            "equal|the? same? to|as? one of the element|string|value|number|character of|in",
            "equal to some|a element of|in",
            "a element|member of",
            "present|contained|found? in",
            "among the element of",
        ])?;
        self.among(subjects)
    }

    pub fn among(&mut self, subjects: &[Term]) -> Option<Rule> {
        let list = self.parts(Position::Object)?;
        let all = self.sequence(&Term::Value(list.first()?.clone()))?;
        let fits = |subject: &&Term| self.kind_of(subject) == self.kind_at(&all);
        each(subjects, |subject| {
            Some(Rule::Among(Some(subject).filter(fits)?.clone(), all.clone()))
        })
    }

    fn equal_to(&mut self, subjects: &[Term]) -> Option<Rule> {
        let other = self
            .term()
            .filter(|_| !self.sees("letter|digit|number|character|element|string|integer|of"))?;
        let relation =
            self.choose(&[("or greater", Relation::AtLeast), ("or less", Relation::AtMost)]);
        each(subjects, |subject| {
            self.compared(subject, relation.unwrap_or(Relation::Equal), &other)
        })
    }
}
