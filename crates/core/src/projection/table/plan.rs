//! A season, its rules and its picks, compiled once into what ranking needs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::groups::{Groups, labels};
use super::postseason::Postseason;
use super::worth::{Scoring, Sum, Verdict, hundredths};
use crate::order::{Ordered, filled};
use crate::projection::{Bracket, Counted, Level, Places, Rules, Tiebreaks};
use crate::season::{Game, Outcome, Pick, Season, Stage, Status, TeamId};

/// Plain data, so that it can be sent to another worker.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plan {
    pub groups: Groups,
    pub ranked_by: Counted,
    pub tiebreaks: Tiebreaks,
    pub places: Places,
    pub bracket: Option<Bracket>,
    pub no_ties: bool,
    pub(crate) scoring: Scoring,
    pub(crate) teams: Vec<Entrant>,
    /// The regular season: first the games to come, in order, then the rest.
    pub(crate) games: Vec<Match>,
    /// How many games are to come, picked or not.
    pub(crate) open: usize,
    slots: Vec<Slot>,
    pub(crate) postseason: Postseason,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Entrant {
    pub conference: Option<u32>,
    pub division: Option<u32>,
    /// Where its slots start, and where those in its division, those in its conference and all of them end.
    bounds: [u32; 4],
    /// What it has apart from the listed games: deductions, or a season's totals.
    pub start: Sum,
    pub start_wins: f64,
    pub start_scores: [f64; 2],
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Match {
    /// The home side, then the visitor.
    pub teams: [u32; 2],
    /// Its index in the season.
    pub index: u32,
    /// As played or picked.
    pub verdict: Verdict,
    /// In hundredths, where it has been played.
    pub scores: Option<[f64; 2]>,
    /// Not expected to be played, though nothing says that it will not be.
    pub doubtful: bool,
}

/// A game in one team's schedule.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Slot {
    pub game: u32,
    pub opponent: u32,
    /// 0 at home, 1 away.
    pub side: u8,
    /// In the later half of the team's conference games.
    pub late: bool,
}

impl Plan {
    pub fn new(season: &Season, rules: &Rules, picks: &[Pick]) -> Self {
        let picked = picked_verdicts(season, picks, rules.no_ties);
        let has_ended = season.played().any(|(game, _)| game.stage == Stage::Postseason)
            && season.games.iter().rev().take_while(|game| game.score().is_none()).all(is_not_regular);
        let regular = season.games.iter().enumerate().filter(|(_, game)| game.stage == Stage::Regular);
        let (mut games, mut rest) = (Vec::new(), Vec::new());
        for (index, game) in regular {
            let mut entry = Match {
                teams: [game.home as u32, game.away as u32],
                index: index as u32,
                verdict: Verdict::Unplayed,
                scores: None,
                doubtful: false,
            };
            match game.status {
                Status::Played(score) => {
                    let scores = Some([score.home, score.away].map(hundredths));
                    rest.push(Match { verdict: Verdict::of(score), scores, ..entry });
                }
                // Once the postseason has begun, a game that was never made up no longer will be.
                _ if has_ended => {}
                Status::Scheduled => {
                    entry.verdict = picked.get(&index).copied().unwrap_or(Verdict::Unplayed);
                    games.push(entry);
                }
                Status::Cancelled { inferred: true } => rest.push(Match { doubtful: true, ..entry }),
                Status::Cancelled { inferred: false } => {}
            }
        }
        let open = games.len();
        games.append(&mut rest);

        let scoring = Scoring::new(rules.points.as_ref());
        let mut teams = entrants(season, rules, &scoring);
        let slots = slots(&games, &mut teams);
        let none = BTreeMap::new();
        Self {
            groups: Groups::new(season, rules),
            ranked_by: rules.ranked_by,
            tiebreaks: rules.tiebreaks.clone(),
            places: rules.places.clone(),
            bracket: rules.bracket.clone(),
            no_ties: rules.no_ties,
            postseason: Postseason::new(season, if open == 0 { &picked } else { &none }),
            scoring,
            teams,
            games,
            open,
            slots,
        }
    }

    /// A team's games of one kind.
    pub(crate) fn slots(&self, team: TeamId, counted: Counted) -> &[Slot] {
        let [start, division, conference, all] = self.teams[team].bounds;
        let end = match counted {
            Counted::All => all,
            Counted::Conference => conference,
            Counted::Division => division,
        };
        &self.slots[start as usize..end as usize]
    }

    /// The games that order a team's table.
    pub fn counted_for(&self, team: TeamId) -> Counted {
        let Entrant { conference, division, .. } = self.teams[team];
        match self.ranked_by {
            Counted::Division if division.is_some() => Counted::Division,
            Counted::Division | Counted::Conference if conference.is_some() => Counted::Conference,
            _ => Counted::All,
        }
    }

    /// The regular-season games to come, by their index in the season.
    pub fn games_to_come(&self) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.games[..self.open].iter().map(|game| game.index as usize)
    }

    /// The positions of the games to come that have no pick.
    pub(crate) fn unpicked(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.open).filter(|&game| self.games[game].verdict == Verdict::Unplayed)
    }

    /// The wild cards go by a rating.
    pub fn needs_rating(&self) -> bool {
        self.places.wild_cards > 0 && self.places.wild_cards_by.is_some()
    }

    /// Ranks by points, not by win percentage.
    pub fn has_points(&self) -> bool {
        self.scoring.has_points
    }
}

fn is_not_regular(game: &Game) -> bool {
    game.stage != Stage::Regular
}

/// The picks for games that have no result, by the game's index and as its home side sees them.
fn picked_verdicts(season: &Season, picks: &[Pick], no_ties: bool) -> BTreeMap<usize, Verdict> {
    let verdict = |(pick, index): (&Pick, Option<usize>)| {
        let game = Some(&season.games[index?]).filter(|game| game.status == Status::Scheduled)?;
        let first_hosts = season.teams[game.home].name == pick.game.teams[0];
        let verdict = match pick.outcome {
            Outcome::Tie if no_ties => return None,
            Outcome::Tie => Verdict::Draw,
            winner if (winner == Outcome::First) == first_hosts => Verdict::Win,
            _ => Verdict::Loss,
        };
        Some((index?, verdict))
    };
    filled(picks.iter().zip(season.locate(picks.iter().map(|pick| &pick.game))).filter_map(verdict))
}

fn entrants(season: &Season, rules: &Rules, scoring: &Scoring) -> Vec<Entrant> {
    let mut numbers = BTreeMap::new();
    let mut number = |team, level: Level| {
        let (labels, next) = (labels(team, level), numbers.len() as u32);
        labels[level as usize - 1].map(|_| *numbers.entry(labels).or_insert(next))
    };
    let entrant = |team| Entrant {
        conference: number(team, Level::Conference),
        division: number(team, Level::Division),
        ..Entrant::default()
    };
    let mut teams: Vec<Entrant> = season.teams.iter().map(entrant).collect();
    for row in &season.totals {
        teams[row.team].start = scoring.of_record(&row.record);
        teams[row.team].start_wins = hundredths(row.record.wins.into());
        teams[row.team].start_scores = [row.record.points_for, row.record.points_against].map(hundredths);
    }
    for (team, deduction) in rules.deductions_in(season) {
        teams[team].start.points -= hundredths(deduction.points);
    }
    teams
}

/// Lists each team's games with those in its division first, then those in its conference, so that either
/// record is the sum over a prefix.
fn slots(games: &[Match], teams: &mut [Entrant]) -> Vec<Slot> {
    let distance = |a: &Entrant, b: &Entrant| match () {
        () if a.division.is_some() && a.division == b.division => 0,
        () if a.conference.is_some() && a.conference == b.conference => 1,
        () => 2,
    };
    let mut schedules = vec![Vec::new(); teams.len()];
    for (game, entry) in (0..).zip(games) {
        let [home, away] = entry.teams;
        let distance: u8 = distance(&teams[home as usize], &teams[away as usize]);
        for (side, team, opponent) in [(0, home, away), (1, away, home)] {
            schedules[team as usize].push((
                distance,
                entry.index,
                Slot { game, opponent, side, late: false },
            ));
        }
    }
    let mut slots = Vec::with_capacity(2 * games.len());
    for (team, mut schedule) in teams.iter_mut().zip(schedules) {
        let within = |limit| schedule.iter().filter(|(distance, ..)| *distance < limit).count();
        let counts = [0, 1, 2, 3].map(within);
        team.bounds = counts.map(|count| (slots.len() + count) as u32);
        schedule.order_by_key(|&(distance, index, _)| (distance == 2, index));
        schedule[counts[2] / 2..counts[2]].iter_mut().for_each(|(.., slot)| slot.late = true);
        for wanted in 0..3 {
            slots
                .extend(schedule.iter().filter(|(distance, ..)| *distance == wanted).map(|(.., slot)| *slot));
        }
    }
    slots
}
