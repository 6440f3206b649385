//! The games that alone hold two parts of the schedule together.

use super::graph::Graph;
use crate::order::most_first;

/// A pair that met once, and that no other chain of games joins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bridge {
    /// The end in the larger part.
    pub inner: usize,
    pub outer: usize,
    /// How many nodes the bridge alone keeps joined, `outer` among them.
    pub cut_off: usize,
}

/// By Tarjan's depth-first search, with a stack of its own so that a long chain cannot overflow the real one.
/// The bridge that holds the most comes first.
pub fn bridges(graph: &Graph) -> Vec<Bridge> {
    // When each node was entered, and the earliest node that its subtree has an edge to.
    let (mut entered, mut earliest) = (vec![0; graph.nodes()], vec![0; graph.nodes()]);
    let (mut clock, mut found) = (0, Vec::new());
    for root in 0..graph.nodes() {
        if entered[root] > 0 {
            continue;
        }
        clock += 1;
        (entered[root], earliest[root]) = (clock, clock);
        let (before, mut stack) = (found.len(), vec![(root, root, graph.around(root))]);
        while let Some((node, parent, neighbours)) = stack.last_mut() {
            let (node, parent) = (*node, *parent);
            match neighbours.next() {
                Some((other, _)) if entered[other] == 0 => {
                    clock += 1;
                    (entered[other], earliest[other]) = (clock, clock);
                    stack.push((other, node, graph.around(other)));
                }
                Some((other, games)) if other != parent || games > 1.0 => {
                    earliest[node] = entered[other].min(earliest[node]);
                }
                Some(_) => {}
                None => {
                    stack.pop();
                    earliest[parent] = earliest[node].min(earliest[parent]);
                    if earliest[node] > entered[parent] {
                        found.push(Bridge { inner: parent, outer: node, cut_off: clock + 1 - entered[node] });
                    }
                }
            }
        }
        let size = clock + 1 - entered[root];
        for bridge in found[before..].iter_mut().filter(|bridge| 2 * bridge.cut_off > size) {
            *bridge = Bridge { inner: bridge.outer, outer: bridge.inner, cut_off: size - bridge.cut_off };
        }
    }
    most_first(found, |bridge| bridge.cut_off as f64)
}
