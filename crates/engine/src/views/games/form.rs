//! The form that adds a game, or changes everything about one.

use pennant_core::season::{Finish, Game, GameKey, Stage, Status};
use pennant_report::{Action, Block, Choice, Control, Field, Form, Input, text};

use crate::context::Context;
use crate::edits::{CANCELLED, GameCommand, NEW_TEAM};
use crate::views::filter::typed_team_field;
use crate::words;

const PARAMETER: &str = "game";

pub fn open(game: &GameKey) -> Action {
    Action::go(&[(PARAMETER, &format!("{}\n{}\n{}", game.meeting, game.teams[0], game.teams[1]))])
}

/// The form for the game that the view names, if it names one.
pub fn editor(context: &Context<'_>) -> Vec<Block> {
    // With any score that the cut-off hides, which saving would otherwise erase.
    let season = context.whole_season();
    let named = || {
        let mut parts = context.view.get(PARAMETER)?.split('\n');
        let meeting = parts.next()?.parse().ok()?;
        season.game(&GameKey::new(season.year, parts.next()?, parts.next()?, meeting))
    };
    let Some(game) = named() else { return Vec::new() };
    let (teams, key) =
        ([game.home, game.away].map(|team| season.teams[team].name.as_str()), season.key_of(game));
    vec![
        Block::paragraph(text![
            pennant_report::Span::strong("Editing "),
            context.lingo().game(&season, game)
        ]),
        form(context, game, teams, Some(key.clone())).focused().into(),
        Block::Controls(vec![
            Control::button("Close without saving", Action::go(&[(PARAMETER, "")])),
            Control::button("Delete game", GameCommand::Drop(key)),
        ]),
    ]
}

/// A new game is dated with the latest result, so that it counts in full and leaves the other weights alone.
pub fn adder(context: &Context<'_>) -> Block {
    let season = context.season();
    // The result of a fixture in a round robin keeps that fixture's round.
    let has_fixtures =
        context.is_recording() && season.games.iter().any(|game| game.status == Status::Scheduled);
    let latest =
        season.played().last().map(|(game, _)| game).filter(|game| !has_fixtures || game.day.is_some());
    let day = latest.and_then(|game| game.day);
    let week = latest.and_then(|game| game.week).filter(|_| day.is_none());
    form(context, &Game { day, week, ..Game::new(0, 0) }, ["", ""], None).into()
}

/// Its fields are in the order that [`GameCommand::Save`] reads them.
fn form(context: &Context<'_>, game: &Game, [home, away]: [&str; 2], key: Option<GameKey>) -> Form {
    let (season, lingo, score) = (&context.whole_season(), context.lingo(), game.score());
    let day = match season.day_numbers {
        true => Field::number("Day", game.day.map(|day| day.0.to_string()).unwrap_or_default(), ""),
        false => Field::new("Date", game.day.map(|day| day.to_string()).unwrap_or_default(), Input::Date),
    };
    let stages = Stage::ALL.into_iter().zip(["Regular season", "Postseason", "Exhibition"]);
    let endings = Finish::ALL.map(|finish| Choice::plain(words::finish(finish)));
    let ending = match game.status {
        Status::Cancelled { .. } => CANCELLED,
        _ => words::finish(score.unwrap_or_default().finish),
    };
    let side = |side: &str, name, points: Option<f64>| {
        let points = points.map(|points| points.to_string()).unwrap_or_default();
        [
            typed_team_field(season, &format!("{side} team"), name),
            Field::number(format!("{side} score"), points, ""),
        ]
    };
    let sides = [side("Home", home, score.map(|it| it.home)), side("Away", away, score.map(|it| it.away))];
    let mut fields = lingo.in_order(sides).concat();
    fields.extend([
        day,
        Field::number("Week", game.week.map(|week| week.to_string()).unwrap_or_default(), "From the date"),
        Field::select(
            "Stage",
            game.stage.name(),
            stages.map(|(stage, label)| Choice::new(stage.name(), label)),
        ),
        Field::select("Ending", ending, endings.into_iter().chain([Choice::new(CANCELLED, "Cancelled")])),
        Field::toggle("Neutral site", game.neutral),
        Field::toggle(NEW_TEAM, false).help("Adds a team whose name is close to another’s."),
    ]);
    let submit = if key.is_some() { "Save game" } else { "Add game" };
    Form::new(fields, submit, GameCommand::Save { game: key, home_first: lingo.home_first })
}
