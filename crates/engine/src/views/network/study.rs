//! Everything that is worked out about the network in view.

use std::rc::Rc;

use pennant_core::network::{Bridge, Cliques, Clusters, Distances, Network, bridges};
use pennant_core::order::{by_name, most_first};
use pennant_core::season::{AsOf, Game, Season, Stage, Status, Team, TeamId};
use pennant_core::spelling::joined;
use pennant_report::Span;

use crate::context::Context;
use crate::views::filter::Filter;
use crate::words::{self, Lingo};

const CLIQUES: usize = 4;

pub struct Study {
    pub season: Rc<AsOf>,
    pub filter: Filter,
    pub lingo: Lingo,
    /// Whether the games still to play count.
    pub fixtures: bool,
    pub shape: Rc<Shape>,
    /// Absent while they are being worked out.
    pub distances: Option<Distances>,
}

/// Teams are given as the network's nodes.
pub struct Shape {
    pub network: Network,
    /// From the largest.
    pub components: Vec<Vec<usize>>,
    /// From the largest, without the teams that have no game.
    pub clusters: Vec<Vec<usize>>,
    pub modularity: f64,
    pub cliques: Cliques,
    pub bridges: Vec<Bridge>,
    pub regions: Vec<Region>,
    pub region_of: Vec<Option<usize>>,
}

/// The smallest group that the league puts its teams in.
pub struct Region {
    pub name: String,
    pub nodes: Vec<usize>,
    pub games_inside: usize,
    /// Against any other team, whether or not it is in view.
    pub games_outside: usize,
}

impl Study {
    pub fn new(context: &Context<'_>, filter: Filter, fixtures: bool) -> Self {
        let season = context.season();
        let teams: Vec<TeamId> =
            season.members().filter(|&team| filter.admits(&season.teams[team])).collect();
        let key = (&teams, fixtures);
        let shape = context.cached(key, || Shape::new(&season, &filter, teams.clone(), fixtures));
        let graph = &shape.network.graph;
        let step = |distances: &mut Distances| {
            distances.advance(graph);
            distances.progress()
        };
        let job = context.job("Measuring the network", key, || Distances::new(graph), step);
        let distances = job.borrow().is_finished().then(|| job.borrow().state.clone());
        Self { lingo: context.lingo(), season, filter, fixtures, shape, distances }
    }

    pub fn network(&self) -> &Network {
        &self.shape.network
    }

    pub fn team(&self, node: usize) -> &Team {
        &self.season.teams[self.network().teams[node]]
    }

    pub fn name(&self, node: usize) -> Span {
        words::team(&self.season, self.network().teams[node])
    }

    /// The games that count, with their indices, whether or not their teams are in view.
    pub fn games(&self) -> impl Iterator<Item = (usize, &Game)> {
        self.season.games.iter().enumerate().filter(|(_, game)| counts(game, self.fixtures))
    }

    /// What this league calls its regions.
    pub fn region_word(&self) -> String {
        let has_divisions = self.season.teams.iter().any(|team| team.division.is_some());
        let named = words::conference_noun(&mut self.shape.regions.iter().map(|region| &region.name));
        named.unwrap_or(if has_divisions { "Division" } else { "Conference" }).to_lowercase()
    }

    /// The regions that some teams come from, with how many from each, most first.
    pub fn regions_among(&self, nodes: &[usize]) -> Vec<(&Region, usize)> {
        let mut counts = vec![0; self.shape.regions.len()];
        nodes.iter().filter_map(|&node| self.shape.region_of[node]).for_each(|region| counts[region] += 1);
        most_first(self.shape.regions.iter().zip(counts).filter(|&(_, count)| count > 0), |&(_, count)| {
            count as f64
        })
    }

    /// The nodes with the most teams within two games of them first, and then those with the most opponents.
    pub fn best_connected(&self) -> Vec<usize> {
        let graph = &self.network().graph;
        let by_opponents = most_first(0..graph.nodes(), |&node| graph.degree(node) as f64);
        most_first(by_opponents, |&node| {
            self.distances.as_ref().map_or(0.0, |it| it.reach[node].within_two as f64)
        })
    }
}

pub fn counts(game: &Game, fixtures: bool) -> bool {
    game.rated_score().is_some()
        || (fixtures && game.status == Status::Scheduled && game.stage == Stage::Regular)
}

/// The team that the reader has named, or else the first whose name holds what was typed.
pub fn sought_team(context: &Context<'_>) -> Option<TeamId> {
    context.chosen_team("team").or_else(|| {
        let (season, typed) = (context.season(), context.view.get("team")?.trim().to_lowercase());
        let found = season
            .members()
            .filter_map(|team| Some((season.teams[team].name.to_lowercase().find(&typed)?, team)));
        found.min().map(|(_, team)| team)
    })
}

impl Shape {
    fn new(season: &Season, filter: &Filter, teams: Vec<TeamId>, fixtures: bool) -> Self {
        let pairs = || season.games.iter().filter(|game| counts(game, fixtures)).map(Game::pair);
        let network = Network::new(teams, pairs());
        let Clusters { groups, modularity } = Clusters::of(&network.graph);
        let mut clusters = groups.members();
        clusters.retain(|cluster| cluster.len() > 1);

        let (mut regions, region_of) = regions(season, filter, &network);
        for (a, b) in pairs() {
            match [a, b].map(|team| region_of[network.node_of(team)?]) {
                [Some(a), Some(b)] if a == b => regions[a].games_inside += 1,
                ends => ends.into_iter().flatten().for_each(|region| regions[region].games_outside += 1),
            }
        }
        let (components, cliques) = (network.components().members(), Cliques::of(&network.graph, CLIQUES));
        Self {
            components,
            clusters,
            modularity,
            cliques,
            bridges: bridges(&network.graph),
            regions,
            region_of,
            network,
        }
    }
}

fn regions(season: &Season, filter: &Filter, network: &Network) -> (Vec<Region>, Vec<Option<usize>>) {
    let name = |team: &Team| {
        Some(joined(&[filter.conference_of(team).as_deref(), team.division.as_deref()]))
            .filter(|name| !name.is_empty())
    };
    let named = by_name(network.teams.iter().map(|&team| name(&season.teams[team])).collect());
    let mut region_of = vec![None; network.teams.len()];
    let region = |(number, (name, nodes)): (usize, (String, Vec<usize>))| {
        nodes.iter().for_each(|&node| region_of[node] = Some(number));
        Region { name, nodes, games_inside: 0, games_outside: 0 }
    };
    (named.into_iter().enumerate().map(region).collect(), region_of)
}
