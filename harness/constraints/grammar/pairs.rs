//! Arrays that go together: as the coordinates of points, or as the ends of a graph's edges.

use super::bounds::Bound;
use super::parser::{each, Parser};
use super::parts::Position;
use super::variables::{at_index, collected, Implied};
use crate::constraints::rule::{Kind, Operator, Path, Relation, Rule, Step, Term};
use crate::constraints::set::Set;

const POINTS: &str = "point|location|position|coordinate|cell|pair|place|square";
const EDGES: &str = "edge|road|connection|link|street|bridge";

impl Parser<'_> {
    /// "(x[i], y[i])"
    fn tuple(&mut self) -> Option<Vec<Term>> {
        let is_enclosed = self.eat("(");
        let terms = self.list(Self::term).filter(|terms| terms.len() > 1)?;
        let is_whole =
            if is_enclosed { self.eat(")") } else { terms.iter().all(Term::has_variable) };
        is_whole.then_some(terms)
    }

    /// Any noun of one or two words: the story's name for its points or edges.
    fn things(&mut self) -> Option<()> {
        let is_noun = |parser: &mut Self| {
            let is_other = parser.sees("will|be|contain|share|reside|occupy|and|of|in|by|lie|connect|described|represented|defined|given|specified|corresponding|element|character");
            parser.take(|it| {
                let is_word = it.word.len() > 1 && it.word.chars().all(char::is_alphabetic);
                (!is_other && it.literal.is_none() && is_word).then_some(())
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
        let same_values = self.attempt(|parser| {
            parser
                .expect("be|contain|share|reside|lie located? at|in|on? the same")
                .filter(|()| is_same)?;
            parser
                .parts(Position::Subject)
                .filter(|arrays| arrays.len() > 1 && parser.eat("coordinate|value?"))
        });
        let named = same_values.clone().or(named);
        let place = format!("the same exact? {POINTS}");
        let says_where = match is_same {
            _ if same_values.is_some() => true,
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
        let is_negated = self.auxiliaries() != self.eat("be not");
        self.expect(if is_negated {
            "be? equal|the? same? position|point|cell? to|as?"
        } else {
            "be? !=|different|distinct from?"
        })?;
        let second = self.tuple()?;
        self.tuples_differ(&first, &second)
    }

    /// "No point is at (0, 0)"
    pub fn avoided_point(&mut self) -> Option<Rule> {
        let is_existence = self.eat("there will? be");
        self.expect_any(&["no", "none of the"])?;
        self.things()?;
        (is_existence || !self.auxiliaries() && self.eat("be|lie")).then_some(())?;
        self.expect_any(&["located? at|in|on the? position|point|cell|origin?", "equal to"])?;
        let (point, columns) = (self.tuple()?, self.coordinates()?);
        let index = |step: &Step| {
            if *step == Step::Every {
                Step::At(Term::Variable(0))
            } else {
                step.clone()
            }
        };
        let own = columns.iter().map(|it| {
            Term::Value(Path { param: it.param, steps: it.steps.iter().map(index).collect() })
        });
        self.tuples_differ(&own.collect::<Vec<_>>(), &point)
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
                let is_count = !matches!(high, Term::Number(_)) && !high.has_variable();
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
        if let Some(is_tree) = self.attempt(Self::reachability) {
            return self.connected(&[], is_tree, None);
        }
        if self.eat("there") {
            return (!self.auxiliaries() && self.eat("be|exist"))
                .then(|| self.simple_graph(None))?;
        }
        if self.eat(&format!("no {EDGES} will? connect|join a|any")) {
            self.take(Some).filter(|_| self.eat("to|with itself"))?;
            let ([a, b], ..) = self.edges(None)?;
            return Some(Rule::Compare(Term::Value(a), Relation::Unequal, Term::Value(b)));
        }
        if self.eat("for each|any pair|two of? distinct|different?") {
            self.things().filter(|()| {
                self.eat(&format!(
                    ",? there will? be at most one direct? {EDGES} between|connecting them"
                ))
            })?;
            return self.no_repeated_edges(None);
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

    /// "It is possible to get from any city to any other". Returns whether there is just one way.
    fn reachability(&mut self) -> Option<bool> {
        let is_one_way = self.choose(&[
            ("it will? be possible to get|travel|go|reach|walk", false),
            ("there will? always? be|exist exactly one simple? way|path|route to? get|travel|go?", true),
            ("there will? always? be|exist a way|path|route to? get|travel|go?", false),
            ("there will? always? be|exist at least one way|path|route to? get|travel|go?", false),
        ])?;
        let is_between = self.eat("between each|any pair|two of? distinct|different?");
        (is_between || self.eat("from each|any|one")).then_some(())?;
        self.take(Some)?;
        if !is_between {
            self.expect("to each|any other")?;
            self.attempt(|it| {
                it.take(|token| Some(()).filter(|()| token.word != "using" && token.word.len() > 2))
            });
        }
        self.eat(&format!(
            ",? by? using|following|via|along the|these? one? or? greater? given? {EDGES}"
        ));
        Some(is_one_way)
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
        let vertices = self.attempt(|parser| {
            parser.expect("on|over the? vertice|node")?;
            if let Bound::Between(first, last) = parser.quantity()? {
                Some((first, last))
            } else {
                None
            }
        });
        self.connected(subjects, is_tree, vertices)
    }

    fn connected(
        &self,
        subjects: &[Term],
        is_tree: bool,
        vertices: Option<(Term, Term)>,
    ) -> Option<Rule> {
        let named: Vec<_> = subjects.iter().filter_map(Term::path).cloned().collect();
        let Some(([a, b], first, last)) = self.edges(Some(&named[..]).filter(|it| !it.is_empty()))
        else {
            let matrices = if named.is_empty() { vec![self.matrix(None)?.0] } else { named };
            return each(&matrices, |matrix| self.connected_matrix(matrix, is_tree));
        };
        let (first, last) = vertices.unwrap_or((first, last));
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

impl Parser<'_> {
    /// The only grid of 'Y' and 'N', or of '1' and '0', with the character that marks an edge.
    fn matrix(&self, named: Option<usize>) -> Option<(Path, Set)> {
        let mut matrices = self.scope.rules.iter().filter_map(|rule| {
            let Rule::In(Term::Value(cell), alphabet) = rule else { return None };
            let marks = ["YN", "10"].into_iter().find(|marks| Set::of_text(marks) == *alphabet)?;
            let is_wanted = cell.depth() == 2 && named.is_none_or(|param| param == cell.param);
            is_wanted.then(|| (Path::param(cell.param), Set::of_text(&marks[..1])))
        });
        matrices.next().filter(|_| matrices.next().is_none())
    }

    fn connected_matrix(&self, named: &Path, is_tree: bool) -> Option<Rule> {
        let (matrix, edges) = self.matrix(Some(named.param))?;
        let row = Term::Size(matrix.then(Step::At(Term::Variable(0))));
        self.fits_examples(&Rule::Compare(row, Relation::Equal, Term::Size(matrix.clone())))
            .then_some(())?;
        let marked = Term::Count(matrix.then(Step::Every).then(Step::Every), edges.clone());
        let twice_the_edges =
            Term::binary(Operator::Multiply, Term::int(2), Term::Size(matrix.clone()).plus(-1));
        let count = is_tree.then_some(Rule::Compare(marked, Relation::Equal, twice_the_edges));
        Some(Rule::all(count.into_iter().chain([Rule::Linked(matrix, edges)])))
    }
}

fn has_field(path: &Path) -> bool {
    path.steps.iter().any(|step| matches!(step, Step::Field(_)))
}
