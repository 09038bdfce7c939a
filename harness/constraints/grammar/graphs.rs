//! Graphs, given as the two ends of each edge or as a matrix.

use super::bounds::Bound;
use super::parser::{each, Parser};
use super::variables::{at_index, collected, Implied};
use crate::constraints::rule::{Kind, Operator, Path, Relation, Rule, Step, Term};
use crate::constraints::set::Set;

const EDGES: &str = "edge|road|connection|link|street|bridge|corridor|tunnel|highway|wire|cable";

impl Parser<'_> {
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
            let is_denied = self.auxiliaries();
            self.expect("be|exist")?;
            return (self.sees("no|at") != is_denied).then(|| self.simple_graph(None))?;
        }
        if self.eat(&format!("no {EDGES} will? connect|join a|any")) {
            self.take(Some).filter(|_| self.eat("to|with itself"))?;
            return self.no_loops(None);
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
        let subjects = self.graph()?;
        let said = self.list(|parser| {
            let is_denied = parser.auxiliaries();
            if parser.eat("contain") {
                return (parser.sees("no|at") != is_denied)
                    .then(|| parser.simple_graph(Some(&subjects)))?;
            }
            parser.eat("be|form|describe|represent|define");
            let distinct = |it: &mut Self| {
                it.expect_any(&["each? pairwise? distinct|different", "occur at most once"])?;
                it.no_repeated_edges(Self::paths_of(&subjects).as_deref())
            };
            parser
                .attempt(distinct)
                .or_else(|| parser.graph_property(&subjects))
                .filter(|_| !is_denied)
        });
        said.map(Rule::all)
    }

    /// "the graph described by a and b", "the edges (a[i], b[i])". Returns any arrays named.
    fn graph(&mut self) -> Option<Vec<Term>> {
        self.expect("the|each of? the? given|described|resulting|undirected? road?")?;
        self.expect(&format!("graph|network|tree|input|{EDGES}"))?;
        let ends = |parser: &mut Self| {
            let ends = parser.tuple()?;
            ends.iter().map(|end| Some(Path::param(end.path()?.param))).collect()
        };
        let named = self.attempt(Self::described_by).or_else(|| self.attempt(ends));
        self.eat_any(&[
            "described|given|defined above",
            "described|given|defined in|by the problem? statement|input",
        ]);
        Some(named.into_iter().flatten().map(Term::Value).collect())
    }

    fn paths_of(subjects: &[Term]) -> Option<Vec<Path>> {
        (!subjects.is_empty()).then(|| subjects.iter().filter_map(Term::path).cloned().collect())
    }

    fn no_loops(&self, named: Option<&[Path]>) -> Option<Rule> {
        let ([a, b], ..) = self.edges(named)?;
        Some(Rule::Compare(Term::Value(a), Relation::Unequal, Term::Value(b)))
    }

    /// "It is possible to get from any city to any other". Returns whether there is just one way.
    fn reachability(&mut self) -> Option<bool> {
        let ways = |count| format!("there will? always? be|exist {count} way|path|route");
        let is_one_way = self.choose(&[
            ("it will? be possible to get|travel|go|reach|walk", false),
            (&ways("exactly one simple?"), true),
            (&ways("a"), false),
            (&ways("at least one"), false),
        ])?;
        self.eat("to? get|travel|go?");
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
        let named = subjects.and_then(Self::paths_of);
        let named = named.as_deref();
        if self.eat(&format!("at most one direct? {EDGES} between|connecting|joining")) {
            self.eat("them")
                .then_some(())
                .or_else(|| self.expect("each|any pair|two of?").and_then(|()| self.things()))?;
            return self.no_repeated_edges(named);
        }
        let lacks = self.list(|parser| {
            parser.eat("no|any|a");
            if parser.eat(&format!("{EDGES} that|which? connecting|connect|joining|from a|any")) {
                parser.take(Some).filter(|_| parser.eat("to|with itself"))?;
                return parser.no_loops(named);
            }
            if parser.eat("selfloop|loop") {
                return parser.no_loops(named);
            }
            parser.expect(&format!("multiple|multi|duplicate|parallel|double -? {EDGES}"))?;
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
        if self.eat("a? undirected? simple undirected? graph?") {
            let named = Self::paths_of(subjects);
            let is_spelled_out = self.eat("with");
            return match is_spelled_out {
                true => self.simple_graph(Some(subjects)),
                false => Some(Rule::all([
                    self.no_loops(named.as_deref())?,
                    self.no_repeated_edges(named.as_deref())?,
                ])),
            };
        }
        let is_tree = self.choose(&[
            ("the edge of a tree", true),
            ("a valid|undirected|correct|single? tree", true),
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
        // The ends' range says how many vertices there are.
        self.attempt(|parser| {
            parser.expect("with|on exactly?")?;
            parser.term().filter(|it| !matches!(it, Term::Number(_)))?;
            parser.take(Some)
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
        // A meaning names the vertices, and has a clause of its own for the number of edges.
        let is_counted = is_tree || vertices.is_none();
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
        Some(Rule::all(
            is_counted.then_some(count).into_iter().chain([Rule::Connected(columns, first, last)]),
        ))
    }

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
