//! Picking the winners of games to come.

use std::collections::{BTreeMap, BTreeSet};

use pennant_charts::{Font, clip_text};
use pennant_core::order::{Ordered, filled};
use pennant_core::projection::Goal;
use pennant_core::season::{Game, GameKey, Outcome, Pick, Season, Stage, Status, TeamId};
use pennant_report::{
    Action, Block, Cell, Choice, Column, Control, Field, Format, Input, Shown, Table, TableBuilder, counted,
};
use serde::{Deserialize, Serialize};

use super::race::Projection;
use super::{PlayoffsCommand, goals};
use crate::chances::percent;
use crate::command::Effect;
use crate::context::Context;
use crate::words::{self, Lingo};
use crate::{Answer, Document};

/// The view parameter for the week whose games are offered.
const WEEK: &str = "picking";
/// A week with no number may hold the whole rest of the season.
const MOST_LISTED: usize = 80;
/// On a phone the teams' names go on the buttons, clipped to so many pixels.
const BUTTON_TEXT: f64 = 125.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum PickCommand {
    /// `None` takes the pick back.
    Set(GameKey, Option<Outcome>),
    Favourites,
    HomeTeams,
    WinsOut(String),
    Clear,
}

impl From<PickCommand> for Action {
    fn from(command: PickCommand) -> Self {
        PlayoffsCommand::Pick(command).into()
    }
}

fn win_for(season: &Season, game: &Game, winner: TeamId) -> Outcome {
    if season.key_of(game).teams[0] == season.teams[winner].name { Outcome::First } else { Outcome::Second }
}

impl PickCommand {
    pub fn apply(self, context: &Context<'_>, document: &mut Document) -> Answer<Effect> {
        let (season, board, picks) = (context.season(), Board::new(context), &mut document.scenario.picks);
        let unpicked = board
            .open
            .iter()
            .filter(|index| !board.picked.contains_key(index))
            .map(|&index| &season.games[index]);
        let winners: Vec<(&Game, TeamId)> = match self {
            Self::Set(game, outcome) => {
                picks.retain(|pick| pick.game != game);
                picks.extend(outcome.map(|outcome| Pick { game, outcome }));
                return Ok(Effect::default());
            }
            Self::Clear => {
                picks.retain(|pick| pick.game.year != season.year);
                return Ok(Effect::default());
            }
            Self::HomeTeams => unpicked.map(|game| (game, game.home)).collect(),
            Self::Favourites => {
                let predictor = context.predictor(context.chance_model())?;
                let is_host_favoured = |game| predictor.predict_game(game).home_win_if_decided() >= 0.5;
                unpicked
                    .map(|game| (game, if is_host_favoured(game) { game.home } else { game.away }))
                    .collect()
            }
            Self::WinsOut(name) => {
                let (team, games) =
                    (season.team_named(&name), board.open.iter().map(|&index| &season.games[index]));
                games.filter_map(|game| Some((game, game.side_of(team?)?.team))).collect()
            }
        };
        let replaced: BTreeSet<GameKey> = filled(winners.iter().map(|(game, _)| season.key_of(game)));
        picks.retain(|pick| !replaced.contains(&pick.game));
        picks.extend(winners.iter().map(|&(game, winner)| Pick {
            game: season.key_of(game),
            outcome: win_for(&season, game, winner),
        }));
        Ok(Effect::notice(format!("Picked {}.", counted(winners.len(), "game"))))
    }
}

/// The games that can be picked, by their index in the season, and the picks so far.
pub struct Board {
    open: BTreeSet<usize>,
    picked: BTreeMap<usize, Outcome>,
    no_ties: bool,
    lingo: Lingo,
}

impl Board {
    pub fn new(context: &Context<'_>) -> Self {
        let (season, race) = (context.season(), context.race());
        let places = season.locate(race.picks.iter().map(|pick| &pick.game));
        let picked =
            places.into_iter().zip(&race.picks).filter_map(|(index, pick)| Some((index?, pick.outcome)));
        let picked: BTreeMap<usize, Outcome> =
            filled(picked.filter(|(index, _)| season.games[*index].status == Status::Scheduled));
        let mut open: BTreeSet<usize> = filled(race.plan.games_to_come());
        // A postseason fixture is offered only once the bracket has come to it.
        if open.is_empty() {
            let undecided = race.standings.ties.iter().filter(|tie| tie.winner.is_none());
            let pairs: Vec<_> = undecided
                .filter_map(|tie| tie.sides[0].zip(tie.sides[1]))
                .map(|((a, _), (b, _))| (a.min(b), a.max(b)))
                .collect();
            let is_due = |game: &Game| {
                game.stage == Stage::Postseason
                    && game.status == Status::Scheduled
                    && pairs.contains(&game.pair())
            };
            open.extend((0..season.games.len()).filter(|&index| is_due(&season.games[index])));
        }
        open.extend(picked.keys());
        Self { open, picked, no_ties: race.plan.no_ties, lingo: context.lingo() }
    }

    /// A button for each result, labelled `by_name` where no column says who plays. Pressing the one that is
    /// down takes the pick back.
    pub fn buttons(&self, season: &Season, index: usize, by_name: bool) -> Cell {
        if !self.open.contains(&index) {
            return Cell::Empty;
        }
        let game = &season.games[index];
        let [home, away] = [game.home, game.away].map(|team| goals::name(season, team));
        let can_tie = !self.no_ties && game.stage == Stage::Regular;
        let label = |name, side: &str| {
            if by_name { clip_text(name, Font::AXIS, BUTTON_TEXT) } else { side.to_owned() }
        };
        let [first, second] = self.lingo.in_order([
            (label(home, "Home"), win_for(season, game, game.home), format!("{home} to beat {away}")),
            (label(away, "Away"), win_for(season, game, game.away), format!("{away} to beat {home}")),
        ]);
        let ([one, other], tie) = (self.lingo.in_order([home, away]), self.lingo.tie());
        let level = (self.lingo.tie_title().to_owned(), Outcome::Tie, format!("{one} to {tie} with {other}"));
        let results = [Some(first), can_tie.then_some(level), Some(second)];
        let button = |(label, outcome, help): (String, Outcome, String)| {
            let is_down = self.picked.get(&index) == Some(&outcome);
            Control::button(label, PickCommand::Set(season.key_of(game), (!is_down).then_some(outcome)))
                .pressed(is_down)
                .help(help)
        };
        Cell::Controls(results.into_iter().flatten().map(button).collect())
    }

    pub fn column() -> Column {
        Column::new(
            "pick",
            "Pick",
            Format::Text,
            "A pick moves the playoff odds, and leaves the ratings alone.",
        )
        .shown(Shown::Page)
    }

    fn fill_buttons(&self, context: &Context<'_>) -> Vec<Control> {
        let (season, mut buttons) = (context.season(), Vec::new());
        if self.open.len() > self.picked.len() {
            let help = "Picks every game that has no pick yet.";
            buttons.push(Control::button("Pick favourites", PickCommand::Favourites).help(help));
            buttons.push(Control::button("Pick home teams", PickCommand::HomeTeams).help(help));
        }
        let plays =
            |team: &TeamId| self.open.iter().any(|&index| season.games[index].side_of(*team).is_some());
        if let Some(name) = context.chosen_team("team").filter(plays).map(|team| goals::name(&season, team)) {
            buttons
                .push(Control::button(format!("{name} to win out"), PickCommand::WinsOut(name.to_owned())));
        }
        buttons.extend((!self.picked.is_empty()).then(|| Control::button("Clear picks", PickCommand::Clear)));
        buttons
    }
}

/// What goes above the list on the Games view: the ways to fill in picks, and what the picks have moved.
pub fn pick_controls(context: &Context<'_>) -> Vec<Block> {
    let buttons = Board::new(context).fill_buttons(context);
    let controls = (!buttons.is_empty()).then_some(Block::Controls(buttons));
    let projection = (!context.picks().is_empty()).then(|| context.projection().ok()).flatten();
    let moved = projection.and_then(|projection| super::lead::movers(context, &projection));
    controls.into_iter().chain(moved.map(Block::Paragraph)).collect()
}

/// Adds the pick buttons to a table whose rows are indices of games.
pub fn pick_column(table: TableBuilder<usize>, context: &Context<'_>) -> TableBuilder<usize> {
    let (season, board) = (context.season(), Board::new(context));
    // A phone has no room for columns of chances, so they go on the buttons.
    let predictor = context.is_phone().then(|| context.predictor(context.chance_model()).ok()).flatten();
    table.column_if_any(Board::column(), |&index| {
        let (mut cell, game) = (board.buttons(&season, index, false), &season.games[index]);
        let Some(predictor) = predictor.as_ref().filter(|_| game.status == Status::Scheduled) else {
            return cell;
        };
        let prediction = predictor.predict_game(game);
        let [first, second] = board.lingo.in_order([prediction.home_win, prediction.away_win()]).map(percent);
        let Cell::Controls(buttons) = &mut cell else { return format!("{first} to {second}").into() };
        let level = (buttons.len() > 2).then(|| percent(prediction.draw));
        for (button, chance) in
            buttons.iter_mut().zip([Some(first), level, Some(second)].into_iter().flatten())
        {
            button.field.label += &format!(" {chance}");
        }
        cell
    })
}

/// One week's games among some teams, with each side's odds beside its button.
pub fn section(
    context: &Context<'_>,
    projection: &Projection,
    is_shown: impl Fn(TeamId) -> bool,
) -> Vec<Block> {
    let (season, board) = (context.season(), Board::new(context));
    let game = |index: &usize| &season.games[*index];
    let mut open: Vec<usize> =
        board.open.iter().copied().filter(|it| is_shown(game(it).home) || is_shown(game(it).away)).collect();
    open.order_by_key(|index| game(index).period());
    let week_of = |index: &usize| {
        Some(words::week(game(index))).filter(|it| !it.is_empty()).unwrap_or("Undated".into())
    };
    let mut weeks: Vec<String> = open.iter().map(week_of).collect();
    weeks.dedup();
    // A game put off from an earlier week does not hold the list back.
    let last_played = season.games.iter().rposition(|game| game.score().is_some());
    let next = open.iter().filter(|&&index| Some(index) > last_played).min().or(open.first()).map(week_of);
    let Some(week) = weeks.iter().find(|week| context.view.get(WEEK) == Some(week)).cloned().or(next) else {
        return Vec::new();
    };
    open.retain(|index| week_of(index) == week);
    let caption = if open.len() > MOST_LISTED {
        "These are the first few: Games has them all."
    } else if board.lingo.home_first {
        "The home side is on the left. The odds follow each click."
    } else {
        "The visitor is on the left. The odds follow each click."
    };
    open.truncate(MOST_LISTED);

    let goal: Goal = projection.main_goal();
    let wording = goals::wording(&projection.race.plan, goal);
    let chance = |name: &str| {
        Column::new(name, wording.title, Format::Chance, format!("Its chance of {}.", wording.doing))
            .shown(Shown::Wide)
    };
    let cell = |team: TeamId| (!season.teams[team].guest).then(|| projection.cell(team, goal));
    let is_phone = context.is_phone();
    let names = if is_phone { Shown::Data } else { Shown::Everywhere };
    let side = |index: &usize| board.lingo.sides(game(index))[0];
    let [first, second] =
        board.lingo.in_order([("home", "Home", "home_chance"), ("away", "Away", "away_chance")]);
    let table = Table::of("picks", format!("{week}: games to pick"), open)
        .caption(caption)
        .column(words::when_column().shown(Shown::Wide), |&index| words::when_cell(&season, index))
        .column(chance(first.2), |index| cell(side(index).team))
        .column(Column::text(first.0, first.1).shown(names), |index| {
            words::team_cell(&season, side(index).team)
        })
        .column(Board::column(), |&index| board.buttons(&season, index, is_phone))
        .column(Column::text(second.0, second.1).shown(names), |index| {
            words::team_cell(&season, side(index).opponent)
        })
        .column(chance(second.2), |index| cell(side(index).opponent));
    let stepper = (weeks.len() > 1).then(|| {
        Field::new("Week", week, Input::Stepper(weeks.into_iter().map(Choice::plain).collect()))
            .on(Action::choose(WEEK))
    });
    let controls = stepper.into_iter().chain(board.fill_buttons(context)).collect();
    vec![Block::heading("Pick the winners"), Block::Controls(controls), table.build().into()]
}
