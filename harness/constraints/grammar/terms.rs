//! Arithmetic, in symbols and in words.

use super::parser::Parser;
use super::parts::{Index, Noun, Position};
use super::variables::{collected, is_named, Implied};
use crate::constraints::number::Number;
use crate::constraints::rule::{Kind, Layout, Operator, Path, Step, Term};
use crate::constraints::set::Set;
use crate::value::Scalar;

const NUMBER_WORDS: &str = "zero one two three four five six seven eight nine ten eleven twelve \
    thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";
const TENS: &str = "thirty forty fifty sixty seventy eighty ninety";
const SCALES: [(&str, i128); 4] =
    [("hundred", 100), ("thousand", 1000), ("million", 1_000_000), ("billion", 1_000_000_000)];

impl Parser<'_> {
    pub fn term(&mut self) -> Option<Term> {
        let term = self.sum_of_terms()?;
        if let Some(shifted) = self.attempt(|it| it.more_or_less_than(&term)) {
            return Some(shifted);
        }
        // "1,000 (10^3)" and "10^3 = 1000" say one number twice.
        if let Term::Number(_) = term {
            self.attempt(|parser| {
                let is_enclosed = parser.eat("(");
                let is_equated = parser.eat("=");
                let is_same = (is_enclosed || is_equated) && parser.term()? == term;
                (is_same && (!is_enclosed || parser.eat(")"))).then_some(())
            });
        }
        Some(term)
    }

    /// After the number in "one less than n".
    fn more_or_less_than(&mut self, offset: &Term) -> Option<Term> {
        let operator =
            self.choose(&[("greater than", Operator::Add), ("less than", Operator::Subtract)])?;
        let base = self.sum_of_terms().filter(|_| matches!(offset, Term::Number(_)))?;
        self.combined(operator, vec![base, offset.clone()])
    }

    pub fn sum_of_terms(&mut self) -> Option<Term> {
        self.chain(Self::product, |parser| {
            parser.choose(&[("+|plus", Operator::Add), ("-|minus", Operator::Subtract)])
        })
    }

    fn product(&mut self) -> Option<Term> {
        self.chain(Self::power, |parser| {
            let written = [
                ("*|time", Operator::Multiply),
                ("multiplied by", Operator::Multiply),
                ("/", Operator::Divide),
                ("divided by", Operator::Divide),
            ];
            // 2n, and n(n-1)
            let is_implied = |parser: &Self| {
                parser.peek().is_some_and(|it| {
                    it.is_attached
                        && (it.text == "("
                            || it.text.len() == 1 && it.text.contains(char::is_alphabetic))
                })
            };
            parser.choose(&written).or(is_implied(parser).then_some(Operator::Multiply))
        })
    }

    fn chain(
        &mut self,
        operand: fn(&mut Self) -> Option<Term>,
        operator: fn(&mut Self) -> Option<Operator>,
    ) -> Option<Term> {
        let mut term = self.attempt(operand)?;
        while let Some(longer) = self.attempt(|parser| {
            let (operator, right) = (operator(parser)?, operand(parser)?);
            let left = if let Term::Char(_) = term {
                term.clone()
            } else {
                parser.numeric(term.clone())?
            };
            Some(Term::binary(operator, left, parser.numeric(right)?))
        }) {
            term = longer;
        }
        Some(term)
    }

    fn power(&mut self) -> Option<Term> {
        if let Some(operator) =
            self.choose(&[("twice", Operator::Multiply), ("half of?", Operator::Divide)])
        {
            let whole = self.attempt(Self::power)?;
            return self.combined(operator, vec![whole, Term::int(2)]);
        }
        if self.eat("-|minus") {
            let positive = self.attempt(Self::power)?;
            return Some(Term::binary(Operator::Subtract, Term::int(0), self.numeric(positive)?));
        }
        self.eat("+");
        let base = self.simple_term()?;
        if self
            .attempt(|it| (it.eat("choose") && it.simple_term()? == Term::int(2)).then_some(()))
            .is_some()
        {
            let pairs = self
                .combined(Operator::Multiply, vec![base.clone(), self.numeric(base)?.plus(-1)])?;
            return Some(Term::binary(Operator::Divide, pairs, Term::int(2)));
        }
        let exponent = self.attempt(|parser| {
            parser.expect_any(&["^", "* *", "to the power of?"])?;
            let exponent = parser.power()?;
            Some(Term::binary(
                Operator::Power,
                parser.numeric(base.clone())?,
                parser.numeric(exponent)?,
            ))
        });
        Some(exponent.unwrap_or(base))
    }

    pub fn simple_term(&mut self) -> Option<Term> {
        let only = |terms: Vec<Term>| <[Term; 1]>::try_from(terms).ok().map(|[term]| term);
        let constant = self.attempt(Self::constant).or_else(|| self.attempt(Self::enclosed));
        constant
            .or_else(|| self.attempt(Self::call))
            .or_else(|| self.attempt(|parser| only(parser.measures(Position::Object)?)))
            .or_else(|| {
                self.attempt(|it| {
                    only(it.parts(Position::Object)?.into_iter().map(Term::Value).collect())
                })
            })
            .or_else(|| self.attempt(|parser| only(parser.indexed_name()?)))
    }

    fn constant(&mut self) -> Option<Term> {
        if self.eat("ascii code|value?") {
            return Some(Term::Char(u8::try_from(self.number_literal()?.whole()?).ok()?.into()));
        }
        let is_name = |parser: &Self| {
            parser
                .context
                .params
                .iter()
                .any(|it| Some(&it.name) == parser.peek().map(|it| &it.text))
        };
        let in_words = |parser: &mut Self| {
            let word =
                &parser.peek().filter(|it| !is_name(parser) && !it.text.ends_with('s'))?.word;
            let ten = TENS.split(' ').position(|it| it == word).map(|at| 30 + 10 * at);
            let number = NUMBER_WORDS.split_whitespace().position(|it| it == word).or(ten)?;
            parser.at += 1;
            Some(Number::Int(number as i128))
        };
        if let Some(number) = self.number_literal().or_else(|| in_words(self)) {
            return Some(Term::Number(number * Number::Int(self.choose(&SCALES).unwrap_or(1))));
        }
        match self.peek()?.text.starts_with('\'') {
            true => {
                self.char_literal().map(Term::Char).or_else(|| self.text_literal().map(Term::Text))
            }
            false => self.text_literal().map(Term::Text),
        }
    }

    pub fn enclosed(&mut self) -> Option<Term> {
        let close = self.choose(&[("(", ")"), ("{", "}")]);
        if let Some(close) = close {
            return self.term().filter(|_| self.eat(close));
        }
        let bar = |parser: &mut Self| parser.take(|token| (token.text == "|").then_some(()));
        bar(self)?;
        let inner = self.term()?;
        bar(self)?;
        Some(match (self.kind_of(&inner).inner(), inner) {
            (Some(_), Term::Value(path)) => Term::Size(path),
            (_, inner) => Term::Absolute(Box::new(inner)),
        })
    }

    /// `min(a, b)`, `length(s)`, "the smaller of a and b"
    fn call(&mut self) -> Option<Term> {
        self.eat("the");
        if self.eat("largest common divisor of") {
            let (a, b) = (self.term().filter(|_| self.eat("and"))?, self.term()?);
            return self.combined(Operator::Gcd, vec![a, b]);
        }
        let word = &self.peek()?.word;
        let operator = match &**word {
            "smallest" | "less" | "lesser" => Some(Operator::Min),
            "largest" | "greater" => Some(Operator::Max),
            "gcd" => Some(Operator::Gcd),
            "abs" | "length" | "len" | "size" | "floor" => None,
            _ => return None,
        };
        self.at += 1;
        let close = self.choose(&[("(", Some(")")), ("{", Some("}")), ("of", None)])?;
        let args = match close {
            Some(close) => self.list(Self::term).filter(|_| self.eat(close))?,
            None => {
                vec![self.term().filter(|_| operator.is_some() && self.eat("and"))?, self.term()?]
            }
        };
        match (operator, &**word, &args[..]) {
            (Some(operator), _, [Term::Value(array)]) => {
                Some(Term::Fold(operator, self.numbers_in(array)?))
            }
            (Some(operator), ..) => self.combined(operator, args),
            (_, "abs", [inner]) => Some(Term::Absolute(Box::new(self.numeric(inner.clone())?))),
            // As a bound on an integer, a quotient is rounded down anyway.
            (_, "floor", [inner]) => Some(inner.clone()),
            (_, _, [Term::Value(path)]) => {
                self.kind_at(path).inner().map(|_| Term::Size(path.clone()))
            }
            _ => None,
        }
    }

    /// "the length of a and b" is two terms, and "the sum of a and b" is one.
    pub fn measures(&mut self, position: Position) -> Option<Vec<Term>> {
        self.eat("the");
        let is_total = self.eat("total|combined|overall");
        if self.eat_any(&["character? length|size of", "dimension of"]) {
            let paths = self.parts(position)?;
            let sized = |path: &Path| match is_total {
                true => self.total(path, Noun::Character),
                false => self.kind_at(path).inner().map(|_| Term::Size(path.clone())),
            };
            return paths.iter().map(sized).collect();
        }
        if let Some(sizes) = self.attempt(|parser| parser.number_of(position, is_total)) {
            return Some(sizes);
        }
        if self.eat("absolute value of") {
            let terms = self.several_terms(position)?.into_iter();
            return terms.map(|term| Some(Term::Absolute(Box::new(self.numeric(term)?)))).collect();
        }
        if self.eat("absolute? difference between|of") {
            let (a, b) = (self.term().filter(|_| self.eat("and"))?, self.term()?);
            return Some(vec![Term::Absolute(Box::new(
                self.combined(Operator::Subtract, vec![a, b])?,
            ))]);
        }
        if self.eat("value of") {
            return self.several_terms(position);
        }
        if self.eat("number|integer|value represented by") {
            return self
                .several_terms(position)?
                .into_iter()
                .map(|term| self.numeric(term))
                .collect();
        }
        let operator = self.choose(&[
            ("sum total? of|over", Operator::Add),
            ("product of", Operator::Multiply),
            ("largest element|value|number? of|in", Operator::Max),
            ("smallest element|value|number? of|in", Operator::Min),
        ]);
        let operator = operator.or((is_total && self.eat("of")).then_some(Operator::Add))?;
        // "the sum of all a[i]"
        if let Some(all) = self.attempt(|it| {
            it.expect("each")?;
            collected(it.indexed_name()?.first()?.path()?)
                .filter(|all| it.kind_at(all).is_numeric())
        }) {
            return Some(vec![Term::Fold(operator, all)]);
        }
        let operands = self.several_terms(Position::Subject)?.into_iter().map(|term| match &term {
            Term::Value(path) => {
                Some(self.numbers_in(path).map_or(term.clone(), |all| Term::Fold(operator, all)))
            }
            Term::Size(path) if operator == Operator::Add => self.total(path, Noun::Character),
            _ => Some(term),
        });
        Some(vec![self.combined(operator, operands.collect::<Option<_>>()?)?])
    }

    fn number_of(&mut self, position: Position, is_total: bool) -> Option<Vec<Term>> {
        self.expect("number|count|amount of the?")?;
        if let Some(term) = self.attempt(Self::story_count) {
            return Some(vec![term]);
        }
        let noun = self.attempt(|parser| {
            let is_class = parser.sees("digit|letter");
            let noun = parser.choose(&[("column", Noun::Character)]).or_else(|| parser.noun());
            noun.filter(|_| !is_class && parser.eat("contained? in|of"))
        });
        let Some(noun) = noun else {
            let is_plain_class = self.sees("digit|letter in|of");
            self.eat("occurrence of");
            let class = self.class()?;
            self.expect("in|of")?;
            let paths = self.parts(position)?;
            // Where a text has nothing but digits, their number is its length.
            let count = |path: &Path| {
                let is_all = is_plain_class
                    && self.kind_at(path) == Kind::Text
                    && self.made_of(path, &class).is_some_and(|only| self.fits_examples(&only));
                if is_all {
                    Some(Term::Size(path.clone()))
                } else {
                    self.count_in(path, &class)
                }
            };
            return paths.iter().map(count).collect();
        };
        let paths = self.parts(position)?;
        let size = |path: &Path| match (noun, self.kind_at(path)) {
            _ if is_total && noun != Noun::Element => self.total(path, noun),
            (Noun::Character, Kind::Array(_)) => self.total(path, noun),
            _ => self.container_of(path, noun).map(Term::Size),
        };
        paths.iter().map(size).collect()
    }

    /// After "the number of": "nodes N", or "towns" where that is an array's name.
    fn story_count(&mut self) -> Option<Term> {
        let is_described = self.story_words().is_some();
        (!is_described || !matches!(&*self.tokens[self.at - 1].word, "in" | "of")).then_some(())?;
        let is_set_off = is_described && self.eat(",");
        let term = self.name()?.pop().filter(|_| !self.sees("in|of|["))?;
        match (is_described, self.kind_of(&term)) {
            (true, Kind::Whole) => Some(term).filter(|_| !is_set_off || self.eat(",")),
            (false, Kind::Array(_)) => self.container(&term).map(Term::Size),
            _ => None,
        }
    }

    /// How many characters or items there are in all.
    pub fn total(&self, path: &Path, noun: Noun) -> Option<Term> {
        let whole = if path.depth() > 0 && collected(path).is_some() {
            Path::param(path.param)
        } else {
            path.clone()
        };
        let parts = self.descend(&whole, noun, &Index::Implied(Implied::Plural))?;
        let all = collected(parts.first()?)?;
        match (all.depth(), self.kind_at(&all)) {
            (1, _) => Some(Term::Size(all.parent())),
            (_, Kind::Char) => Some(Term::Count(all, Set::all())),
            _ => None,
        }
    }

    /// As many as stand there, each a part of the input or a term.
    pub fn several_terms(&mut self, position: Position) -> Option<Vec<Term>> {
        let measured = self.attempt(|parser| parser.measures(position));
        let parts = |parser: &mut Self| {
            Some(parser.parts(position)?.into_iter().map(Term::Value).collect())
        };
        measured.or_else(|| self.attempt(parts)).or_else(|| Some(vec![self.term()?]))
    }

    /// All the numbers that a path holds or leads to.
    fn numbers_in(&self, path: &Path) -> Option<Path> {
        match self.kind_at(path) {
            Kind::Array(Scalar::String) => None,
            Kind::Array(_) => Some(path.then(Step::Every)),
            Kind::Text => Some(collected(path)?.then(Step::View(Layout::Numeral))),
            _ => collected(path).filter(|_| !path.steps.iter().any(is_named)),
        }
    }

    pub fn combined(&self, operator: Operator, operands: Vec<Term>) -> Option<Term> {
        let is_char = |term: &Term| self.kind_of(term) == Kind::Char;
        let operands = operands
            .into_iter()
            .map(|term| if is_char(&term) { Some(term) } else { self.numeric(term) })
            .collect::<Option<Vec<_>>>()?;
        operands.into_iter().reduce(|a, b| Term::binary(operator, a, b))
    }

    /// Where a number is needed, a text stands for the one that it spells.
    pub fn numeric(&self, term: Term) -> Option<Term> {
        match (self.kind_of(&term), term) {
            (Kind::Whole | Kind::Real, term) => Some(term),
            (Kind::Text, Term::Text(text)) => text.parse().ok().map(Term::int),
            (Kind::Text, Term::Value(path)) => {
                let numeral = path.then(Step::View(Layout::Numeral));
                self.scope
                    .viewed(&path)
                    .is_none_or(|view| view == numeral)
                    .then_some(Term::Value(numeral))
            }
            _ => None,
        }
    }
}
