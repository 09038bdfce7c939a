//! Clauses: a subject and what is said of it.

use super::bounds::Bound;
use super::parser::{each, Parser};
use super::parts::{Index, Noun, Position};
use super::variables::{at_index, collected, Implied};
use crate::constraints::rule::{Kind, Layout, Operator, Path, Relation, Rule, Step, Term};
use crate::constraints::set::Set;

impl Parser<'_> {
    pub fn clause(&mut self) -> Option<Rule> {
        let readings: [fn(&mut Self) -> Option<Rule>; 12] = [
            Self::definition,
            Self::conditional,
            Self::existence,
            Self::no_two,
            Self::plain_clause,
            Self::formula,
            Self::so_many,
            Self::occurrence,
            Self::distinct_points,
            Self::unequal_tuples,
            Self::avoided_point,
            Self::graph_clause,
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
            let other = Term::Value(at_index(b, &Term::Variable(Implied::Other as usize)));
            rules.push(self.compared(&Term::Value(a.clone()), Relation::Unequal, &other)?);
        }
        Some(Rule::all(rules))
    }

    /// "… is positive and less than n", "… contains one 'S' and one 'T'"
    fn without_verb(&mut self, subjects: &[Term]) -> Option<Rule> {
        self.eat("also");
        let is_negated = self.eat("not");
        let ends_well = |parser: &mut Self, rule| Some(rule).filter(|_| parser.is_at_a_pause());
        let has_contain = self.tokens[..self.at].iter().any(|token| token.word == "contain");
        let contained = self.attempt(|it| {
            has_contain.then(|| it.containing(subjects))?.and_then(|rule| ends_well(it, rule))
        });
        // A bare term after "and" is more likely the next clause's subject.
        let is_bare_term = {
            let start = self.at;
            let is_bare =
                self.term().is_some() && !self.sees("digit|integer|number|prime|multiple|positive");
            self.at = start;
            is_bare
        };
        let rule = contained
            .or_else(|| self.attempt(|it| it.being(subjects).filter(|_| !is_bare_term)))?;
        Some(if is_negated { rule.negated() } else { rule })
    }

    fn predicate(&mut self, subjects: &[Term], is_none: bool) -> Option<Rule> {
        let start = self.at;
        let mut is_negated = self.auxiliaries() != is_none;
        let is_joint = self.tokens[start..self.at]
            .windows(2)
            .any(|it| it[0].word == "not" && it[1].word == "both");
        let is_denied_late = self.eat("be not");
        is_negated ^= is_denied_late;
        let phrase = if is_denied_late { Self::being } else { Self::verb_phrase };
        if is_negated && self.sees("contain") {
            let absent = self.attempt(|it| {
                it.expect("contain")
                    .and_then(|()| it.absent(subjects))
                    .filter(|_| it.is_at_a_pause())
            });
            if absent.is_some() {
                return absent;
            }
        }
        if !is_negated {
            return phrase(self, subjects);
        } else if is_joint || is_denied_late && self.eat("both") {
            return negation(phrase(self, subjects)?);
        }
        // "a and b are not equal" is about the pair, "a and b are not 0" about each.
        let start = self.at;
        let one_by_one = each(subjects, |subject| {
            self.at = start;
            negation(phrase(self, std::slice::from_ref(subject))?)
        });
        one_by_one.or_else(|| {
            self.at = start;
            negation(phrase(self, subjects)?)
        })
    }

    fn verb_phrase(&mut self, subjects: &[Term]) -> Option<Rule> {
        if self.eat("either") && !self.sees("be|contain") || self.eat("by") {
            return self.being(subjects);
        }
        let joins = self.tokens[self.at..].iter().take(12).position(|it| it.word == "concatenated");
        if joins.is_some_and(|at| self.tokens[self.at + at - 1].word == "when")
            && self.sees("contain the same")
        {
            let texts = subjects
                .iter()
                .map(|it| Some(Term::Value(self.joined(it.path()?)?)))
                .collect::<Option<Vec<_>>>()?;
            return self
                .expect("contain")
                .and_then(|()| self.containing(&texts))
                .filter(|_| self.eat("when concatenated"));
        }
        if self.eat_any(&["only? be? contain", "be composed|made up?"]) {
            if !self.sees("each integer|number|value|of") {
                self.eat("each");
            }
            return self
                .attempt(|it| it.containing(subjects))
                .or_else(|| self.eat("of").then(|| self.containing(subjects))?);
        }
        if self.eat("only? be|represent|describe|form|define|denote each|both|always|also?") {
            return self.being(subjects);
        }
        if self.sees("equal") || self.sees("<|<=|>|>=|=|==|!=") {
            return self.being(subjects);
        }
        if self.eat("range|lie|vary") {
            return self.being(subjects);
        }
        if self.eat("exceed") {
            let other = self.term()?;
            return each(subjects, |subject| self.compared(subject, Relation::Greater, &other));
        }
        if self.eat("differ") && subjects.len() > 1 {
            return self.distinct(subjects);
        }
        if self.eat("evenly? divide") {
            let multiple = self.term()?;
            return each(subjects, |it| {
                Some(Rule::Multiple(self.numeric(multiple.clone())?, self.numeric(it.clone())?))
            });
        }
        if self.eat("sum|add|total up? to") {
            let sum = |subject: &Term| {
                Some(Term::Fold(
                    Operator::Add,
                    self.all_of(&self.numeric(subject.clone()).unwrap_or(subject.clone()))?,
                ))
            };
            let sums = subjects.iter().map(|it| sum(it).unwrap_or(it.clone())).collect();
            let total = self.combined(Operator::Add, sums)?;
            return self.being(&[total]);
        }
        if self.eat("satisfy|fulfil the? condition|constraint|inequality? :?") {
            return self.list(Self::formula).map(Rule::all);
        }
        if self.eat("occur in") || self.eat("match|matche at? least? one? a? element of|in") {
            return self.among(subjects);
        }
        self.ends(subjects)
    }

    /// "starts with a letter"
    fn ends(&mut self, subjects: &[Term]) -> Option<Rule> {
        let indices =
            self.list(|it| it.choose(&[("start", Index::Is(Term::int(0))), ("end", Index::Last)]))?;
        self.expect("with|in")?;
        if let Some(class) = self.attempt(|it| {
            it.class().filter(|class| class.words.iter().all(|word| word.chars().count() == 1))
        }) {
            let ends = subjects
                .iter()
                .flat_map(|subject| indices.iter().map(move |index| (subject, index)));
            return each(ends, |(subject, index)| {
                let end = self.descend(&self.container(subject)?, Noun::Character, index)?;
                self.member_of(&Term::Value(end.first()?.clone()), &class)
            });
        }
        let start = self
            .term()
            .filter(|it| self.kind_of(it) == Kind::Text && matches!(indices[..], [Index::Is(_)]))?;
        each(subjects, |it| {
            (self.kind_of(it) == Kind::Text).then(|| Rule::StartsWith(it.clone(), start.clone()))
        })
    }

    /// What may follow a predicate: ", with no leading zeroes", ", each between 1 and 9". They are
    /// about `items`, but for those that only the `whole` can lack.
    pub fn modifiers(&mut self, items: &[Term], whole: &[Term]) -> Vec<Rule> {
        let mut rules = Vec::new();
        while let Some(rule) = self.attempt(|parser| {
            parser.eat(",");
            if parser.eat_any(&[
                "both|each? inclusive",
                "respectively",
                "including any? leading zero",
                "in any order",
                "as described|defined|explained in the problem? statement",
                "as described|defined above",
            ]) {
                return Some(Rule::TRUE);
            }
            if parser.eat_any(&[
                "and? formatted|written|given? with|contain no",
                "and? formatted|written|given? without",
            ]) {
                let is_about_spaces =
                    parser.tokens[parser.at..].iter().take(6).any(|it| it.word == "space")
                        && !parser.sees("extra|unnecessary? leading zero");
                return parser.absent(if is_about_spaces { whole } else { items });
            }
            if parser.eat("with|including any? leading zero if? necessary|needed?") {
                return Some(Rule::TRUE);
            }
            if let Some(separator) = parser.attempt(Self::separated_by) {
                let list = Layout::List(separator);
                return each(whole, |it| {
                    parser.scope.declare(it.path()?, list.clone()).map(Rule::Formatted)
                });
            }
            if parser.eat("except|excluding for?") {
                let excluded = parser.term()?;
                return each(items, |item| parser.compared(item, Relation::Unequal, &excluded));
            }
            if parser.sees("each")
                && parser.tokens.get(parser.at + 1).is_none_or(|next| next.text == ",")
            {
                return parser.expect("each").map(|()| Rule::TRUE);
            }
            if parser.sees("in|of the form|format") {
                return parser.laid_out(items);
            }
            if parser.sees("between") {
                return parser.being(items);
            }
            parser.expect("each of? which|them?")?;
            let parts = items.iter().map(|item| match parser.kind_of(item) {
                Kind::Array(_) => parser.all_of(item).map(|all| {
                    Term::Value(all.parent().then(Implied::Each.step_after(&all.parent())))
                }),
                _ => Some(item.clone()).filter(|_| items != whole),
            });
            let parts = parts.collect::<Option<Vec<_>>>()?;
            parser.attempt(|it| it.predicate(&parts, false)).or_else(|| {
                parser.sees("between|at|less|greater|in|from").then(|| parser.being(&parts))?
            })
        }) {
            rules.push(rule);
        }
        rules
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

    /// "n is the number of elements in a", where n is no parameter
    fn definition(&mut self) -> Option<Rule> {
        let is_let = self.eat("let");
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

    /// "There is exactly one 'S' in g", "There are no duplicates in a"
    fn existence(&mut self) -> Option<Rule> {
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
    fn no_two(&mut self) -> Option<Rule> {
        let is_two = self.eat("no two|pair of? distinct|different?");
        let is_adjacent = is_two && self.eat("consecutive|adjacent|neighboring");
        (is_two || self.eat("no")).then_some(())?;
        // "No letter appears twice in s" names its container last.
        let late = self.attempt(|parser| {
            let noun = parser.noun().filter(|_| !is_two && !parser.auxiliaries())?;
            parser.expect_any(&[
                "occur greater than once in",
                "occur twice in",
                "be duplicate in",
            ])?;
            let containers: Vec<_> =
                parser.parts(Position::Subject)?.into_iter().map(Term::Value).collect();
            parser.all_distinct(&containers, Some(noun))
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
        each(parts, |path| match (is_adjacent, path.steps.last()?) {
            (true, Step::At(index)) => {
                let next = path.parent().then(Step::At(index.clone().plus(1)));
                self.compared(&Term::Value(path.clone()), Relation::Unequal, &Term::Value(next))
            }
            _ => Some(Rule::Distinct(vec![collected(&path)?])),
        })
    }

    /// "Exactly one element of a is -1"
    fn so_many(&mut self) -> Option<Rule> {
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
            let is_at_least_one = matches!(&quantity, Bound::Compared(all) if all[..] == [(Relation::AtLeast, Term::int(1))]);
            let (counted, set) = match said {
                // Some row has one if the grid has one.
                Rule::Compare(Term::Count(cells, set), Relation::AtLeast, one)
                    if is_at_least_one && one == Term::int(1) =>
                {
                    (cells.everywhere(), set)
                }
                said => (collected(subject[0].path()?)?, as_set(&said, &subject[0])?),
            };
            self.bounded(&Term::Count(counted, set), &quantity)
        })
    }

    /// "'K' appears exactly once in g", "Each uppercase letter appears at most once in s"
    fn occurrence(&mut self) -> Option<Rule> {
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

/// "Not sorted" and the like would need a rule about some index, and rules are about all.
fn negation(rule: Rule) -> Option<Rule> {
    let is_plain = |part: &Rule| {
        !matches!(
            part,
            Rule::Formatted(_) | Rule::Distinct(_) | Rule::Sorted(..) | Rule::Connected(..)
        )
    };
    let parts = rule.clone().into_parts();
    (!parts.is_empty() && parts.iter().all(is_plain)).then(|| rule.negated())
}

/// The values of `subject` for which the rule holds, if it mentions nothing else.
fn as_set(rule: &Rule, subject: &Term) -> Option<Set> {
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
