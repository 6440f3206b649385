//! The scoreboard, and every game's prediction.

use pennant_core::backtest::Measure;
use pennant_report::{Cell, Column, Format, Mark, Shown, Table, grouped};

use super::board::{Board, LINE, Row, Standings};
use super::measures::{MEASURES, Shape};
use super::replays;
use crate::context::Context;
use crate::{Answer, Refusal, words};

/// The command line lets every job run to its end.
fn unfinished() -> Refusal {
    Refusal("The replay has not finished.".into())
}

pub fn backtest_table(context: &Context<'_>) -> Answer<Table> {
    let board = Board::of(context, &context.chosen_seasons()).ok_or_else(unfinished)?;
    board.absences().into_iter().for_each(|absence| context.note(absence));
    Ok(scoreboard(&board.standings(MEASURES[0].measure)?, &MEASURES[0], &MEASURES))
}

/// Ranked by the measure of one `shape`, with a column for each of those `offered`.
pub fn scoreboard(standings: &Standings<'_>, shape: &Shape, offered: &[Shape]) -> Table {
    let leader = standings.leader;
    let page = |name, title| Column::text(name, title).shown(Shown::Page);
    let games = Column::new("games", "Games", Format::Decimal(0), "The games that its rank rests on.");
    let mut table = Table::of("backtest", "The scoreboard", &standings.rows)
        .caption("Out of sample: every game was predicted before its result was known.")
        .column(
            Column::new("rank", "Rank", Format::Rank, "Among the models that predicted every game."),
            |row| row.rank,
        )
        .column(Column::data("model"), |row| row.entrant.name)
        .column(page("title", "Model"), |row| row.entrant.title)
        .column(games.shown(Shown::Wide), |row| {
            let games = row.entrant.entry.games(shape.measure);
            Cell::Worded(games as f64, grouped(games))
        });
    for other in offered {
        let is_key = other.measure == shape.measure || other.measure == Measure::Accuracy;
        let column = Column::new(other.name, other.title, other.format, other.help);
        table = table.column(column.shown(if is_key { Shown::Everywhere } else { Shown::Wide }), |row| {
            row.entrant.entry.score(other.measure)
        });
    }
    let verdict = |row: &Row<'_>| {
        let gap = row.gap?;
        if shape.is_level(gap.mean) {
            return Some("Level".to_owned());
        }
        let side = if shape.measure.as_loss(gap.mean) < 0.0 { "Better" } else { "Worse" };
        Some(if gap.could_be_luck() { format!("{side}, but could be luck") } else { side.to_owned() })
    };
    let help =
        format!("Its {} against the leader’s on the same games, judged by a 95% interval.", shape.title);
    table
        .column(Column::data("gap"), |row| row.gap.map(|gap| gap.mean))
        .column(Column::data("gap_low"), |row| row.gap.map(|gap| gap.low))
        .column(Column::data("gap_high"), |row| row.gap.map(|gap| gap.high))
        .column(
            Column::new("verdict", format!("Against {}", leader.title), Format::Text, help)
                .shown(Shown::Wide),
            |row| verdict(row),
        )
        .marks(|row| match row.entrant.name {
            LINE => Mark::Muted,
            name if name == leader.name => Mark::Highlight,
            _ => Mark::None,
        })
        .build()
}

pub fn predictions_table(context: &Context<'_>) -> Answer<Table> {
    let mut all = Table::default();
    for moment in context.chosen_seasons() {
        let season = moment.season();
        if !season.has_order() && !season.games.is_empty() {
            context.note("The games have no dates or weeks, so they are predicted in the order of the rows.");
        }
        let predictions = replays::predictions(&moment, context.chance_model())?.ok_or_else(unfinished)?;
        let table = Table::of("predictions", "Predictions", season.games.iter().zip(predictions))
            .column(Column::data("season"), |_| season.year)
            .column(Column::data("date"), |(game, _)| words::date_cell(&season, game))
            .column(Column::data("week"), |(game, _)| game.week)
            .column(Column::data("home"), |(game, _)| words::team_cell(&season, game.home))
            .column(Column::data("away"), |(game, _)| words::team_cell(&season, game.away))
            .column(Column::data("home_win"), |(_, prediction)| prediction.home_win)
            .column(Column::data("draw"), |(_, prediction)| prediction.draw)
            .column(Column::data("away_win"), |(_, prediction)| prediction.away_win())
            .column(Column::data("home_margin"), |(_, prediction)| prediction.home_margin)
            .column(Column::data("home_score"), |(game, _)| game.score().map(|score| score.home))
            .column(Column::data("away_score"), |(game, _)| game.score().map(|score| score.away))
            .column(Column::data("neutral"), |(game, _)| game.neutral)
            .column(Column::data("stage"), |(game, _)| Cell::from(game.stage.name()));
        all.append(table.build());
    }
    Ok(all)
}
