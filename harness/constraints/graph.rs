//! The connected components of a graph whose edges may be only partly drawn.

use super::set::Set;
use super::truth::{Key, Truth};

/// No input has the edges to join more vertices than this.
const MOST_VERTICES: i128 = 1 << 22;

pub struct Components {
    first: i128,
    /// A forest over the vertices, with one tree for each component.
    parents: Vec<usize>,
    count: usize,
    missing_edges: usize,
}

impl Components {
    pub fn new(first: i128, last: i128, edges: &[Option<Vec<Key>>]) -> Self {
        let count = last.saturating_sub(first).saturating_add(1).clamp(0, MOST_VERTICES) as usize;
        let mut graph = Self { first, parents: (0..count).collect(), count, missing_edges: 0 };
        for edge in edges {
            let Some([Key::Whole(from), Key::Whole(to)]) = edge.as_deref() else {
                graph.missing_edges += 1;
                continue;
            };
            if let Some((from, to)) = graph.root(*from).zip(graph.root(*to)).filter(|(a, b)| a != b)
            {
                graph.parents[from] = to;
                graph.count -= 1;
            }
        }
        graph
    }

    fn root(&mut self, vertex: i128) -> Option<usize> {
        let mut at =
            usize::try_from(vertex - self.first).ok().filter(|&at| at < self.parents.len())?;
        while self.parents[at] != at {
            self.parents[at] = self.parents[self.parents[at]];
            at = self.parents[at];
        }
        Some(at)
    }

    pub fn is_connected(&self) -> Truth {
        match self.count {
            0 | 1 => Some(true),
            count => (count > self.missing_edges + 1).then_some(false),
        }
    }

    /// Where the next edge from `vertex` must not lead, as no edge is left to spare.
    pub fn wasted_ends(&mut self, vertex: i128) -> Set {
        if self.count <= self.missing_edges {
            return Set::default();
        }
        let (own, all) = (self.root(vertex), self.first..self.first + self.parents.len() as i128);
        all.filter(|&other| self.root(other) == own).collect()
    }
}

/// `rows` are an adjacency matrix, in which the characters of `edges` mark an edge.
pub fn is_strongly_connected(rows: &[String], edges: &Set) -> bool {
    let is_edge = |from: usize, to: usize| {
        rows[from].as_bytes().get(to).is_some_and(|&cell| edges.contains(cell.into()))
    };
    let reaches_all = |is_edge: &dyn Fn(usize, usize) -> bool| {
        let (mut pending, mut unseen) = (vec![0], Vec::from_iter(1..rows.len()));
        while let Some(vertex) = pending.pop() {
            pending.extend(unseen.extract_if(.., |other| is_edge(vertex, *other)));
        }
        unseen.is_empty()
    };
    reaches_all(&is_edge) && reaches_all(&|from, to| is_edge(to, from))
}
