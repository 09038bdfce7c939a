//! What is said of a subject: the verb, its denial, and the phrases that trail it.

use super::counting::as_set;
use super::parser::{each, Parser};
use super::parts::{Index, Noun};
use super::tokens::Token;
use super::variables::collected;
use crate::constraints::rule::{Kind, Layout, Operator, Path, Relation, Rule, Term};

impl Parser<'_> {
    /// "… is positive and less than n", "… contains one 'S' and one 'T'"
    pub fn without_verb(&mut self, subjects: &[Term]) -> Option<Rule> {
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

    pub fn predicate(&mut self, subjects: &[Term], is_none: bool) -> Option<Rule> {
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
        let says_not_all = |it: &[Token]| it[0].word == "not" && it[1].word == "each";
        if is_negated && self.tokens[start..self.at].windows(2).any(says_not_all) {
            return self.not_all(subjects);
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

    /// After "will not all", or after the subject of "not all".
    pub fn not_all(&mut self, subjects: &[Term]) -> Option<Rule> {
        let [subject] = subjects else {
            return negation(self.verb_phrase(subjects)?);
        };
        let all = collected(subject.path()?)?;
        if self
            .attempt(|it| (it.eat("be the? equal|same") && it.is_at_end()).then_some(()))
            .is_some()
        {
            return self.not_all_equal(&all);
        }
        let others = as_set(&self.verb_phrase(subjects)?, subject)?.complement();
        Some(Rule::Compare(Term::Count(all, others), Relation::AtLeast, Term::int(1)))
    }

    pub fn not_all_equal(&self, all: &Path) -> Option<Rule> {
        let [least, greatest] =
            [Operator::Min, Operator::Max].map(|it| Term::Fold(it, all.clone()));
        (self.kind_at(all) != Kind::Text).then_some(Rule::Compare(least, Relation::Less, greatest))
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
        if self.sees("equal|between|<|<=|>|>=|=|==|!=") {
            return self.being(subjects);
        }
        if self.eat("range|lie|vary") {
            return self.being(subjects);
        }
        if self.eat("exceed") {
            let other = self.term()?;
            return each(subjects, |subject| self.compared(subject, Relation::Greater, &other));
        }
        if self.eat("differ from") {
            let other = self.term()?;
            return each(subjects, |subject| self.compared(subject, Relation::Unequal, &other));
        }
        if self.eat("differ") && subjects.len() > 1 {
            return self.distinct(subjects);
        }
        if self.eat("evenly? divide") {
            let multiple = self.term()?;
            self.eat("evenly|exactly");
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
        if self.eat_any(&["occur exactly|only once", "occur at most once"]) {
            return self.distinct(subjects).filter(|_| self.is_at_end());
        }
        if self.eat_any(&["occur in", "occur at least once in", "belong to"])
            || self.eat("match|matche at? least? one? a? element of|in")
        {
            return self.among(subjects).inspect(|_| _ = self.eat("at least once"));
        }
        self.ends(subjects)
    }

    /// "starts with a letter"
    fn ends(&mut self, subjects: &[Term]) -> Option<Rule> {
        let indices =
            self.list(|it| it.choose(&[("start", Index::Is(Term::int(0))), ("end", Index::Last)]))?;
        let is_either = matches!(&*self.tokens[self.at.saturating_sub(2)].word, "or" | "nor");
        self.expect("with|in")?;
        if let Some(class) = self.attempt(|it| {
            it.class().filter(|class| class.words.iter().all(|word| word.chars().count() == 1))
        }) {
            return each(subjects, |subject| {
                let at_end = |index| {
                    let end = self.descend(&self.container(subject)?, Noun::Character, index)?;
                    self.member_of(&Term::Value(end.first()?.clone()), &class)
                };
                let rules = indices.iter().map(at_end).collect::<Option<Vec<_>>>()?;
                Some(if is_either { Rule::either(rules) } else { Rule::all(rules) })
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
                "in total",
                "in any order",
                "in some|no particular? order",
                "not necessarily distinct|different|sorted",
                "and nothing else",
                "and no other character?",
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
            if parser.sees("between|exceeding") || parser.sees("not exceeding") {
                return parser.being(items);
            }
            parser.said_of_each(items, whole)
        }) {
            rules.push(rule);
        }
        rules
    }

    /// "each of which is between 1 and 9", "all lowercase letters"
    fn said_of_each(&mut self, items: &[Term], whole: &[Term]) -> Option<Rule> {
        let follows_characters =
            self.tokens[..self.at].iter().rev().take(4).any(|it| it.word == "character");
        let opens_a_clause = self.sees("each character|element|letter|digit of|in|will|be");
        let is_about_characters = follows_characters && !opens_a_clause;
        self.expect("each of? which|them?")?;
        let parts = items.iter().map(|item| match self.kind_of(item) {
            Kind::Array(_) => self.elements(item),
            Kind::Text if is_about_characters && items == whole => self.elements(item),
            _ => Some(item.clone()).filter(|_| items != whole),
        });
        let parts = parts.collect::<Option<Vec<_>>>()?;
        self.attempt(|it| it.predicate(&parts, false)).or_else(|| {
            let is_bound = self.sees("between|at|less|greater|in|from");
            let is_alphabet = is_about_characters && self.sees("lowercase|uppercase|letter|digit");
            (is_bound || is_alphabet).then(|| self.being(&parts))?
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
