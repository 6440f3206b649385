//! What a view can ask for while it answers one request.

mod farm;
mod jobs;
mod models;

use std::cell::RefCell;
use std::hash::Hash;
use std::rc::Rc;

use pennant_core::season::{AsOf, Cutoff, GameEdit, League, Pick, Season, Stage};
use pennant_core::settings::Settings;
use pennant_report::protocol::Errand;
use pennant_report::{Block, Progress, View};

use farm::Farm;
pub use farm::run_block;
pub use models::Rated;

use crate::cache::{Cache, fingerprint, hash_of};
use crate::{Answer, Document, Host, Scenario, Work, refuse};

/// The style sheet stacks columns below this width, and leaves this gap between them above it.
const TWO_COLUMNS: f64 = 860.0;
const COLUMN_GAP: f64 = 40.0;

/// What has been worked out for one league.
pub struct Memory {
    results: Cache,
    /// Whole seasons are large and quick to make again, so few are kept.
    seasons: Cache,
    pub farm: Farm,
}

impl Default for Memory {
    fn default() -> Self {
        Self { results: Cache::new(400), seasons: Cache::new(6), farm: Farm::default() }
    }
}

/// One request, and what answering it leaves unfinished.
pub struct Visit<'a> {
    pub work: &'a Work,
    pub view: &'a View,
    width: f64,
    host: &'a dyn Host,
    /// Whether each job must advance, however little time is left.
    patient: bool,
    rules_key: u64,
    pub progress: RefCell<Option<Progress>>,
    pub errand: RefCell<Option<Errand>>,
    notes: RefCell<Vec<String>>,
}

impl<'a> Visit<'a> {
    pub fn new(work: &'a Work, view: &'a View, width: f64, host: &'a dyn Host, patient: bool) -> Self {
        let width = width.clamp(280.0, 2000.0).floor();
        let rules_key = fingerprint(&work.document.recipe.rules) ^ hash_of(work.document.preset());
        let (progress, errand, notes) = Default::default();
        Self { work, view, width, host, patient, rules_key, progress, errand, notes }
    }

    /// The scenario's season, as of its cut-off and with its what-if. Refused while there is no season.
    pub fn context(&self) -> Answer<Context<'_>> {
        if let Some(question) = self.work.loaded.question() {
            return refuse(question);
        }
        if self.work.league().seasons.is_empty() {
            return refuse("The data holds no games.");
        }
        Ok(Context::new(self, &self.work.document.scenario))
    }

    /// A section that the reader opens. `blocks` is called only while it is open.
    pub fn fold(
        &self,
        id: &str,
        title: impl Into<String>,
        blocks: impl FnOnce() -> Answer<Vec<Block>>,
    ) -> Block {
        let blocks = self.view.flag(&format!("open.{id}")).then(|| crate::views::or_notice(blocks()));
        Block::Fold { id: id.to_owned(), title: title.into(), blocks }
    }
}

/// One season at one moment, real or supposed. It is cheap to copy, and every method works on every variation
/// of it: `context.real().through(week).rated(model)`.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub visit: &'a Visit<'a>,
    pub view: &'a View,
    pub scenario: &'a Scenario,
    /// The season's place in the league.
    pub index: usize,
    pub cutoff: Cutoff,
    /// The hash of the edits, where the what-if applies.
    what_if: Option<u64>,
}

impl<'a> Context<'a> {
    fn new(visit: &'a Visit<'a>, scenario: &'a Scenario) -> Self {
        let league = visit.work.league();
        let chosen = scenario.seasons.among(league);
        let latest = league.latest_played();
        let index = if chosen.is_empty() { latest } else { latest.clamp(chosen.start, chosen.end - 1) };
        let what_if = Some(fingerprint(&scenario.edits) ^ hash_of(&scenario.typed_ahead));
        Self { visit, view: visit.view, scenario, index, cutoff: scenario.cutoff, what_if }
    }

    pub fn under(&self, scenario: &'a Scenario) -> Self {
        Self::new(self.visit, scenario)
    }

    /// Without the what-if's edits and picks.
    pub fn real(&self) -> Self {
        Self { what_if: None, ..*self }
    }

    pub fn through(&self, cutoff: Cutoff) -> Self {
        Self { cutoff, ..*self }
    }

    /// The seasons that the command line's `--season` names, each with the cut-off. On the page, just this one.
    pub fn chosen_seasons(&self) -> Vec<Self> {
        let chosen = self.scenario.seasons.among(self.league());
        if chosen.len() > 1 { chosen.map(|index| Self { index, ..*self }).collect() } else { vec![*self] }
    }

    /// Every earlier season, whole, and then this one.
    pub fn seasons_so_far(&self) -> Vec<Self> {
        (0..self.index).map(|index| Self { index, cutoff: Cutoff::Latest, ..*self }).chain([*self]).collect()
    }

    pub fn document(&self) -> &'a Document {
        &self.visit.work.document
    }

    /// The real results of every season, with no cut-off.
    pub fn league(&self) -> &'a League {
        self.visit.work.league()
    }

    /// This season's real results, with no cut-off.
    pub fn recorded(&self) -> &'a Season {
        &self.league().seasons[self.index]
    }

    /// Refused where the data has season totals alone. `needing` starts a sentence: “Ratings need”.
    pub fn require_games(&self, needing: &str) -> Answer<()> {
        if self.recorded().totals.is_empty() {
            return Ok(());
        }
        refuse(format!(
            "This data has season totals alone. {needing} a row for each game: two teams and their scores."
        ))
    }

    pub fn year(&self) -> i32 {
        self.recorded().year
    }

    pub fn settings(&self) -> &'a Settings {
        &self.scenario.settings
    }

    /// The what-if's edits to this season.
    pub fn edits(&self) -> impl Iterator<Item = &'a GameEdit> + use<'a> {
        let year = self.what_if.map(|_| self.year());
        self.scenario.edits.iter().filter(move |edit| Some(edit.game.year) == year)
    }

    pub fn is_edited(&self) -> bool {
        self.edits().next().is_some()
    }

    /// The what-if's picks in this season. One may name a game that has since been played or dropped.
    pub fn picks(&self) -> Vec<&'a Pick> {
        self.scenario
            .picks
            .iter()
            .filter(|pick| self.what_if.is_some() && pick.game.year == self.year())
            .collect()
    }

    /// The season with its edits, later results and betting lines included. Models never get this.
    pub fn whole_season(&self) -> Rc<Season> {
        self.visit.work.memory.seasons.get(self.through(Cutoff::Latest).season_key(), || {
            let edits = if self.is_edited() { self.scenario.edits.as_slice() } else { &[] };
            let mut season = self.recorded().edited(edits);
            if self.scenario.regular_only {
                season.games.retain(|game| game.stage == Stage::Regular);
            }
            season
        })
    }

    /// The season with its edits, as of the cut-off. Its games match `whole_season`'s by index.
    pub fn season(&self) -> Rc<AsOf> {
        self.visit.work.memory.seasons.get(self.season_key(), || {
            let season = self.whole_season();
            let ahead = if self.counts_typed_ahead() {
                season.locate(&self.scenario.typed_ahead)
            } else {
                Vec::new()
            };
            season.knowing(|index, game| self.cutoff.includes(game) || ahead.contains(&Some(index)))
        })
    }

    fn counts_typed_ahead(&self) -> bool {
        self.is_edited() && self.cutoff == self.scenario.cutoff && !self.scenario.typed_ahead.is_empty()
    }

    /// The regular season's weeks up to the last that has a result.
    pub fn played_weeks(&self) -> Vec<u16> {
        let season = self.season();
        let last = season
            .played()
            .filter(|(game, _)| game.stage == Stage::Regular)
            .filter_map(|(game, _)| game.week)
            .max();
        season.weeks().into_iter().filter(|&week| Some(week) <= last).collect()
    }

    /// The season at the end of each week that has been played, with this moment last.
    pub fn week_by_week(&self) -> Vec<Self> {
        let mut weeks = self.played_weeks();
        if !self.season().played().any(|(game, _)| game.stage == Stage::Postseason) {
            weeks.pop();
        }
        // Under a cut-off by date, an earlier week may hold a game that was put off until after it.
        let season = self.whole_season();
        let hidden = season
            .played()
            .filter(|(game, _)| game.stage != Stage::Postseason && !self.cutoff.includes(game));
        let first_hidden = hidden.filter_map(|(game, _)| game.week).min().unwrap_or(u16::MAX);
        let known = weeks.into_iter().filter(|&week| week < first_hidden);
        known.map(|week| self.through(Cutoff::Week(week))).chain([*self]).collect()
    }

    fn season_key(&self) -> u64 {
        let edits = self.what_if.filter(|_| self.is_edited());
        hash_of((self.index, self.cutoff, self.scenario.regular_only, edits, self.counts_typed_ahead()))
    }

    /// Keeps a result for as long as the season, cut-off, edits, settings and rules stay the same. `key` names it,
    /// and must hold whatever else it depends on: picks, view parameters, the width.
    pub fn cached<T: 'static>(&self, key: impl Hash, make: impl FnOnce() -> T) -> Rc<T> {
        self.visit.work.memory.results.get(hash_of((self.key(), key)), make)
    }

    fn key(&self) -> u64 {
        hash_of((self.season_key(), self.settings(), self.visit.rules_key))
    }

    /// The room for a chart, in pixels.
    pub fn width(&self) -> f64 {
        self.visit.width
    }

    /// The room for a chart in one of [`Block::Columns`].
    pub fn half_width(&self) -> f64 {
        if self.width() < TWO_COLUMNS { self.width() } else { ((self.width() - COLUMN_GAP) / 2.0).floor() }
    }

    pub fn fold(
        &self,
        id: &str,
        title: impl Into<String>,
        blocks: impl FnOnce() -> Answer<Vec<Block>>,
    ) -> Block {
        self.visit.fold(id, title, blocks)
    }

    /// Says something beside a table of the command line, on standard error.
    pub fn note(&self, note: impl ToString) {
        let (note, mut notes) = (note.to_string(), self.visit.notes.borrow_mut());
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    pub fn notes(&self) -> Vec<String> {
        self.visit.notes.take()
    }
}
