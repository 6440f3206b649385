//! What the user knows to be true beyond the file: merges, groups and corrected results.
//!
//! They name teams and games, never rows, so they hold for next week's file and for a league from a link.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Cutoff, GameEdit, GameKey, League, Season, Stage, Team};
use crate::order::filled;

mod rename;

pub use rename::Rekeying;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Amendments {
    /// From a name in the data to the name shown. Teams that end up with one name are merged.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub renames: BTreeMap<String, String>,
    /// By the name shown.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub teams: BTreeMap<String, TeamFacts>,
    /// Whether a whole class is of guests.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub guest_classes: BTreeMap<String, bool>,
    /// A team list. Unless it is empty, every other team is a guest.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub members: BTreeSet<String>,
    /// By year, the last week or day before the postseason. `Latest` means that there is no postseason.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub regular_season_ends: BTreeMap<i32, Cutoff>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub corrections: Vec<GameEdit>,
}

/// What the user says of one team, in every season. `None` leaves the data's word, and an empty text clears it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TeamFacts {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conference: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub division: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub franchise: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colour: Option<[u8; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guest: Option<bool>,
}

impl Amendments {
    pub fn apply(&self, league: &mut League) {
        // Of two corrections to one game, the later stands.
        let current = |edit: &GameEdit| {
            let game = GameKey { year: league.year_now(edit.game.year), ..edit.game.clone() };
            (game.clone(), GameEdit { game, ..edit.clone() })
        };
        let corrections: BTreeMap<GameKey, GameEdit> = filled(self.corrections.iter().map(current));
        let ends: BTreeMap<i32, Cutoff> =
            filled(self.regular_season_ends.iter().map(|(&year, &end)| (league.year_now(year), end)));

        for season in &mut league.seasons {
            if let Some(renamed) = season.renamed(&self.renames) {
                *season = renamed;
            }
            season.correct(corrections.values().filter(|edit| edit.game.year == season.year).collect());
            if let Some(&end) = ends.get(&season.year) {
                season.end_regular_season(end);
            }
            if !(self.teams.is_empty() && self.guest_classes.is_empty() && self.members.is_empty()) {
                Arc::make_mut(&mut season.teams).iter_mut().for_each(|team| self.describe(team));
            }
        }
    }

    /// What is said of a team itself outweighs what is said of its class, and that outweighs the list.
    fn describe(&self, team: &mut Team) {
        let facts = self.teams.get(&team.name).cloned().unwrap_or_default();
        for (held, said) in [
            (&mut team.class, facts.class),
            (&mut team.conference, facts.conference),
            (&mut team.division, facts.division),
            (&mut team.franchise, facts.franchise),
        ] {
            *held = said.or(held.take()).filter(|text| !text.is_empty());
        }
        team.colour = facts.colour.or(team.colour);
        let by_class = team.class.as_ref().and_then(|class| self.guest_classes.get(class).copied());
        let by_list = (!self.members.is_empty()).then(|| !self.members.contains(&team.name));
        team.guest = facts.guest.or(by_class).or(by_list).unwrap_or(team.guest);
    }
}

impl League {
    /// The year that a season goes by now. A winter season read from dates is named for the year with most
    /// of its games, which becomes the next year as the weeks go by.
    pub fn year_now(&self, year: i32) -> i32 {
        let exists = |year: i32| self.seasons.iter().any(|season| season.year == year);
        let next = year.saturating_add(1);
        let began_earlier = |season: &Season| {
            let first = season.games.iter().find_map(|game| game.day);
            season.year == next && first.is_some_and(|day| i32::from(day.date().year()) == year)
        };
        if !exists(year) && self.seasons.iter().any(began_earlier) { next } else { year }
    }
}

impl Season {
    /// A result that was typed ahead of the file gives way when the file brings one.
    fn correct(&mut self, edits: Vec<&GameEdit>) {
        let found = self.locate(edits.iter().map(|edit| &edit.game));
        let stands = |(edit, index): &(&GameEdit, Option<usize>)| {
            edit.overrides_result || index.is_none_or(|index| self.games[index].score().is_none())
        };
        let standing: Vec<GameEdit> =
            edits.into_iter().zip(found).filter(stands).map(|(edit, _)| edit.clone()).collect();
        if !standing.is_empty() {
            *self = self.edited(&standing);
        }
    }

    fn end_regular_season(&mut self, end: Cutoff) {
        for game in self.games.iter_mut().filter(|game| game.stage != Stage::Exhibition) {
            let is_after = match end {
                Cutoff::Latest => Some(false),
                // A file's own postseason may count its weeks from 1 again.
                Cutoff::Week(_) if game.stage == Stage::Postseason => None,
                Cutoff::Week(last) => game.week.map(|week| week > last),
                Cutoff::Day(last) => game.day.map(|day| day > last),
            };
            game.stage = is_after
                .map_or(game.stage, |is_after| if is_after { Stage::Postseason } else { Stage::Regular });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::season::{Change, Fixture, Score, Status};

    pub(super) fn league(results: &[(&str, u32, &str, u32)]) -> League {
        League { title: String::new(), seasons: vec![Season::of(results)] }
    }

    pub(super) fn amended(league: &League, amendments: &Amendments) -> Season {
        let mut league = league.clone();
        amendments.apply(&mut league);
        league.seasons.remove(0)
    }

    pub(super) fn result(season: &Season, game: usize, home: f64, overrides_result: bool) -> GameEdit {
        let game = &season.games[game];
        let fixture = Fixture { status: Status::Played(Score::new(home, 0.0)), ..season.fixture_of(game) };
        GameEdit { game: season.key_of(game), change: Change::Set(fixture), overrides_result }
    }

    #[test]
    fn a_team_outweighs_its_class_and_a_class_the_list() {
        let league = league(&[("A", 1, "B", 0), ("C", 1, "D", 0)]);
        let low = TeamFacts { class: Some("low".into()), ..TeamFacts::default() };
        let amendments = Amendments {
            teams: [("A".into(), low.clone()), ("B".into(), TeamFacts { guest: Some(false), ..low })].into(),
            guest_classes: [("low".into(), true)].into(),
            members: ["A".into(), "C".into()].into(),
            ..Amendments::default()
        };
        assert!(amended(&league, &amendments).members().eq([1, 2]));
    }

    #[test]
    fn the_postseason_starts_where_the_user_says() {
        let league = league(&[("A", 1, "B", 0), ("B", 1, "A", 0)]);
        let amendments =
            Amendments { regular_season_ends: [(2025, Cutoff::Week(1))].into(), ..Amendments::default() };
        assert!(
            amended(&league, &amendments)
                .games
                .iter()
                .map(|game| game.stage)
                .eq([Stage::Regular, Stage::Postseason])
        );
    }

    #[test]
    fn a_correction_outlives_a_new_file_and_an_early_result_does_not() {
        let league = league(&[("A", 1, "B", 0), ("B", 2, "A", 0)]);
        let corrections =
            vec![result(&league.seasons[0], 0, 7.0, true), result(&league.seasons[0], 1, 9.0, false)];
        let season = amended(&league, &Amendments { corrections, ..Amendments::default() });
        assert!(season.played().map(|(_, score)| score.home).eq([7.0, 2.0]));
    }

    #[test]
    fn a_correction_follows_a_winter_season_into_its_new_name() {
        let mut league = league(&[("A", 1, "B", 0)]);
        league.seasons[0].games[0].day = "2025-11-01".parse().ok();
        let amendments = Amendments {
            corrections: vec![result(&league.seasons[0], 0, 7.0, true)],
            ..Amendments::default()
        };
        league.seasons[0].year = 2026;
        assert_eq!(amended(&league, &amendments).games[0].score(), Some(Score::new(7.0, 0.0)));
        league.seasons[0].games[0].day = "2026-09-01".parse().ok();
        assert_eq!(league.year_now(2025), 2025);
    }
}
