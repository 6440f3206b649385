//! An undirected, weighted graph, stored as each node's run of neighbours.

use crate::order::most_first;

/// Two nodes, the lower first, and the weight between them.
pub type Edge = (usize, usize, f32);

#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    starts: Vec<usize>,
    neighbours: Vec<(u32, f32)>,
}

impl Graph {
    /// Edges between the same two nodes add up, and an edge from a node to itself is dropped.
    pub fn new(nodes: usize, edges: &[Edge]) -> Self {
        let mut starts = vec![0; nodes + 1];
        for &(a, b, _) in edges {
            starts[a + 1] += 1;
            starts[b + 1] += 1;
        }
        (0..nodes).for_each(|node| starts[node + 1] += starts[node]);
        let (mut listed, mut next) = (vec![(0, 0.0); 2 * edges.len()], starts.clone());
        for (from, to, weight) in edges.iter().flat_map(|&(a, b, weight)| [(a, b, weight), (b, a, weight)]) {
            listed[next[from]] = (to as u32, weight);
            next[from] += 1;
        }

        let mut graph = Self { starts: vec![0], neighbours: Vec::with_capacity(listed.len()) };
        for node in 0..nodes {
            let run = &mut listed[starts[node]..starts[node + 1]];
            run.sort_by_key(|&(other, _)| other);
            for same in run.chunk_by(|a, b| a.0 == b.0).filter(|same| same[0].0 as usize != node) {
                graph.neighbours.push((same[0].0, same.iter().map(|&(_, weight)| weight).sum()));
            }
            graph.starts.push(graph.neighbours.len());
        }
        graph
    }

    pub fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn pairs(&self) -> usize {
        self.neighbours.len() / 2
    }

    pub fn degree(&self, node: usize) -> usize {
        self.starts[node + 1] - self.starts[node]
    }

    /// A node's neighbours, rising, each with the weight between them.
    pub fn around(&self, node: usize) -> impl ExactSizeIterator<Item = (usize, f32)> + '_ {
        let run = &self.neighbours[self.starts[node]..self.starts[node + 1]];
        run.iter().map(|&(other, weight)| (other as usize, weight))
    }

    /// The summed weight of each node's edges.
    pub fn volumes(&self) -> Vec<f64> {
        (0..self.nodes()).map(|node| self.around(node).map(|(_, weight)| f64::from(weight)).sum()).collect()
    }

    pub fn edges(&self) -> impl Iterator<Item = Edge> + '_ {
        let from = |a| self.around(a).filter(move |&(b, _)| a < b).map(move |(b, weight)| (a, b, weight));
        (0..self.nodes()).flat_map(from)
    }

    /// The graph whose nodes are the groups.
    pub fn contracted(&self, groups: &Groups) -> Self {
        let edges: Vec<Edge> =
            self.edges().map(|(a, b, weight)| (groups.of[a], groups.of[b], weight)).collect();
        Self::new(groups.count, &edges)
    }

    /// The pieces that the graph falls into along the edges that `joins` accepts.
    pub fn pieces(&self, joins: impl Fn(usize, usize) -> bool) -> Groups {
        let mut joined = petgraph::unionfind::UnionFind::new(self.nodes());
        for (a, b, _) in self.edges().filter(|&(a, b, _)| joins(a, b)) {
            joined.union(a, b);
        }
        Groups::new(joined.into_labeling())
    }
}

/// A division of the nodes into groups, numbered from the largest.
#[derive(Clone, Debug, PartialEq)]
pub struct Groups {
    pub of: Vec<usize>,
    pub count: usize,
}

impl Groups {
    /// Every label must be less than the number of nodes.
    pub fn new(labels: Vec<usize>) -> Self {
        let members = Self { count: labels.len(), of: labels }.members();
        let members =
            most_first(members.into_iter().filter(|group| !group.is_empty()), |group| group.len() as f64);
        let mut of = vec![0; members.iter().map(Vec::len).sum()];
        for (index, group) in members.iter().enumerate() {
            group.iter().for_each(|&node| of[node] = index);
        }
        Self { of, count: members.len() }
    }

    pub fn members(&self) -> Vec<Vec<usize>> {
        let mut members = vec![Vec::new(); self.count];
        self.of.iter().enumerate().for_each(|(node, &group)| members[group].push(node));
        members
    }

    /// Each group's total of a figure that the nodes have.
    pub fn totals(&self, values: &[f64]) -> Vec<f64> {
        let mut totals = vec![0.0; self.count];
        self.of.iter().zip(values).for_each(|(&group, value)| totals[group] += value);
        totals
    }
}
