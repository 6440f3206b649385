//! What a file may hold besides the scores.

use super::{Record, Side, TeamId};

/// A figure of one side's offence in one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stat {
    Yards,
    Plays,
    /// Net of sacks.
    PassYards,
    PassAttempts,
    /// Sacks suffered.
    Sacks,
    RushYards,
    RushAttempts,
    /// Interceptions thrown.
    Interceptions,
    Fumbles,
    PenaltyYards,
}

impl Stat {
    /// Links store statistics in this order, so a new one goes last.
    pub const ALL: [Self; 10] = [
        Self::Yards,
        Self::Plays,
        Self::PassYards,
        Self::PassAttempts,
        Self::Sacks,
        Self::RushYards,
        Self::RushAttempts,
        Self::Interceptions,
        Self::Fumbles,
        Self::PenaltyYards,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Yards => "yards",
            Self::Plays => "plays",
            Self::PassYards => "pass_yards",
            Self::PassAttempts => "pass_attempts",
            Self::Sacks => "sacks",
            Self::RushYards => "rush_yards",
            Self::RushAttempts => "rush_attempts",
            Self::Interceptions => "interceptions",
            Self::Fumbles => "fumbles",
            Self::PenaltyYards => "penalty_yards",
        }
    }
}

/// Both sides' statistics in one game, in whole numbers. Any may be missing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BoxScore {
    /// Indexed by [`Stat`].
    pub home: [Option<i16>; Stat::ALL.len()],
    pub away: [Option<i16>; Stat::ALL.len()],
}

impl BoxScore {
    /// The side's own figure.
    pub fn gained(&self, side: Side, stat: Stat) -> Option<f64> {
        (if side.is_home { &self.home } else { &self.away })[stat as usize].map(f64::from)
    }
}

/// What the bookmakers expected. It is there to be compared with: no model can see it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Line {
    /// The spread: positive when the home side is favoured.
    pub home_margin: Option<f32>,
    /// The chances of a home win and of a draw, with the bookmaker's cut taken out.
    pub chances: Option<(f32, f32)>,
}

/// One team's whole season, from a file of standings. Every figure is a total, not an average.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Totals {
    pub team: TeamId,
    pub record: Record,
    /// Gained, then allowed.
    pub yards: Option<(f64, f64)>,
    pub plays: Option<(f64, f64)>,
}
