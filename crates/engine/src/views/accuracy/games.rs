//! Chances and spreads for the games to come, and the upsets among those played.

use pennant_core::backtest::Call;
use pennant_core::order::Ordered;
use pennant_core::prediction::Prediction;
use pennant_core::season::{Game, Side, Status, TeamId};
use pennant_report::{Block, Cell, Column, Format, Shown, Table, TableBuilder, text};

use super::replays;
use crate::chances::{may_be_drawn, percent_cell, spread};
use crate::context::Context;
use crate::views::filter::Filter;
use crate::views::or_notice;
use crate::{Answer, words};

const UPSETS: usize = 10;

type Chance = fn(&Prediction) -> f64;

fn chance_column(context: &Context<'_>, name: &str, title: &str, of: &str) -> Column {
    Column::new(
        name,
        title,
        Format::Percent(0),
        format!("The chance {of}, by {}.", context.chance_model().about().title),
    )
}

/// Adds the chance and the spread to a table whose rows are indices of games.
pub fn game_columns(table: TableBuilder<usize>, context: &Context<'_>) -> TableBuilder<usize> {
    let season = context.season();
    let is_to_come = |game: &&Game| game.status == Status::Scheduled;
    let Some(Ok(predictor)) =
        season.games.iter().find(is_to_come).map(|_| context.predictor(context.chance_model()))
    else {
        return table;
    };
    let predict = |&index: &usize| {
        Some(&season.games[index]).filter(is_to_come).map(|game| predictor.predict_game(game))
    };
    let knows_margins = context.knows_margins();
    let margin = |index: &usize| Some(predict(index)?.home_margin).filter(|_| knows_margins);
    let has_draws =
        season.games.iter().filter(is_to_come).any(|game| may_be_drawn(&predictor.predict_game(game)));
    let chance = |index: &usize, of: Chance| predict(index).map(|prediction| percent_cell(of(&prediction)));
    let spread_column =
        Column::new("spread", "Spread", Format::Decimal(1), "The favourite, and its expected margin.");
    let lingo = context.lingo();
    let [first, second] = lingo.in_order([
        ("home_win", "Home win", "that the home side wins", Shown::Wide, (|it| it.home_win) as Chance),
        ("away_win", "Away win", "that the visitor wins", Shown::Wide, Prediction::away_win),
    ]);
    let shown = if has_draws { Shown::Wide } else { Shown::Data };
    let level = ("draw", lingo.tie_title(), "of a level game", shown, (|it| it.draw) as Chance);
    let add = |table: TableBuilder<usize>, (name, title, of, shown, figure)| {
        table.column_if_any(chance_column(context, name, title, of).shown(shown), |index| {
            chance(index, figure)
        })
    };
    [first, level, second]
        .into_iter()
        .fold(table, add)
        .column_if_any(spread_column.shown(Shown::Page), |index| {
            margin(index).map(|margin| Cell::Worded(margin.abs(), spread(["Home", "Away"], margin)))
        })
        .column_if_any(Column::data("home_margin"), margin)
}

/// What goes at the foot of the Games view: the biggest upsets.
pub fn games_section(context: &Context<'_>) -> Answer<Vec<Block>> {
    if context.season().games.is_empty() {
        return Ok(Vec::new());
    }
    let mut blocks =
        vec![Block::heading("Chances and upsets"), Block::Controls(vec![context.chance_model_control()])];
    blocks.extend(or_notice(context.predictor(context.chance_model()).and_then(|_| upsets(context))));
    Ok(blocks)
}

/// They are those of the real results, so that an edit need not wait for a replay.
fn upsets(context: &Context<'_>) -> Answer<Vec<Block>> {
    let (real, model) = (context.real(), context.chance_model());
    let Some(predictions) = replays::predictions(&real, model)? else { return Ok(Vec::new()) };
    let (season, filter, team) = (real.season(), Filter::new(&real), real.chosen_team("team"));
    let is_shown =
        |side: &Side| team.map_or_else(|| filter.admits(&season.teams[side.team]), |team| side.team == team);
    let upset = |(index, (game, prediction)): (usize, (&Game, Prediction))| {
        let call = Call::new(game, prediction)
            .filter(|call| call.winners_chance().is_some_and(|chance| chance < 0.5))?;
        let winners_view = if call.margin > 0.0 { prediction } else { prediction.reversed() };
        game.sides().iter().any(is_shown).then_some((index, winners_view))
    };
    let mut upsets: Vec<_> = season.games.iter().zip(predictions).enumerate().filter_map(upset).collect();
    upsets.order_by(|a, b| a.1.home_win.total_cmp(&b.1.home_win));
    upsets.truncate(UPSETS);
    if upsets.is_empty() {
        return Ok(Vec::new());
    }
    let real_only =
        if context.is_edited() { " These are the real results, without your what-if." } else { "" };
    let underdog = Column::new(
        "underdog_by",
        "Underdog by",
        Format::Decimal(1),
        "The margin that the winner was expected to lose by.",
    );
    let table = Table::of("upsets", "The biggest upsets so far", upsets)
        .caption(format!(
            "By the chance that {} gave the winner on the day before.{real_only}",
            model.about().title
        ))
        .column(words::when_column(), |&(index, _)| words::when_cell(&season, index))
        .column(Column::data("date"), |&(index, _)| words::date_cell(&season, &season.games[index]))
        .column(Column::text("game", "Game"), |&(index, _)| {
            context.lingo().game(&season, &season.games[index])
        })
        .column(
            Column::new("chance", "Chance", Format::Chance, "The winner’s chance beforehand."),
            |upset| upset.1.home_win,
        )
        .column(underdog.shown(Shown::Wide), |upset| -upset.1.home_margin);
    Ok(vec![table.build().into()])
}

/// The team's chances in its games to come.
pub fn team_section(context: &Context<'_>, team: TeamId) -> Answer<Vec<Block>> {
    let (season, model) = (context.season(), context.chance_model());
    // The match-up above has already said why a model gives no chances.
    let Ok(predictor) = context.predictor(model) else { return Ok(Vec::new()) };
    let to_come = |(index, game): (usize, &Game)| {
        let side = game.side_of(team).filter(|_| game.status == Status::Scheduled)?;
        let prediction = predictor.predict_game(game);
        Some((index, side, if side.is_home { prediction } else { prediction.reversed() }))
    };
    let games: Vec<_> = season.games.iter().enumerate().filter_map(to_come).collect();
    if games.is_empty() {
        return Ok(Vec::new());
    }
    let favoured = games.iter().filter(|(.., own)| own.home_win > own.away_win()).count();
    let caption = format!("{} makes it the favourite in {favoured} of {}.", model.about().title, games.len());
    let (has_draws, knows_margins) =
        (games.iter().any(|(.., own)| may_be_drawn(own)), context.knows_margins());
    let margin =
        Column::new("margin", "Spread", Format::Signed(1), "The margin that the team is expected to win by.");
    let table = Table::of("team-chances", format!("Chances for {}", season.teams[team].name), games)
        .caption(caption)
        .column(words::when_column(), |&(index, ..)| words::when_cell(&season, index))
        .column(Column::data("date"), |&(index, ..)| words::date_cell(&season, &season.games[index]))
        .column(Column::text("opponent", "Opponent"), |&(index, side, _)| {
            text![
                format!("{} ", words::versus(&season.games[index], side)),
                words::team(&season, side.opponent)
            ]
        })
        .column(chance_column(context, "win", "Win", "that the team wins").shown(Shown::Heat), |(.., own)| {
            percent_cell(own.home_win)
        })
        .column_if_any(
            chance_column(context, "draw", context.lingo().tie_title(), "of a level game"),
            |(.., own)| has_draws.then(|| percent_cell(own.draw)),
        )
        .column_if_any(margin, |(.., own)| knows_margins.then_some(own.home_margin));
    Ok(vec![Block::heading("Games to come"), table.build().into()])
}
