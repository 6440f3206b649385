//! Lays out a cup's bracket as it stands.

use pennant_charts::bracket::{Bracket, Round, Series, Side};
use pennant_core::order::Ordered;
use pennant_core::projection::{Goal, Seeding, Tie};
use pennant_core::season::{Season, TeamId};
use pennant_report::{Chart, ordinal};

use super::goals;
use super::race::Projection;
use crate::chances::percent;
use crate::context::Context;
use crate::words::Lingo;

/// A tree taller than this many series is no picture of anything.
const MOST_ROWS: usize = 128;
const BAND: f64 = 0.9;
const PLAY_IN_GAMES: usize = 3;

struct Layout<'a> {
    season: &'a Season,
    lingo: Lingo,
    projection: &'a Projection,
    followed: Option<TeamId>,
    /// The pools that play, each with a band of the tree's height.
    pools: Vec<usize>,
    /// The regular season is over, so that these pairings are the real ones.
    is_set: bool,
}

pub fn chart(context: &Context<'_>, projection: &Projection, cup_index: usize) -> Option<Chart> {
    let (plan, season) = (&projection.race.plan, context.season());
    let (rules, groups, cup) = (plan.bracket.as_ref()?, &plan.groups, plan.groups.cups.get(cup_index)?);
    let ties: Vec<&Tie> = projection.race.standings.ties.iter().filter(|tie| tie.cup == cup_index).collect();
    let has_play_in = ties.iter().any(|tie| tie.spot.left.is_none());
    let pools: Vec<usize> = cup.pools.clone().filter(|&pool| groups.pools[pool].field > 0).collect();
    let band =
        (1_usize << (cup.rounds - cup.shared_rounds) >> 1).max(if has_play_in { PLAY_IN_GAMES } else { 1 });
    let rows = band * pools.len();
    if ties.is_empty()
        || rows > MOST_ROWS
        || season.played().next().is_none() && projection.race.picks.is_empty()
    {
        return None;
    }
    let is_set = projection.race.is_whole && plan.games_to_come().len() == 0;
    let layout = Layout {
        season: &season,
        lingo: context.lingo(),
        projection,
        followed: context.chosen_team("team"),
        pools,
        is_set,
    };

    let round = |left: Option<u32>| {
        let ties = ties.iter().filter(|tie| tie.spot.left == left);
        let mut series: Vec<Series> =
            ties.clone().map(|tie| layout.series(tie)).chain(layout.byes(left)).collect();
        series.order_by(|a, b| a.height.total_cmp(&b.height));
        let name = left.map_or("Play-in".to_owned(), |left| rules.round_name(left));
        let games = ties.map(|tie| 2 * tie.round.wins_needed() - 1).max().unwrap_or(1);
        Round { title: if games > 1 { format!("{name}, best of {games}") } else { name }, series }
    };
    let rounds = has_play_in.then_some(None).into_iter().chain((1..=cup.rounds).rev().map(Some));
    let mut caption = match layout.pools[..] {
        [top, bottom] => format!("{} above, {} below. ", groups.pools[top].name, groups.pools[bottom].name),
        _ => String::new(),
    };
    if plan.places.seeding == Seeding::Crossed {
        caption += &format!("Each team has its place in its {}. ", goals::table_noun(plan).to_lowercase());
    }
    if rules.reseed {
        caption += "After each round the best seed left meets the worst. ";
    }
    if is_set && ties.iter().any(|tie| tie.winner.is_none()) {
        caption += "A percentage is the chance of reaching the next round.";
    }
    let when = match (is_set, projection.race.picks.is_empty()) {
        (true, _) => "bracket",
        (false, true) => "bracket, if the season ended now",
        (false, false) => "bracket, if the season ended with your picks",
    };
    let title = goals::headed(&cup.name, when);
    let bracket = Bracket {
        id: "bracket".into(),
        title,
        caption: caption.trim().into(),
        rounds: rounds.map(round).collect(),
        rows,
    };
    Some(bracket.draw(context.width()))
}

/// Where a position comes, from the top, among `count` series that fold in half each round.
fn rank_from_top(position: usize, count: usize) -> usize {
    match count {
        ..=1 => 0,
        _ if position < count / 2 => 2 * rank_from_top(position, count / 2),
        _ => 2 * rank_from_top(count - 1 - position, count / 2) + 1,
    }
}

impl Layout<'_> {
    /// The centre of a series, as a share of the tree's height.
    fn height(&self, pool: Option<usize>, left: Option<u32>, position: usize) -> f64 {
        let groups = &self.projection.race.plan.groups;
        let shared = pool.map_or(0, |pool| groups.cups[groups.pools[pool].cup].shared_rounds);
        let count = left.map_or(PLAY_IN_GAMES, |left| 1 << (left - shared - 1));
        let rank = if left.is_some() { rank_from_top(position, count) } else { position };
        let within = (rank as f64 + 0.5) / count as f64;
        match self.pools.iter().position(|&listed| Some(listed) == pool) {
            // A little is left clear around each pool, so that they read apart.
            Some(band) => {
                (band as f64 + 0.5 + (within - 0.5) * if self.pools.len() > 1 { BAND } else { 1.0 })
                    / self.pools.len() as f64
            }
            None => within,
        }
    }

    fn feeds(&self, pool: Option<usize>, left: u32, position: usize) -> Option<f64> {
        let plan = &self.projection.race.plan;
        let shared = pool.map_or(0, |pool| plan.groups.cups[plan.groups.pools[pool].cup].shared_rounds);
        let count = 1_usize << (left - shared - 1);
        match count {
            1 => (left == 2).then_some(0.5),
            3.. if plan.bracket.as_ref()?.reseed
                && pool.is_some_and(|it| position >= plan.groups.pools[it].byes as usize) =>
            {
                None
            }
            _ => Some(self.height(pool, Some(left - 1), position.min(count - 1 - position))),
        }
    }

    fn series(&self, tie: &Tie) -> Series {
        let Projection { odds, proofs, race, .. } = self.projection;
        let (pool, left, position) = (tie.spot.pool, tie.spot.left, tie.spot.position);
        let side = |index: usize| {
            let (team, seed) = tie.sides[index]?;
            let figure = match (tie.scores, left) {
                (Some(scores), _) if tie.round.wins_needed() == 1 => scores[index].to_string(),
                _ if tie.winner.is_some() && tie.round.wins_needed() == 1 => String::new(),
                _ if tie.winner.is_some() => tie.wins[index].to_string(),
                (_, Some(left)) if self.is_set && tie.sides[1 - index].is_some() => {
                    let chance = odds.reaches(team, left - 1);
                    let chance = match proofs.reaches(team, left - 1) {
                        None => percent(chance),
                        proven => goals::shown(chance, proven),
                    };
                    if tie.wins == [0; 2] { chance } else { format!("{} · {chance}", tie.wins[index]) }
                }
                (_, None) if self.is_set => percent(odds.chance(team, Goal::Playoffs)),
                _ => String::new(),
            };
            Some(Side { has_won: tie.winner.map(|winner| winner == index), ..self.side(team, seed, figure) })
        };
        let feeds = left.and_then(|left| self.feeds(pool, left, position));
        let groups = &race.plan.groups;
        let awaited = match pool.map(|pool| &groups.pools[pool]).filter(|pool| pool.play_in) {
            Some(pool) if left.is_none() => {
                let game = |seed: u32| format!("{} v {}", pool.direct() + seed, pool.direct() + seed + 1);
                [format!("Loser of {}", game(1)), format!("Winner of {}", game(3))]
            }
            Some(pool) if left == Some(groups.opening_round(pool)) => {
                ["From the play-in"; 2].map(String::from)
            }
            _ => Default::default(),
        };
        Series { height: self.height(pool, left, position), feeds, sides: vec![side(0), side(1)], awaited }
    }

    fn byes(&self, left: Option<u32>) -> Vec<Series> {
        let race = &self.projection.race;
        let opening = self
            .pools
            .iter()
            .filter(|&&pool| Some(race.plan.groups.opening_round(&race.plan.groups.pools[pool])) == left);
        let seeds =
            opening.flat_map(|&pool| (0..race.plan.groups.pools[pool].byes).map(move |seed| (pool, seed)));
        let bye = |(pool, seed): (usize, u32)| Series {
            height: self.height(Some(pool), left, seed as usize),
            feeds: left.and_then(|left| self.feeds(Some(pool), left, seed as usize)),
            sides: vec![Some(self.side(race.standings.pools[pool][seed as usize], seed + 1, "bye".into()))],
            awaited: Default::default(),
        };
        seeds.map(bye).collect()
    }

    fn side(&self, team: TeamId, seed: u32, figure: String) -> Side {
        let (race, name) = (&self.projection.race, goals::name(self.season, team));
        let (standing, table) =
            (&race.standings.teams[team], race.plan.groups.home_of(team).map(|(table, _)| table));
        let within =
            table.map(|table| table.name.as_str()).filter(|name| !name.is_empty()).unwrap_or("the table");
        let title = self.projection.shown(team, Goal::Title);
        Side {
            team: name.to_owned(),
            seed: if race.plan.places.seeding == Seeding::Crossed { standing.place } else { seed }
                .to_string(),
            figure,
            tip: format!(
                "{name}\n{} in {within}, at {}\nTitle: {title}",
                ordinal(standing.place as usize),
                self.lingo.record(standing.record)
            ),
            has_won: None,
            is_followed: self.followed == Some(team),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_top_two_seeds_start_in_opposite_halves() {
        assert_eq!([0, 1, 2, 3].map(|position| super::rank_from_top(position, 4)), [0, 2, 3, 1]);
    }
}
