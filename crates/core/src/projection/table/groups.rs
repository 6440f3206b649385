//! Sorts a season's members into tables, the tables into pools, and the pools into cups.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::order::Ordered;
use crate::projection::{Level, Rules};
use crate::season::{Season, Team};
use crate::spelling::{joined, natural};

/// Teams that are ranked together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub name: String,
    /// Positions in the list of members.
    pub seats: Range<usize>,
    pub pool: usize,
    /// How many qualify by their place here.
    pub automatic: u32,
    pub relegated: u32,
    /// Its teams are those that lack a group, in a league where others have one.
    pub independent: bool,
}

/// Tables whose teams are seeded together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pool {
    pub name: String,
    pub seats: Range<usize>,
    pub tables: Range<usize>,
    pub cup: usize,
    /// How many qualify by their place in a table.
    pub automatic: u32,
    /// How many are seeded, those in a play-in included.
    pub field: u32,
    pub play_in: bool,
    pub byes: u32,
}

/// Pools that play for one title.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cup {
    pub name: String,
    pub pools: Range<usize>,
    pub rounds: u32,
    /// How many of the rounds are between the winners of pools.
    pub shared_rounds: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Groups {
    /// By cup, pool, table and name.
    pub members: Vec<u32>,
    pub tables: Vec<Table>,
    pub pools: Vec<Pool>,
    pub cups: Vec<Cup>,
    /// By team; `None` for a guest.
    pub table_of: Vec<Option<u32>>,
}

impl Pool {
    /// How many reach the bracket itself.
    pub fn entrants(&self) -> u32 {
        self.field - 2 * u32::from(self.play_in)
    }

    /// How many reach it without a play-in.
    pub fn direct(&self) -> u32 {
        self.field - 4 * u32::from(self.play_in)
    }
}

/// How many rounds bring a field down to one.
pub fn rounds_for(entrants: u32) -> u32 {
    entrants.max(1).next_power_of_two().ilog2()
}

/// A team's class, conference and division, as far down as `level`.
pub fn labels(team: &Team, level: Level) -> [Option<&str>; 3] {
    let all = [&team.class, &team.conference, &team.division];
    std::array::from_fn(|depth| all[depth].as_deref().filter(|_| depth < level as usize))
}

impl Groups {
    pub fn new(season: &Season, rules: &Rules) -> Self {
        let (tables, pools) = (rules.places.tables, rules.places.pools.min(rules.places.tables));
        let cups = pools.min(Level::Class);
        let at = |team: u32, level| labels(&season.teams[team as usize], level);
        let mut members: Vec<u32> = season.members().map(|team| team as u32).collect();
        members.order_by_key(|&team| at(team, tables).map(|label| (label.is_none(), label.map(natural))));

        let shows_class = members.iter().any(|&team| at(team, tables)[0] != at(members[0], tables)[0]);
        let name = |team, level| name(at(team, level), shows_class);
        let is_grouped = |team: u32, level| at(team, level)[1..].iter().any(Option::is_some);
        let mut groups = Self { table_of: vec![None; season.teams.len()], ..Self::default() };
        for cup in members.chunk_by(|&a, &b| at(a, cups) == at(b, cups)) {
            let first_pool = groups.pools.len();
            let is_stray = |team, level| {
                let lacks_class = shows_class && at(team, tables)[0].is_none();
                !is_grouped(team, level) && (lacks_class || is_grouped(cup[0], level))
            };
            for pool in cup.chunk_by(|&a, &b| at(a, pools) == at(b, pools)) {
                let first_table = groups.tables.len();
                for table in pool.chunk_by(|&a, &b| at(a, tables) == at(b, tables)) {
                    groups.add_table(name(table[0], tables), table, is_stray(table[0], tables), rules);
                }
                let only_strays = groups.tables[first_table..].iter().all(|table| table.independent);
                groups.add_pool(name(pool[0], pools), first_table, only_strays, rules);
            }
            groups.add_cup(name(cup[0], cups), first_pool, rules);
        }
        groups
    }

    fn add_table(&mut self, name: String, teams: &[u32], independent: bool, rules: &Rules) {
        let start = self.members.len();
        self.members.extend(teams);
        teams.iter().for_each(|&team| self.table_of[team as usize] = Some(self.tables.len() as u32));
        let up_to = |count: u32| if independent { 0 } else { count.min(teams.len() as u32) };
        self.tables.push(Table {
            name: if independent { format!("{name} Independents").trim().to_owned() } else { name },
            seats: start..self.members.len(),
            pool: self.pools.len(),
            automatic: up_to(rules.places.per_table),
            relegated: up_to(rules.places.relegated),
            independent,
        });
    }

    fn add_pool(&mut self, name: String, first_table: usize, only_strays: bool, rules: &Rules) {
        let seats = self.tables[first_table].seats.start..self.members.len();
        let automatic: u32 = self.tables[first_table..].iter().map(|table| table.automatic).sum();
        let wild_cards = if only_strays { 0 } else { rules.places.wild_cards };
        let field = automatic.saturating_add(wild_cards).min(seats.len() as u32);
        let play_in = field >= 4 && rules.bracket.as_ref().is_some_and(|bracket| bracket.play_in);
        let (tables, cup) = (first_table..self.tables.len(), self.cups.len());
        let mut pool = Pool { name, seats, tables, cup, automatic, field, play_in, byes: 0 };
        if rules.bracket.is_some() && field > 0 {
            pool.byes = (pool.entrants().next_power_of_two() - pool.entrants()).min(pool.direct());
        }
        self.pools.push(pool);
    }

    fn add_cup(&mut self, name: String, first_pool: usize, rules: &Rules) {
        let playing =
            self.pools[first_pool..].iter().filter(|pool| pool.field > 0 && rules.bracket.is_some());
        let shared_rounds = rounds_for(playing.clone().count() as u32);
        let rounds = shared_rounds + playing.map(|pool| rounds_for(pool.entrants())).max().unwrap_or(0);
        self.cups.push(Cup { name, pools: first_pool..self.pools.len(), rounds, shared_rounds });
    }

    /// A member's table and pool.
    pub fn home_of(&self, team: usize) -> Option<(&Table, &Pool)> {
        let table = &self.tables[self.table_of[team]? as usize];
        Some((table, &self.pools[table.pool]))
    }

    /// How many rounds a team must win from a pool's first one.
    pub fn opening_round(&self, pool: &Pool) -> u32 {
        self.cups[pool.cup].shared_rounds + rounds_for(pool.entrants())
    }

    /// The teams in some seats, by name within each table.
    pub fn teams(&self, seats: &Range<usize>) -> impl Iterator<Item = usize> + Clone + '_ {
        self.members[seats.clone()].iter().map(|&team| team as usize)
    }
}

fn name([class, conference, division]: [Option<&str>; 3], shows_class: bool) -> String {
    joined(&[class.filter(|_| shows_class), conference, division])
}
