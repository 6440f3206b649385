//! The network's full lists: teams, regions, clusters and bridges.

use pennant_core::order::most_first;
use pennant_report::{Block, Cell, Column, Format, Shown, Table, listed};

use super::findings::bridge_games;
use super::study::Study;
use crate::context::Context;
use crate::words;

pub fn folds(context: &Context<'_>, study: &Study) -> Vec<Block> {
    let shape = &study.shape;
    let fold = |id, title: &str, rows: usize, table: fn(&Study) -> Table| {
        (rows > 0).then(|| context.fold(id, title, || Ok(vec![table(study).into()])))
    };
    let folds = [
        fold("connections", "Every team’s connections", shape.network.graph.pairs(), connections),
        fold(
            "regions",
            &format!("Every {}’s ties to the rest", study.region_word()),
            shape.regions.len(),
            regions,
        ),
        fold("clusters", "Every cluster", shape.clusters.len(), clusters),
        fold("bridges", "Every game that alone joins two parts", shape.bridges.len(), bridges),
    ];
    folds.into_iter().flatten().collect()
}

fn count(name: &str, title: &str, help: &str) -> Column {
    Column::new(name, title, Format::Decimal(0), help)
}

/// Each node's group, counting from 1.
fn numbers(nodes: usize, groups: &[Vec<usize>]) -> Vec<Option<usize>> {
    let mut numbers = vec![None; nodes];
    groups
        .iter()
        .zip(1..)
        .for_each(|(group, number)| group.iter().for_each(|&node| numbers[node] = Some(number)));
    numbers
}

fn connections(study: &Study) -> Table {
    let (shape, graph) = (&study.shape, &study.network().graph);
    let reach = |node: usize| study.distances.as_ref().map(|distances| distances.reach[node]);
    let outsiders = |&node: &usize| {
        let own = shape.region_of[node]?;
        Some(graph.around(node).filter(|&(other, _)| shape.region_of[other] != Some(own)).count())
    };
    let [clusters, parts] = [&shape.clusters, &shape.components].map(|groups| numbers(graph.nodes(), groups));
    let steps = "The games in the shortest chain to another team, on average over those that it can reach.";
    Table::of("connections", "Connections", study.best_connected())
        .column(Column::team(), |&node| Cell::team(&study.team(node).name))
        .column(count("within_two", "Within two", "Its opponents and their opponents."), |&node| {
            reach(node).map(|reach| reach.within_two)
        })
        .column(
            count("opponents", "Opponents", "The different teams in the network that it meets."),
            |&node| graph.degree(node),
        )
        .column_if_any(
            count(
                "outsiders",
                "Outsiders",
                &format!("Its opponents from outside its {}.", study.region_word()),
            ),
            outsiders,
        )
        .column(Column::new("mean_distance", "Distance", Format::Decimal(2), steps), |&node| {
            reach(node)?.mean_steps()
        })
        .column(
            Column::new("cluster", "Cluster", Format::Rank, "Clusters are numbered from the largest."),
            |&node| clusters[node],
        )
        .column(
            Column::new("component", "Component", Format::Rank, "No game joins one component to another.")
                .shown(Shown::Wide),
            |&node| parts[node],
        )
        .build()
}

fn regions(study: &Study) -> Table {
    let regions = &study.shape.regions;
    let share = |index: usize| {
        regions[index].games_outside as f64
            / (regions[index].games_inside + regions[index].games_outside).max(1) as f64
    };
    let order = most_first(0..regions.len(), |&index| -share(index));
    Table::of("regions", "Ties to the rest of the league", order)
        .caption("The most isolated come first.")
        .column(Column::text("name", "Name"), |&index| regions[index].name.as_str())
        .column(count("teams", "Teams", "Its members."), |&index| regions[index].nodes.len())
        .column(count("games_inside", "Inside", "Games between two of its teams."), |&index| {
            regions[index].games_inside
        })
        .column(
            count("games_outside", "Outside", "Games against any other team, guests included."),
            |&index| regions[index].games_outside,
        )
        .column(
            Column::new(
                "share_outside",
                "Share outside",
                Format::Percent(0),
                "The less, the less its teams can be compared with others.",
            ),
            |&index| share(index),
        )
        .build()
}

fn clusters(study: &Study) -> Table {
    let makeup = |nodes: &[usize]| {
        listed(
            study
                .regions_among(nodes)
                .into_iter()
                .map(|(region, count)| format!("{} ({count})", region.name)),
            3,
        )
    };
    Table::of("clusters", "Clusters", study.shape.clusters.iter().zip(1_usize..))
        .caption("Found from the games alone, by the Louvain method.")
        .column(
            Column::new("cluster", "Cluster", Format::Rank, "Clusters are numbered from the largest."),
            |row| row.1,
        )
        .column(count("teams", "Teams", "How many teams it has."), |row| row.0.len())
        .column_if_any(Column::text("drawn_from", "Drawn from"), |row| makeup(row.0))
        .column(Column::text("members", "Members"), |row| {
            listed(row.0.iter().map(|&node| study.name(node)), 3)
        })
        .build()
}

fn bridges(study: &Study) -> Table {
    let (season, bridges) = (&study.season, &study.shape.bridges);
    Table::of("bridges", "Games that alone join two parts", bridges.iter().zip(bridge_games(study, bridges)))
        .column(words::when_column(), |row| words::when_cell(season, row.1))
        .column(Column::text("game", "Game"), |row| study.lingo.game(season, &season.games[row.1]))
        .column(count("cut_off", "Teams held", "How many teams would be cut off without it."), |row| {
            row.0.cut_off
        })
        .column(Column::text("side", "On the side of"), |row| Cell::team(&study.team(row.0.outer).name))
        .build()
}
