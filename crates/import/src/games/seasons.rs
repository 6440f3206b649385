//! Gives every game a season: from its column, else from its date, else from its neighbours or its file.

use std::collections::BTreeMap;

use pennant_core::order::filled;
use pennant_core::season::{Day, Stage};

use super::Draft;
use crate::notice::{Log, NoticeKind};
use crate::table::Table;

const FIFTEEN_MONTHS: i32 = 457;
const QUIET_DAYS: usize = 30;
const YEAR: usize = 366;

pub fn assign(drafts: &mut [Draft], tables: &[Table], log: &mut Log) {
    if drafts.iter().any(|draft| draft.year.is_none()) {
        join_labelled_seasons(drafts);
        by_dates(drafts, tables, log);
    }
    let latest = drafts.iter().filter_map(|draft| draft.year).max();
    for rows in drafts.chunk_by_mut(|a, b| a.place.table == b.place.table) {
        let table = &tables[rows[0].place.table];
        let first_known = rows.iter().find_map(|draft| draft.year);
        let mut above = first_known
            .or(table.answers.year.or_else(|| table.year_mentioned()).map(i32::from))
            .or(latest)
            .unwrap_or(0);
        for draft in rows.iter_mut() {
            above = *draft.year.get_or_insert(above);
        }
        // A heading such as “Playoffs” holds to the end of its table, which is safe in one season only.
        if rows.iter().all(|draft| draft.year == Some(above)) {
            for draft in rows.iter_mut().filter(|draft| draft.game.stage == Stage::Regular) {
                draft.game.stage = draft.stage_above.unwrap_or_default();
            }
        }
    }
}

fn calendar_day(draft: &Draft) -> Option<Day> {
    draft.game.day.filter(|_| !draft.has_day_number())
}

/// A game that is dated within or just after a labelled season is part of it.
fn join_labelled_seasons(drafts: &mut [Draft]) {
    let mut spans: BTreeMap<i32, (Day, Day)> = BTreeMap::new();
    for (year, day) in drafts.iter().filter_map(|draft| draft.year.zip(calendar_day(draft))) {
        let span = spans.entry(year).or_insert((day, day));
        *span = (span.0.min(day), span.1.max(day));
    }
    let starts: BTreeMap<i32, (i32, Day)> =
        filled(spans.into_iter().map(|(year, (first, last))| (first.0 - 30, (year, last))));
    for draft in drafts.iter_mut().filter(|draft| draft.year.is_none()) {
        let season =
            |day: Day| starts.range(..=day.0).next_back().filter(|(_, (_, last))| day.0 <= last.0 + 60);
        draft.year = calendar_day(draft).and_then(season).map(|(_, (year, _))| *year);
    }
}

fn by_dates(drafts: &mut [Draft], tables: &[Table], log: &mut Log) {
    let mut counts: BTreeMap<Day, usize> = BTreeMap::new();
    for day in drafts.iter().filter(|draft| draft.year.is_none()).filter_map(calendar_day) {
        *counts.entry(day).or_default() += 1;
    }
    let strays = stray_days(&counts);
    for draft in drafts.iter_mut().filter(|draft| draft.year.is_none()) {
        if let Some(day) = draft.game.day.filter(|day| strays.contains(day))
            && log.row(NoticeKind::StrayDate, tables, draft.place)
        {
            counts.remove(&day);
            draft.game.day = None;
        }
    }
    let years = years_by_day(&counts);
    for draft in drafts.iter_mut().filter(|draft| draft.year.is_none()) {
        draft.year = calendar_day(draft).and_then(|day| years.get(&day).copied());
    }
}

/// A lone game a year or more from one season's worth of others has a mistyped year. Left alone, it would
/// make a season of its own, and be the one shown.
fn stray_days(counts: &BTreeMap<Day, usize>) -> Vec<Day> {
    let is_alone =
        |day: Day| counts[&day] == 1 && counts.range(Day(day.0 - 250)..Day(day.0 + 250)).nth(1).is_none();
    let (strays, others): (Vec<Day>, Vec<Day>) = counts.keys().partition(|&&day| is_alone(day));
    let games: usize = others.iter().map(|day| counts[day]).sum();
    let is_one_season =
        others.first().zip(others.last()).is_some_and(|(first, last)| last.0 - first.0 <= FIFTEEN_MONTHS);
    if is_one_season && games >= 10 * strays.len() { strays } else { Vec::new() }
}

/// Each day's season, named for the year with most of its games.
fn years_by_day(counts: &BTreeMap<Day, usize>) -> BTreeMap<Day, i32> {
    let days: Vec<(Day, usize)> = counts.iter().map(|(&day, &count)| (day, count)).collect();
    let Some((first, last)) = days.first().zip(days.last()) else { return BTreeMap::new() };
    let cut = (last.0.0 - first.0.0 > FIFTEEN_MONTHS).then(|| quietest_day(&days));
    let cycle = |day: Day| cut.map(|cut| day.date().year() - i16::from(day_of_year(day) < cut));

    let mut years = BTreeMap::new();
    let mut previous = i32::MIN;
    for season in days.chunk_by(|a, b| cycle(a.0) == cycle(b.0)) {
        let calendar_years = season.chunk_by(|a, b| a.0.date().year() == b.0.date().year());
        let busiest = calendar_years
            .rev()
            .max_by_key(|days| days.iter().map(|day| day.1).sum::<usize>())
            .unwrap_or(season);
        // A winter season that has just begun lies in the year that the last one was named for.
        previous = i32::from(busiest[0].0.date().year()).max(previous + 1);
        years.extend(season.iter().map(|&(day, _)| (day, previous)));
    }
    years
}

fn day_of_year(day: Day) -> usize {
    day.date().day_of_year() as usize - 1
}

/// The middle of the quietest 30 days of the calendar; of a longer lull, its middle.
fn quietest_day(days: &[(Day, usize)]) -> usize {
    let mut games = [0; YEAR];
    for &(day, count) in days {
        games[day_of_year(day)] += count;
    }
    let window = |start: usize| (start..start + QUIET_DAYS).map(|day| games[day % YEAR]).sum::<usize>();
    let windows: Vec<usize> = (0..YEAR).map(window).collect();
    let fewest = windows.iter().min().copied().unwrap_or(0);
    let run = |start: usize| (start..start + YEAR).take_while(|day| windows[day % YEAR] == fewest).count();
    let start = (0..YEAR).max_by_key(|&start| run(start)).unwrap_or(0);
    (start + (run(start) + QUIET_DAYS) / 2) % YEAR
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(dates: &[(&str, usize)]) -> BTreeMap<Day, usize> {
        dates.iter().map(|&(date, count)| (date.parse().unwrap(), count)).collect()
    }

    fn years(dates: &[(&str, usize)]) -> Vec<i32> {
        years_by_day(&counts(dates)).into_values().collect()
    }

    #[test]
    fn a_season_is_named_for_its_busier_year() {
        assert_eq!(years(&[("2023-11-01", 2), ("2024-02-01", 3)]), [2024, 2024]);
        assert_eq!(years(&[("2023-11-01", 3), ("2024-02-01", 2)]), [2023, 2023]);
    }

    #[test]
    fn seasons_are_cut_in_the_lull_and_never_share_a_name() {
        let dates =
            [("2022-10-01", 1), ("2023-03-01", 2), ("2023-10-01", 1), ("2024-03-01", 2), ("2024-10-01", 1)];
        assert_eq!(years(&dates), [2023, 2023, 2024, 2024, 2025]);
    }

    #[test]
    fn a_mistyped_year_stands_alone() {
        let dates = [("2025-09-05", 6), ("2025-09-12", 6), ("2052-09-12", 1)];
        assert_eq!(stray_days(&counts(&dates)), ["2052-09-12".parse().unwrap()]);
        assert_eq!(stray_days(&counts(&[("2021-11-25", 1), ("2022-11-24", 1), ("2023-11-23", 1)])), []);
    }
}
