//! Texts with a structure: "formatted as \"X Y\"", "a list of integers separated by spaces".

use super::parser::{each, Parser};
use super::tokens::placeholder_length;
use super::variables::{singular, Implied};
use crate::constraints::rule::{Format, Kind, Layout, Path, Rule, Step, Term};
use crate::value::Scalar;

const SEPARATORS: [(&str, &str); 6] = [
    ("space|whitespace", " "),
    ("comma", ","),
    ("semicolon", ";"),
    ("colon", ":"),
    ("dash|dashe|hyphen", "-"),
    ("slash|slashe", "/"),
];
const NO_ITEM_NOUNS: &str = "separated|with|without|and|of|in|between|where|that|which|each|\
    character|element|letter|digit|integer|number";

impl Parser<'_> {
    /// After "is".
    pub fn laid_out(&mut self, subjects: &[Term]) -> Option<Rule> {
        self.eat("a? string");
        let is_formatted = self.eat("given|formatted|written exactly? as|like? follow? :?");
        let has_form = self.eat("of|in? the? following? form|format of? :?");
        let is_in_story = [
            "described|specified|explained|defined|shown in the problem? statement",
            "described|specified|explained|defined|shown above",
        ];
        if (is_formatted || has_form) && self.eat_any(&is_in_story) {
            return each(subjects, |it| self.scope.viewed(&self.text_of(it)?).map(Rule::Formatted));
        }
        let pattern = |it: &mut Self| it.text_literal().or_else(|| it.bare_pattern());
        match self.attempt(|parser| pattern(parser).filter(|_| is_formatted || has_form)) {
            Some(pattern) => self.formatted(subjects, &pattern),
            None => self.listing(subjects),
        }
    }

    /// HH:MM, with no quotes.
    fn bare_pattern(&mut self) -> Option<String> {
        let rest = self.tokens.get(self.at..)?;
        let mut length = 1 + rest.get(1..)?.iter().take_while(|it| it.is_attached).count();
        length -= usize::from(rest[length - 1].text == ",");
        self.at += length;
        (length > 2).then(|| rest[..length].iter().map(|it| it.text.as_str()).collect())
    }

    /// The subject's text. Said of an array, a layout is that of each element.
    fn text_of(&self, subject: &Term) -> Option<Path> {
        let path = self.container(subject)?;
        match self.kind_at(&path) {
            Kind::Text => Some(path),
            Kind::Array(Scalar::String) => Some(
                self.scope
                    .viewed(&path)
                    .unwrap_or_else(|| path.then(Implied::Each.step_after(&path))),
            ),
            _ => None,
        }
    }

    fn formatted(&mut self, subjects: &[Term], pattern: &str) -> Option<Rule> {
        let format = read_format(pattern)?;
        let texts =
            subjects.iter().map(|subject| self.text_of(subject)).collect::<Option<Vec<_>>>()?;
        let records =
            texts.iter().map(|text| self.scope.declare(text, Layout::Fields(format.clone())));
        let records = records.collect::<Option<Vec<_>>>()?;
        for (index, name) in format.names.iter().enumerate() {
            let mut fields: Vec<_> =
                records.iter().map(|it| Term::Value(it.then(Step::Field(index)))).collect();
            fields.iter_mut().for_each(singular);
            let is_other_field = |old: &&Term| {
                old.path().is_some_and(|path| {
                    matches!(path.steps.last(), Some(Step::Field(_)))
                        && records.iter().all(|it| it.param != path.param)
                })
            };
            fields.extend(
                self.scope.lookup(name).into_iter().flatten().filter(is_other_field).cloned(),
            );
            fields.sort_by_key(|field| field.path().map(|path| path.param));
            self.scope.define(name, fields);
        }
        Some(Rule::all(records.into_iter().map(Rule::Formatted)))
    }

    /// "a single space separated list of between 1 and 9 integers", "4 words, separated by commas"
    pub fn listing(&mut self, subjects: &[Term]) -> Option<Rule> {
        self.eat("a");
        let mut separator = self.attempt(Self::separated_adjective);
        let is_list = self.eat("list|sequence of");
        let count = self.attempt(|it| it.quantity().filter(|_| !it.sees("list|sequence")));
        separator = separator.or_else(|| self.attempt(Self::separated_adjective));
        let noun_start = self.at;
        while self.eat("positive|nonnegative|distinct|nonempty") {}
        let is_integer = self.eat("integer number|value?") || self.eat("number");
        let noun = if is_integer { None } else { Some(self.item_noun()?) };
        let noun_end = self.at;
        self.eat(",? inclusive");
        separator = separator
            .or_else(|| self.attempt(Self::separated_by))
            .or_else(|| self.later_separator());
        if let Some(noun) = noun.filter(|it| !self.scope.item_nouns.contains(it) && it != "string")
        {
            separator.as_ref()?;
            self.scope.item_nouns.push(noun);
        }

        let texts = subjects.iter().map(|it| {
            self.text_of(it)
                .filter(|_| separator.is_some() || is_list || self.kind_of(it) == Kind::Text)
        });
        let texts = texts.collect::<Option<Vec<_>>>()?;
        let list = |text: &Path| match &separator {
            Some(separator) => self.scope.declare(text, Layout::List(separator.clone())),
            None => self
                .scope
                .viewed(text)
                .filter(|it| matches!(it.steps.last(), Some(Step::View(Layout::List(_))))),
        };
        let lists = texts.iter().map(list).collect::<Option<Vec<_>>>()?;
        let items: Vec<_> =
            lists.iter().map(|it| Term::Value(it.then(Implied::Plural.step_after(it)))).collect();
        let mut rules: Vec<_> = lists.iter().cloned().map(Rule::Formatted).collect();
        if let Some(count) = count {
            rules.push(each(&lists, |list| self.bounded(&Term::Size(list.clone()), &count))?);
        }
        if is_integer {
            // The noun is read again, as what each item is.
            let end = std::mem::replace(&mut self.at, noun_start);
            rules.push(self.kind_of_number(&items).filter(|_| self.at >= noun_end)?);
            self.at = self.at.max(end);
        }
        self.topic = texts;
        rules.extend(self.modifiers(&items, subjects));
        Some(Rule::all(rules))
    }

    /// One or two words: "names", "color names".
    fn item_noun(&mut self) -> Option<String> {
        let mut words = Vec::new();
        let is_word = |word: &&String| word.len() > 2 && word.chars().all(char::is_alphabetic);
        while words.len() < 2 && !self.sees(NO_ITEM_NOUNS) {
            let Some(word) = self.take(|it| Some(&it.word).filter(is_word)) else { break };
            words.push(word.as_str());
        }
        (!words.is_empty() && self.tokens[self.at - 1].text.ends_with('s')).then(|| words.join(" "))
    }

    /// "… integers between 1 and 9, separated by spaces"
    fn later_separator(&mut self) -> Option<String> {
        let start = self.at;
        let found = (start..self.tokens.len()).find_map(|at| {
            self.at = at;
            self.separated_by()
        });
        self.at = start;
        found
    }

    fn separator(&mut self) -> Option<String> {
        let named = self.choose(&SEPARATORS).map(String::from);
        self.eat("character");
        let is_enclosed = named.is_some() && self.eat("(");
        let quoted = self.text_literal().filter(|it| !it.is_empty());
        (!is_enclosed || self.eat(")")).then_some(quoted.or(named)?)
    }

    fn separated_adjective(&mut self) -> Option<String> {
        self.eat("single");
        self.separator().filter(|_| self.eat("separated"))
    }

    pub fn separated_by(&mut self) -> Option<String> {
        self.expect(",? each? separated by|with")?;
        self.eat("exactly? a|one? single?");
        self.separator()
    }
}

/// Each placeholder, or if there is none each word, is a field.
fn read_format(pattern: &str) -> Option<Format> {
    let bracketed =
        |text: &str| text.starts_with('[').then(|| text.find(']').map(|end| end + 1)).flatten();
    let marked = |text: &str| placeholder_length(text).or(bracketed(text));
    let has_marks = pattern.char_indices().any(|(at, _)| marked(&pattern[at..]).is_some());
    let word = |text: &str| {
        let length = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
        text.starts_with(char::is_alphabetic).then_some(length)
    };
    let (mut format, mut rest) =
        (Format { names: Vec::new(), literals: vec![String::new()] }, pattern);
    while let Some(first) = rest.chars().next() {
        let field = if has_marks { marked(rest) } else { word(rest) };
        let (taken, after) = rest.split_at(field.unwrap_or(first.len_utf8()));
        match field {
            Some(_) if format.names.iter().any(|name| name == taken) => return None,
            Some(_) => {
                format.names.push(taken.into());
                format.literals.push(String::new());
            }
            None => format.literals.last_mut()?.push(first),
        }
        rest = after;
    }
    let between = format.literals.get(1..format.names.len())?;
    let is_clear = !pattern.contains("..")
        && !pattern.contains('#')
        && between.iter().all(|it| !it.is_empty());
    is_clear.then_some(format)
}
