//! Any two teams: their meetings, the chains of wins between them, and their common opponents.

use pennant_core::network::{CommonOpponent, chain_of_wins, common_opponents};
use pennant_core::season::{Record, TeamId};
use pennant_report::{Action, Block, Column, Format, Table, Text, counted, listed, text};

use super::study::sought_team;
use crate::context::Context;
use crate::views::filter::team_field;
use crate::words;

/// The view parameter for the second team.
const RIVAL: &str = "rival";

fn chosen_pair(context: &Context<'_>) -> Option<[TeamId; 2]> {
    Some([sought_team(context)?, context.chosen_team(RIVAL)?]).filter(|[a, b]| a != b)
}

/// The winner and loser of each game in the chain from the first team to the second, or else the other way.
pub fn chain(context: &Context<'_>) -> Vec<[TeamId; 2]> {
    let season = context.season();
    let games = chosen_pair(context)
        .and_then(|[a, b]| chain_of_wins(&season, a, b).or_else(|| chain_of_wins(&season, b, a)));
    let sides = |index: usize| {
        let game = &season.games[index];
        Some(if game.score()?.margin() > 0.0 { [game.home, game.away] } else { [game.away, game.home] })
    };
    games.into_iter().flatten().filter_map(sides).collect()
}

pub fn section(context: &Context<'_>) -> Vec<Block> {
    let season = context.season();
    let field = |label, team, parameter| {
        team_field(&season, label, team, Some("Choose a team")).on(Action::choose(parameter))
    };
    let fields =
        vec![field("From", sought_team(context), "team"), field("To", context.chosen_team(RIVAL), RIVAL)];
    let mut blocks = vec![Block::heading("From one team to another"), Block::Controls(fields)];
    let Some([a, b]) = chosen_pair(context) else {
        blocks.push(Block::paragraph("Choose two teams to see their common opponents, and the shortest chain of wins from each to the other."));
        return blocks;
    };
    blocks.push(Block::Columns(vec![chain_blocks(context, a, b), chain_blocks(context, b, a)]));
    blocks.extend(opponent_blocks(context, [a, b]));
    blocks
}

fn chain_blocks(context: &Context<'_>, from: TeamId, to: TeamId) -> Vec<Block> {
    let (season, lingo) = (&context.season(), context.lingo());
    let (first, last) = (words::team(season, from), words::team(season, to));
    let Some(games) = chain_of_wins(season, from, to) else {
        return vec![Block::paragraph(text!["No chain of wins leads from ", first, " to ", last, "."])];
    };
    let summary = match games.len() {
        1 => text![first, " beat ", last, ":"],
        wins => text![format!("{wins} wins lead from "), first, " to ", last, ":"],
    };
    vec![
        Block::Paragraph(summary),
        Block::List(games.iter().map(|&game| lingo.game(season, &season.games[game])).collect()),
    ]
}

fn opponent_blocks(context: &Context<'_>, pair: [TeamId; 2]) -> Vec<Block> {
    let (season, lingo) = (&context.season(), context.lingo());
    let opponents = common_opponents(season, pair);
    if opponents.is_empty() {
        return vec![Block::paragraph("They have no opponent in common.")];
    }
    let results = |opponent: &CommonOpponent, which: usize| -> Vec<_> {
        let games = opponent.games[which].iter().map(|&index| &season.games[index]);
        games.filter_map(|game| game.side_of(pair[which]).zip(game.score())).collect()
    };
    let record = |opponents: &[CommonOpponent], which: usize| {
        let mut record = Record::default();
        opponents
            .iter()
            .flat_map(|opponent| results(opponent, which))
            .for_each(|(side, score)| record.add(side.points(score)));
        record
    };
    let margin = |record: Record| (record.points_for - record.points_against) / f64::from(record.games());
    let went = |which: usize| -> Text {
        let record = record(&opponents, which);
        text![
            words::team(season, pair[which]),
            format!(" went {} ({} a game)", lingo.record(record), Format::Signed(1).show(margin(record)))
        ]
    };
    let summary = text![
        format!("Against {}, ", counted(opponents.len(), "common opponent")),
        went(0),
        " and ",
        went(1),
        "."
    ];

    let mut table = Table::of("common-opponents", "Common opponents", &opponents)
        .column(Column::text("opponent", "Opponent"), |opponent| words::team_cell(season, opponent.team));
    for (which, name) in ["first_team", "second_team"].into_iter().enumerate() {
        table = table.column(Column::text(name, &season.teams[pair[which]].name), |opponent| {
            listed(results(opponent, which).into_iter().map(|(side, score)| lingo.result(side, score)), 4)
        });
    }
    let help = format!(
        "How much better {} did than {}, by average margin.",
        season.teams[pair[0]].name, season.teams[pair[1]].name
    );
    let table = table.column(Column::new("difference", "Difference", Format::Signed(1), help), |&opponent| {
        let [first, second] = [0, 1].map(|which| margin(record(std::slice::from_ref(opponent), which)));
        first - second
    });
    vec![Block::Paragraph(summary), table.build().into()]
}
