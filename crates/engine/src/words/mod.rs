//! Phrases and columns that several views share.

mod lingo;

pub use lingo::Lingo;
use pennant_core::ratings::{Scale, TeamColumn};
use pennant_core::season::{Cutoff, Day, Finish, Game, Season, Side, Stage, TeamId};
use pennant_report::{Action, Cell, Column, Format, Shown, Span};

const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

pub fn team(season: &Season, team: TeamId) -> Span {
    team_named(&season.teams[team].name)
}

/// A team's name as it reads in a sentence, where a bare number would pass for a figure.
pub fn called(name: &str) -> String {
    if name.chars().any(char::is_alphabetic) { name.to_owned() } else { format!("Team {name}") }
}

pub fn team_named(name: &str) -> Span {
    match called(name) {
        called if called == name => Span::Team(called),
        called => Span::link(called, Action::show_team(name)),
    }
}

/// What conferences call themselves, where their names say.
pub fn conference_noun(names: &mut dyn Iterator<Item = &String>) -> Option<&'static str> {
    let noun = |name: &String| {
        let name = name.to_lowercase();
        ["Region", "District", "Group"].into_iter().find(|noun| name.contains(&noun.to_lowercase()))
    };
    let nouns: Vec<_> = names.map(noun).collect();
    nouns.iter().flatten().next().copied().filter(|_| 2 * nouns.iter().flatten().count() >= nouns.len())
}

pub fn team_cell(season: &Season, team: TeamId) -> Cell {
    Cell::team(&season.teams[team].name)
}

/// `Oct 8`.
pub fn day(season: &Season, day: Day) -> String {
    if season.day_numbers {
        return format!("Day {}", day.0);
    }
    format!("{} {}", MONTHS[day.date().month() as usize - 1], day.date().day())
}

/// `Week 6`, `Postseason`, or nothing.
pub fn week(game: &Game) -> String {
    match (game.stage, game.week) {
        (Stage::Postseason, _) => "Postseason".to_owned(),
        (_, Some(week)) => format!("Week {week}"),
        _ => String::new(),
    }
}

/// A game's date, else its week, else its place in the list. It sorts in order of play.
pub fn when_cell(season: &Season, index: usize) -> Cell {
    let game = &season.games[index];
    let by_week = Some(week(game)).filter(|week| !week.is_empty());
    let when = game.day.map(|date| day(season, date)).or(by_week);
    Cell::Worded(index as f64, when.unwrap_or_else(|| format!("Game {}", index + 1)))
}

pub fn when_column() -> Column {
    Column::text("when", "When").shown(Shown::Page)
}

/// A date for CSV: ISO, or the day's number.
pub fn date_cell(season: &Season, game: &Game) -> Cell {
    game.day.map(|day| if season.day_numbers { day.0.into() } else { Cell::from(day.to_string()) }).into()
}

/// `through week 6`, or nothing for the latest.
pub fn through(season: &Season, cutoff: Cutoff) -> String {
    match cutoff {
        Cutoff::Latest => String::new(),
        Cutoff::Week(week) => format!("through week {week}"),
        Cutoff::Day(date) => format!("through {}", day(season, date)),
    }
}

/// `vs` at home or at a neutral site, `at` away.
pub fn versus(game: &Game, side: Side) -> &'static str {
    if side.is_home || game.neutral { "vs" } else { "at" }
}

pub fn finish(finish: Finish) -> &'static str {
    match finish {
        Finish::Regulation => "Regulation",
        Finish::Overtime => "Overtime",
        Finish::Shootout => "Shootout",
        Finish::Forfeit => "Forfeit",
    }
}

pub fn rating_format(scale: Scale) -> Format {
    match scale {
        Scale::Points => Format::Signed(1),
        Scale::Index { decimals: 3, .. } => Format::Fraction,
        Scale::Index { decimals, .. } => Format::Decimal(decimals),
        Scale::Ratio => Format::Significant,
    }
}

pub fn figure_format(column: &TeamColumn) -> Format {
    if column.decimals == 3 { Format::Fraction } else { Format::Decimal(column.decimals) }
}
