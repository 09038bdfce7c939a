//! Arrays that go together: as the coordinates of points, or as the ends of a graph's edges.

use super::parser::{each, Parser};
use super::parts::Position;
use super::variables::{at_index, collected, Implied};
use crate::constraints::rule::{Kind, Operator, Path, Relation, Rule, Step, Term};

const POINTS: &str = "point|location|position|coordinate|cell|pair|place|square";
const EDGES: &str = "edge|road|connection|link|street|bridge";

impl Parser<'_> {
    /// "(x[i], y[i])"
    fn tuple(&mut self) -> Option<Vec<Term>> {
        self.expect("(")?;
        self.list(Self::term).filter(|terms| terms.len() > 1 && self.eat(")"))
    }

    /// Any noun of one or two words: the story's name for its points or edges.
    fn things(&mut self) -> Option<()> {
        let is_noun = |parser: &mut Self| {
            let is_other = parser.sees("will|be|contain|share|occupy|and|of|in|by|lie|connect|described|represented|defined|given|specified|corresponding|element|character");
            parser.take(|it| {
                (!is_other && it.literal.is_none() && it.word.chars().all(char::is_alphabetic))
                    .then_some(())
            })
        };
        self.eat("given|described|input");
        is_noun(self)?;
        is_noun(self);
        self.eat("in the? given? input|set");
        Some(())
    }

    /// "described by x and y"
    fn described_by(&mut self) -> Option<Vec<Path>> {
        self.expect(
            "described|represented|defined|given|specified|corresponding|formed? by|in|to",
        )?;
        self.eat("the? element|array? of?");
        self.parts(Position::Subject)
    }

    /// "All points (x[i], y[i]) are distinct", "No two towns have the same coordinates"
    pub fn distinct_points(&mut self) -> Option<Rule> {
        let is_negative = self.eat("no two|pair of?");
        self.eat("each? of? the?");
        self.attempt(Self::term).filter(|it| matches!(it, Term::Undefined(_) | Term::Size(_)));
        let is_point = self.sees(&format!("given|described|input|ordered? {POINTS}"));
        let is_unordered = self.sees("unordered");
        self.attempt(Self::things);
        let tuples = self.attempt(|parser| parser.list(Self::tuple));
        let named = if tuples.is_none() { self.attempt(Self::described_by) } else { None };
        let is_same = self.auxiliaries() != is_negative;
        let place = format!("the same exact? {POINTS}");
        let says_where = match is_same {
            false if self.eat("be pairwise|mutually? distinct|different") => self.eat(POINTS),
            false => self.eat(&format!("be|contain|represent|occupy|describe|lie located? at|in|on? a? pairwise? distinct|different {POINTS}")).then_some(true)?,
            true if self.eat(&format!("be|contain|share|occupy|lie|represent located? at|in|on? {place}")) => true,
            true => self.eat_any(&["be the? same|equal", "coincide"]).then_some(false)?,
        };
        let columns = match (tuples, named) {
            (Some(tuples), _) => return self.distinct_tuples(&tuples, is_unordered),
            (_, Some(arrays)) if arrays.len() > 1 => arrays
                .iter()
                .map(|it| self.all_of(&Term::Value(it.clone())))
                .collect::<Option<_>>()?,
            _ => self.coordinates().filter(|_| is_point || says_where)?,
        };
        Some(Rule::Distinct(columns))
    }

    /// "(a, b) is not (0, 0)"
    pub fn unequal_tuples(&mut self) -> Option<Rule> {
        self.eat(&format!("the? {POINTS}?"));
        let first = self.tuple()?;
        let is_negated = self.auxiliaries();
        self.expect(if is_negated {
            "be? equal|the? same? position|point|cell? to|as?"
        } else {
            "be? !=|different|distinct from?"
        })?;
        let second = self.tuple()?;
        self.tuples_differ(&first, &second)
    }

    fn tuples_differ(&self, a: &[Term], b: &[Term]) -> Option<Rule> {
        let same = each(a.iter().zip(b), |(a, b)| self.compared(a, Relation::Equal, b));
        same.filter(|_| a.len() == b.len()).map(Rule::negated)
    }

    fn distinct_tuples(&self, tuples: &[Vec<Term>], is_unordered: bool) -> Option<Rule> {
        let columns = |tuple: &[Term]| {
            tuple.iter().map(|term| collected(term.path()?)).collect::<Option<Vec<_>>>()
        };
        // (x[i], y[i]) and (x[j], y[j]) are two rows of the same columns.
        let same = columns(&tuples[0])
            .filter(|first| tuples.iter().all(|it| columns(it).as_ref() == Some(first)));
        match same {
            Some(columns) if is_unordered => Some(Rule::DistinctEdges(columns.try_into().ok()?)),
            Some(columns) => Some(Rule::Distinct(columns)),
            None => {
                let pairs = tuples
                    .iter()
                    .enumerate()
                    .flat_map(|(at, a)| tuples[at + 1..].iter().map(move |b| (a, b)));
                each(pairs, |(a, b)| self.tuples_differ(a, b)).filter(|_| tuples.len() > 1)
            }
        }
    }

    /// The only arrays, or fields, whose names are x and y, and perhaps z.
    fn coordinates(&self) -> Option<Vec<Path>> {
        let params =
            self.context.params.iter().enumerate().filter(|(_, param)| param.kind.is_array);
        let arrays = params
            .map(|(index, param)| (param.name.as_str(), Path::param(index).then(Step::Every)));
        let fields = self.scope.names.iter().filter_map(|(name, terms)| match &terms[..] {
            [Term::Value(path)] if has_field(path) => {
                Some((name.trim_matches(['<', '>']), collected(path)?))
            }
            _ => None,
        });
        let all: Vec<_> = arrays.chain(fields).collect();
        let axis = |letter: char| {
            let is_axis = |name: &str| {
                name.to_lowercase().trim_end_matches('s') == letter.to_string()
                    || name.ends_with(letter.to_ascii_uppercase())
            };
            all.iter()
                .filter(|(name, _)| is_axis(name))
                .map(|(_, path)| path.clone())
                .collect::<Vec<_>>()
        };
        let axes = ['x', 'y', 'z'].map(axis);
        (axes[0].len() == 1 && axes[1].len() == 1 && axes[2].len() <= 1).then(|| axes.concat())
    }

    /// The only two arrays, or fields, whose values have the same range up to some count. Returns
    /// them at one index, with the first vertex and the last.
    fn edges(&self, named: Option<&[Path]>) -> Option<([Path; 2], Term, Term)> {
        let ranges = self.scope.rules.iter().filter_map(|rule| match rule {
            Rule::Between(Term::Value(path), low @ Term::Number(_), high) if path.depth() == 1 => {
                let is_wanted =
                    named.is_none_or(|named| named.iter().any(|it| it.param == path.param));
                let is_count = !matches!(high, Term::Number(_))
                    && Rule::In(high.clone(), Default::default())
                        .terms()
                        .iter()
                        .all(|it| !matches!(it, Term::Variable(_)));
                (is_wanted && is_count && self.kind_at(path) == Kind::Whole)
                    .then_some((path, low, high))
            }
            _ => None,
        });
        let [(a, low, high), (b, other_low, other_high)] = ranges.collect::<Vec<_>>()[..] else {
            return None;
        };
        let ends = [a, b].map(|path| at_index(path, &Term::Variable(Implied::Each as usize)));
        ((low, high) == (other_low, other_high)).then(|| (ends, low.clone(), high.clone()))
    }

    /// "The graph described by a and b is a tree", "There are no self-loops or multiple edges"
    pub fn graph_clause(&mut self) -> Option<Rule> {
        if self.eat("there") {
            return (!self.auxiliaries() && self.eat("be")).then(|| self.simple_graph(None))?;
        }
        if self.eat_any(&[
            &format!("no two {EDGES} will? connect|join the same pair of? two?"),
            "each pair of",
            "any two",
        ]) {
            let is_no_two = self.tokens[..self.at].iter().any(|it| it.word == "same");
            self.things()?;
            let is_at_most_one = !self.auxiliaries()
                && self.eat("be directly? connected by at most one direct?")
                && self.eat(EDGES);
            return (is_no_two || is_at_most_one).then(|| self.no_repeated_edges(None))?;
        }
        self.expect(&format!(
            "the given|described|resulting|undirected? road? graph|network|tree|{EDGES}"
        ))?;
        let named = self.attempt(Self::described_by);
        let subjects: Vec<_> = named.into_iter().flatten().map(Term::Value).collect();
        match (
            self.auxiliaries(),
            self.eat("contain"),
            self.eat("be|form|describe|represent|define"),
        ) {
            (false, true, _) => self.simple_graph(Some(&subjects)),
            (false, _, true) => self.graph_property(&subjects),
            _ => None,
        }
    }

    fn simple_graph(&mut self, subjects: Option<&[Term]>) -> Option<Rule> {
        let named: Option<Vec<_>> = subjects
            .filter(|it| !it.is_empty())
            .map(|it| it.iter().filter_map(Term::path).cloned().collect());
        let named = named.as_deref();
        if self.eat(&format!("at most one direct? {EDGES} between|connecting|joining")) {
            self.eat("them")
                .then_some(())
                .or_else(|| self.expect("each|any pair|two of?").and_then(|()| self.things()))?;
            return self.no_repeated_edges(named);
        }
        let lacks = self.list(|parser| {
            parser.eat("no");
            if parser.eat("selfloop|loop") {
                let ([a, b], ..) = parser.edges(named)?;
                return Some(Rule::Compare(Term::Value(a), Relation::Unequal, Term::Value(b)));
            }
            parser.expect(&format!("multiple|duplicate|parallel {EDGES}"))?;
            parser.no_repeated_edges(named)
        });
        lacks.map(Rule::all)
    }

    /// Where the examples have an edge each way, the graph is a directed one.
    fn no_repeated_edges(&self, named: Option<&[Path]>) -> Option<Rule> {
        let ([a, b], ..) = self.edges(named)?;
        let columns = [collected(&a)?, collected(&b)?];
        let undirected = Rule::DistinctEdges(columns.clone());
        Some(if self.fits_examples(&undirected) {
            undirected
        } else {
            Rule::Distinct(columns.into())
        })
    }

    /// "a tree", "connected"
    pub fn graph_property(&mut self, subjects: &[Term]) -> Option<Rule> {
        let is_tree = self.choose(&[
            ("a valid|undirected? tree", true),
            ("a graph which|that be a tree", true),
            ("a connected ,? and? acyclic graph", true),
            ("connected and acyclic", true),
            ("a connected undirected? graph", false),
            ("connected", false),
        ])?;
        let named: Vec<_> = subjects.iter().filter_map(Term::path).cloned().collect();
        let ([a, b], mut first, mut last) =
            self.edges(Some(&named[..]).filter(|it| !it.is_empty()))?;
        if self.eat("on|over the? vertice|node") {
            let super::bounds::Bound::Between(low, high) = self.quantity()? else { return None };
            (first, last) = (low, high);
        }
        let columns = [collected(&a)?, collected(&b)?];
        let list =
            columns[0].prefix(columns[0].steps.iter().position(|step| *step == Step::Every)?);
        let needed = Term::binary(Operator::Subtract, last.clone(), first.clone());
        let count = Rule::Compare(
            Term::Size(list),
            if is_tree { Relation::Equal } else { Relation::AtLeast },
            needed,
        );
        Some(Rule::all([count, Rule::Connected(columns, first, last)]))
    }
}

fn has_field(path: &Path) -> bool {
    path.steps.iter().any(|step| matches!(step, Step::Field(_)))
}
