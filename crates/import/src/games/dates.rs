//! Settles the order of day and month, and any missing year, for the tables with one header.

use std::collections::BTreeMap;

use pennant_core::order::{Ordered, filled};
use pennant_core::season::Day;

use super::Draft;
use crate::cell::date::Written;
use crate::notice::{Log, NoticeKind};
use crate::table::{Lines, Table};
use crate::{DateOrder, ImportError, Question, Role};

/// Stands in for a missing year while orders are compared.
const LEAP_YEAR: i16 = 2024;
/// The search for a year that nothing names goes back from this one. It is fixed, so that a file always
/// reads the same.
const LATEST_YEAR: i16 = 2026;

pub fn settle(
    drafts: &mut [&mut Draft],
    family: &[usize],
    tables: &mut [Table],
    log: &mut Log,
) -> Result<(), ImportError> {
    for rows in drafts.chunk_by_mut(|a, b| a.place.table == b.place.table) {
        fill_down(rows, tables, log);
    }
    let first = family[0];
    let unordered: Vec<&Draft> = drafts
        .iter()
        .map(|draft| &**draft)
        .filter(|draft| matches!(draft.date, Some(Written::Numbers { .. })))
        .collect();
    let order = match (unordered.is_empty(), tables[first].answers.date_order) {
        (true, _) => None,
        (false, Some(order)) => Some(order),
        (false, None) => {
            let (order, reason) = infer_order(&unordered).ok_or_else(|| ask(&unordered, tables))?;
            if let Some(reason) = reason {
                log.remark(
                    NoticeKind::Guess,
                    first,
                    format!("dates are read as {}, {reason}", order.title()),
                );
            }
            Some(order)
        }
    };
    family.iter().for_each(|&table| tables[table].answers.date_order = order);

    let order = order.unwrap_or(DateOrder::DayFirst);
    let mentioned: BTreeMap<usize, Option<i16>> =
        filled(family.iter().map(|&table| (table, tables[table].year_mentioned())));
    let mut yearless: BTreeMap<Option<i16>, Vec<&mut Draft>> = BTreeMap::new();
    let mut last: Option<(Written, Option<Day>)> = None;
    for draft in drafts.iter_mut() {
        let Some(date) = draft.date else { continue };
        if matches!(date.parts(order), Some((None, ..))) {
            let nearby = last.and_then(|(_, day)| day).map(|day| day.date().year());
            yearless
                .entry(draft.year.map(|year| year as i16).or(nearby).or(mentioned[&draft.place.table]))
                .or_default()
                .push(draft);
            continue;
        }
        draft.game.day = last
            .filter(|(earlier, _)| *earlier == date)
            .map_or_else(|| date.day(order, LEAP_YEAR), |(_, day)| day);
        last = Some((date, draft.game.day));
    }
    for (hint, mut rows) in yearless {
        let table = rows[0].place.table;
        let stated = tables[table].answers.year.filter(|_| rows[0].year.is_none());
        let year = give_years(&mut rows, order, hint, stated);
        if rows[0].year.is_none() {
            tables[table].answers.year = Some(year);
            if stated.is_none() {
                log.remark(
                    NoticeKind::Guess,
                    table,
                    format!("the dates have no year, and are read as starting in {year}"),
                );
            }
        }
    }
    for draft in drafts.iter().filter(|draft| draft.date.is_some() && draft.game.day.is_none()) {
        log.row(NoticeKind::BadDate, tables, draft.place);
    }
    Ok(())
}

/// A table that gives each date once, beside the first of its games, leaves many results without one.
fn fill_down(rows: &mut [&mut Draft], tables: &[Table], log: &mut Log) {
    let played = || rows.iter().filter(|draft| draft.game.score().is_some());
    if rows[0].date.is_none() || 3 * played().filter(|draft| draft.date.is_none()).count() <= played().count()
    {
        return;
    }
    let table = &tables[rows[0].place.table];
    let Some(column) = table.plan.column(Role::Date) else { return };
    let mut above = None;
    for draft in rows {
        if draft.date.is_some() {
            above = draft.date;
        } else if table.record_at(draft.place.at).get(column).is_empty()
            && log.row(NoticeKind::DateFromAbove, tables, draft.place)
        {
            draft.date = above;
        }
    }
}

/// The order, and the reason for it where the other was possible.
fn infer_order(rows: &[&Draft]) -> Option<(DateOrder, Option<&'static str>)> {
    let days = |order| rows.iter().map(|draft| draft.date?.day(order, LEAP_YEAR)).collect::<Vec<_>>();
    let [day_first, month_first, year_first] = DateOrder::ALL.map(days);
    let invalid = |days: &[Option<Day>]| days.iter().filter(|day| day.is_none()).count();
    let span = |days: &[Option<Day>]| {
        days.iter()
            .flatten()
            .max()
            .zip(days.iter().flatten().min())
            .map_or(i32::MAX, |(last, first)| last.0 - first.0)
    };
    let is_far_tighter = span(&year_first) < 460 && span(&day_first).min(span(&month_first)) > 5 * 365;
    if invalid(&year_first) == 0 && (is_far_tighter || invalid(&day_first).min(invalid(&month_first)) > 1) {
        return Some((DateOrder::YearFirst, Some("which keeps them together")));
    }
    if day_first == month_first {
        return Some((DateOrder::DayFirst, None));
    }

    let better = |faults: &dyn Fn(&[Option<Day>]) -> usize, margin: usize| match [
        faults(&day_first),
        faults(&month_first),
    ] {
        [few, many] if few * margin < many => Some(DateOrder::DayFirst),
        [many, few] if few * margin < many => Some(DateOrder::MonthFirst),
        _ => None,
    };
    let wrong_weekdays = |days: &[Option<Day>]| {
        let has_year = |draft: &Draft| matches!(draft.date, Some(Written::Numbers { third: Some(_), .. }));
        rows.iter().zip(days).filter(|(draft, day)| has_year(draft) && misses_weekday(draft, **day)).count()
    };
    let rows_out_of_order = |days: &[Option<Day>]| {
        let steps = (1..rows.len()).filter(|&row| rows[row - 1].place.table == rows[row].place.table);
        let (rises, falls) = steps.fold((0, 0), |(rises, falls), row| {
            (rises + usize::from(days[row - 1] < days[row]), falls + usize::from(days[row - 1] > days[row]))
        });
        rises.min(falls)
    };
    let weeks_out_of_order = |days: &[Option<Day>]| {
        let mut weeks: Vec<_> = rows
            .iter()
            .zip(days)
            .filter_map(|(draft, day)| Some((draft.year, draft.game.week?, (*day)?)))
            .collect();
        weeks.order();
        weeks.windows(2).filter(|pair| pair[0].2 > pair[1].2).count()
    };
    let is_dotted =
        rows.iter().all(|draft| matches!(draft.date, Some(Written::Numbers { dotted: true, .. })));
    let because = |reason| move |order| (order, Some(reason));
    (better(&invalid, 1).map(|order| (order, None)))
        .or_else(|| better(&wrong_weekdays, 3).map(because("which fits the days of the week")))
        .or_else(|| better(&weeks_out_of_order, 3).map(because("which keeps the weeks in order")))
        .or_else(|| better(&rows_out_of_order, 3).map(because("which keeps the rows in order")))
        .or_else(|| is_dotted.then_some(DateOrder::DayFirst).map(because("as is usual with dots")))
}

fn misses_weekday(draft: &Draft, day: Option<Day>) -> bool {
    draft.weekday.is_some_and(|weekday| day.is_none_or(|day| day.weekday() != usize::from(weekday)))
}

fn ask(rows: &[&Draft], tables: &[Table]) -> ImportError {
    let reads_two_ways = |draft: &&&Draft| matches!(draft.date, Some(Written::Numbers { first, second, .. }) if first != second);
    let place = rows.iter().find(reads_two_ways).unwrap_or(&rows[0]).place;
    let table = &tables[place.table];
    let record = table.record_at(place.at);
    let cell = table.plan.column(Role::Date).map_or("the date", |column| record.get(column));
    let line = Lines::new(&table.text).number(place.at);
    let message = format!(
        "Does the day or the month come first in {}? “{cell}” on line {line} reads either way, and no other date decides it.",
        table.name
    );
    ImportError::asking(Question::DateOrder, message, table.preview())
}

/// Dates the rows of one season, and returns the year in which it starts: after the longest run of months
/// with no game.
fn give_years(rows: &mut [&mut Draft], order: DateOrder, hint: Option<i16>, stated: Option<i16>) -> i16 {
    let month_and_day = |draft: &Draft| draft.date?.parts(order).map(|(_, month, day)| (month, day));
    let mut is_used = [false; 12];
    for (month, _) in
        rows.iter().filter_map(|draft| month_and_day(draft)).filter(|(month, _)| (1..=12).contains(month))
    {
        is_used[month as usize - 1] = true;
    }
    let gap_before = |month: usize| (1..12).take_while(|back| !is_used[(month + 12 - back) % 12]).count();
    let opening =
        (0..12).rev().filter(|&month| is_used[month]).max_by_key(|&month| gap_before(month)).unwrap_or(0)
            as i8
            + 1;

    let day_in = |year: i16, draft: &Draft| {
        let (month, day) = month_and_day(draft)?;
        Day::from_ymd(year.saturating_add((month < opening).into()), month, day)
    };
    let tried = &rows[..rows.len().min(200)];
    let fits = |year: &i16| {
        5 * tried.iter().filter(|draft| misses_weekday(draft, day_in(*year, draft))).count() <= tried.len()
    };
    let near_hint = hint.into_iter().flat_map(|year| [year, year - 1, year + 1]);
    let year = stated
        .or_else(|| near_hint.chain((LATEST_YEAR - 28..=LATEST_YEAR).rev()).find(fits))
        .or(hint)
        .unwrap_or(LATEST_YEAR);
    for draft in rows {
        draft.game.day = day_in(year, draft);
    }
    year
}
