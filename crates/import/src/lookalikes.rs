//! Suggests names that may be one team's. Only the user merges them.

use std::collections::BTreeMap;

use pennant_core::order::{Ordered, distinct, filled};
use pennant_core::season::League;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::cell::words::{Lexicon, words};

/// So many names with one key are a pattern, such as numbered teams, and not slips.
const CROWD: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Lookalike {
    /// The spelling with fewer games, and their number.
    pub rare: (String, usize),
    pub usual: (String, usize),
}

static SHORT_FORMS: Lexicon<&str> = Lexicon::new(&[
    ("st", "saint state street sankt"),
    ("mt", "mount mountain mtn"),
    ("ft", "fort"),
    ("pt", "point"),
    ("utd", "united"),
    ("co", "county"),
    ("cath", "catholic"),
    ("acad", "academy"),
    ("chr", "christian"),
    ("sr", "senior"),
    ("", "the and fc afc hs high school univ university"),
]);

#[derive(Default)]
struct Usage<'a> {
    games: usize,
    seasons: BTreeMap<i32, usize>,
    /// The opponent on each day of each season.
    days: FxHashMap<(i32, i32), usize>,
    opponents: FxHashSet<&'a str>,
}

/// Pairs of names that are spelt nearly alike, never met, and never had different games on one day. The likeliest come first.
pub fn lookalikes(league: &League) -> Vec<Lookalike> {
    let teams = league.seasons.iter().flat_map(|season| season.teams.iter());
    let pairs = alike_in_spelling(teams.map(|team| team.name.as_str()).collect());
    let mut usage: BTreeMap<&str, Usage> =
        filled(pairs.keys().flatten().map(|&name| (name, Usage::default())));
    for season in &league.seasons {
        let is_wanted: Vec<bool> =
            season.teams.iter().map(|team| usage.contains_key(team.name.as_str())).collect();
        for (game, side) in season
            .games
            .iter()
            .flat_map(|game| game.sides().map(|side| (game, side)))
            .filter(|(_, side)| is_wanted[side.team])
        {
            let usage = usage.entry(&season.teams[side.team].name).or_default();
            usage.games += 1;
            *usage.seasons.entry(season.year).or_default() += 1;
            usage.days.extend(game.day.map(|day| ((season.year, day.0), side.opponent)));
            usage.opponents.insert(&season.teams[side.opponent].name);
        }
    }

    let mut found = Vec::new();
    for (mut pair, distance) in pairs {
        pair.order_by_key(|name| usage[name].games);
        let [rare, usual] = pair.map(|name| &usage[name]);
        let both_in_full = rare
            .seasons
            .iter()
            .any(|(year, &games)| games > 5 && usual.seasons.get(year).is_some_and(|&others| others > 5));
        let clash = rare
            .days
            .iter()
            .any(|(day, opponent)| usual.days.get(day).is_some_and(|other| other != opponent));
        if rare.games > 0 && !both_in_full && !rare.opponents.contains(pair[1]) && !clash {
            found.push((
                distance,
                Lookalike { rare: (pair[0].into(), rare.games), usual: (pair[1].into(), usual.games) },
            ));
        }
    }
    found.order_by_key(|(distance, pair)| (*distance, std::cmp::Reverse(pair.usual.1)));
    found.into_iter().map(|(_, pair)| pair).collect()
}

/// The one of the `known` names that a `typed` one is most likely a slip for.
pub fn likeliest_meant<'a>(typed: &'a str, known: &[&'a str]) -> Option<&'a str> {
    let pairs =
        alike_in_spelling([known, &[typed]].concat()).into_iter().filter(|(pair, _)| pair.contains(&typed));
    pairs.min_by_key(|&(_, distance)| distance).map(|(pair, _)| pair[usize::from(pair[0] == typed)])
}

/// Pairs with how far apart they are: 0 for punctuation and short forms, 1 for a letter, 2 for a last word.
/// Names meet under shared keys, so that no name is compared with every other.
fn alike_in_spelling(names: Vec<&str>) -> BTreeMap<[&str; 2], u8> {
    let mut keys: Vec<(String, u8, &str)> = Vec::new();
    for name in distinct(names).into_iter().filter(|name| name.len() <= 60) {
        // A state in brackets, a number or a compass point tells teams apart: it must be the same in both.
        let (main, place) = name.split_once('(').unwrap_or((name, ""));
        let (numbers, mut main): (Vec<String>, Vec<String>) = words(main).into_iter().partition(|word| {
            (word.len() == 1 && word != "s")
                || word.starts_with(char::is_numeric)
                || ["ii", "north", "south", "east", "west"].contains(&word.as_str())
        });
        main = main
            .into_iter()
            .map(|word| SHORT_FORMS.get(&word).map_or(word, str::to_owned))
            .filter(|word| !word.is_empty())
            .collect();
        let place = words(place).concat();
        let key = |text: &str| format!("{text}|{}|{place}", numbers.concat());
        let whole = main.concat();
        keys.push((key(&whole), 0, name));
        if whole.chars().count() >= 5 {
            keys.extend(
                whole
                    .char_indices()
                    .map(|(at, c)| (key(&[&whole[..at], &whole[at + c.len_utf8()..]].concat()), 1, name)),
            );
        }
        if let [start @ .., last] = main.as_slice()
            && start.concat().len() >= 5
            && !["st", "tech"].contains(&last.as_str())
        {
            keys.push((key(&start.concat()), 2, name));
        }
        // A stray key beside a side's letter, as in “Oak Bn”.
        if let [start @ .., last] = main.as_slice()
            && last.len() == 2
            && last != "ii"
        {
            keys.extend(
                last.chars().map(|letter| {
                    (format!("{}|{}{letter}|{place}", start.concat(), numbers.concat()), 2, name)
                }),
            );
        }
    }
    keys.order();
    keys.dedup();

    let mut pairs = BTreeMap::new();
    for group in keys.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() <= CROWD) {
        for (index, (_, distance, name)) in group.iter().enumerate() {
            // Two names that each lose a word to meet are merely neighbours.
            for (_, _, other) in
                group[..index].iter().filter(|other| other.2 != *name && other.1 + distance < 3)
            {
                let least = pairs.entry([*name.min(other), *name.max(other)]).or_insert(*distance);
                *least = (*distance).min(*least);
            }
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    fn are_alike(one: &str, other: &str) -> bool {
        !alike_in_spelling([one, other].into()).is_empty()
    }

    #[test]
    fn a_stray_key_beside_a_letter_is_a_slip_and_another_letter_is_not() {
        assert!(are_alike("Red Lion B", "Red Lion Bn") && !are_alike("Red Lion B", "Red Lion A"));
    }

    #[test]
    fn slips_and_short_forms_are_alike() {
        let pairs = [
            ("Carlynton (PA)", "Carlyaton (PA)"),
            ("Coeburn (VA", "Coeburn (VA)"),
            ("Mt. View", "Mount View"),
            ("Föhre", "Fohre."),
            ("Chapmanville", "Chapmanville Regional"),
        ];
        assert_eq!(pairs.map(|(one, other)| are_alike(one, other)), [true; 5]);
    }

    #[test]
    fn places_and_numbers_tell_teams_apart() {
        let pairs = [
            ("Fairview (OH)", "Fairview (FL)"),
            ("Essingen 2", "Essingen 3"),
            ("Michigan", "Michigan State"),
            ("Lutheran East", "Lutheran West"),
        ];
        assert_eq!(pairs.map(|(one, other)| are_alike(one, other)), [false; 4]);
    }
}
