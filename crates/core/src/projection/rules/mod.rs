//! A league's rules, as data that a form can edit and a link can carry.

mod presets;
mod tiebreak;

use serde::{Deserialize, Serialize};

pub use presets::{Preset, RULES, Suggestion};
pub(crate) use tiebreak::Unit;
pub use tiebreak::{Procedure, Tiebreak, Tiebreaks};

use crate::season::{Season, TeamId};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rules {
    pub name: String,
    /// `None` ranks by win percentage.
    #[serde(skip_serializing_if = "is_default")]
    pub points: Option<Points>,
    #[serde(skip_serializing_if = "is_default")]
    pub deductions: Vec<Deduction>,
    /// Every game is played to a winner.
    #[serde(skip_serializing_if = "is_default")]
    pub no_ties: bool,
    /// The games that order a table. Teams of different tables are always compared on all games.
    #[serde(skip_serializing_if = "is_default")]
    pub ranked_by: Counted,
    #[serde(skip_serializing_if = "is_default")]
    pub tiebreaks: Tiebreaks,
    #[serde(skip_serializing_if = "is_default")]
    pub places: Places,
    /// Without one, first place in a table is the title.
    #[serde(skip_serializing_if = "is_default")]
    pub bracket: Option<Bracket>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Points {
    pub win: f64,
    pub draw: f64,
    pub loss: f64,
    /// After overtime or a shootout. `None` is the same as any win.
    pub overtime_win: Option<f64>,
    pub overtime_loss: Option<f64>,
    pub bonuses: Vec<Bonus>,
    /// Ranks by points a game, for schedules of unequal length.
    pub per_game: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bonus {
    pub feat: Feat,
    pub threshold: f64,
    pub points: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Feat {
    /// Losing by the threshold or less.
    #[default]
    LosingWithin,
    /// Winning by the threshold or more.
    WinningBy,
    /// Scoring the threshold or more, whatever the result.
    Scoring,
}

impl Rules {
    /// The deductions that apply to a season, each with its team.
    pub fn deductions_in<'a>(&'a self, season: &'a Season) -> impl Iterator<Item = (TeamId, &'a Deduction)> {
        let due = self.deductions.iter().filter(|it| it.year.is_none_or(|year| year == season.year));
        due.filter_map(|deduction| Some((season.team_named(&deduction.team)?, deduction)))
    }
}

/// Points taken from a team, or wins where the ranking is by win percentage. A negative one is an award.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Deduction {
    pub team: String,
    pub points: f64,
    pub note: String,
    /// The season that it applies to. `None` is every season.
    pub year: Option<i32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Counted {
    #[default]
    All,
    Conference,
    Division,
}

/// How finely teams are grouped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    #[default]
    League,
    Class,
    Conference,
    Division,
}

/// Who qualifies, and who goes down.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Places {
    /// Each group at this level has a table.
    pub tables: Level,
    /// Each group at this level has its own seeds and wild cards. The winners of a class's pools meet.
    pub pools: Level,
    /// How many of each table qualify.
    pub per_table: u32,
    /// How many more of each pool do.
    pub wild_cards: u32,
    /// The model that chooses the wild cards. `None` chooses by record.
    pub wild_cards_by: Option<String>,
    pub seeding: Seeding,
    /// How many of each table go down.
    pub relegated: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seeding {
    /// Table winners by record, then runners-up, and so on, then wild cards.
    #[default]
    Place,
    /// All who qualify, by record.
    Record,
    /// Those who qualify from their tables and the first wild card by record, then the other wild cards.
    PlaceAndBest,
    /// Fixed, so that neighbouring tables cross: the first of one meets the last qualifier of the next.
    Crossed,
}

/// A knockout. Where the field is not a power of two, the best seeds have a bye.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bracket {
    /// From the first round on, without the final. The last one listed repeats.
    pub rounds: Vec<Round>,
    pub last: Round,
    /// After each round, the best seed left meets the worst.
    pub reseed: bool,
    /// A pool's last four seeds play three games for two places, as in the NBA.
    pub play_in: bool,
    /// From the final backwards.
    pub names: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Round {
    pub best_of: u8,
    pub hosts: Hosts,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hosts {
    /// The better seed hosts a single game, or the odd game of a series.
    #[default]
    Shared,
    /// The better seed hosts every game.
    BetterSeed,
    Neutral,
}

impl Default for Round {
    fn default() -> Self {
        Self::best_of(1)
    }
}

impl Round {
    pub const LONGEST: u8 = 15;

    pub const fn best_of(games: u8) -> Self {
        Self { best_of: games, hosts: Hosts::Shared }
    }

    pub fn wins_needed(self) -> u32 {
        u32::from(self.best_of.min(Self::LONGEST)) / 2 + 1
    }
}

impl Bracket {
    /// The name of the round in which `left` rounds are still to be won: 1 is the final.
    pub fn round_name(&self, left: u32) -> String {
        match (self.names.get(left.saturating_sub(1) as usize), left) {
            (Some(name), _) => name.clone(),
            (_, ..=1) => "Final".into(),
            (_, 2) => "Semi-final".into(),
            (_, 3) => "Quarter-final".into(),
            _ => format!("Round of {}", 1_u64 << left.min(32)),
        }
    }

    /// How that round is played, in a knockout of `rounds` in all.
    pub fn round(&self, left: u32, rounds: u32) -> Round {
        let listed = self.rounds.get(rounds.saturating_sub(left) as usize).or(self.rounds.last());
        if left <= 1 { self.last } else { listed.copied().unwrap_or_default() }
    }
}
