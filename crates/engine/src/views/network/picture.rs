//! The network as a picture: where each team goes, and its size, colour and tooltip.

use pennant_charts::network::{Named, colour, colour_with_key};
use pennant_core::network::{Layout, Network};
use pennant_core::order::{by_name, most_first};
use pennant_core::season::{Cutoff, Game, Stage, Status};
use pennant_core::spelling::capitalised;
use pennant_report::network::{self as drawn, Edge, Node, Point};
use pennant_report::{Action, Choice, Control, Field, counted, ordinal};

use super::study::{Study, sought_team};
use super::two_teams;
use crate::context::{Context, Rated};
use crate::words;

#[derive(Clone, Copy, PartialEq)]
enum Colouring {
    Region,
    Class,
    Cluster,
}

impl Colouring {
    /// Those that the data allows, the default first.
    fn offered(study: &Study) -> Vec<Self> {
        let has_classes =
            (0..study.network().teams.len()).any(|node| study.team(node).class != study.team(0).class);
        let all = [
            (Self::Region, study.shape.regions.len() > 1),
            (Self::Class, has_classes),
            (Self::Cluster, true),
        ];
        all.into_iter().filter_map(|(colouring, allowed)| allowed.then_some(colouring)).collect()
    }

    fn chosen(context: &Context<'_>, study: &Study) -> Self {
        let offered = Self::offered(study);
        offered.iter().copied().find(|it| context.view.get("colour") == Some(it.name())).unwrap_or(offered[0])
    }

    fn name(self) -> &'static str {
        match self {
            Self::Region => "region",
            Self::Class => "class",
            Self::Cluster => "cluster",
        }
    }

    fn word(self, study: &Study) -> String {
        if self == Self::Region { study.region_word() } else { self.name().to_owned() }
    }
}

pub fn colour_control(context: &Context<'_>, study: &Study) -> Option<Control> {
    let choice = |it: Colouring| Choice::new(it.name(), capitalised(&it.word(study)));
    let choices: Vec<Choice> = Colouring::offered(study).into_iter().map(choice).collect();
    let chosen = Colouring::chosen(context, study).name();
    (choices.len() > 1).then(|| Field::tabs("Colour by", chosen, choices).on(Action::choose("colour")))
}

/// Each node's place, once the layout has settled. It follows the real season's whole schedule, so that teams
/// stay put through the weeks and under a what-if; only a team that the what-if adds brings games of its own.
pub fn places(context: &Context<'_>, study: &Study) -> Option<Vec<Point>> {
    let (recorded, teams) = (context.recorded(), &study.network().teams);
    let added: Vec<_> =
        study.season.games.iter().map(Game::pair).filter(|pair| pair.1 >= recorded.teams.len()).collect();
    let start = || {
        let stands = |game: &&Game| {
            game.stage != Stage::Exhibition && !matches!(game.status, Status::Cancelled { .. })
        };
        let pairs = recorded.games.iter().filter(stands).map(Game::pair).chain(added.iter().copied());
        Layout::new(&Network::new(teams.clone(), pairs).graph)
    };
    let step = |layout: &mut Layout| {
        layout.advance();
        layout.progress()
    };
    let job =
        context.real().through(Cutoff::Latest).job("Laying out the network", (teams, &added), start, step);
    let job = job.borrow();
    job.is_finished().then(|| job.state.places())
}

pub fn picture(context: &Context<'_>, study: &Study, places: &[Point]) -> drawn::Network {
    let (network, rated) = (study.network(), context.rated(context.model()).ok());
    let (colouring, through) =
        (Colouring::chosen(context, study), words::through(&study.season, context.cutoff));
    let nodes = nodes(study, rated.as_deref(), places);
    let by_merit = most_first(0..nodes.len(), |&node| nodes[node].size.into());

    let node_of = |team| network.node_of(team).map(|node| node as u32);
    let chain = two_teams::chain(context)
        .into_iter()
        .filter_map(|[winner, loser]| Some([node_of(winner)?, node_of(loser)?]));
    let among = study.filter.name().map(|name| format!("in {name} ")).unwrap_or_default();
    let sizes =
        rated.map(|rated| format!(" and sized by its {} rating", rated.about.title)).unwrap_or_default();
    let mut picture = drawn::Network {
        title: format!("Who {} whom {among}{through}", if study.fixtures { "plays" } else { "has played" })
            .trim_end()
            .into(),
        caption: format!(
            "Each dot is a team, coloured by {}{sizes}. Lines are games, which pull teams together.",
            colouring.word(study)
        ),
        nodes,
        by_merit: numbered(&by_merit),
        edges: edges(study),
        selected: sought_team(context).and_then(node_of),
        chain: chain.collect(),
        ..drawn::Network::default()
    };
    let regions =
        || study.shape.regions.iter().map(|region| (region.name.clone(), numbered(&region.nodes))).collect();
    match colouring {
        Colouring::Region => colour(&mut picture, regions()),
        Colouring::Class => colour_with_key(&mut picture, classes(study), regions()),
        Colouring::Cluster => {
            let clusters = study.shape.clusters.iter().zip(1..);
            colour(
                &mut picture,
                clusters.map(|(nodes, number)| (format!("Cluster {number}"), numbered(nodes))).collect(),
            );
        }
    }
    picture
}

fn numbered(nodes: &[usize]) -> Vec<u32> {
    nodes.iter().map(|&node| node as u32).collect()
}

fn classes(study: &Study) -> Vec<Named> {
    let names = (0..study.network().teams.len()).map(|node| study.team(node).class.clone());
    by_name(names.collect()).into_iter().map(|(name, nodes)| (name, numbered(&nodes))).collect()
}

fn nodes(study: &Study, rated: Option<&Rated>, places: &[Point]) -> Vec<Node> {
    let (teams, records) = (&study.network().teams, study.season.rated_records());
    let strength =
        |team: usize| rated.and_then(|rated| Some(rated.about.scale.strength(rated.fit.ratings[team]?)));
    let strengths = || teams.iter().filter_map(|&team| strength(team));
    let (least, most) = (strengths().fold(f64::MAX, f64::min), strengths().fold(f64::MIN, f64::max));
    let node = |(node, (&team, &at)): (usize, (&usize, &Point))| {
        let region = study.shape.region_of[node].map(|region| &study.shape.regions[region].name);
        let mut lines: Vec<String> =
            region.or(study.team(node).class.as_ref()).cloned().into_iter().collect();
        lines.push(format!(
            "{}, with {} here",
            records[team],
            counted(study.network().graph.degree(node), "opponent")
        ));
        lines.extend(rated.and_then(|rated| {
            let rank =
                rated.ranking.ranks[team].map(|rank| format!(", {}", ordinal(rank))).unwrap_or_default();
            Some(format!(
                "Rated {}{rank}",
                words::rating_format(rated.about.scale).show(rated.fit.ratings[team]?)
            ))
        }));
        let size = match strength(team) {
            _ if most - least < 1e-9 => 0.5,
            strength => strength.map_or(0.0, |strength| (strength - least) / (most - least)),
        };
        Node { name: study.team(node).name.clone(), at, size: size as f32, colour: 0, tip: lines.join("\n") }
    };
    teams.iter().zip(places).enumerate().map(node).collect()
}

fn edges(study: &Study) -> Vec<Edge> {
    let network = study.network();
    let mut edges: Vec<Edge> =
        network.graph.edges().map(|(a, b, _)| Edge { ends: [a as u32, b as u32], lead: 0 }).collect();
    for (game, score) in study.season.rated().filter(|(_, score)| score.margin() != 0.0) {
        let (first, second) = game.pair();
        let ends = network.node_of(first).zip(network.node_of(second)).map(|(a, b)| [a as u32, b as u32]);
        if let Some(index) = ends.and_then(|ends| edges.binary_search_by_key(&ends, |edge| edge.ends).ok()) {
            let first_won = (score.margin() > 0.0) == (game.home == first);
            edges[index].lead = (edges[index].lead + if first_won { 1 } else { -1 }).clamp(-100, 100);
        }
    }
    edges
}
