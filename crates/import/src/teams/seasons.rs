//! Puts each season together from its games, the team lists and the tables of totals.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use pennant_core::order::distinct;
use pennant_core::season::{Game, MAX_TEAMS, Season, Totals};
use rustc_hash::{FxHashMap, FxHashSet};

use super::mentions::Description;
use super::{Entry, Mentions, Names};
use crate::ImportError;
use crate::cell::name;
use crate::games::Draft;
use crate::notice::{Log, NoticeKind, Place};
use crate::table::Table;

/// `drafts` are in order of season.
pub fn build_seasons(
    drafts: &[Draft],
    mentions: &Mentions,
    names: &Names,
    entries: &[Entry],
    tables: &[Table],
    log: &mut Log,
) -> Result<Vec<Season>, ImportError> {
    let lists = Lists::new(entries);
    let mut used_lists = BTreeSet::new();
    let mut seasons: BTreeMap<i32, Season> = BTreeMap::new();
    let is_one_season = drafts.first().map(|draft| draft.year) == drafts.last().map(|draft| draft.year);
    for games in drafts.chunk_by(|a, b| a.year == b.year) {
        let year = games[0].year.unwrap_or(0);
        let mut roster = Roster::default();
        let mut listed_games = roster.enrol(games, mentions, names, &|name| lists.find(year, name));
        // A list can show two names to be one team's.
        for (draft, _) in games.iter().zip(&listed_games).filter(|(_, game)| game.home == game.away) {
            log.row(NoticeKind::SelfGame, tables, draft.place);
        }
        listed_games.retain(|game| game.home != game.away);
        used_lists.extend(&roster.lists);
        if is_one_season {
            roster.add_idle(entries, year);
        }
        let season = roster.into_season(year, listed_games, Vec::new())?;
        seasons.insert(year, Season { day_numbers: games.iter().any(Draft::has_day_number), ..season });
    }

    // Totals make a season where no games do; and with nothing else, a team list makes an empty one.
    let has_results = !seasons.is_empty() || entries.iter().any(|entry| entry.totals.is_some());
    let table_years: Vec<i32> = tables
        .iter()
        .map(|table| table.answers.year.or_else(|| table.year_mentioned()).map_or(0, i32::from))
        .collect();
    let mut by_year: BTreeMap<i32, Vec<&Entry>> = BTreeMap::new();
    for entry in entries.iter().filter(|entry| entry.totals.is_some() || !has_results) {
        let year = entry.year.unwrap_or(table_years[entry.table]);
        if !seasons.contains_key(&year) && (entry.year.is_some() || !used_lists.contains(&entry.table)) {
            by_year.entry(year).or_default().push(entry);
        }
    }
    for (year, entries) in by_year {
        let mut roster = Roster::default();
        let mut rows: Vec<&Entry> = Vec::new();
        for entry in entries {
            let team = roster.add(entry.description.clone(), true);
            match rows.get_mut(team) {
                // The later file stands.
                Some(row) => {
                    let Entry { table, at, .. } = *std::mem::replace(row, entry);
                    log.row(NoticeKind::RepeatedTeam, tables, Place { table, at });
                }
                None => rows.push(entry),
            }
            let listed = lists.timeless.get(&name::key(&entry.team().name));
            roster.teams[team].fill_from(listed.map(|listed| listed.description.clone()).unwrap_or_default());
            used_lists.extend([entry.table].into_iter().chain(listed.map(|listed| listed.table)));
        }
        let totals =
            rows.iter().enumerate().filter_map(|(team, row)| Some(Totals { team, ..row.totals.clone()? }));
        seasons.insert(year, roster.into_season(year, Vec::new(), totals.collect())?);
    }

    let all_lists = distinct(entries.iter().map(|entry| entry.table));
    for table in all_lists.into_iter().filter(|table| !used_lists.contains(table)) {
        log.remark(
            NoticeKind::Unused,
            table,
            "this list names none of the teams in the games, and is not used".into(),
        );
    }
    Ok(seasons.into_values().collect())
}

/// The lists' entries by name and alias: those for one season, and those for all.
struct Lists<'a> {
    by_year: FxHashMap<(i32, String), &'a Entry>,
    timeless: FxHashMap<String, &'a Entry>,
}

impl<'a> Lists<'a> {
    fn new(entries: &'a [Entry]) -> Self {
        let mut lists = Self { by_year: FxHashMap::default(), timeless: FxHashMap::default() };
        let names = entries.iter().map(|entry| (&entry.team().name, entry));
        let aliases = entries.iter().flat_map(|entry| entry.aliases.iter().map(move |alias| (alias, entry)));
        for (name, entry) in names.chain(aliases) {
            match entry.year {
                Some(year) => lists.by_year.entry((year, name::key(name))).or_insert(entry),
                None => lists.timeless.entry(name::key(name)).or_insert(entry),
            };
        }
        lists
    }

    /// The entries for a name, and for the name that the first gives it.
    fn find(&self, year: i32, name: &str) -> Vec<&'a Entry> {
        if self.by_year.is_empty() && self.timeless.is_empty() {
            return Vec::new();
        }
        let entries = |name: &str| {
            let key = name::key(name);
            [self.timeless.get(&key).copied(), self.by_year.get(&(year, key)).copied()]
                .into_iter()
                .flatten()
                .rev()
        };
        let first = entries(name).next();
        entries(name).chain(first.into_iter().flat_map(|entry| entries(&entry.team().name))).collect()
    }
}

/// One season's teams.
#[derive(Default)]
struct Roster {
    teams: Vec<Description>,
    is_listed: Vec<bool>,
    ids: FxHashMap<String, usize>,
    /// The tables that list some of them.
    lists: BTreeSet<usize>,
    /// Whether a list gave names for ids, and so is a key to the teams of all time.
    has_aliases: bool,
    /// Whether some team has games in two groups.
    groups_mix: bool,
}

impl Roster {
    fn add(&mut self, description: Description, is_listed: bool) -> usize {
        let id = *self.ids.entry(description.team.name.clone()).or_insert(self.teams.len());
        if id == self.teams.len() {
            self.teams.push(description);
            self.is_listed.push(is_listed);
        } else {
            self.groups_mix |= description.group.is_some()
                && self.teams[id].group.is_some()
                && description.group != self.teams[id].group;
            self.teams[id].fill_from(description);
        }
        id
    }

    /// Adds the teams of the games, and returns the games between them.
    fn enrol<'a>(
        &mut self,
        drafts: &[Draft],
        mentions: &Mentions,
        names: &Names,
        listings: &dyn Fn(&str) -> Vec<&'a Entry>,
    ) -> Vec<Game> {
        let mut ids: FxHashMap<u32, usize> = FxHashMap::default();
        let mut id_of = |mention: u32| {
            *ids.entry(mention).or_insert_with(|| {
                let name = &names.all[names.team_of(mention)];
                let entries = listings(name);
                let mut description = Description::default();
                description.team.name = entries.first().map_or(name, |entry| &entry.team().name).clone();
                for entry in &entries {
                    description.fill_from(entry.description.clone());
                    self.lists.insert(entry.table);
                    self.has_aliases |= name::key(&entry.team().name) != name::key(name);
                }
                description.fill_from(mentions.all[mention as usize].description());
                self.add(description, !entries.is_empty())
            })
        };
        let mut games = Vec::with_capacity(drafts.len());
        for draft in drafts {
            let [home, away] = draft.mentions.map(&mut id_of);
            draft.merged_mentions.map(|mentions| mentions.map(&mut id_of));
            games.push(Game { home, away, ..draft.game.clone() });
        }
        games
    }

    /// Adds the listed teams that have no game yet, unless the list is of a far wider world than the games.
    fn add_idle(&mut self, entries: &[Entry], year: i32) {
        let is_idle = |entry: &&Entry| {
            self.lists.contains(&entry.table)
                && entry.year.is_none_or(|own| own == year)
                && !self.ids.contains_key(&entry.team().name)
        };
        let idle: Vec<&Entry> = entries.iter().filter(is_idle).collect();
        if !self.has_aliases && idle.len() <= self.teams.len().max(20) {
            for entry in idle {
                self.add(entry.description.clone(), true);
            }
        }
    }

    fn into_season(
        mut self,
        year: i32,
        games: Vec<Game>,
        totals: Vec<Totals>,
    ) -> Result<Season, ImportError> {
        if self.teams.len() > MAX_TEAMS {
            return Err(ImportError::too_many_teams());
        }
        self.settle_groups();
        // A list names the members, and leaves the rest as guests.
        let has_list = self.is_listed.contains(&true);
        let stated = |(team, &is_listed): (&Description, &bool)| {
            Some((team.team.name.clone(), team.guest.or(has_list.then_some(!is_listed))?))
        };
        let guests: FxHashMap<String, bool> =
            self.teams.iter().zip(&self.is_listed).filter_map(stated).collect();
        let mut season = Season::new(
            year,
            self.teams.into_iter().map(|description| description.team).collect(),
            games,
            totals,
        );
        for team in Arc::make_mut(&mut season.teams) {
            team.guest = guests.get(&team.name).copied().unwrap_or(team.guest);
        }
        Ok(season)
    }

    fn settle_groups(&mut self) {
        let has_classes = self.teams.iter().any(|team| team.team.class.is_some());
        let divisions_are_classes = !has_classes && self.divisions_contain_conferences();
        let groups: FxHashSet<&String> = self.teams.iter().filter_map(|team| team.group.as_ref()).collect();
        let groups_divide = groups.len() > 1 && !self.groups_mix;
        for Description { team, state, group, .. } in &mut self.teams {
            if divisions_are_classes {
                team.class = team.division.take();
            } else if !has_classes {
                team.class = state.take();
            }
            team.conference = team.conference.take().or(group.take().filter(|_| groups_divide));
        }
    }

    /// Whether nearly every conference lies in one division, and some division has several.
    fn divisions_contain_conferences(&self) -> bool {
        let teams = self.teams.iter().map(|team| &team.team);
        let pairs = distinct(teams.filter_map(|team| team.conference.as_ref().zip(team.division.as_ref())));
        let conferences = distinct(pairs.iter().map(|pair| pair.0)).len();
        let divisions = distinct(pairs.iter().map(|pair| pair.1)).len();
        divisions < conferences && 4 * pairs.len() <= 5 * conferences
    }
}
