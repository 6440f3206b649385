//! Works out each tiebreak for a set of tied teams. Higher is better.

use super::plan::Slot;
use super::rank::{Row, sort};
use super::sheet::Sheet;
use super::worth::{Sum, Verdict};
use crate::projection::Counted::{self, All, Conference, Division};
use crate::projection::Tiebreak;
use crate::season::TeamId;

/// Memory that tiebreaks reuse, so that a run allocates nothing.
pub struct Scratch {
    /// A team is marked when its entry is `mark`. Moving `mark` on clears them all.
    marks: Vec<u64>,
    mark: u64,
    sorted: [Vec<f64>; 2],
}

pub struct Measurer<'a> {
    pub sheet: &'a Sheet<'a>,
    /// Each team's place in its table, once the tables are settled.
    pub places: Option<&'a [u32]>,
    pub scratch: &'a mut Scratch,
}

impl Scratch {
    pub fn new(teams: usize) -> Self {
        Self { marks: vec![0; teams], mark: 0, sorted: Default::default() }
    }
}

/// Gives every row its value, or gives up at the first that has none.
#[inline]
fn fill(rows: &mut [Row], mut value: impl FnMut(TeamId) -> Option<f64>) -> Option<()> {
    rows.iter_mut().try_for_each(|row| value(row.team()).map(|value| row.value = value))
}

fn difference([scored, allowed]: [f64; 2]) -> f64 {
    scored - allowed
}

impl<'a> Measurer<'a> {
    /// Sets the rows' values, or returns `None` where the tiebreak does not apply to them all.
    pub fn measure(&mut self, tiebreak: Tiebreak, rows: &mut [Row]) -> Option<()> {
        let (sheet, plan) = (self.sheet, self.sheet.plan);
        let record_in = |counted| move |team| sheet.record(plan.slots(team, counted)).average();
        match tiebreak {
            Tiebreak::HeadToHead => self.head_to_head(rows),
            Tiebreak::Sweep if rows.len() == 2 => self.head_to_head(rows),
            Tiebreak::Sweep => self.sweep(rows),
            Tiebreak::MiniTable => self.mini_table(rows),
            Tiebreak::HeadToHeadDifference => {
                self.head_to_head(rows)?;
                fill(rows, |team| Some(difference(sheet.scores(self.against_marked(team, All)))))
            }
            Tiebreak::BestOfEachTable => self.best_of_each_table(rows),
            Tiebreak::TableWinner => fill(rows, |team| Some(f64::from(self.places?[team] == 0))),
            Tiebreak::DivisionRecord => fill(rows, record_in(Division)),
            Tiebreak::SharedDivisionRecord if self.shared_games(rows) != Division => None,
            Tiebreak::SharedDivisionRecord => fill(rows, record_in(Division)),
            Tiebreak::ConferenceRecord => fill(rows, record_in(Conference)),
            Tiebreak::LateConferenceRecord => fill(rows, |team| {
                sheet.record(plan.slots(team, Conference).iter().filter(|slot| slot.late)).average()
            }),
            Tiebreak::OverallRecord => fill(rows, |team| sheet.total(team).average()),
            Tiebreak::CommonGames => self.common_games(rows, 1.0),
            Tiebreak::FourCommonGames => self.common_games(rows, 4.0),
            Tiebreak::StrengthOfVictory => fill(rows, |team| {
                Some(self.opponents(team, |verdict, side| verdict.is_win_for(side)).unwrap_or(0.0))
            }),
            Tiebreak::StrengthOfSchedule => {
                fill(rows, |team| self.opponents(team, |verdict, _| verdict != Verdict::Unplayed))
            }
            Tiebreak::AgainstOwnQualifiers => self.against_qualifiers(rows, true),
            Tiebreak::AgainstOtherQualifiers => self.against_qualifiers(rows, false),
            Tiebreak::Wins => fill(rows, |team| {
                Some(self.count(team, Verdict::is_win_for)? + self.sheet.plan.teams[team].start_wins / 100.0)
            }),
            Tiebreak::RegulationWins => {
                fill(rows, |team| self.count(team, |verdict, side| verdict.seen_by(side) == Verdict::Win))
            }
            Tiebreak::ConferenceScoringRank if self.shared_games(rows) == All => None,
            Tiebreak::ConferenceScoringRank => {
                self.scoring_ranks(rows, plan.teams[rows[0].team()].conference)
            }
            Tiebreak::LeagueScoringRank => self.scoring_ranks(rows, None),
            Tiebreak::CommonDifference => {
                self.common_games(rows, 1.0)?;
                fill(rows, |team| Some(difference(sheet.scores(self.against_marked(team, All)))))
            }
            Tiebreak::ConferenceDifference => {
                fill(rows, |team| Some(difference(sheet.scores(plan.slots(team, Conference)))))
            }
            Tiebreak::Difference => fill(rows, |team| Some(difference(sheet.season_scores(team)))),
            Tiebreak::Scored => fill(rows, |team| Some(sheet.season_scores(team)[0])),
            Tiebreak::AwayScored => fill(rows, |team| {
                Some(sheet.scores(plan.slots(team, All).iter().filter(|slot| slot.side == 1))[0])
            }),
            Tiebreak::Allowed => fill(rows, |team| Some(-sheet.season_scores(team)[1])),
        }
    }

    /// The narrowest kind of game that includes all those among the teams.
    fn shared_games(&self, rows: &[Row]) -> Counted {
        let teams = &self.sheet.plan.teams;
        let first = &teams[rows[0].team()];
        if first.division.is_some() && rows.iter().all(|row| teams[row.team()].division == first.division) {
            Division
        } else if first.conference.is_some()
            && rows.iter().all(|row| teams[row.team()].conference == first.conference)
        {
            Conference
        } else {
            All
        }
    }

    fn mark(&mut self, teams: impl Iterator<Item = TeamId>) {
        self.scratch.mark += 1;
        teams.for_each(|team| self.scratch.marks[team] = self.scratch.mark);
    }

    fn against_marked(&self, team: TeamId, counted: Counted) -> impl Iterator<Item = &Slot> {
        let is_marked = |slot: &&Slot| self.scratch.marks[slot.opponent as usize] == self.scratch.mark;
        self.sheet.plan.slots(team, counted).iter().filter(is_marked)
    }

    /// Masks the other games out, since a branch on each would be mispredicted as often as not.
    fn record_against_marked(&self, team: TeamId, counted: Counted) -> Sum {
        if self.sheet.is_partial {
            return self.sheet.record(self.against_marked(team, counted));
        }
        let (sheet, Scratch { marks, mark, .. }) = (self.sheet, &*self.scratch);
        sheet.plan.slots(team, counted).iter().fold(Sum::default(), |sum, slot| {
            let choices = [Verdict::Unplayed, sheet.verdicts[slot.game as usize]];
            sum + sheet
                .plan
                .scoring
                .worth(choices[usize::from(marks[slot.opponent as usize] == *mark)], slot.side)
        })
    }

    /// Leaves the tied teams marked.
    fn head_to_head(&mut self, rows: &mut [Row]) -> Option<()> {
        self.mark(rows.iter().map(Row::team));
        let counted = self.shared_games(rows);
        fill(rows, |team| self.record_against_marked(team, counted).average())
    }

    /// 1 for a team that beat all the others, and −1 for one that lost to them all.
    fn sweep(&mut self, rows: &mut [Row]) -> Option<()> {
        self.mark(rows.iter().map(Row::team));
        let (counted, others) = (self.shared_games(rows), rows.len() - 1);
        fill(rows, |team| {
            let is_played = |slot: &&Slot| self.sheet.verdict(slot) != Verdict::Unplayed;
            let games = || self.against_marked(team, counted).filter(is_played);
            let is_first_meeting = |(index, slot): &(usize, &Slot)| {
                games().take(*index).all(|earlier| earlier.opponent != slot.opponent)
            };
            let all_won_by = |flip: u8| games().all(|it| self.sheet.verdict(it).is_win_for(it.side ^ flip));
            let value = f64::from(all_won_by(0)) - f64::from(all_won_by(1));
            let met_all = value != 0.0 && games().enumerate().filter(is_first_meeting).count() == others;
            Some(if met_all { value } else { 0.0 })
        })
    }

    /// Points, then difference, then scoring in the games among the tied, as one figure.
    fn mini_table(&mut self, rows: &mut [Row]) -> Option<()> {
        self.head_to_head(rows)?;
        let points = |team| self.record_against_marked(team, All).points;
        fill(rows, |team| Some(points(team)))?;
        sort(rows);
        let mut place = 0.0;
        for level in rows.chunk_by_mut(|a, b| a.value == b.value) {
            // Scores are read only where points leave teams level, since a proof may not know them.
            let is_alone = level.len() == 1;
            fill(level, |team| {
                let scores =
                    if is_alone { [0.0; 2] } else { self.sheet.scores(self.against_marked(team, All)) };
                Some(place + difference(scores).clamp(-1e5, 1e5) * 1e6 + scores[0].min(1e6 - 1.0))
            })?;
            place -= 1e12;
        }
        Some(())
    }

    /// 1 for a team that none of the others is above in its own table.
    fn best_of_each_table(&mut self, rows: &mut [Row]) -> Option<()> {
        let (places, tables) = (self.places?, &self.sheet.plan.groups.table_of);
        for index in 0..rows.len() {
            let team = rows[index].team();
            let is_above =
                |row: &Row| tables[row.team()] == tables[team] && places[row.team()] < places[team];
            rows[index].value = f64::from(!rows.iter().any(is_above));
        }
        Some(())
    }

    /// Leaves marked the opponents that every one of the teams has played.
    fn common_games(&mut self, rows: &mut [Row], fewest: f64) -> Option<()> {
        let Scratch { marks, mark, .. } = &mut *self.scratch;
        for (index, row) in rows.iter().enumerate() {
            for slot in self.sheet.plan.slots(row.team(), All) {
                let entry = &mut marks[slot.opponent as usize];
                let is_played = self.sheet.verdicts[slot.game as usize] != Verdict::Unplayed;
                *entry = if is_played & ((index == 0) | (*entry == *mark)) { *mark + 1 } else { *entry };
            }
            *mark += 1;
        }
        fill(rows, |team| {
            let record = self.record_against_marked(team, All);
            record.average().filter(|_| record.games >= fewest)
        })
    }

    /// The pooled record of the opponents in the games that `counts` accepts, once for each game.
    fn opponents(&self, team: TeamId, counts: impl Fn(Verdict, u8) -> bool) -> Option<f64> {
        let slots = self.sheet.plan.slots(team, All).iter();
        let counted = slots.filter(|slot| counts(self.sheet.verdict(slot), slot.side));
        counted.fold(Sum::default(), |sum, slot| sum + self.sheet.total(slot.opponent as usize)).average()
    }

    fn count(&self, team: TeamId, counts: fn(Verdict, u8) -> bool) -> Option<f64> {
        let slots = self.sheet.plan.slots(team, All).iter();
        Some(slots.filter(|slot| counts(self.sheet.verdict(slot), slot.side)).count() as f64)
    }

    /// The record against teams good enough to be seeded, those level with the last seed included.
    fn against_qualifiers(&mut self, rows: &mut [Row], own_pool: bool) -> Option<()> {
        let (sheet, groups) = (self.sheet, &self.sheet.plan.groups);
        let (table, home) = groups.home_of(rows[0].team())?;
        let key = |team| sheet.plan.scoring.key(sheet.total(team));
        let Scratch { marks, mark, sorted: [keys, _] } = &mut *self.scratch;
        *mark += 1;
        for pool in groups.cups[home.cup].pools.clone().filter(|&pool| (pool == table.pool) == own_pool) {
            let (teams, field) = (groups.teams(&groups.pools[pool].seats), groups.pools[pool].field);
            refill(keys, teams.clone().map(key));
            let cut = keys.get(keys.len() - field as usize).copied().unwrap_or(f64::INFINITY);
            teams.filter(|&team| key(team) >= cut).for_each(|team| marks[team] = *mark);
        }
        fill(rows, |team| self.record_against_marked(team, All).average())
    }

    /// Minus the sum of a team's ranks in scoring and in conceding, within a conference or else the league.
    fn scoring_ranks(&mut self, rows: &mut [Row], conference: Option<u32>) -> Option<()> {
        let (sheet, plan) = (self.sheet, self.sheet.plan);
        let members = plan.groups.members.iter().map(|&team| team as usize);
        let rivals =
            members.filter(|&team| conference.is_none() || plan.teams[team].conference == conference);
        for (side, sorted) in self.scratch.sorted.iter_mut().enumerate() {
            refill(sorted, rivals.clone().map(|team| sheet.season_scores(team)[side]));
        }
        let [all_scored, all_allowed] = &self.scratch.sorted;
        fill(rows, |team| {
            let [scored, allowed] = sheet.season_scores(team);
            let better_attacks = all_scored.len() - all_scored.partition_point(|&other| other <= scored);
            Some(-((2 + better_attacks + all_allowed.partition_point(|&other| other < allowed)) as f64))
        })
    }
}

fn refill(sorted: &mut Vec<f64>, values: impl Iterator<Item = f64>) {
    sorted.clear();
    sorted.extend(values);
    sorted.sort_unstable_by(f64::total_cmp);
}
