use std::fmt;
use std::str::FromStr;

use pennant_core::season::Stat;
use pennant_core::spelling::capitalised;
use serde::{Deserialize, Serialize};

/// One side of a game, as a layout calls it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Party {
    Home,
    Away,
    Winner,
    Loser,
    Team,
    Opponent,
    First,
    Second,
}

/// Something that a column says of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    Name,
    Score,
    /// A number or abbreviation, by which a team list names the teams of another file.
    Id,
    Class,
    Conference,
    Division,
    State,
    Franchise,
    Colour,
    Guest,
    /// Decimal odds or a moneyline.
    Odds,
    SackYards,
    Stat(Stat),
}

/// What a column holds. It is saved, and typed on the command line, as its name: `home_score`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Role {
    #[default]
    Ignore,
    Of(Party, Field),
    Date,
    Score,
    Matchup,
    Outcome,
    Site,
    AtHome,
    Neutral,
    Season,
    Week,
    Stage,
    Playoff,
    Status,
    Completed,
    Overtime,
    Shootout,
    Forfeit,
    Year,
    Month,
    DayOfMonth,
    Weekday,
    Meeting,
    Group,
    Spread,
    Margin,
    DrawOdds,
    Games,
    Wins,
    Losses,
    Ties,
    Record,
}

impl Party {
    /// The two sides of each layout.
    pub const PAIRS: [[Self; 2]; 4] = [
        [Self::Home, Self::Away],
        [Self::Team, Self::Opponent],
        [Self::Winner, Self::Loser],
        [Self::First, Self::Second],
    ];

    /// 0 or 1: its place in its pair.
    pub fn index(self) -> usize {
        self as usize % 2
    }

    pub fn pair(self) -> [Self; 2] {
        Self::PAIRS.into_iter().find(|pair| pair.contains(&self)).unwrap_or(Self::PAIRS[0])
    }

    fn name(self) -> &'static str {
        ["home", "away", "winner", "loser", "team", "opponent", "first", "second"][self as usize]
    }
}

const FIELDS: [(Field, &str); 12] = [
    (Field::Name, ""),
    (Field::Score, "score"),
    (Field::Id, "id"),
    (Field::Class, "class"),
    (Field::Conference, "conference"),
    (Field::Division, "division"),
    (Field::State, "state"),
    (Field::Franchise, "franchise"),
    (Field::Colour, "colour"),
    (Field::Guest, "is_guest"),
    (Field::Odds, "odds"),
    (Field::SackYards, "sack_yards"),
];

/// Each with its name, and its title in a menu.
const PLAIN_ROLES: [(Role, &str, &str); 31] = [
    (Role::Ignore, "ignore", "Not used"),
    (Role::Date, "date", "Date"),
    (Role::Score, "score", "Both scores"),
    (Role::Matchup, "matchup", "Both teams"),
    (Role::Outcome, "outcome", "Who won"),
    (Role::Site, "site", "Site (H, A, N, @)"),
    (Role::AtHome, "at_home", "At home?"),
    (Role::Neutral, "neutral", "Neutral site?"),
    (Role::Season, "season", "Season"),
    (Role::Week, "week", "Week or round"),
    (Role::Stage, "stage", "Game type"),
    (Role::Playoff, "playoff", "Postseason?"),
    (Role::Status, "status", "Status or notes"),
    (Role::Completed, "completed", "Completed?"),
    (Role::Overtime, "overtime", "Overtime?"),
    (Role::Shootout, "shootout", "Shootout?"),
    (Role::Forfeit, "forfeit", "Forfeit?"),
    (Role::Year, "year", "Year of the date"),
    (Role::Month, "month", "Month"),
    (Role::DayOfMonth, "day_of_month", "Day of the month"),
    (Role::Weekday, "weekday", "Day of the week"),
    (Role::Meeting, "meeting", "Which meeting"),
    (Role::Group, "group", "Both teams' group"),
    (Role::Spread, "spread", "Point spread"),
    (Role::Margin, "expected_margin", "Expected margin"),
    (Role::DrawOdds, "draw_odds", "Draw odds"),
    (Role::Games, "games", "Games in the season"),
    (Role::Wins, "wins", "Wins"),
    (Role::Losses, "losses", "Losses"),
    (Role::Ties, "ties", "Ties"),
    (Role::Record, "record", "Record (W-L-T)"),
];

impl Field {
    /// What describes a team, whatever its results.
    pub(crate) const OF_A_TEAM: [Self; 7] = [
        Self::Class,
        Self::Conference,
        Self::Division,
        Self::State,
        Self::Franchise,
        Self::Colour,
        Self::Guest,
    ];

    fn all() -> impl Iterator<Item = Self> {
        FIELDS.iter().map(|entry| entry.0).chain(Stat::ALL.map(Self::Stat))
    }

    fn name(self) -> &'static str {
        match self {
            Self::Stat(stat) => stat.name(),
            _ => FIELDS.iter().find(|entry| entry.0 == self).map_or("", |entry| entry.1),
        }
    }
}

impl Role {
    /// The roles to offer for a table of these two sides, commonest first. The other layouts' teams are among
    /// them, as choosing one changes the layout.
    pub fn choices(pair: [Party; 2]) -> Vec<Self> {
        let sided = |field| pair.map(|party| Self::Of(party, field));
        let others = Party::PAIRS.into_iter().filter(|other| *other != pair).flatten();
        let mut roles = vec![Self::Ignore];
        roles.extend(Field::all().take(2).flat_map(sided));
        roles.extend(PLAIN_ROLES[1..].iter().map(|entry| entry.0));
        roles.extend(others.map(|party| Self::Of(party, Field::Name)));
        roles.extend(Field::all().skip(2).flat_map(sided));
        roles
    }

    /// What a menu calls it.
    pub fn title(self) -> String {
        let Self::Of(party, field) = self else { return self.listing().2.to_owned() };
        let is_adjective = matches!(party, Party::Home | Party::Away | Party::First | Party::Second);
        let noun = if field == Field::Name && is_adjective { "team" } else { field.name() };
        format!("{} {}", capitalised(party.name()), noun.replace('_', " ")).trim_end().to_owned()
    }

    /// Whether several columns can have it at once.
    pub(crate) fn may_repeat(self) -> bool {
        matches!(self, Self::Ignore | Self::Status | Self::Wins | Self::Losses | Self::Of(_, Field::Id))
    }

    pub(crate) fn is_team_or_score(self) -> bool {
        matches!(self, Self::Score | Self::Matchup | Self::Of(_, Field::Name | Field::Score))
    }

    /// The same role under the name that another layout gives its side.
    pub(crate) fn within(self, pair: [Party; 2]) -> Self {
        match self {
            Self::Of(party, field) => Self::Of(pair[party.index()], field),
            _ => self,
        }
    }

    fn listing(self) -> (Self, &'static str, &'static str) {
        PLAIN_ROLES.into_iter().find(|entry| entry.0 == self).unwrap_or(PLAIN_ROLES[0])
    }
}

impl fmt::Display for Role {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Of(party, Field::Name) => out.write_str(party.name()),
            Self::Of(party, field) => write!(out, "{}_{}", party.name(), field.name()),
            _ => out.write_str(self.listing().1),
        }
    }
}

impl FromStr for Role {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let mut roles = Party::PAIRS.into_iter().flat_map(Self::choices);
        roles.find(|role| role.to_string() == name).ok_or_else(|| {
            format!(
                "“{name}” is not a column's role. The usual ones are date, home, away, home_score, away_score, \
                 score, winner, loser, team, opponent, site, neutral, week, season and ignore."
            )
        })
    }
}

impl From<Role> for String {
    fn from(role: Role) -> Self {
        role.to_string()
    }
}

impl TryFrom<String> for Role {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_role_reads_back_from_its_name() {
        for role in Party::PAIRS.into_iter().flat_map(Role::choices) {
            assert_eq!(role.to_string().parse(), Ok(role));
        }
        assert_eq!(Role::Of(Party::Away, Field::Stat(Stat::PassYards)).title(), "Away pass yards");
    }
}
