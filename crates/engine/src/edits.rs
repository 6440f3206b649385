//! Changing, adding and dropping games: as a what-if, or as a correction of the data.

use pennant_core::season::{
    Change, Cutoff, Finish, Fixture, Game, GameEdit, GameKey, Score, Season, Stage, Status,
};
use pennant_report::Action;
use serde::{Deserialize, Serialize};

use crate::command::{Command, Effect, input};
use crate::context::Context;
use crate::views::games;
use crate::{Answer, Document, Refusal, refuse};

/// The view parameter under which changes are real results, and not a what-if.
pub const RECORDING: &str = "record";
/// The choice of a game's ending that calls it off.
pub const CANCELLED: &str = "cancelled";
/// The label of the switch that lets in a name close to another team's.
pub const NEW_TEAM: &str = "New team";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum GameCommand {
    /// Takes two scores, the home side's first if `home_first`.
    Score {
        game: GameKey,
        home_first: bool,
    },
    /// Takes the fields of the game form: see [`Typed::read`]. Adds a game where none is named.
    Save {
        game: Option<GameKey>,
        home_first: bool,
    },
    Drop(GameKey),
    /// Takes back the what-if about one game.
    Restore(GameKey),
    /// Adds the fixtures that make every two teams of a table meet this often.
    RoundRobin(u32),
}

impl From<GameCommand> for Action {
    fn from(command: GameCommand) -> Self {
        Command::Game(command).into()
    }
}

impl Context<'_> {
    /// Whether the league was started from a list of teams.
    pub fn starts_empty(&self) -> bool {
        self.visit.work.loaded.read.league.seasons.iter().all(|season| season.games.is_empty())
    }

    /// A league with no games at all has nothing to suppose about, so its first results are real.
    pub fn is_recording(&self) -> bool {
        self.view.get(RECORDING).map_or_else(|| self.starts_empty(), |value| value == "true")
    }
}

impl GameCommand {
    pub fn apply(self, context: &Context<'_>, document: &mut Document, inputs: &[String]) -> Answer<Effect> {
        let season = context.whole_season();
        match self {
            Self::Score { game, home_first } => {
                let Some(listed) = season.game(&game) else {
                    return refuse("That game is no longer listed.");
                };
                let [home, away] = if home_first { [0, 1] } else { [1, 0] }.map(|index| input(inputs, index));
                let status = read_score(home, away)?
                    .map_or(Status::Scheduled, |typed| Status::Played(retyped(listed.score(), typed)));
                let week = if matches!(status, Status::Played(_)) {
                    week_played(context, listed)
                } else {
                    listed.week
                };
                change(
                    context,
                    document,
                    game,
                    Change::Set(Fixture { status, week, ..season.fixture_of(listed) }),
                );
            }
            Self::RoundRobin(meetings) => return Ok(games::add_round_robin(context, document, meetings)),
            Self::Save { game: key, home_first } => {
                let mut typed = Typed::read(&season, inputs, home_first)?;
                let same_teams =
                    |key: &GameKey| key.teams.contains(&typed.home) && key.teams.contains(&typed.away);
                let game = key
                    .clone()
                    .filter(same_teams)
                    .or_else(|| claim_fixture(context, &mut typed))
                    .unwrap_or_else(|| next_meeting(context, &typed));
                if let Some(replaced) = key.filter(|key| *key != game) {
                    change(context, document, replaced, Change::Drop);
                }
                change(context, document, game, Change::Set(typed.fixture));
                let newcomers =
                    [&typed.home, &typed.away].into_iter().filter(|name| season.team_named(name).is_none());
                let newcomers: String = newcomers.map(|name| format!(" “{name}” is a new team.")).collect();
                let notice = match home_first {
                    true => format!("Saved {} vs {}.{newcomers}", typed.home, typed.away),
                    false => format!("Saved {} at {}.{newcomers}", typed.away, typed.home),
                };
                return Ok(Effect::notice(notice).go("game", ""));
            }
            Self::Drop(game) => change(context, document, game, Change::Drop),
            Self::Restore(game) => document.scenario.forget(&game),
        }
        // The week that a list opens on follows the results, and must not move while they are being typed.
        let effect = Effect::default().go("game", "");
        Ok(if context.view.tab() == "games" {
            effect.go("week", &games::shown_week(context))
        } else {
            effect
        })
    }
}

/// Another score keeps the game's overtime or shootout, and ends its being a forfeit.
fn retyped(old: Option<Score>, typed: Score) -> Score {
    let keeps_finish =
        |old: &Score| old.finish != Finish::Forfeit || (old.home, old.away) == (typed.home, typed.away);
    Score { finish: old.filter(keeps_finish).unwrap_or_default().finish, ..typed }
}

/// The fixture that a typed result is of, so that the game is not there twice once a file brings its score.
/// The result keeps its round and date, unless it has its own.
fn claim_fixture(context: &Context<'_>, typed: &mut Typed) -> Option<GameKey> {
    let season = context.whole_season();
    let sides = (season.team_named(&typed.home)?, season.team_named(&typed.away)?);
    let is_open = |game: &&Game| game.status == Status::Scheduled && (game.home, game.away) == sides;
    let is_result = matches!(typed.fixture.status, Status::Played(_));
    let game =
        season.games.iter().find(is_open).filter(|game| is_result && game.stage == typed.fixture.stage)?;
    typed.fixture.week = typed.fixture.week.or(week_played(context, game));
    typed.fixture.day = typed.fixture.day.or(game.day);
    Some(season.key_of(game))
}

/// The week in which a fixture's result belongs. The rounds that fill out a file's season are made up, so a real
/// result from one of them is taken as played now, or it would make every other result look old.
fn week_played(context: &Context<'_>, fixture: &Game) -> Option<u16> {
    let (season, files) =
        (context.whole_season(), &context.visit.work.loaded.read.league.seasons[context.index]);
    let is_made_up = fixture.day.is_none() && fixture.week > files.weeks().last().copied();
    if !(context.is_recording() && is_made_up && fixture.score().is_none()) || context.starts_empty() {
        return fixture.week;
    }
    let latest = season.played().filter_map(|(game, _)| game.week).max().unwrap_or(0);
    let mut this_week = season.played().filter(|(game, _)| game.week == Some(latest));
    let is_busy = this_week
        .any(|(game, _)| [fixture.home, fixture.away].iter().any(|&team| game.side_of(team).is_some()));
    fixture.week.min(Some(latest.saturating_add(is_busy.into()).max(1)))
}

/// A dropped game keeps its number, so a new one must come after the real meetings and the supposed ones.
fn next_meeting(context: &Context<'_>, typed: &Typed) -> GameKey {
    let next_in = |season: &Season| season.next_meeting(&typed.home, &typed.away);
    next_in(context.recorded()).max(next_in(&context.recorded().edited(&context.scenario.edits)))
}

fn change(context: &Context<'_>, document: &mut Document, game: GameKey, change: Change) {
    let recorded = context.recorded();
    let real = recorded.game(&game);
    let has_result = real.is_some_and(|real| real.score().is_some());
    let scenario = &mut document.scenario;
    scenario.forget(&game);

    if context.is_recording() {
        let corrections = &mut document.recipe.amendments.corrections;
        let earlier =
            corrections.iter().position(|edit| edit.game == game).map(|index| corrections.remove(index));
        let overrides_result = earlier.map_or(has_result, |edit| edit.overrides_result);
        corrections.push(GameEdit { game, change, overrides_result });
        return;
    }
    let is_ahead = match (&change, context.cutoff) {
        (Change::Drop, _) | (_, Cutoff::Latest) => false,
        (Change::Set(fixture), cutoff) => !cutoff.includes(&fixture.game(0, 1, 0, None)),
    };
    let is_real = change == real.map_or(Change::Drop, |real| Change::Set(recorded.fixture_of(real)));
    let is_blank = matches!(&change, Change::Set(fixture) if fixture.status == Status::Scheduled);
    // Clearing a score that was typed past the cut-off uncovers the real game again.
    if (is_real && !is_ahead) || (is_ahead && is_blank && has_result) {
        return;
    }
    if is_ahead {
        scenario.typed_ahead.push(game.clone());
    }
    scenario.edits.push(GameEdit { game, change, overrides_result: has_result });
}

/// Both scores, or neither.
fn read_score(home: &str, away: &str) -> Answer<Option<Score>> {
    let read = |text: &str| match text.replace(',', ".").parse::<f64>() {
        Ok(points) if (0.0..=Score::MAX).contains(&points) => Ok(points.abs()),
        _ if text.is_empty() => refuse("Give both scores, or neither."),
        _ => refuse(format!("“{text}” is not a score. Type a number from 0 to {}.", Score::MAX)),
    };
    if home.is_empty() && away.is_empty() { Ok(None) } else { Ok(Some(Score::new(read(home)?, read(away)?))) }
}

struct Typed {
    home: String,
    away: String,
    fixture: Fixture,
}

impl Typed {
    /// Reads a team and its score, the other and its score, date, week, stage, ending, neutral site and whether a
    /// team is new, in that order.
    fn read(season: &Season, inputs: &[String], home_first: bool) -> Answer<Self> {
        let [home, home_score, away, away_score] =
            if home_first { [0, 1, 2, 3] } else { [2, 3, 0, 1] }.map(|index| input(inputs, index));
        let [day, week, stage, ending, neutral, is_new] =
            std::array::from_fn(|index| input(inputs, 4 + index));
        let is_new = is_new == "true";
        let (home, away) = (team_name(season, home, is_new)?, team_name(season, away, is_new)?);
        if home.to_lowercase() == away.to_lowercase() {
            return refuse("A team cannot play itself.");
        }
        let finish = Finish::ALL
            .into_iter()
            .find(|&finish| crate::words::finish(finish) == ending)
            .unwrap_or_default();
        let status = match read_score(home_score, away_score)? {
            _ if ending == CANCELLED => Status::Cancelled { inferred: false },
            Some(score) if finish == Finish::Forfeit && score.margin() == 0.0 => {
                return refuse("A forfeit needs a winner, such as 1–0.");
            }
            None if finish == Finish::Forfeit => {
                return refuse("A forfeit needs a score that shows its winner, such as 1–0.");
            }
            Some(score) => Status::Played(Score { finish, ..score }),
            None => Status::Scheduled,
        };
        let day = match day {
            "" => None,
            _ if season.day_numbers => {
                let number =
                    day.parse::<i16>().map_err(|_| Refusal(format!("“{day}” is not a day number.")))?;
                Some(pennant_core::season::Day(number.into()))
            }
            _ => Some(day.parse().map_err(Refusal)?),
        };
        let week = match week {
            "" => None,
            _ => Some(week.parse().map_err(|_| Refusal(format!("“{week}” is not a week number.")))?),
        };
        let stage = Stage::ALL.into_iter().find(|known| known.name() == stage).unwrap_or_default();
        let fixture =
            Fixture { first_hosts: home < away, neutral: neutral == "true", day, week, stage, status };
        Ok(Self { home, away, fixture })
    }
}

/// The team's name as the season spells it, whatever the case and spacing typed. A near miss is queried, unless
/// the user says that it `is_new`.
fn team_name(season: &Season, typed: &str, is_new: bool) -> Answer<String> {
    let typed = typed.split_whitespace().collect::<Vec<_>>().join(" ");
    if typed.is_empty() {
        return refuse("Name both teams.");
    }
    if let Some(team) = season.team_called(&typed) {
        return Ok(season.teams[team].name.clone());
    }
    if is_new {
        return Ok(typed);
    }
    let known: Vec<&str> = season.teams.iter().map(|team| team.name.as_str()).collect();
    match pennant_import::likeliest_meant(&typed, &known) {
        Some(meant) => refuse(format!(
            "There is no “{typed}”. Did you mean “{meant}”? Correct the name, or tick “{NEW_TEAM}” to add it."
        )),
        None => Ok(typed),
    }
}
