//! The tiebreaks that rules can list. `table/measure.rs` works each one out.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tiebreaks {
    /// Within a table, in order. Lots are drawn when none separates the teams.
    pub within: Vec<Tiebreak>,
    /// Between teams of different tables, where that differs.
    pub across: Vec<Tiebreak>,
    /// Among three teams or more, where that differs.
    pub several: Vec<Tiebreak>,
    pub procedure: Procedure,
}

/// What follows when a tiebreak separates only some of the teams.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Procedure {
    /// Each group that is still level starts again.
    #[default]
    Restart,
    /// The leaders start again until one is left. It is placed, and all the others start again.
    OneAtATime,
    /// Each group that is still level goes on to the next tiebreak.
    Continue,
}

/// What a tiebreak's figure is, for showing it in an explanation.
pub(crate) enum Unit {
    Unshown,
    Count,
    Margin,
    Score,
    /// A win percentage, or points a game.
    Record,
}

macro_rules! tiebreaks {
    ($($variant:ident: $unit:ident $title:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Tiebreak {
            $(#[doc = $title] $variant,)*
        }

        impl Tiebreak {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn title(self) -> &'static str {
                match self {
                    $(Self::$variant => $title,)*
                }
            }

            pub(crate) fn unit(self) -> Unit {
                match self {
                    $(Self::$variant => Unit::$unit,)*
                }
            }
        }
    };
}

tiebreaks! {
    HeadToHead: Record "head-to-head record",
    Sweep: Unshown "head-to-head sweep",
    MiniTable: Unshown "points, difference and scoring among the tied",
    HeadToHeadDifference: Margin "head-to-head score difference",
    BestOfEachTable: Unshown "place in their own table",
    TableWinner: Unshown "winning a division",
    DivisionRecord: Record "division record",
    SharedDivisionRecord: Record "record in their shared division",
    ConferenceRecord: Record "conference record",
    LateConferenceRecord: Record "the later half of conference games",
    OverallRecord: Record "overall record",
    CommonGames: Record "record in common games",
    FourCommonGames: Record "record in four or more common games",
    StrengthOfVictory: Record "strength of victory",
    StrengthOfSchedule: Record "strength of schedule",
    AgainstOwnQualifiers: Record "record against their conference’s playoff teams",
    AgainstOtherQualifiers: Record "record against the other playoff teams",
    Wins: Count "wins",
    RegulationWins: Count "regulation wins",
    ConferenceScoringRank: Count "scoring and defence ranks in the conference",
    LeagueScoringRank: Count "scoring and defence ranks in the league",
    CommonDifference: Margin "score difference in common games",
    ConferenceDifference: Margin "score difference in conference games",
    Difference: Margin "score difference",
    Scored: Score "total scored",
    AwayScored: Score "total scored away",
    Allowed: Score "fewest conceded",
}

impl Tiebreaks {
    pub fn list(&self, across: bool, teams: usize) -> &[Tiebreak] {
        if teams > 2 && !self.several.is_empty() {
            &self.several
        } else if across && !self.across.is_empty() {
            &self.across
        } else {
            &self.within
        }
    }
}
