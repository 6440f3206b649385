use std::ops::Deref;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Day, Game, Season, Stage, Status};

/// The last moment whose results are known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cutoff {
    #[default]
    Latest,
    /// The end of a week of the regular season. Week 0 is before any game, unless the file has a week 0.
    Week(u16),
    Day(Day),
}

impl Cutoff {
    /// A game with no date or week cannot be shown to come before a cut-off, so it is left out.
    pub fn includes(self, game: &Game) -> bool {
        match self {
            Self::Latest => true,
            Self::Week(last) => game.stage != Stage::Postseason && game.week.is_some_and(|week| week <= last),
            Self::Day(last) => game.day.is_some_and(|day| day <= last),
        }
    }
}

/// Reads a week number or an ISO date; nothing means the latest.
impl FromStr for Cutoff {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.is_empty() {
            return Ok(Self::Latest);
        }
        let cutoff = text.parse().map(Self::Week).or_else(|_| text.parse().map(Self::Day));
        cutoff.map_err(|_| format!("“{text}” is neither a week number nor a date such as 2025-09-05."))
    }
}

/// A season with every later result and every betting line removed: all that a model is given.
#[derive(Clone, Debug, PartialEq)]
pub struct AsOf(Season);

impl Season {
    pub fn as_of(&self, cutoff: Cutoff) -> AsOf {
        self.knowing(|_, game| cutoff.includes(game))
    }

    /// The season with just the results that `known` accepts, by index and game. The rest are scheduled.
    pub fn knowing(&self, known: impl Fn(usize, &Game) -> bool) -> AsOf {
        let mut view = AsOf(self.clone());
        view.move_to(self, known);
        view
    }
}

impl AsOf {
    /// As [`Season::knowing`], for the `season` that this was made from, without copying it again.
    pub fn move_to(&mut self, season: &Season, known: impl Fn(usize, &Game) -> bool) {
        for (index, (game, real)) in self.0.games.iter_mut().zip(&season.games).enumerate() {
            game.line = None;
            if !known(index, real) {
                (game.status, game.box_score) = (Status::Scheduled, None);
            } else if game.status != real.status {
                (game.status, game.box_score) = (real.status, real.box_score.clone());
            }
        }
    }
}

impl Deref for AsOf {
    type Target = Season;

    fn deref(&self) -> &Season {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_postseason_comes_after_every_week() {
        let mut season = Season::of(&[("A", 1, "B", 0), ("B", 2, "A", 0), ("A", 3, "B", 0)]);
        season.games[2].stage = Stage::Postseason;
        season.games[2].week = Some(1);
        let played = |cutoff| season.as_of(cutoff).played().count();
        assert_eq!([0, 1, 9].map(Cutoff::Week).map(played), [0, 1, 2]);
        assert_eq!(played(Cutoff::Latest), 3);
    }
}
