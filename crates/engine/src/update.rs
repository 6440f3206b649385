//! Next week's file: takes it in, and keeps everything that the user has said of the league.

use std::collections::{BTreeMap, BTreeSet};

use pennant_core::order::{Ordered, distinct, filled};
use pennant_core::projection::FINISHED;
use pennant_core::ratings::points::Points;
use pennant_core::season::{Change, Cutoff, Day, GameEdit, GameKey, League};
use pennant_report::protocol::Source;
use pennant_report::{View, counted, listed, ordinal};

use crate::cache::hash_of;
use crate::{Answer, Document, Host, Recipe, Work, load, refuse};

/// How many numbers a signature has, at most.
const SIGNATURE: usize = 48;
/// The most days between one weekly file's last game and the next one's first.
const LONGEST_BREAK: i32 = 12;
/// A typed game dated further than this from a listed one is another game.
const SAME_GAME_DAYS: u32 = 21;
/// More meetings than any two teams have in a season.
const SPARE_MEETINGS: u32 = 1000;

pub struct Update {
    pub work: Work,
    /// Which of the earlier sources are still read.
    pub kept: Vec<usize>,
    pub notice: String,
}

/// A sample of the latest season's teams that two files of one league and season will mostly share.
pub fn signature(league: &League) -> Vec<u32> {
    let Some(season) = league.seasons.get(league.latest_played()) else { return Vec::new() };
    let hash =
        |team: usize| crc32fast::hash(format!("{} {}", season.year, season.teams[team].name).as_bytes());
    let mut hashes = Vec::from_iter(season.members().map(hash));
    hashes.order();
    distinct(hashes.into_iter().take(SIGNATURE))
}

/// New sources replace the earlier ones that they are newer copies of, and join the rest. Unless `keep_all`, files
/// that are neither a newer copy nor the sequel of the open ones are refused: the same schools play other sports.
pub fn update(old: &Work, new: Vec<Source>, keep_all: bool, host: &dyn Host) -> Answer<Update> {
    let read = |sources: &[Source]| load::read(sources, &old.document.recipe, host).map(|read| read.league);
    let is_fetched_again =
        |source: &Source| source.url.is_some() && new.iter().any(|fresh| fresh.url == source.url);
    let is_refresh = old.sources.iter().any(is_fetched_again);
    let mut kept: Vec<usize> = (0..old.sources.len()).collect();
    if !keep_all {
        let (before, after) = (&old.loaded.read.league, read(&new)?);
        let is_replaced = |source: &Source| match old.sources.len() {
            // The league's own download lists the results that were typed in, too.
            1 => is_copy(before, &after) || is_copy(old.league(), &after),
            _ => read(std::slice::from_ref(source)).is_ok_and(|league| is_copy(&league, &after)),
        };
        let is_related = share_teams(before, &after) && !new.iter().any(Source::is_link);
        kept.retain(|&index| {
            !(is_fetched_again(&old.sources[index]) || is_related && is_replaced(&old.sources[index]))
        });
        if kept.len() == old.sources.len() && !(is_related && is_sequel(before, &after)) {
            return refuse("These files do not carry on from the open ones.");
        }
    }
    let sources = kept.iter().map(|&index| old.sources[index].clone()).chain(new).collect();

    let mut work = Work::open(sources, Some(old.document.clone()), host)?;
    let mut document = old.document.clone();
    let retired = retire_settled(old, &work, &mut document);
    // New results disprove that the old files had every game of the latest season.
    let latest =
        |work: &Work| work.league().seasons.last().map(|season| (season.year, season.played().count()));
    if latest(&work) > latest(old) {
        document.scenarios_mut().try_for_each(|scenario| scenario.settings.set(&FINISHED, ""))?;
    }
    work.change(document, host)?;

    let played =
        |work: &Work| work.league().seasons.iter().map(|season| season.played().count()).sum::<usize>();
    if played(&work) < played(old) && !is_refresh {
        return refuse("These files have fewer results than the open ones.");
    }
    let mut notice = match played(&work).saturating_sub(played(old)) {
        0 => "Read the new data. It adds no results.".to_owned(),
        added => {
            format!("Added {}.{}", counted(added, "result"), movers(old, &work, host).unwrap_or_default())
        }
    };
    if played(&work) > played(old) && work.document.scenario.cutoff != Cutoff::Latest {
        notice += " To see them, set Through to the latest result.";
    }
    if !retired.is_empty() {
        let games = retired.iter().map(|game| game.teams.join(" v "));
        notice += &format!(" The file now settles what you had picked or typed for {}.", listed(games, 4));
    }
    Ok(Update { work, kept, notice })
}

/// Whether most of the new files' teams play in that season of the old.
fn share_teams(old: &League, new: &League) -> bool {
    new.seasons.iter().rev().take(2).any(|season| {
        let earlier = old.seasons.iter().filter(|earlier| year_now(new, earlier.year) == season.year);
        let names: BTreeSet<&str> =
            filled(earlier.flat_map(|earlier| earlier.teams.iter().map(|team| team.name.as_str())));
        let shared = season.teams.iter().filter(|team| names.contains(team.name.as_str())).count();
        2 * shared > season.teams.len()
    })
}

/// Whether `new` lists nearly every result of `old` again, or its fixtures where it has no results.
fn is_copy(old: &League, new: &League) -> bool {
    let has_results = old.seasons.iter().any(|season| season.played().next().is_some());
    let games = |league: &League| {
        let mut games = BTreeSet::new();
        for season in &league.seasons {
            for game in season.games.iter().filter(|game| !has_results || game.score().is_some()) {
                let score = game
                    .score()
                    .filter(|_| has_results)
                    .map(|score| [score.home, score.away].map(f64::to_bits));
                games.insert(hash_of((
                    year_now(new, season.year),
                    &season.teams[game.home].name,
                    &season.teams[game.away].name,
                    score,
                )));
            }
        }
        games
    };
    let (old, new) = (games(old), games(new));
    !old.is_empty() && 4 * old.intersection(&new).count() >= 3 * old.len()
}

/// Whether `new` starts soon after the last result in `old`, as the next of a series of weekly files does.
fn is_sequel(old: &League, new: &League) -> bool {
    let last = old.seasons.get(old.latest_played()).and_then(|season| season.played().last());
    let first = new.seasons.first().and_then(|season| season.games.first());
    let Some(((last, _), first)) = last.zip(first) else { return false };
    match (last.day.zip(first.day), last.week.zip(first.week)) {
        (Some((last, first)), _) => (1..=LONGEST_BREAK).contains(&(first.0 - last.0)),
        (None, weeks) => weeks.is_some_and(|(last, first)| first.checked_sub(last) == Some(1)),
    }
}

/// A winter season's name changes as its files grow, and an undated one gets a name with its first dated file.
fn year_now(league: &League, year: i32) -> i32 {
    let was_dated = year == 0 && league.seasons.first().is_some_and(|first| first.year != 0);
    if was_dated { league.seasons[league.latest_played()].year } else { league.year_now(year) }
}

/// The games that the files themselves list, under the names that they have in the `new` league.
fn listed_games(work: &Work, new: &League) -> BTreeMap<GameKey, (Option<Day>, bool)> {
    let mut uncorrected = Recipe::clone(&work.document.recipe);
    uncorrected.amendments.corrections.clear();
    let mut games = BTreeMap::new();
    for season in &load::amend(work.loaded.read.clone(), &uncorrected).league.seasons {
        let year = year_now(new, season.year);
        for game in &season.games {
            games.insert(GameKey { year, ..season.key_of(game) }, (game.day, game.score().is_some()));
        }
    }
    games
}

/// Takes out the picks and typed games that had no result in the old files and have one in the new.
fn retire_settled(old: &Work, new: &Work, document: &mut Document) -> BTreeSet<GameKey> {
    let (before, after) = (listed_games(old, new.league()), listed_games(new, new.league()));
    document.follow_years(&|year| year_now(new.league(), year));

    // A typed game that the files never had is not the rematch that now has its name, and moves aside.
    let is_other_game = |edit: &&GameEdit| match (&edit.change, after.get(&edit.game)) {
        (Change::Set(typed), Some(&(Some(listed), _))) if !before.contains_key(&edit.game) => {
            typed.day.is_some_and(|typed| typed.0.abs_diff(listed.0) > SAME_GAME_DAYS)
        }
        _ => false,
    };
    let displaced: Vec<GameKey> =
        document.edits().filter(is_other_game).map(|edit| edit.game.clone()).collect();
    document.rekey(&|game| {
        game.meeting = game.meeting.saturating_add(if displaced.contains(game) { SPARE_MEETINGS } else { 0 })
    });

    let is_new_result = |game: &GameKey| {
        let has_result =
            |games: &BTreeMap<GameKey, (Option<Day>, bool)>| games.get(game).is_some_and(|listed| listed.1);
        has_result(&after) && !has_result(&before)
    };
    let mut retired = BTreeSet::new();
    let is_settled = |edit: &mut GameEdit| !edit.overrides_result && is_new_result(&edit.game);
    retired.extend(document.recipe.amendments.corrections.extract_if(.., is_settled).map(|edit| edit.game));
    for scenario in document.scenarios_mut() {
        retired.extend(scenario.edits.extract_if(.., is_settled).map(|edit| edit.game));
        retired.extend(scenario.picks.extract_if(.., |pick| is_new_result(&pick.game)).map(|pick| pick.game));
        scenario.typed_ahead.retain(|game| !retired.contains(game));
    }
    retired
}

/// Who rose and who fell the most, in a sentence.
fn movers(old: &Work, new: &Work, host: &dyn Host) -> Option<String> {
    let ranks = |work: &Work| {
        let ranks = work.in_context(&View::default(), host, |context| {
            let (season, rated) = (context.real().season(), context.real().rated(&Points)?);
            let ranked = season.teams.iter().zip(&rated.ranking.ranks);
            Ok(filled(ranked.filter_map(|(team, rank)| Some((team.name.clone(), (*rank)?)))))
        });
        ranks.ok()
    };
    let (before, after): (BTreeMap<String, usize>, _) = (ranks(old)?, ranks(new)?);
    let moves = || {
        after.iter().filter_map(|(name, &rank)| Some((*before.get(name)? as i64 - rank as i64, name, rank)))
    };
    let (rise, fall) = (moves().max().filter(|rise| rise.0 > 0)?, moves().min().filter(|fall| fall.0 < 0)?);
    let describe = |(places, name, rank): (i64, &String, usize)| {
        format!("{name}, {} to {}", counted(places.unsigned_abs() as usize, "place"), ordinal(rank))
    };
    Some(format!(" Up most: {}. Down most: {}.", describe(rise), describe(fall)))
}
