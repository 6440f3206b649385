//! The network in words and figures.

use pennant_core::network::Bridge;
use pennant_core::season::Parts;
use pennant_report::{Block, Figure, Format, Span, Text, counted, grouped, listed, text};

use super::study::Study;
use crate::context::Context;
use crate::words;

/// How many of each kind of thing are spelt out. The tables have the rest.
const FEW: usize = 4;

/// With enough decimals to show the sparsest league's.
fn percent(share: f64) -> String {
    Format::Percent(if share < 0.001 { 2 } else { u8::from(share < 0.1 || (0.99..1.0).contains(&share)) })
        .show(share)
}

pub fn lead(context: &Context<'_>, study: &Study) -> Block {
    let (network, parts) = (study.network(), &study.shape.components);
    let (teams, pairs, possible) = (network.teams.len(), network.graph.pairs(), network.possible_pairs());
    let among = study.filter.name().map(|name| format!(" in {name}")).unwrap_or_default();
    if pairs == 0 {
        return Block::lead(
            format!("No two teams{among} have met yet"),
            "Each game played will draw a line between two of them.",
        );
    }
    let (meet, share) = (if study.fixtures { "meet" } else { "have met" }, percent(network.density()));
    let apart = teams - parts[0].len();
    let (only, yet) = if network.density() < 0.25 { ("Only ", "yet") } else { ("", "and") };
    let opening = format!("{only}{share} of the pairs of teams{among} {meet}");
    let headline = match &study.distances {
        _ if pairs == possible => {
            format!("Every team{among} {} every other", if study.fixtures { "meets" } else { "has met" })
        }
        _ if apart > parts[0].len() => {
            format!("{opening}, in {} that no game joins", counted(parts.len(), "part"))
        }
        _ if apart > 0 => format!(
            "{opening}, and {} {} cut off from the rest",
            counted(apart, "team"),
            if apart == 1 { "is" } else { "are" }
        ),
        Some(distances) => {
            format!("{opening}, {yet} no two are more than {} apart", counted(distances.diameter, "game"))
        }
        None => opening,
    };
    let through = words::through(&study.season, context.cutoff);
    let met = if pairs == possible { "all".to_owned() } else { grouped(pairs) };
    let scope = format!(
        "That is {met} of the {} possible among {} {through}",
        counted(possible, "pair"),
        counted(teams, "team")
    );
    let farthest =
        study.distances.as_ref().filter(|distances| distances.diameter > 2).and_then(|distances| {
            let (a, b) = distances.farthest?;
            Some(text![
                " The furthest apart, such as ",
                study.name(a),
                " and ",
                study.name(b),
                format!(", are {} games from each other.", distances.diameter)
            ])
        });
    Block::lead(headline, text![scope.trim_end(), ".", farthest.unwrap_or_default()])
}

pub fn figures(study: &Study) -> Vec<Figure> {
    let shape = &study.shape;
    let diameter = match &study.distances {
        Some(distances) => {
            let mean =
                distances.mean_steps().map(|mean| format!("games apart at most; {mean:.1} on average"));
            Figure::new("Diameter", grouped(distances.diameter), mean.unwrap_or_default())
        }
        None => Figure::new("Diameter", "…", "being measured"),
    };
    let clique = format!("{}{}", shape.cliques.largest(), if shape.cliques.proven { "" } else { "+" });
    vec![
        Figure::new("Density", percent(shape.network.density()), "of possible pairs"),
        Figure::new(
            "Components",
            grouped(shape.components.len()),
            if shape.components.len() == 1 { "all in one piece" } else { "parts that never meet" },
        ),
        diameter,
        Figure::new(
            "Clusters",
            grouped(shape.clusters.len()),
            format!("modularity {}", Format::Decimal(2).show(shape.modularity)),
        ),
        Figure::new("Largest clique", clique, "teams that all meet"),
    ]
}

pub fn sections(study: &Study) -> Vec<Block> {
    if study.network().graph.pairs() == 0 {
        return Vec::new();
    }
    let section = |title: &str, (summary, items): (Text, Vec<Text>)| {
        let list = (!items.is_empty()).then_some(Block::List(items));
        [Block::heading(title), Block::Paragraph(summary)].into_iter().chain(list).collect()
    };
    vec![
        Block::Columns(vec![
            section("Who is cut off", isolation(study)),
            section("Games that hold it together", bridges(study)),
        ]),
        Block::Columns(vec![
            section("Best connected", best_connected(study)),
            section("Clusters and cliques", cliques(study)),
        ]),
    ]
}

/// Some teams by name, after their region where they have just one.
fn describe(study: &Study, nodes: &[usize]) -> Text {
    let names = listed(nodes.iter().map(|&node| study.name(node)), 3);
    match study.regions_among(nodes)[..] {
        [(region, count)] if count == region.nodes.len() && count == nodes.len() => {
            text![Span::strong(&region.name), ": ", names]
        }
        [(region, count)] if count == nodes.len() && count > 1 => {
            text!["Part of ", Span::strong(&region.name), ": ", names]
        }
        _ => names,
    }
}

fn isolation(study: &Study) -> (Text, Vec<Text>) {
    let (parts, regions, word) = (&study.shape.components, &study.shape.regions, study.region_word());
    let joined = Parts::new(&study.season, study.games().map(|(_, game)| game.pair()));
    let part = |nodes: &Vec<usize>| {
        let indirectly = joined.connect(study.network().teams[nodes[0]], study.network().teams[parts[0][0]]);
        text![describe(study, nodes), if indirectly { ", joined only through teams not drawn" } else { "" }]
    };
    let mut summary = match parts.len() {
        1 => "Nobody: a chain of games joins every team to every other.".to_owned(),
        count => format!(
            "The largest part has {}. Results alone cannot compare them with the {}.",
            counted(parts[0].len(), "team"),
            if count == 2 { "other part".to_owned() } else { format!("{} other parts", grouped(count - 1)) }
        ),
    };
    let isolated = regions.iter().filter(|region| region.games_outside == 0 && region.games_inside > 0);
    let isolated: Vec<&str> = isolated.map(|region| region.name.as_str()).collect();
    if regions.len() > 1 && !isolated.is_empty() {
        summary += &format!(" With no game outside the {word}: {}.", listed(isolated, FEW));
    }
    let outward = regions.iter().filter(|region| (1..region.games_inside).contains(&region.games_outside));
    if let Some(region) = outward
        .min_by_key(|region| 1000 * region.games_outside / (region.games_inside + region.games_outside))
    {
        let games = region.games_inside + region.games_outside;
        summary += &format!(
            " Of the {word}s that play outsiders, {} does so least: in {} of its {}.",
            region.name,
            region.games_outside,
            counted(games, "game")
        );
    }
    (summary.into(), parts.iter().skip(1).take(FEW).map(part).collect())
}

/// The index of the game that each bridge is.
pub fn bridge_games(study: &Study, bridges: &[Bridge]) -> Vec<usize> {
    let games: rustc_hash::FxHashMap<_, _> =
        study.games().map(|(index, game)| (game.pair(), index)).collect();
    let pair = |bridge: &Bridge| {
        [bridge.inner.min(bridge.outer), bridge.inner.max(bridge.outer)]
            .map(|node| study.network().teams[node])
    };
    bridges.iter().map(|bridge| games[&pair(bridge).into()]).collect()
}

fn bridges(study: &Study) -> (Text, Vec<Text>) {
    let all = &study.shape.bridges;
    let summary = match all.len() {
        0 => {
            return (
                "No single game is all that joins two parts: take any one away and nobody is cut off.".into(),
                Vec::new(),
            );
        }
        1 => "One game is some teams’ only link to the rest, so comparisons across it rest on that result."
            .to_owned(),
        count => format!(
            "Each of {} games is some teams’ only link to the rest, so comparisons across it rest on one result.",
            grouped(count)
        ),
    };
    let first = &all[..all.len().min(FEW)];
    let item = |(bridge, game): (&Bridge, usize)| {
        let others = if bridge.cut_off > 1 {
            format!(" and {}", counted(bridge.cut_off - 1, "other"))
        } else {
            String::new()
        };
        text![
            study.lingo.game(&study.season, &study.season.games[game]),
            format!(" is the only link to {}{others}", study.team(bridge.outer).name)
        ]
    };
    (summary.into(), first.iter().zip(bridge_games(study, first)).map(item).collect())
}

fn best_connected(study: &Study) -> (Text, Vec<Text>) {
    let Some(distances) = &study.distances else { return ("Being measured.".into(), Vec::new()) };
    let graph = &study.network().graph;
    if distances.diameter <= 2 {
        return (
            "Nobody stands out: every team that can be reached is an opponent or an opponent’s opponent."
                .into(),
            Vec::new(),
        );
    }
    let item = |node: usize| {
        let reach = format!(
            ": {}, through {}",
            counted(distances.reach[node].within_two, "team"),
            counted(graph.degree(node), "opponent")
        );
        text![study.name(node), reach]
    };
    let summary = "These have the most teams as an opponent or an opponent’s opponent, so their results say the most about the league.";
    (summary.into(), study.best_connected().into_iter().take(FEW).map(item).collect())
}

fn cliques(study: &Study) -> (Text, Vec<Text>) {
    let shape = &study.shape;
    let clusters = match (shape.clusters.len(), shape.modularity) {
        (..2, _) => "The schedule has no clusters.".to_owned(),
        (count, ..0.3) => format!("The schedule mixes well: its {} clusters are faint.", grouped(count)),
        (count, _) => format!(
            "The games alone sort the teams into {} clusters that mostly play among themselves.",
            grouped(count)
        ),
    };
    let cliques = shape.cliques.found.iter().filter(|clique| clique.len() > 2);
    let items: Vec<Text> =
        cliques.map(|clique| text![format!("{} teams. ", clique.len()), describe(study, clique)]).collect();
    let opening = match (items.is_empty(), shape.cliques.proven) {
        (true, _) => " No three teams all meet.",
        (_, true) => " The largest separate groups in which everyone meets everyone:",
        (_, false) => " It is too dense to search in full, but here everyone meets everyone:",
    };
    ((clusters + opening).into(), items)
}
