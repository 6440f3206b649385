//! Teams, games and seasons.

mod amend;
mod as_of;
mod day;
mod edit;
mod game;
mod guests;
mod parts;
mod record;
mod stats;
mod team;
mod weeks;

use crate::order::Ordered;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

pub use amend::*;
pub use as_of::{AsOf, Cutoff};
pub use day::Day;
pub use edit::{Change, Fixture, GameEdit, GameKey, Outcome, Pick};
pub use game::{Finish, Game, Score, Side, Stage, Status};
pub use parts::Parts;
pub use record::Record;
pub use stats::{BoxScore, Line, Stat, Totals};
pub use team::{Team, TeamId};

pub const MAX_GAMES: usize = 1_000_000;
pub const MAX_TEAMS: usize = 20_000;

/// Everything that a set of files holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct League {
    pub title: String,
    /// Oldest first, one a year.
    pub seasons: Vec<Season>,
}

impl League {
    /// The index of the season to show unasked: the latest with a result.
    pub fn latest_played(&self) -> usize {
        let has_results = |season: &Season| !season.totals.is_empty() || season.played().next().is_some();
        self.seasons.iter().rposition(has_results).unwrap_or(self.seasons.len().saturating_sub(1))
    }

    /// `2023`, or `2023–24` for a season played through the winter. One that has only just begun goes by the
    /// custom of the one before.
    pub fn season_name(&self, index: usize) -> String {
        let season = &self.seasons[index];
        let following = || Some(self.seasons[index.checked_sub(1)?].winter_start()? + 1);
        let began_in_autumn = |year: &i16| {
            season.day_at(0).is_some_and(|day| day.date().year() == *year && day.date().month() >= 7)
        };
        match season.winter_start().or_else(|| following().filter(began_in_autumn)) {
            Some(year) => format!("{year}–{:02}", (year + 1) % 100),
            None => season.year.to_string(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Season {
    /// 0 where the data names no year.
    pub year: i32,
    /// By name. Teams that an edit adds come last, so that a what-if keeps every [`TeamId`].
    pub teams: Arc<[Team]>,
    /// In order of play; in the order of the rows where there are no dates or weeks.
    pub games: Vec<Game>,
    /// Each team's season in one row, for a file that lists no games.
    pub totals: Vec<Totals>,
    /// The days count from some start of the season's own and are not calendar dates.
    pub day_numbers: bool,
}

impl Season {
    /// Puts teams and games in order, fills in missing weeks, numbers the meetings and marks the guests.
    pub fn new(year: i32, teams: Vec<Team>, mut games: Vec<Game>, mut totals: Vec<Totals>) -> Self {
        let mut teams: Vec<(usize, Team)> = teams.into_iter().enumerate().collect();
        teams.order_by(|(_, a), (_, b)| a.name.cmp(&b.name));
        let mut new_id = vec![0; teams.len()];
        for (id, (old_id, _)) in teams.iter().enumerate() {
            new_id[*old_id] = id;
        }
        for game in &mut games {
            (game.home, game.away) = (new_id[game.home], new_id[game.away]);
        }
        for row in &mut totals {
            row.team = new_id[row.team];
        }
        totals.order_by_key(|row| row.team);

        let teams = teams.into_iter().map(|(_, team)| team).collect();
        let mut season = Self { year, teams, games, totals, day_numbers: false };
        season.put_games_in_order();
        for (index, meeting) in meeting_numbers(&season.games).into_iter().enumerate() {
            season.games[index].meeting = meeting;
        }
        season.mark_guests();
        season
    }

    fn put_games_in_order(&mut self) {
        weeks::fill_in(&mut self.games);
        if !self.has_order() {
            return;
        }
        // An undated game is placed with the first dated game of its week, or else after them all.
        let mut first_days = FxHashMap::default();
        if self.games.iter().any(|game| game.day.is_none()) {
            for (period, day) in self.games.iter().filter_map(|game| Some((game.period(), game.day?))) {
                first_days.entry(period).and_modify(|first| *first = day.min(*first)).or_insert(day);
            }
        }
        let order = |game: &Game| {
            let day = game.day.or_else(|| first_days.get(&game.period()).copied());
            // The day, the period and the teams as two numbers, which compare far faster than five.
            let (postseason, week) = game.period();
            let period = i64::from(postseason) << 17 | week.map_or(0, |week| i64::from(week) + 1);
            (
                i64::from(day.map_or(i32::MAX, |day| day.0)) << 18 | period,
                (game.home as u64) << 32 | game.away as u64,
            )
        };
        self.games.order_by_key(order);
    }

    /// The date of the game that comes so many percent of the way through.
    fn day_at(&self, percent: usize) -> Option<Day> {
        let dated = self.games.partition_point(|game| game.day.is_some());
        self.games.get(dated * percent / 100)?.day.filter(|_| !self.day_numbers)
    }

    /// The year in which it began, if a quarter of it is in the next. A few games in January do not count.
    fn winter_start(&self) -> Option<i16> {
        let [early, late] = [self.day_at(4)?, self.day_at(75)?].map(|day| day.date().year());
        (late == early + 1).then_some(early)
    }

    /// Whether dates or weeks say in what order the games came.
    pub fn has_order(&self) -> bool {
        self.games.iter().any(|game| game.day.is_some() || game.week.is_some())
    }

    pub fn team_named(&self, name: &str) -> Option<TeamId> {
        self.teams.iter().position(|team| team.name == name)
    }

    /// The teams that are not guests.
    pub fn members(&self) -> impl Iterator<Item = TeamId> + '_ {
        (0..self.teams.len()).filter(|&team| !self.teams[team].guest)
    }

    /// Every game with a result, forfeits and exhibitions included.
    pub fn played(&self) -> impl Iterator<Item = (&Game, Score)> + Clone {
        self.games.iter().filter_map(|game| Some((game, game.score()?)))
    }

    /// The games that models may read: played, and neither forfeits nor exhibitions.
    pub fn rated(&self) -> impl Iterator<Item = (&Game, Score)> + Clone {
        self.games.iter().filter_map(|game| Some((game, game.rated_score()?)))
    }

    /// How many rated games each team has.
    pub fn rated_counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.teams.len()];
        for (game, _) in self.rated() {
            counts[game.home] += 1;
            counts[game.away] += 1;
        }
        counts
    }

    /// The team that a typed name means: the one spelt just so, or else whatever the case.
    pub fn team_called(&self, typed: &str) -> Option<TeamId> {
        let lower = typed.to_lowercase();
        self.team_named(typed)
            .or_else(|| self.teams.iter().position(|team| team.name.to_lowercase() == lower))
    }

    /// The number of rated games that the median member has played.
    pub fn typical_games_played(&self) -> f64 {
        let counts = self.rated_counts();
        crate::maths::median(self.members().map(|team| counts[team] as f64)).unwrap_or(0.0)
    }

    /// The regular season's week numbers, rising.
    pub fn weeks(&self) -> Vec<u16> {
        let regular = self.games.iter().filter(|game| game.stage == Stage::Regular);
        crate::order::distinct(regular.filter_map(|game| game.week))
    }

    /// The games in runs that are played at once: a day, else a week, else a single row.
    pub fn rounds(&self) -> impl Iterator<Item = &[Game]> {
        self.games.chunk_by(|a, b| match (a.day, b.day) {
            (None, None) => a.week.is_some() && a.period() == b.period(),
            (first, second) => first == second,
        })
    }
}

/// Which meeting of its two teams each game is, counting from 0 in the order given.
pub fn meeting_numbers(games: &[Game]) -> Vec<u32> {
    let mut meetings = FxHashMap::with_capacity_and_hasher(games.len(), FxBuildHasher);
    let next = |game: &Game| *meetings.entry(game.pair()).and_modify(|count| *count += 1).or_insert(0);
    games.iter().map(next).collect()
}

#[cfg(test)]
impl Season {
    /// A season from `(home, home score, away, away score)` rows, one a week.
    pub(crate) fn of(results: &[(&str, u32, &str, u32)]) -> Self {
        let mut names: Vec<&str> = results.iter().flat_map(|row| [row.0, row.2]).collect();
        names.sort_unstable();
        names.dedup();
        let id = |name: &str| names.binary_search(&name).unwrap();
        let games = results.iter().zip(1..).map(|(&(home, scored, away, allowed), week)| Game {
            week: Some(week),
            status: Status::Played(Score::new(scored.into(), allowed.into())),
            ..Game::new(id(home), id(away))
        });
        Self::new(2025, names.iter().map(|name| Team::new(*name)).collect(), games.collect(), Vec::new())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_winter_season_is_named_for_both_its_years() {
        let season = |year, dates: &[&str]| {
            let games = dates.iter().map(|date| Game { day: date.parse().ok(), ..Game::new(0, 1) });
            Season::new(year, vec![Team::new("A"), Team::new("B")], games.collect(), Vec::new())
        };
        let seasons = vec![
            season(1997, &["1997-09-01", "1997-10-01", "1997-11-01", "1997-12-01", "1998-01-05"]),
            season(1998, &["1998-08-20", "1998-11-01", "1998-12-01", "1999-05-01"]),
            season(2000, &["1999-12-01", "2000-02-01", "2000-05-01"]),
            season(2001, &["2000-08-20"]),
            season(2002, &[""]),
        ];
        let league = League { seasons, ..League::default() };
        assert_eq!(
            [0, 1, 2, 3, 4].map(|it| league.season_name(it)),
            ["1997", "1998–99", "1999–00", "2000–01", "2002"]
        );
    }

    #[test]
    fn the_order_of_dated_rows_does_not_matter() {
        let dated = |home, away, day| Game { day: Some(Day(day)), ..Game::new(home, away) };
        let teams = |names: [&str; 3]| names.map(Team::new).to_vec();
        let forwards = vec![dated(0, 1, 3), dated(2, 0, 10), dated(1, 0, 17)];
        let backwards = vec![dated(1, 2, 17), dated(0, 2, 10), dated(2, 1, 3)];
        let season = Season::new(1, teams(["A", "B", "C"]), forwards, Vec::new());
        assert_eq!(season, Season::new(1, teams(["C", "B", "A"]), backwards, Vec::new()));
        assert_eq!(season.games.iter().map(|game| game.meeting).collect::<Vec<_>>(), [0, 0, 1]);
    }
}
