//! Whether a file lists its whole season, and the rest of a round robin for one that lists only results.

use rustc_hash::FxHashMap;

use super::{Groups, Major, Rules};
use crate::maths::median;
use crate::season::{Change, Fixture, GameEdit, GameKey, Season, Stage, Status, TeamId};
use crate::settings::{Accepts, Setting};

pub const FINISHED: Setting = Setting {
    name: "finished",
    title: "No game is missing",
    help: "Says that no game is missing, where a file lists results but no games to come.",
    accepts: Accepts::OneOf(&["yes"]),
};

/// A single table at least this large, ranked by points, is taken to meet home and away.
const SMALLEST_LEAGUE: usize = 8;
/// Tables larger than this are not taken for round robins.
const LARGEST_TABLE: usize = 40;

/// Whether there is reason to think that no game is missing. Without it, nothing can be called clinched.
pub fn is_schedule_whole(season: &Season, rules: &Rules, groups: &Groups) -> bool {
    if !season.totals.is_empty() || season.played().any(|(game, _)| game.stage == Stage::Postseason) {
        return true;
    }
    let regular = || season.games.iter().filter(|game| game.stage == Stage::Regular);
    let mut listed = vec![0.0; season.teams.len()];
    regular().flat_map(|game| game.sides()).for_each(|side| listed[side.team] += 1.0);
    if let Some(major) = Major::of(season).filter(|it| it.known_years().contains(&it.year_of(season))) {
        // The NBA leaves two games open until its cup's knockout round is drawn.
        let length = major.season_length(major.year_of(season)) - 2 * usize::from(major == Major::Nba);
        return median(listed) >= Some(length as f64);
    }
    // A postponed game or two does not make a list of results a list of fixtures.
    if regular().next_back().is_some_and(|game| game.score().is_none()) {
        return true;
    }
    let within = regular()
        .filter(|game| groups.table_of[game.home].is_some_and(|it| Some(it) == groups.table_of[game.away]));
    let pairs: usize =
        groups.tables.iter().map(|table| table.seats.len() * (table.seats.len() - 1) / 2).sum();
    if within.clone().count() < pairs {
        return false;
    }
    let mut meetings: FxHashMap<_, u32> = FxHashMap::default();
    within.for_each(|game| *meetings.entry(game.pair()).or_default() += 1);
    // A points league that has met once is more likely at its winter break than at its end.
    let is_league =
        rules.points.is_some() && groups.tables.len() == 1 && groups.members.len() >= SMALLEST_LEAGUE;
    let fewest = 1 + u32::from(is_league);
    let times = meetings.values().max().copied().unwrap_or(0);
    meetings.len() == pairs && times >= fewest && meetings.values().all(|&count| count == times)
}

/// The games that would make every two teams of a table meet `meetings` times, each hosting in turn. Where most
/// games are between tables, as in the NBA, the whole league counts as one. They come in rounds, a week
/// apart, unless the season's own games have no order for them to follow.
pub fn rest_of_round_robin(season: &Season, groups: &Groups, meetings: u32) -> Vec<GameEdit> {
    let whole_league = Groups::new(season, &Rules::default());
    let crossing =
        season.games.iter().filter(|game| groups.table_of[game.home] != groups.table_of[game.away]);
    let is_mixed = 2 * crossing.count() > season.games.len() && groups.members.len() <= LARGEST_TABLE;
    let groups = if is_mixed { &whole_league } else { groups };
    // By pair: how often each side has hosted, and the number of their next meeting.
    let mut met: FxHashMap<(TeamId, TeamId), ([u32; 2], u32)> = FxHashMap::default();
    for game in &season.games {
        let (hosted, next) = met.entry(game.pair()).or_default();
        let counts = game.stage == Stage::Regular && !matches!(game.status, Status::Cancelled { .. });
        hosted[usize::from(game.home > game.away)] += u32::from(counts);
        *next = (game.meeting + 1).max(*next);
    }
    let regular = season.games.iter().filter(|game| game.stage == Stage::Regular);
    let first_week = regular.filter_map(|game| game.week).max().unwrap_or(0).saturating_add(1);
    let has_weeks = season.has_order() || season.games.is_empty();
    let mut edits = Vec::new();
    for table in groups.tables.iter().filter(|table| table.seats.len() <= LARGEST_TABLE && !table.independent)
    {
        let teams: Vec<TeamId> = groups.teams(&table.seats).collect();
        let pairs = circle(teams.len());
        // By round, a bit for each of the table's teams that has a game in it.
        let mut rounds: Vec<u64> = Vec::new();
        for (leg, &seats) in (0..meetings).flat_map(|leg| pairs.iter().map(move |seats| (leg, seats))) {
            let [one, other] = seats.map(|seat| teams[seat]);
            let (one, other) = (one.min(other), one.max(other));
            let (hosted, next) = met.entry((one, other)).or_default();
            if hosted[0] + hosted[1] > leg {
                continue;
            }
            // Where they are even, a chequered pattern shares out the home games.
            let host = if hosted[0] == hosted[1] {
                (seats[0] + seats[1]) % 2
            } else {
                usize::from(hosted[0] > hosted[1])
            };
            let both = 1 << seats[0] | 1 << seats[1];
            let round = rounds.iter().position(|busy| busy & both == 0).unwrap_or(rounds.len());
            rounds.resize(rounds.len().max(round + 1), 0);
            rounds[round] |= both;

            let names = [one, other].map(|team| season.teams[team].name.as_str());
            let week = has_weeks.then(|| first_week.saturating_add(round as u16));
            let fixture = Fixture { first_hosts: names[host] < names[1 - host], week, ..Fixture::default() };
            let game = GameKey::new(season.year, names[0], names[1], *next);
            edits.push(GameEdit { game, change: Change::Set(fixture), overrides_result: false });
            hosted[host] += 1;
            *next += 1;
        }
    }
    edits
}

/// Every pair of `count` teams, round by round. Two teams meet in the round that their numbers add up to, and the
/// one left over meets the last team, or rests.
fn circle(count: usize) -> Vec<[usize; 2]> {
    let rounds = count.saturating_sub(1) | 1;
    let pair = |round: usize, one: usize| {
        let other = Some((rounds + round - one) % rounds).filter(|&other| other != one).unwrap_or(rounds);
        (one < other && other < count).then_some([one, other])
    };
    (0..rounds).flat_map(|round| (0..rounds).filter_map(move |one| pair(round, one))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_league_plays_in_the_fewest_rounds_with_its_home_games_shared_out() {
        for count in 2..=LARGEST_TABLE {
            let teams = (0..count).map(|team| crate::season::Team::new(team.to_string())).collect();
            let season = Season::new(0, teams, Vec::new(), Vec::new());
            let groups = Groups::new(&season, &Rules::default());
            let whole = season.edited(&rest_of_round_robin(&season, &groups, 2));
            let leg = count - 1 + count % 2;
            assert_eq!((whole.games.len(), whole.weeks().len()), (count * (count - 1), 2 * leg));
            for team in 0..count {
                let own: Vec<_> = whole.games.iter().filter(|game| game.side_of(team).is_some()).collect();
                assert!(own.windows(2).all(|pair| pair[0].week < pair[1].week));
                let at_home = own[..count - 1].iter().filter(|game| game.home == team).count();
                assert!((2 * at_home).abs_diff(count - 1) <= 1, "{team} of {count}");
            }
        }
    }

    #[test]
    fn a_double_round_robin_gives_everyone_a_home_game_against_everyone() {
        let season = Season::of(&[("A", 1, "B", 0), ("C", 1, "A", 1), ("B", 0, "D", 2), ("D", 0, "B", 0)]);
        let groups = Groups::new(&season, &Rules::default());
        let whole = season.edited(&rest_of_round_robin(&season, &groups, 2));
        let games: std::collections::BTreeSet<_> =
            whole.games.iter().map(|game| (game.home, game.away)).collect();
        assert_eq!((whole.games.len(), games.len()), (12, 12));
        assert_eq!(rest_of_round_robin(&whole, &groups, 2), []);
        assert_eq!(
            [&season, &whole].map(|it| is_schedule_whole(it, &Rules::default(), &groups)),
            [false, true]
        );
    }
}
