//! From rows to games: each row is read alone, and then the steps that need them all are run in turn.

mod dates;
mod duplicates;
mod hosts;
mod result;
mod rows;
mod seasons;
mod statistics;
mod status;

use std::sync::Arc;

use pennant_core::order::Ordered;
use pennant_core::season::{Game, MAX_GAMES, Score, Stage, Status};
pub use rows::RowReader;

use crate::cell::date::Written;
use crate::cell::marks::{Marks, Site};
use crate::notice::{Log, NoticeKind, Place};
use crate::table::Table;
use crate::teams::{Mentions, Names};
use crate::{ImportError, Role};

/// A row on its way to being a game.
#[derive(Clone, Debug)]
pub struct Draft {
    /// Its `home` is the layout's first side until the hosts are settled, and its teams count among [`Names`].
    pub game: Game,
    pub place: Place,
    /// Each side, among the [`Mentions`].
    pub mentions: [u32; 2],
    /// Those of a row that was merged into this one, which may give groups that this one lacks.
    pub merged_mentions: Option<[u32; 2]>,
    pub year: Option<i32>,
    date: Option<Written>,
    weekday: Option<u8>,
    meeting: Option<u32>,
    /// Where the first side played, if the row says.
    site: Option<Site>,
    marks: Marks,
    /// The first side's, from a row that has no other.
    own_score: Option<f64>,
    /// The stage of the last heading above the row, such as “Playoffs”.
    stage_above: Option<Stage>,
}

impl Draft {
    fn new(place: Place, mentions: [u32; 2]) -> Self {
        Self {
            game: Game::new(0, 1),
            place,
            mentions,
            merged_mentions: None,
            year: None,
            date: None,
            weekday: None,
            meeting: None,
            site: None,
            marks: Marks::default(),
            own_score: None,
            stage_above: None,
        }
    }

    pub fn has_day_number(&self) -> bool {
        matches!(self.date, Some(Written::DayNumber(_)))
    }

    fn swap_sides(&mut self) {
        let game = &mut self.game;
        (game.home, game.away) = (game.away, game.home);
        self.mentions.reverse();
        if let Status::Played(score) = &mut game.status {
            *score = Score { home: score.away, away: score.home, ..*score };
        }
        if let Some(stats) = game.box_score.as_mut().map(Arc::make_mut) {
            std::mem::swap(&mut stats.home, &mut stats.away);
        }
        if let Some(line) = &mut game.line {
            line.home_margin = line.home_margin.map(|margin| -margin);
            line.chances = line.chances.map(|(win, draw)| (1.0 - win - draw, draw));
        }
        self.site = self.site.map(|site| match site {
            Site::Home => Site::Away,
            Site::Away => Site::Home,
            other => other,
        });
    }
}

/// Settles all that a row cannot say by itself. The drafts come out in order of season.
pub fn settle(
    drafts: &mut Vec<Draft>,
    mentions: &Mentions,
    tables: &mut [Table],
    log: &mut Log,
) -> Result<Names, ImportError> {
    for family in families(tables) {
        dates::settle(&mut members(drafts, &family), &family, tables, log)?;
        let plan = &tables[family[0]].plan;
        if plan.column(Role::Spread).is_some() && plan.column(Role::Margin).is_none() {
            statistics::settle_spreads(&mut members(drafts, &family));
        }
    }
    seasons::assign(drafts, tables, log);
    if !drafts.is_sorted_by_key(|draft| draft.year) {
        drafts.order_by_key(|draft| draft.year);
    }
    mentions.check_limit(drafts)?;

    let names = Names::resolve(mentions, log);
    drafts.retain_mut(|draft| {
        [draft.game.home, draft.game.away] = draft.mentions.map(|mention| names.team_of(mention));
        draft.game.home != draft.game.away || !log.row(NoticeKind::SelfGame, tables, draft.place)
    });
    let two_sided = duplicates::merge(drafts, tables, log);
    if drafts.len() > MAX_GAMES {
        return Err(ImportError::too_many_games());
    }
    for season in drafts.chunk_by_mut(|a, b| a.year == b.year) {
        status::settle(season, tables, log);
    }
    for family in families(tables) {
        let is_two_sided = family.iter().any(|&table| two_sided[table]);
        hosts::settle(&mut members(drafts, &family), &family, is_two_sided, tables, log);
    }
    Ok(names)
}

/// The tables of games, grouped by header. Ten weekly files tell together what none tells alone.
fn families(tables: &[Table]) -> Vec<Vec<usize>> {
    let mut families: Vec<Vec<usize>> = Vec::new();
    for (index, table) in tables.iter().enumerate().filter(|(_, table)| table.has_games()) {
        match families.iter_mut().find(|family| tables[family[0]].key == table.key) {
            Some(family) => family.push(index),
            None => families.push(vec![index]),
        }
    }
    families
}

fn members<'a>(drafts: &'a mut [Draft], family: &[usize]) -> Vec<&'a mut Draft> {
    drafts.iter_mut().filter(|draft| family.binary_search(&draft.place.table).is_ok()).collect()
}
