//! The largest sets of teams that have all played each other.
//!
//! By branch and bound, with Tomita and Seki's colouring bound. The problem is NP-hard, so the search has a
//! budget of work, and says when it ran out.

use super::graph::Graph;
use crate::order::most_first;

/// In operations on words. Real schedules need a small fraction of it.
const BUDGET: u64 = 120_000_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Cliques {
    /// The largest clique, then the largest among the nodes left, and so on.
    pub found: Vec<Vec<usize>>,
    /// Whether the first is known to be the largest.
    pub proven: bool,
}

impl Cliques {
    pub fn of(graph: &Graph, wanted: usize) -> Self {
        let mut order = most_first(0..graph.nodes(), |&node| graph.degree(node) as f64);
        let mut search =
            Search { work: 0, nodes: Vec::new(), rows: Vec::new(), chosen: Vec::new(), best: Vec::new() };
        let mut cliques = Self { found: Vec::new(), proven: true };
        while cliques.found.len() < wanted && !order.is_empty() {
            let clique = search.largest(graph, &order);
            if search.work > BUDGET {
                cliques.proven = !cliques.found.is_empty();
                cliques.found.extend((!cliques.proven).then_some(clique));
                break;
            }
            order.retain(|node| clique.binary_search(node).is_err());
            cliques.found.push(clique);
        }
        cliques
    }

    pub fn largest(&self) -> usize {
        self.found.first().map_or(0, Vec::len)
    }
}

/// A set of the nodes in hand, one bit each.
type Bits = Vec<u64>;

fn first(bits: &[u64]) -> Option<usize> {
    let word = bits.iter().position(|&word| word != 0)?;
    Some(64 * word + bits[word].trailing_zeros() as usize)
}

fn flip(bits: &mut [u64], index: usize) {
    bits[index / 64] ^= 1 << (index % 64);
}

struct Search {
    work: u64,
    /// The nodes in hand, and which of them each one meets.
    nodes: Vec<usize>,
    rows: Vec<Bits>,
    chosen: Vec<usize>,
    best: Vec<usize>,
}

impl Search {
    /// Tries each node as the last of a clique. With the busiest first, a node has few neighbours before it.
    fn largest(&mut self, graph: &Graph, order: &[usize]) -> Vec<usize> {
        let mut places = vec![usize::MAX; graph.nodes()];
        order.iter().enumerate().for_each(|(place, &node)| places[node] = place);
        let mut slots = vec![None; graph.nodes()];
        self.best = vec![order[0]];
        for &node in order.iter().rev() {
            self.nodes = graph
                .around(node)
                .map(|(other, _)| other)
                .filter(|&other| places[other] < places[node])
                .collect();
            if self.nodes.len() >= self.best.len() && self.work <= BUDGET {
                self.chosen = vec![node];
                let everyone = self.take_in_hand(graph, &mut slots);
                self.extend(everyone);
            }
        }
        most_first(std::mem::take(&mut self.best), |&node| -(node as f64))
    }

    fn take_in_hand(&mut self, graph: &Graph, slots: &mut [Option<usize>]) -> Bits {
        let mut everyone = vec![0; self.nodes.len().div_ceil(64)];
        self.rows = vec![everyone.clone(); self.nodes.len()];
        for (slot, &node) in self.nodes.iter().enumerate() {
            slots[node] = Some(slot);
            flip(&mut everyone, slot);
        }
        for (row, &node) in self.rows.iter_mut().zip(&self.nodes) {
            graph.around(node).filter_map(|(other, _)| slots[other]).for_each(|slot| flip(row, slot));
            self.work += graph.degree(node) as u64;
        }
        self.nodes.iter().for_each(|&node| slots[node] = None);
        everyone
    }

    /// Grows the chosen clique from `candidates`, each of which meets all of it.
    fn extend(&mut self, mut candidates: Bits) {
        if self.chosen.len() > self.best.len() {
            self.best.clone_from(&self.chosen);
        }
        for (slot, colours) in self.coloured(&candidates).into_iter().rev() {
            if self.chosen.len() + colours <= self.best.len() || self.work > BUDGET {
                return;
            }
            self.chosen.push(self.nodes[slot]);
            self.extend(candidates.iter().zip(&self.rows[slot]).map(|(a, b)| a & b).collect());
            self.chosen.pop();
            flip(&mut candidates, slot);
        }
    }

    /// The candidates in order of a greedy colouring, with the colours used so far. A clique has one of each at most.
    fn coloured(&mut self, candidates: &[u64]) -> Vec<(usize, usize)> {
        let (mut left, mut open) = (candidates.to_vec(), candidates.to_vec());
        let (mut coloured, mut colours) = (Vec::new(), 0);
        while first(&left).is_some() {
            colours += 1;
            open.copy_from_slice(&left);
            while let Some(slot) = first(&open) {
                flip(&mut left, slot);
                flip(&mut open, slot);
                open.iter_mut().zip(&self.rows[slot]).for_each(|(open, met)| *open &= !met);
                coloured.push((slot, colours));
            }
        }
        self.work += ((coloured.len() + 4) * (candidates.len() + 4)) as u64;
        coloured
    }
}
