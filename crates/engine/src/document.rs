//! What the user has said: what is true of the data, and what if.
//!
//! These types are saved as JSON, so their field names are part of the link format.

use pennant_core::projection::{Deduction, RULES, Rules};
use pennant_core::season::{
    Amendments, Change, Cutoff, GameEdit, GameKey, League, Pick, Rekeying, Score, Status,
};
use pennant_core::settings::Settings;
use pennant_import::Reading;
use serde::{Deserialize, Serialize};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Document {
    #[serde(skip_serializing_if = "is_default")]
    pub recipe: Recipe,
    #[serde(skip_serializing_if = "is_default")]
    pub scenario: Scenario,
    /// Scenarios kept under their titles, to be compared or returned to.
    #[serde(skip_serializing_if = "is_default")]
    pub named: Vec<Scenario>,
}

/// What is true. It outlives next week's file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Recipe {
    #[serde(skip_serializing_if = "is_default")]
    pub reading: Reading,
    #[serde(skip_serializing_if = "is_default")]
    pub amendments: Amendments,
    #[serde(skip_serializing_if = "is_default")]
    pub rules: Option<Rules>,
}

/// What if.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scenario {
    #[serde(skip_serializing_if = "is_default")]
    pub title: String,
    #[serde(skip_serializing_if = "is_default")]
    pub seasons: Seasons,
    #[serde(skip_serializing_if = "is_default")]
    pub cutoff: Cutoff,
    #[serde(skip_serializing_if = "is_default")]
    pub regular_only: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub edits: Vec<GameEdit>,
    /// The edited games that lay past the cut-off when their scores were typed. They count until it moves.
    #[serde(skip_serializing_if = "is_default")]
    pub typed_ahead: Vec<GameKey>,
    #[serde(skip_serializing_if = "is_default")]
    pub picks: Vec<Pick>,
    #[serde(skip_serializing_if = "is_default")]
    pub settings: Settings,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seasons {
    /// The latest with a played game.
    #[default]
    Latest,
    /// From one year to another, both included.
    Years(i32, i32),
}

impl Seasons {
    pub const ALL: Self = Self::Years(i32::MIN, i32::MAX);

    /// The indices of the seasons meant. It is empty where the league has none of them.
    pub fn among(self, league: &League) -> std::ops::Range<usize> {
        match self {
            Self::Latest => league.latest_played()..(league.latest_played() + 1).min(league.seasons.len()),
            Self::Years(first, last) => {
                league.seasons.partition_point(|season| season.year < first)
                    ..league.seasons.partition_point(|season| season.year <= last)
            }
        }
    }
}

impl Scenario {
    pub fn is_what_if(&self) -> bool {
        !self.edits.is_empty() || !self.picks.is_empty()
    }

    pub fn set_cutoff(&mut self, cutoff: Cutoff) {
        self.cutoff = cutoff;
        self.typed_ahead.clear();
    }

    /// Forgets everything that was supposed about one game.
    pub fn forget(&mut self, game: &GameKey) {
        self.edits.retain(|edit| edit.game != *game);
        self.typed_ahead.retain(|key| key != game);
        self.picks.retain(|pick| pick.game != *game);
    }

    /// Whether the two make the same edits and picks.
    pub fn supposes_the_same(&self, other: &Self) -> bool {
        self.edits == other.edits
            && self.picks.len() == other.picks.len()
            && self.picks.iter().all(|pick| other.picks.contains(pick))
    }

    /// The same season, cut-off and settings, with the real results.
    pub fn without_what_if(&self) -> Self {
        let Self { seasons, cutoff, regular_only, .. } = *self;
        Self { seasons, cutoff, regular_only, settings: self.settings.clone(), ..Self::default() }
    }
}

impl Document {
    /// The name of the chosen rules. Like the user's own rules, it holds under every scenario.
    pub(crate) fn preset(&self) -> Option<&str> {
        self.scenario.settings.text(&RULES)
    }

    pub(crate) fn scenarios_mut(&mut self) -> impl Iterator<Item = &mut Scenario> {
        self.named.iter_mut().chain([&mut self.scenario])
    }

    fn deductions_mut(&mut self) -> impl Iterator<Item = &mut Deduction> {
        self.recipe.rules.iter_mut().flat_map(|rules| &mut rules.deductions)
    }

    /// Renames games throughout.
    pub(crate) fn rekey(&mut self, rename: &dyn Fn(&mut GameKey)) {
        self.recipe.amendments.corrections.iter_mut().for_each(|edit| rename(&mut edit.game));
        for scenario in self.scenarios_mut() {
            let edited = scenario.edits.iter_mut().map(|edit| &mut edit.game);
            let picked = scenario.picks.iter_mut().map(|pick| &mut pick.game);
            edited.chain(picked).chain(&mut scenario.typed_ahead).for_each(rename);
        }
    }

    /// Keeps everything attached to its season, when seasons come to go by other years.
    pub(crate) fn follow_years(&mut self, year_now: &dyn Fn(i32) -> i32) {
        self.rekey(&|game| game.year = year_now(game.year));
        self.deductions_mut().for_each(|deduction| deduction.year = deduction.year.map(year_now));
        for scenario in self.scenarios_mut() {
            if let Seasons::Years(first, last) = scenario.seasons {
                scenario.seasons = Seasons::Years(year_now(first), year_now(last));
            }
        }
    }

    /// Keeps every what-if attached to its games, and every deduction to its team, when teams are renamed.
    pub(crate) fn follow_names(&mut self, rekeying: &Rekeying) {
        self.deductions_mut().for_each(|deduction| rekeying.team(&mut deduction.team));
        for scenario in self.scenarios_mut() {
            scenario.edits.iter_mut().for_each(|edit| rekeying.edit(edit));
            scenario.edits.retain(|edit| edit.game.teams[0] != edit.game.teams[1]);
            scenario.picks.iter_mut().for_each(|pick| rekeying.pick(pick));
            for game in &mut scenario.typed_ahead {
                rekeying.key(game);
            }
        }
    }

    /// Every correction, and every scenario's edits.
    pub(crate) fn edits(&self) -> impl Iterator<Item = &GameEdit> {
        let supposed = self.named.iter().chain([&self.scenario]).flat_map(|scenario| &scenario.edits);
        supposed.chain(&self.recipe.amendments.corrections)
    }

    /// Whether every edit is one that the page could have made. A link may hold anything.
    pub(crate) fn is_sound(&self) -> bool {
        let is_sound = |edit: &GameEdit| {
            let in_range = |points: f64| (0.0..=Score::MAX).contains(&points);
            let score_is_sound = match &edit.change {
                Change::Set(fixture) => match fixture.status {
                    Status::Played(score) => in_range(score.home) && in_range(score.away),
                    _ => true,
                },
                Change::Drop => true,
            };
            score_is_sound && edit.game.teams[0] < edit.game.teams[1]
        };
        self.edits().all(is_sound)
    }
}
