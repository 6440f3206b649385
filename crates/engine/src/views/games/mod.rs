//! The Games view: change, add, drop or pick any game, or record a real result.

mod fixtures;
mod form;

pub use fixtures::{add_round_robin, round_robin_offers};

use std::collections::BTreeSet;

use pennant_core::order::{Ordered, filled};
use pennant_core::season::{Finish, Game, Season, Side, Stage, Status, TeamId};
use pennant_report::{
    Action, Block, Cell, Choice, Column, Control, Field, Format, Input, Mark, ScoreEntry, Shown, Table,
    TableBuilder, counted,
};

use super::filter::{Filter, team_field};
use super::{accuracy, or_notice, playoffs};
use crate::context::{Context, Rated};
use crate::edits::{GameCommand, RECORDING};
use crate::{Answer, words};

/// A longer list opens on one week.
const LONGEST_LIST: usize = 1000;
const ALL_WEEKS: &str = "all";
const POSTSEASON: &str = "postseason";

pub fn view(context: &Context<'_>) -> Answer<Vec<Block>> {
    let season = context.season();
    context.require_games("Changing games needs")?;
    let (filter, team) = (Filter::new(context), context.chosen_team("team"));
    let mut listed = filtered(context, &filter);
    let (week, weeks) = choose_week(context, &listed);
    listed.retain(|&index| week == ALL_WEEKS || week_name(&season.games[index]) == week);
    let week_control =
        (weeks.len() > 2).then(|| Field::new("Week", week, Input::Stepper(weeks)).on(Action::choose("week")));

    let mut controls: Vec<Control> = week_control.into_iter().collect();
    controls.push(team_field(&season, "Team", team, Some("All")).on(Action::choose("team")));
    controls.extend(filter.controls());
    let modes = [Choice::new("false", "A what-if"), Choice::new("true", "Real results")];
    let help = "A what-if can be shared and taken back. Real results become part of your data.";
    controls.push(
        Field::tabs("My changes are", context.is_recording().to_string(), modes)
            .help(help)
            .on(Action::choose(RECORDING)),
    );

    let mut blocks = vec![lead(context, &season)];
    if season.games.is_empty() {
        blocks.push(Block::Controls(round_robin_offers(context)));
    }
    blocks.push(Block::Controls(controls));
    blocks.extend(form::editor(context));
    blocks.extend(playoffs::pick_controls(context));
    if !season.games.is_empty() {
        blocks.push(list(context, &listed).into());
        let is_complete = || season.games.iter().all(|game| game.status != Status::Scheduled);
        if context.starts_empty()
            || context.is_recording() && is_complete() && context.race().lacks_fixtures()
        {
            let offers = || Ok(vec![Block::Controls(round_robin_offers(context))]);
            blocks.push(context.fold("fixtures", "Add fixtures", offers));
        }
    }
    match season.games.is_empty() || context.is_recording() {
        true => blocks.extend([Block::heading("Add a game"), form::adder(context)]),
        false => blocks.push(context.fold("add", "Add a game", || Ok(vec![form::adder(context)]))),
    }
    blocks.extend(or_notice(accuracy::games_section(context)));
    Ok(blocks)
}

fn lead(context: &Context<'_>, season: &Season) -> Block {
    let to_come = season.games.iter().filter(|game| game.status == Status::Scheduled).count();
    let headline = match (season.played().count(), to_come) {
        (0, 0) => "No games yet".to_owned(),
        (0, _) => format!("{} to come, and no results yet", counted(to_come, "game")),
        (played, 0) => format!("{} played, and none to come", counted(played, "game")),
        (played, _) => {
            format!("{} played, and {} to come", counted(played, "game"), pennant_report::grouped(to_come))
        }
    };
    let detail = match (context.is_recording(), to_come) {
        _ if season.games.is_empty() => {
            "Make the fixtures, in weekly rounds, or add each game as it is played."
        }
        (true, _) => "What you type here is recorded as the real result, and becomes part of your data.",
        (false, 0) => "Type over any score, and the ratings move at once.",
        (false, _) => {
            "Type any score, and the ratings move at once. Pick a winner, and only the playoff odds do."
        }
    };
    Block::lead(headline, detail)
}

fn week_name(game: &Game) -> String {
    if game.stage == Stage::Postseason {
        POSTSEASON.to_owned()
    } else {
        game.week.map(|week| week.to_string()).unwrap_or_default()
    }
}

/// The games of the chosen team, or else of the chosen class and conference.
fn filtered(context: &Context<'_>, filter: &Filter) -> Vec<usize> {
    let (season, team) = (context.season(), context.chosen_team("team"));
    let is_shown = |game: &Game| match team {
        Some(team) => game.side_of(team).is_some(),
        None => game.sides().iter().any(|side| filter.admits(&season.teams[side.team])),
    };
    (0..season.games.len()).filter(|&index| is_shown(&season.games[index])).collect()
}

pub fn shown_week(context: &Context<'_>) -> String {
    choose_week(context, &filtered(context, &Filter::new(context))).0
}

/// The chosen week, and all the choices. Unasked, it is the next to be played, or the last of a long list.
fn choose_week(context: &Context<'_>, listed: &[usize]) -> (String, Vec<Choice>) {
    let (season, is_one_team) = (context.season(), context.chosen_team("team").is_some());
    let mut games: Vec<&Game> = listed.iter().map(|&index| &season.games[index]).collect();
    let last_played = games.iter().rposition(|game| game.score().is_some());
    let next = games[last_played.unwrap_or(0)..]
        .iter()
        .find(|game| game.status == Status::Scheduled)
        .filter(|_| !is_one_team);
    let usual = next.or(games.last().filter(|_| games.len() > LONGEST_LIST)).map(|game| week_name(game));

    games.order_by_key(|game| game.period());
    games.dedup_by_key(|game| {
        (game.stage == Stage::Postseason, game.week.filter(|_| game.stage != Stage::Postseason))
    });
    let mut choices = vec![Choice::new(ALL_WEEKS, "All weeks")];
    choices.extend(
        games
            .iter()
            .map(|game| Choice::new(week_name(game), words::week(game)))
            .filter(|choice| !choice.value.is_empty()),
    );
    let is_offered = |week: &String| choices.iter().any(|choice| choice.value == *week);
    let chosen = context.view.get("week").map(str::to_owned).filter(is_offered).or(usual.filter(is_offered));
    (chosen.unwrap_or_else(|| ALL_WEEKS.to_owned()), choices)
}

/// Two score fields, with `first`'s on the left.
fn score_entry(season: &Season, game: &Game, first: Side) -> Cell {
    let name = |team: TeamId| &season.teams[team].name;
    let label = |team, opponent| format!("{} score against {}", name(team), name(opponent));
    Cell::Score(Box::new(ScoreEntry {
        labels: [label(first.team, first.opponent), label(first.opponent, first.team)],
        score: game.score().map(|score| first.points(score).into()),
        action: GameCommand::Score { game: season.key_of(game), home_first: first.is_home }.into(),
    }))
}

fn remarks(game: &Game) -> String {
    let finish = game.score().map(|score| score.finish).filter(|&finish| finish != Finish::Regulation);
    let remarks = [
        matches!(game.status, Status::Cancelled { .. }).then_some("Cancelled"),
        finish.map(words::finish),
        (game.stage == Stage::Exhibition).then_some("Exhibition"),
        (game.stage == Stage::Postseason).then_some("Postseason"),
        game.neutral.then_some("Neutral site"),
    ];
    remarks.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// Adds remarks and buttons, and marks the games that the what-if changes.
fn finish_list(table: TableBuilder<usize>, context: &Context<'_>, offers_edit: bool) -> Table {
    let (season, lingo) = (context.season(), context.lingo());
    let changed: BTreeSet<usize> =
        filled(season.locate(context.edits().map(|edit| &edit.game)).into_iter().flatten());
    let buttons = |index: usize| {
        let game = &season.games[index];
        let key = season.key_of(game);
        let mut buttons = Vec::new();
        // A phone has room for one button beside the picks.
        let is_crowded = context.is_phone() && game.score().is_none() && changed.contains(&index);
        buttons.extend((offers_edit && !is_crowded).then(|| Control::button("Edit", form::open(&key))));
        match changed.contains(&index) {
            true => buttons.push(Control::button("Take back", GameCommand::Restore(key))),
            // The form that Edit opens can delete.
            false if offers_edit && context.is_phone() => {}
            false => buttons.push(Control::button("Delete", GameCommand::Drop(key))),
        }
        let name = lingo.game(&season, game).to_string();
        Cell::Controls(buttons.into_iter().map(|button| button.help(&name)).collect())
    };
    table
        .column_if_any(Column::text("notes", "Notes").shown(Shown::Wide), |&index| {
            remarks(&season.games[index])
        })
        .column(Column::text("actions", ""), |&index| buttons(index))
        .marks(|index| if changed.contains(index) { Mark::Highlight } else { Mark::None })
        .build()
}

fn list(context: &Context<'_>, listed: &[usize]) -> Table {
    let season = context.season();
    let game = |index: &usize| &season.games[*index];
    let lingo = context.lingo();
    let side = |index: &usize| lingo.sides(game(index))[0];
    let [first, second] = lingo.in_order([Column::text("home", "Home"), Column::text("away", "Away")]);
    let table = Table::of("games", "Games", listed.iter().copied())
        .column(words::when_column(), |&index| words::when_cell(&season, index))
        .column(Column::data("date"), |index| words::date_cell(&season, game(index)))
        .column(first, |index| words::team_cell(&season, side(index).team))
        .column(Column::text("score", "Score").shown(Shown::Page), |index| {
            score_entry(&season, game(index), side(index))
        })
        .column(second, |index| words::team_cell(&season, side(index).opponent))
        .column(Column::data("away_score"), |index| game(index).score().map(|score| score.away))
        .column(Column::data("home_score"), |index| game(index).score().map(|score| score.home))
        .column(Column::data("neutral"), |index| game(index).neutral);
    finish_list(accuracy::game_columns(playoffs::pick_column(table, context), context), context, true)
}

/// One team's games, with a model's `figures` for each.
pub fn of_team(
    context: &Context<'_>,
    rated: &Rated,
    team: TeamId,
    figures: Vec<(Column, Vec<(usize, f64)>)>,
) -> Table {
    let season = context.season();
    let listed = (0..season.games.len()).filter(|&index| season.games[index].side_of(team).is_some());
    let game = |index: &usize| &season.games[*index];
    let side = |index: &usize| game(index).sides()[usize::from(game(index).away == team)];
    let points = |index: &usize| game(index).score().map(|score| side(index).points(score));
    let letter = |index: &usize| {
        game(index).score().map(|score| context.lingo().result(side(index), score)[..1].to_owned())
    };
    let opponent = |index: &usize| {
        pennant_report::text![
            format!("{} ", words::versus(game(index), side(index))),
            words::team(&season, side(index).opponent)
        ]
    };
    let rating = Column::new(
        "opponent_rating",
        "Their rating",
        words::rating_format(rated.about.scale),
        "The opponent’s rating now.",
    );

    let mut table = Table::of("team-games", format!("{}, game by game", season.teams[team].name), listed)
        .caption(if context.is_recording() {
            "A score that you type is recorded as the real result."
        } else {
            "Type over a score to see what if."
        })
        .column(words::when_column(), |&index| words::when_cell(&season, index))
        .column(Column::data("date"), |index| words::date_cell(&season, game(index)))
        .column(Column::text("opponent", "Opponent"), opponent)
        .column(
            Column::new(
                "result",
                "Result",
                Format::Text,
                format!("A win, a loss or a {}.", context.lingo().tie()),
            )
            .shown(Shown::Wide),
            letter,
        )
        .column(Column::text("score", "Score").shown(Shown::Page), |index| {
            score_entry(&season, game(index), side(index))
        })
        .column(Column::data("scored"), |index| points(index).map(|points| points.0))
        .column(Column::data("allowed"), |index| points(index).map(|points| points.1))
        .column(rating, |index| rated.fit.ratings[side(index).opponent]);
    for (column, values) in figures {
        table =
            table.column(column, |index| values.iter().find(|value| value.0 == *index).map(|value| value.1));
    }
    finish_list(table, context, false)
}
