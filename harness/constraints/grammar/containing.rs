//! What a subject can contain: so many elements, only some characters, no duplicates.

use super::bounds::Bound;
use super::classes::Class;
use super::counting::as_set;
use super::parser::{each, Parser};
use super::parts::{Index, Noun, Position};
use super::tokens::Token;
use super::variables::{at_index, collected, Implied};
use crate::constraints::rule::{Kind, Operator, Path, Property, Relation, Rule, Step, Term};

impl Parser<'_> {
    pub fn containing(&mut self, subjects: &[Term]) -> Option<Rule> {
        let readings: [fn(&mut Self, &[Term]) -> Option<Rule>; 15] = [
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

    /// "the same number of elements as b", "a length between 1 and 50", "an even number of items"
    pub fn size_phrase(&mut self, subjects: &[Term]) -> Option<Rule> {
        if self.eat_any(&["exactly? the? same", "a? equal"]) {
            let noun = if self.eat("length|size") {
                None
            } else {
                Some(self.expect("number|amount|count of the?").and_then(|()| self.noun())?)
            };
            return self.same_size(subjects, noun);
        }
        let relations = [
            ("at least as many", Relation::AtLeast),
            ("at most as many", Relation::AtMost),
            ("no greater", Relation::AtMost),
            ("greater", Relation::Greater),
            ("less", Relation::Less),
        ];
        if let Some((relation, noun)) =
            self.attempt(|it| it.choose(&relations).zip(it.noun()).filter(|_| it.eat("as|than")))
        {
            let other = self
                .parts(Position::Object)?
                .pop()
                .and_then(|it| self.size_in(&Term::Value(it), noun))?;
            return each(subjects, |it| self.compared(&self.size_in(it, noun)?, relation, &other));
        }
        if self.eat("exactly? as many") {
            let noun = self.noun().filter(|_| self.sees("as"))?;
            return self.same_size(subjects, Some(noun));
        }
        if self.eat("a|the? length|size of?") {
            let sizes = subjects.iter().map(|it| self.container(it).map(Term::Size));
            let sizes = sizes.collect::<Option<Vec<_>>>()?;
            return self.being(&sizes);
        }
        let is_positive = self.sees("a positive|nonzero");
        let is_even = self.choose(&[
            ("a? positive|nonzero? even number of", true),
            ("a? odd number of", false),
        ])?;
        let counts =
            match self.attempt(|it| it.noun().filter(|_| it.is_at_end() || it.sees(",|and"))) {
                Some(noun) => {
                    subjects.iter().map(|it| self.size_in(it, noun)).collect::<Option<Vec<_>>>()?
                }
                None => {
                    let class = self.class()?;
                    subjects
                        .iter()
                        .map(|it| self.count_in(&self.container(it)?, &class))
                        .collect::<Option<_>>()?
                }
            };
        each(counts, |count| {
            let even = Rule::Multiple(count.clone(), Term::int(2));
            let positive =
                is_positive.then(|| Rule::Compare(count, Relation::Greater, Term::int(0)));
            Some(Rule::all(
                [if is_even { even } else { even.negated() }].into_iter().chain(positive),
            ))
        })
    }

    /// Asked for its characters, an array answers for each of its strings, and the reverse.
    fn size_in(&self, subject: &Term, noun: Noun) -> Option<Term> {
        let path = subject.path().filter(|_| matches!(subject, Term::Value(_)))?;
        let is_element = noun == Noun::Element && self.kind_at(path).inner().is_none();
        self.container_of(&if is_element { path.parent() } else { path.clone() }, noun)
            .map(Term::Size)
    }

    pub fn same_size(&mut self, subjects: &[Term], noun: Option<Noun>) -> Option<Rule> {
        let size = |parser: &Self, subject: &Term| match noun {
            Some(noun) => parser.size_in(subject, noun),
            None => parser.container(subject).map(Term::Size),
        };
        let sizes = subjects.iter().map(|it| size(self, it)).collect::<Option<Vec<_>>>()?;
        let is_like_the_others = self.eat("as will? each|any|the the? other element|string|row?");
        if is_like_the_others {
            self.attempt(|it| it.expect("of|in").and_then(|()| it.parts(Position::Object)));
        }
        if is_like_the_others || !self.eat("as|than") {
            let same = self
                .all_one_size(&sizes.iter().filter_map(Term::path).cloned().collect::<Vec<_>>())?;
            // ", which is between 1 and 50"
            self.eat("in? each");
            let more = self.attempt(|parser| {
                let is_said = parser
                    .eat_any(&[",? which will? be", ",? and this|that number|length will? be"])
                    || parser.sees(", a|between") && parser.eat(",");
                let is_enclosed = !is_said && parser.eat("(");
                let said = (is_said || is_enclosed).then(|| parser.being(&sizes[..1]))?;
                said.filter(|_| !is_enclosed || parser.eat(")"))
            });
            return Some(Rule::all([same].into_iter().chain(more)));
        }
        let others = self.attempt(|parser| {
            parser.eat("there be");
            let is_counted = !parser.sees("each|the");
            let noun = parser.noun().filter(|_| is_counted && parser.eat("of|in"))?;
            let paths = parser.parts(Position::Object)?;
            paths.iter().map(|path| parser.container_of(path, noun).map(Term::Size)).collect()
        });
        let others =
            others.or_else(|| self.attempt(|it| it.measures(Position::Object))).or_else(|| {
                self.eat("in");
                let paths = self.attempt(|it| {
                    it.parts(Position::Subject).filter(|_| !it.sees("will|be|contain"))
                });
                let paths = paths.or_else(|| self.parts(Position::Object))?;
                self.eat("will|contain");
                let is_array = |path: &Path| {
                    matches!(self.kind_at(path), Kind::Array(_)) && noun != Some(Noun::Character)
                };
                let of = |path: Path| {
                    if is_array(&path) {
                        Some(Term::Size(path))
                    } else {
                        size(self, &Term::Value(path))
                    }
                };
                paths.into_iter().map(of).collect::<Option<Vec<_>>>()
            })?;
        each(&sizes, |size| each(&others, |other| self.compared(size, Relation::Equal, other)))
    }

    pub fn all_one_size(&self, containers: &[Path]) -> Option<Rule> {
        let first = at_index(containers.first()?, &Term::int(0));
        let others: Vec<_> = containers.iter().filter(|path| **path != first).collect();
        let same = |path: &Path| {
            Rule::Compare(Term::Size(path.clone()), Relation::Equal, Term::Size(first.clone()))
        };
        (!others.is_empty()).then(|| Rule::all(others.into_iter().map(same)))
    }

    /// "twice as many elements as b", "one more character than s"
    fn relative_size(&mut self, subjects: &[Term]) -> Option<Rule> {
        self.eat("exactly");
        let factors = [("twice as many", Operator::Multiply), ("half as many", Operator::Divide)];
        let (operator, number) = match self.choose(&factors) {
            Some(operator) => (operator, Term::int(2)),
            None => {
                let number = self.simple_term()?;
                (self.choose(&[("greater", Operator::Add), ("less", Operator::Subtract)])?, number)
            }
        };
        let noun = self.noun().filter(|_| self.eat("as|than"))?;
        let other = self.term()?;
        let other = self.container(&other).map_or(other, Term::Size);
        self.eat("will|contain element|character?");
        let size = self.combined(operator, vec![other, number])?;
        each(subjects, |it| self.compared(&self.size_in(it, noun)?, Relation::Equal, &size))
    }

    fn nothing_in_common(&mut self, subjects: &[Term]) -> Option<Rule> {
        self.expect("no")?;
        self.in_common(subjects)
    }

    /// After "no" or "any".
    fn in_common(&mut self, subjects: &[Term]) -> Option<Rule> {
        let is_said = self.eat("common");
        let noun = self.noun().filter(|_| is_said || self.eat("in common"))?;
        self.have_none_in_common(subjects, noun)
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
            let is_two = matches!(&quantity, Bound::Compared(all) if all[..] == [(Relation::AtLeast, Term::int(2))]);
            let noun = self.noun().filter(|_| is_two)?;
            return each(subjects, |subject| {
                let all = self.size_in(subject, noun)?.path()?.then(Step::Every);
                let [least, greatest] =
                    [Operator::Min, Operator::Max].map(|it| Term::Fold(it, all.clone()));
                let has_two =
                    Rule::Compare(Term::Size(all.parent()), Relation::AtLeast, Term::int(2));
                (self.kind_at(&all) != Kind::Text)
                    .then(|| Rule::all([has_two, Rule::Compare(least, Relation::Less, greatest)]))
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

    /// "no leading zeroes"
    fn lacking(&mut self, subjects: &[Term]) -> Option<Rule> {
        self.expect("no")?;
        self.absent(subjects)
    }

    /// What follows "no", "without" or "will not contain".
    pub fn absent(&mut self, subjects: &[Term]) -> Option<Rule> {
        let lacks = self.list(|parser| {
            parser.eat("any|no|a");
            let readings: [fn(&mut Self, &[Term]) -> Option<Rule>; 5] = [
                Self::in_common,
                Self::no_leading_zeroes,
                Self::no_stray_separators,
                Self::no_duplicates,
                Self::none_of,
            ];
            readings.into_iter().find_map(|reading| parser.attempt(|it| reading(it, subjects)))
        });
        lacks.map(Rule::all)
    }

    fn no_leading_zeroes(&mut self, subjects: &[Term]) -> Option<Rule> {
        self.expect("extra|unnecessary|additional|superfluous|redundant|needless? leading")?;
        if !self.eat("zero") {
            self.take(|it| (it.text.trim_matches(['\'', '"']) == "0").then_some(()))?;
        }
        self.eat("anywhere");
        each(subjects, |subject| {
            let Term::Value(path) = subject else { return Some(Rule::TRUE) };
            if self.kind_at(path).is_numeric() {
                return Some(Rule::TRUE);
            }
            let numerals = self.descend(path, Noun::Number, &Index::Implied(Implied::Each));
            each(numerals.unwrap_or(vec![path.clone()]), |it| {
                Some(Rule::Is(Term::Value(it), Property::Unpadded))
            })
        })
    }

    /// "leading, trailing or consecutive spaces"
    fn no_stray_separators(&mut self, subjects: &[Term]) -> Option<Rule> {
        self.eat("extra|additional|two");
        let places = self.list(|parser| {
            parser.eat("/");
            parser.take(|it| {
                Some(it.word.as_str()).filter(|it| {
                    ["leading", "trailing", "consecutive", "double", "extra"].contains(it)
                })
            })
        })?;
        let is_also_trailing = self.eat("/ trailing");
        let mark = self
            .choose(&[("space|whitespace character?", ' '), ("comma", ','), ("zero", '0')])
            .or_else(|| self.char_literal())?;
        each(subjects, |subject| {
            let mut path = self.container(subject)?;
            if self.kind_at(&path) != Kind::Text {
                path = self
                    .scope
                    .viewed(&path)
                    .unwrap_or_else(|| path.then(Implied::Each.step_after(&path)));
            }
            let is_not_mark = |at: Term| {
                Rule::Compare(
                    Term::Value(path.then(Step::At(at))),
                    Relation::Unequal,
                    Term::Char(mark),
                )
            };
            each(places.iter().copied().chain(is_also_trailing.then_some("trailing")), |place| {
                Some(match place {
                    "leading" => is_not_mark(Term::int(0)),
                    "trailing" => is_not_mark(Term::Size(path.clone()).plus(-1)),
                    _ => Rule::Contains(
                        Term::Value(path.clone()),
                        Term::Text([mark; 2].iter().collect()),
                    )
                    .negated(),
                })
            })
        })
    }

    fn no_duplicates(&mut self, subjects: &[Term]) -> Option<Rule> {
        let is_same = self.eat_any(&["the same", "two equal|same"]);
        (is_same || self.eat("duplicate")).then_some(())?;
        let noun = self.noun();
        self.eat_any(&["greater than once", "twice"]);
        self.all_distinct(subjects, noun)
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

    /// "the digit 0", "\"ab\" as a substring", "two consecutive '*'"
    fn none_of(&mut self, subjects: &[Term]) -> Option<Rule> {
        let run = self.attempt(|parser| {
            let Term::Number(length) = parser.term()? else { return None };
            let is_said = parser.eat("or? greater? consecutive|adjacent");
            let set = parser.class_item()?.as_characters().filter(|set| set.count() == 1)?;
            (is_said || parser.eat("in a row")).then_some(())?;
            let character = char::from_u32(set.least().try_into().ok()?)?;
            Some(
                character
                    .to_string()
                    .repeat(length.whole().filter(|it| (1..100).contains(it))? as usize),
            )
        });
        self.eat("the substring|string");
        let word = run.or_else(|| {
            self.attempt(|it| it.text_literal().filter(|word| word.chars().count() > 1))
        });
        if let Some(word) = word {
            self.eat("as a contiguous? substring");
            let is_text = |subject: &&Term| self.kind_of(subject) == Kind::Text;
            return each(subjects, |it| {
                Some(
                    Rule::Contains(Some(it).filter(is_text)?.clone(), Term::Text(word.clone()))
                        .negated(),
                )
            });
        }
        if self.eat("whitespace") {
            return each(subjects, |it| {
                Some(Rule::Contains(it.clone(), Term::Text(" ".into())).negated())
            });
        }
        let class = self.class();
        let ends = [
            ("as its|the first character", Index::Is(Term::int(0))),
            ("as its|the last character", Index::Last),
        ];
        if let Some(end) = self.choose(&ends) {
            return each(subjects, |subject| {
                let character = self.descend(&self.container(subject)?, Noun::Character, &end)?;
                Some(
                    self.member_of(&Term::Value(character.first()?.clone()), class.as_ref()?)?
                        .negated(),
                )
            });
        }
        let value = class
            .is_none()
            .then(|| {
                self.eat("the value|number|integer")
                    .then(|| self.term())
                    .unwrap_or_else(|| self.term())
            })
            .flatten();
        each(subjects, |subject| {
            let path = self.container(subject)?;
            match (&class, &value) {
                (Some(class), _) => Some(self.made_of(&path, class)?.negated()),
                (_, Some(value)) => {
                    let numbers =
                        self.descend(&path, Noun::Number, &Index::Implied(Implied::Each))?;
                    each(numbers, |it| self.compared(&Term::Value(it), Relation::Unequal, value))
                }
                _ => None,
            }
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
