//! Renames and merges teams, and keeps what was said of their games attached to the same games.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Amendments;
use crate::order::filled;
use crate::season::{
    Change, Game, GameEdit, GameKey, League, Outcome, Pick, Season, Team, Totals, meeting_numbers,
};

type Renames = BTreeMap<String, String>;

fn shown<'a>(renames: &'a Renames, name: &'a str) -> &'a str {
    renames.get(name).map_or(name, String::as_str)
}

impl Season {
    /// `None` where no team of this season is renamed.
    pub(super) fn renamed(&self, renames: &Renames) -> Option<Self> {
        if !self.teams.iter().any(|team| renames.contains_key(&team.name)) {
            return None;
        }
        let (teams, ids) = self.merged_teams(renames);
        let mut totals: BTreeMap<usize, Totals> = BTreeMap::new();
        for row in &self.totals {
            totals.entry(ids[row.team]).or_insert_with(|| Totals { team: ids[row.team], ..row.clone() });
        }
        let games = self.merged_games(&ids).into_iter().flatten().collect();
        let mut season = Self::new(self.year, teams.clone(), games, totals.into_values().collect());
        // Teams stay guests or members, except that two guests may add up to a member.
        for (id, team) in Arc::make_mut(&mut season.teams).iter_mut().enumerate() {
            team.guest =
                teams[id].guest && (team.guest || ids.iter().filter(|&&other| other == id).nth(1).is_none());
        }
        Some(Self { day_numbers: self.day_numbers, ..season })
    }

    /// The teams in order of their new names, and each old team's place among them.
    fn merged_teams(&self, renames: &Renames) -> (Vec<Team>, Vec<usize>) {
        let mut merged: BTreeMap<&str, Team> = BTreeMap::new();
        // The team that keeps its name has the first say.
        let (renamed, kept): (Vec<&Team>, Vec<&Team>) =
            self.teams.iter().partition(|team| renames.contains_key(&team.name));
        for team in kept.into_iter().chain(renamed) {
            let name = shown(renames, &team.name);
            let joined = merged.entry(name).or_insert_with(|| Team { guest: true, ..Team::new(name) });
            joined.fill_from(team.clone());
            joined.guest &= team.guest;
        }
        let names: Vec<&str> = merged.keys().copied().collect();
        let ids = self
            .teams
            .iter()
            .map(|team| names.partition_point(|&name| name < shown(renames, &team.name)))
            .collect();
        (merged.into_values().collect(), ids)
    }

    /// Each game between the merged teams; `None` for a team against itself, and for a game that was listed
    /// once under each spelling.
    fn merged_games(&self, ids: &[usize]) -> Vec<Option<Game>> {
        let mut seen = FxHashMap::default();
        let merged = |old: &Game| {
            let game = Game { home: ids[old.home], away: ids[old.away], ..old.clone() };
            let points =
                game.side_of(game.pair().0).zip(game.score()).map(|(side, score)| side.points(score));
            let key =
                (game.day, game.pair(), points.map(|(ours, theirs)| (ours.to_bits(), theirs.to_bits())));
            let is_repeat = game.day.is_some() && *seen.entry(key).or_insert(old.pair()) != old.pair();
            (game.home != game.away && !is_repeat).then_some(game)
        };
        self.games.iter().map(merged).collect()
    }

    /// The key that each game has under some renames, and whether its home team comes first in the key.
    fn keys_under(&self, renames: &Renames) -> Vec<Option<(GameKey, bool)>> {
        let is_renamed = self.teams.iter().any(|team| renames.contains_key(&team.name));
        let (teams, ids) = self.merged_teams(renames);
        let games = self.merged_games(&ids);
        let mut meetings = meeting_numbers(&games.iter().flatten().cloned().collect::<Vec<_>>()).into_iter();
        let mut key = |game: Game| {
            let meeting = meetings.next().filter(|_| is_renamed).unwrap_or(game.meeting);
            (
                GameKey::new(self.year, &teams[game.home].name, &teams[game.away].name, meeting),
                game.home < game.away,
            )
        };

        games.into_iter().map(|game| game.map(&mut key)).collect()
    }
}

impl Team {
    /// Takes from another team the groups and colour that this one lacks.
    pub fn fill_from(&mut self, other: Self) {
        for (ours, theirs) in [
            (&mut self.class, other.class),
            (&mut self.conference, other.conference),
            (&mut self.division, other.division),
            (&mut self.franchise, other.franchise),
        ] {
            *ours = ours.take().or(theirs);
        }
        self.colour = self.colour.or(other.colour);
    }
}

/// How games' keys change with a change of names.
#[derive(Clone, Debug, Default)]
pub struct Rekeying {
    /// Each game of the data whose key changes: the new key, and whether its teams change places in it.
    games: BTreeMap<GameKey, (GameKey, bool)>,
    names: Renames,
}

impl Rekeying {
    /// Changes the key, and returns whether its two teams changed places.
    pub fn key(&self, key: &mut GameKey) -> bool {
        let added = || {
            let [first, second] = key.teams.each_ref().map(|name| shown(&self.names, name));
            (GameKey::new(key.year, first, second, key.meeting), first > second)
        };
        let (new, is_swapped) = self.games.get(key).cloned().unwrap_or_else(added);
        *key = new;
        is_swapped
    }

    pub fn team(&self, name: &mut String) {
        *name = shown(&self.names, name).to_owned();
    }

    pub fn edit(&self, edit: &mut GameEdit) {
        if let (true, Change::Set(fixture)) = (self.key(&mut edit.game), &mut edit.change) {
            fixture.first_hosts = !fixture.first_hosts;
        }
    }

    pub fn pick(&self, pick: &mut Pick) {
        pick.outcome = match (self.key(&mut pick.game), pick.outcome) {
            (true, Outcome::First) => Outcome::Second,
            (true, Outcome::Second) => Outcome::First,
            (_, outcome) => outcome,
        };
    }
}

impl Amendments {
    /// Shows the team that is now shown as `from` as `to`, merging it with any team of that name. `data` is
    /// the league before any amendment. The result moves the what-ifs along with the corrections.
    pub fn rename(&mut self, from: &str, to: &str, data: &League) -> Rekeying {
        let mut renames = self.renames.clone();
        renames.entry(from.to_owned()).or_insert_with(|| from.to_owned());
        renames.values_mut().filter(|name| *name == from).for_each(|name| to.clone_into(name));
        renames.retain(|old, new| old != new);
        self.adopt(renames, filled([(from.to_owned(), to.to_owned())]), data)
    }

    /// What is now shown for the team that `earlier` amendments showed as `name`, where that has changed.
    pub fn successor<'a>(&'a self, earlier: &'a Self, name: &'a str) -> Option<&'a str> {
        let original =
            earlier.renames.iter().find(|(_, shown)| *shown == name).map_or(name, |(original, _)| original);
        Some(shown(&self.renames, original)).filter(|now| *now != name)
    }

    /// Gives a team of the data its own name back.
    pub fn restore_name(&mut self, original: &str, data: &League) -> Rekeying {
        let mut renames = self.renames.clone();
        let Some(name) = renames.remove(original) else { return Rekeying::default() };
        let has_name = |season: &Season| season.teams.iter().any(|team| shown(&renames, &team.name) == name);
        let names = if data.seasons.iter().any(has_name) {
            Renames::new()
        } else {
            filled([(name, original.to_owned())])
        };
        self.adopt(renames, names, data)
    }

    /// `names` are the shown names that go out of use, each with its successor.
    fn adopt(&mut self, renames: Renames, names: Renames, data: &League) -> Rekeying {
        let mut games = BTreeMap::new();
        let is_changed = |team: &Team| shown(&renames, &team.name) != shown(&self.renames, &team.name);
        for season in data.seasons.iter().filter(|season| season.teams.iter().any(is_changed)) {
            let keys = season.keys_under(&self.renames).into_iter().zip(season.keys_under(&renames));
            let changed = keys.filter_map(|(old, new)| old.zip(new)).filter(|(old, new)| old != new);
            games.extend(
                changed.map(|((old, was_first), (new, is_first))| (old, (new, was_first != is_first))),
            );
        }
        for (old, new) in &names {
            if let Some(facts) = self.teams.remove(old) {
                self.teams.entry(new.clone()).or_insert(facts);
            }
            if self.members.remove(old) {
                self.members.insert(new.clone());
            }
        }
        self.renames = renames;
        let rekeying = Rekeying { games, names };
        self.teams.values_mut().flat_map(|facts| &mut facts.franchise).for_each(|name| rekeying.team(name));
        self.corrections.iter_mut().for_each(|edit| rekeying.edit(edit));
        self.corrections.retain(|edit| edit.game.teams[0] != edit.game.teams[1]);
        rekeying
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::{amended, league, result};
    use super::*;
    use crate::season::Day;

    fn results(season: &Season) -> Vec<String> {
        let name = |team: usize| &season.teams[team].name;
        season
            .played()
            .map(|(game, score)| format!("{} {} {}", name(game.home), score.home, name(game.away)))
            .collect()
    }

    #[test]
    fn a_correction_stays_with_its_game_through_a_merge_and_back() {
        let league = league(&[("Zed", 1, "M", 0), ("Aed", 2, "M", 0)]);
        let mut amendments = Amendments {
            corrections: vec![result(&league.seasons[0], 1, 9.0, true)],
            ..Amendments::default()
        };
        amendments.rename("Aed", "Zed", &league);
        assert_eq!(results(&amended(&league, &amendments)), ["Zed 1 M", "Zed 9 M"]);
        amendments.rename("Zed", "Bee", &league);
        assert_eq!(results(&amended(&league, &amendments)), ["Bee 1 M", "Bee 9 M"]);
        amendments.restore_name("Aed", &league);
        assert_eq!(results(&amended(&league, &amendments)), ["Bee 1 M", "Aed 9 M"]);
    }

    #[test]
    fn a_game_listed_under_both_spellings_counts_once() {
        let mut league = league(&[("Oak", 2, "Elm", 1), ("Elm", 1, "Oakk", 2)]);
        league.seasons[0].games.iter_mut().for_each(|game| game.day = Some(Day(0)));
        let mut amendments = Amendments::default();
        amendments.rename("Oakk", "Oak", &league);
        assert_eq!(results(&amended(&league, &amendments)), ["Oak 2 Elm"]);
    }
}
