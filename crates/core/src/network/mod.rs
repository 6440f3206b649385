//! The schedule as a network of teams and games.
//!
//! ```
//! use pennant_core::demo;
//! use pennant_core::network::Network;
//!
//! let season = demo::Schools::default().generate().league.seasons.remove(0);
//! let network = Network::of_rated(&season);
//! assert_eq!(network.components().count, 2);
//! ```

mod bridges;
mod cliques;
mod clusters;
mod distances;
mod graph;
mod layout;
mod pair;
mod repulsion;

pub use bridges::{Bridge, bridges};
pub use cliques::Cliques;
pub use clusters::Clusters;
pub use distances::{Distances, Reach};
pub use graph::{Graph, Groups};
pub use layout::Layout;
pub use pair::{CommonOpponent, chain_of_wins, common_opponents};

use crate::season::{Season, TeamId};

/// Some teams as nodes, joined by the games among them. An edge weighs as many games as its pair has.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// Each node's team, rising.
    pub teams: Vec<TeamId>,
    pub graph: Graph,
}

impl Network {
    /// `teams` must be in rising order. A pair with any other team in it is left out.
    pub fn new(teams: Vec<TeamId>, pairs: impl Iterator<Item = (TeamId, TeamId)>) -> Self {
        let mut nodes = vec![None; teams.last().map_or(0, |last| last + 1)];
        teams.iter().enumerate().for_each(|(node, &team)| nodes[team] = Some(node));
        let edges: Vec<_> =
            pairs.filter_map(|(a, b)| Some(((*nodes.get(a)?)?, (*nodes.get(b)?)?, 1.0))).collect();
        Self { graph: Graph::new(teams.len(), &edges), teams }
    }

    /// The members, and the rated games among them.
    pub fn of_rated(season: &Season) -> Self {
        Self::new(season.members().collect(), season.rated().map(|(game, _)| game.pair()))
    }

    pub fn node_of(&self, team: TeamId) -> Option<usize> {
        self.teams.binary_search(&team).ok()
    }

    /// The pairs that could meet, each counted once.
    pub fn possible_pairs(&self) -> usize {
        self.teams.len() * self.teams.len().saturating_sub(1) / 2
    }

    /// The pairs that met, over the pairs that could.
    pub fn density(&self) -> f64 {
        self.graph.pairs() as f64 / self.possible_pairs().max(1) as f64
    }

    /// The parts that no chain of games joins. A team with no game is a part by itself.
    pub fn components(&self) -> Groups {
        self.graph.pieces(|_, _| true)
    }
}

#[cfg(test)]
mod tests;
