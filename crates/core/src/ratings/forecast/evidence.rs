//! A season's results, reduced once to what every pass over them reads.

use super::tuning::DRIFT_DAYS;
use crate::season::{Day, Game, Season, Status, TeamId};

/// A longer gap is a mistyped date, and not years of change.
const LONGEST_GAP: f64 = 400.0;
/// The days of rest that make a week off.
const WEEK_OFF: std::ops::Range<f64> = 10.0..20.0;

pub struct Played {
    /// The home side, then the visitor.
    pub teams: [TeamId; 2],
    /// The time since each side's last game, in [`DRIFT_DAYS`].
    pub waits: [f64; 2],
    pub site: f64,
    pub freshness: [f64; 2],
    /// In [`Tuning::unit`](super::tuning::Tuning::unit).
    pub margin: f64,
}

pub struct Evidence {
    pub games: Vec<Played>,
    /// The time from each team's last game to the season's latest.
    pub idle: Vec<f64>,
    pub calendar: Calendar,
}

impl Evidence {
    pub fn new(season: &Season, unit: f64) -> Self {
        let calendar = Calendar::new(season);
        let dated = season.rated().any(|(game, _)| game.day.is_some());
        let time_of = |game: &Game| match dated {
            true => game.day.map(|day| f64::from(day.0)),
            false => game.week.map(|week| 7.0 * f64::from(week)),
        };
        let (mut now, mut previous) = (0.0, None);
        let mut last_played = vec![0.0; season.teams.len()];
        let mut games = Vec::with_capacity(season.games.len());
        for (game, score) in season.rated() {
            if let Some(time) = time_of(game) {
                now += (time - previous.unwrap_or(time)).clamp(0.0, LONGEST_GAP) / DRIFT_DAYS;
                previous = Some(time);
            }
            let teams = [game.home, game.away];
            games.push(Played {
                teams,
                waits: teams.map(|team| now - std::mem::replace(&mut last_played[team], now)),
                site: game.site(),
                freshness: calendar.freshness(game),
                margin: if unit > 0.0 { score.margin() / unit } else { 0.0 },
            });
        }
        Self { games, idle: last_played.iter().map(|last| now - last).collect(), calendar }
    }
}

/// The days on which each team plays, past and to come.
pub struct Calendar(Vec<Vec<Day>>);

impl Calendar {
    fn new(season: &Season) -> Self {
        let typical = 2 * season.games.len() / season.teams.len().max(1);
        let mut days: Vec<Vec<Day>> = season.teams.iter().map(|_| Vec::with_capacity(2 * typical)).collect();
        for game in season.games.iter().filter(|game| !matches!(game.status, Status::Cancelled { .. })) {
            days[game.home].extend(game.day);
            days[game.away].extend(game.day);
        }
        Self(days)
    }

    /// How much less tired the home side is than the visitor, and whether it alone had a week off.
    pub fn freshness(&self, game: &Game) -> [f64; 2] {
        let [home, away] = [game.home, game.away].map(|team| match self.rest(team, game) {
            Some(days) => [-1.0 / (days * days), f64::from(WEEK_OFF.contains(&days))],
            None => [0.0; 2],
        });
        [home[0] - away[0], home[1] - away[1]]
    }

    /// The days since the team's game before this one.
    fn rest(&self, team: TeamId, game: &Game) -> Option<f64> {
        let (days, day) = (&self.0[team], game.day?);
        let last = days[..days.partition_point(|&other| other < day)].last()?;
        Some((f64::from(day.0) - f64::from(last.0)).max(1.0))
    }
}
