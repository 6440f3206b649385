//! Reads a table with a row for each team: a team list, or a season's totals.

use pennant_core::season::{Record as Results, Stat, Totals};
use rustc_hash::FxHashMap;

use super::MentionColumns;
use super::mentions::Description;
use crate::Role;
use crate::cell::words::squeezed;
use crate::cell::{count, date, is_blank, name, number, score};
use crate::notice::{Log, NoticeKind, Place};
use crate::roles::{Field, Layout, Party};
use crate::table::{Record, Table};

/// One team in one list.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    pub table: usize,
    /// Where its row starts in the table's text.
    pub at: usize,
    /// `None` in a list that holds for every season.
    pub year: Option<i32>,
    /// The ids and abbreviations by which another file may name it.
    pub aliases: Vec<String>,
    pub description: Description,
    pub totals: Option<Totals>,
}

impl Entry {
    /// The team, with all that the list says of it.
    pub fn team(&self) -> &pennant_core::season::Team {
        &self.description.team
    }
}

pub fn read_entries(index: usize, table: &Table, log: &mut Log) -> Vec<Entry> {
    let plan = &table.plan;
    let [Some(names), _] = plan.sided(Field::Name) else { return Vec::new() };
    let (aliases, season) = (plan.columns(Role::Of(Party::Team, Field::Id)), plan.column(Role::Season));
    let describing = MentionColumns::of(table);
    let totals = (plan.layout == Layout::Totals).then(|| TotalsReader::new(table));

    let mut entries: Vec<Entry> = Vec::new();
    let mut seen: FxHashMap<(Option<i32>, String), usize> = FxHashMap::default();
    let (mut record, mut at) = (Record::default(), table.sample.start);
    while let Some(end) = table.read(at, &mut record) {
        at = end;
        let mut note =
            |kind| log.described(kind, Place { table: index, at: record.at }, &|| table.summary(&record));
        let name = name::tidy(record.get(names));
        let mut entry = Entry {
            table: index,
            at: record.at,
            year: season.and_then(|column| date::season(record.get(column))),
            aliases: aliases
                .iter()
                .map(|&column| name::tidy(record.get(column)))
                .filter(|alias| !alias.is_empty())
                .collect(),
            description: describing.describe(&record),
            totals: totals.as_ref().and_then(|totals| totals.read(&record)),
        };
        let is_summary = matches!(squeezed(&name).as_str(), "total" | "totals" | "average" | "leagueaverage");
        if name.is_empty()
            || is_summary
            || table.repeats_header(&record)
            || entry.totals.is_some() != totals.is_some()
        {
            if record.filled().next().is_some() {
                note(NoticeKind::PassedOver);
            }
            continue;
        }
        let has_games = entry.totals.as_ref().is_some_and(|totals| totals.record.games() > 0);
        if has_games && totals.as_ref().is_some_and(|totals| totals.lacks_points(&record)) {
            note(NoticeKind::BadTotal);
            continue;
        }
        // Standings star the teams that reached the playoffs.
        let name = if totals.is_some() { name.trim_end_matches(['*', '+']) } else { &name };
        entry.description.team.name = name::without_leading_rank(name).to_owned();

        let first = *seen.entry((entry.year, name::key(&entry.team().name))).or_insert(entries.len());
        if first < entries.len() {
            // Two clubs can share a name, as baseball's rival leagues did.
            let earlier = &mut entries[first];
            let conferences = entry.team().conference.as_ref().zip(earlier.team().conference.as_ref());
            let marks = conferences.into_iter().chain(entry.aliases.first().zip(earlier.aliases.first()));
            let mut names = marks
                .filter(|(own, other)| own != other)
                .map(|(own, _)| format!("{} ({own})", entry.team().name));
            let Some(name) = names.next() else {
                earlier.description.fill_from(entry.description);
                note(NoticeKind::RepeatedTeam);
                continue;
            };
            entry.description.team.name = name;
        }
        entries.push(entry);
    }
    entries
}

struct TotalsReader<'a> {
    table: &'a Table,
    /// The columns of points, yards and plays, each with whether it holds averages.
    figures: [[Option<(usize, bool)>; 2]; 3],
}

impl<'a> TotalsReader<'a> {
    fn new(table: &'a Table) -> Self {
        // A season's total is a whole number, or too large to be one game's.
        let figure = |(field, most_in_a_game): (Field, f64)| {
            let holds_averages = |column: usize| {
                let label =
                    squeezed(&format!("{} {}", table.sample.group(column), table.sample.label(column)));
                let values = || table.sample.body.iter().filter_map(|row| number(row.get(column)));
                let has_decimals = values().any(|value| (2.0 * value).fract() != 0.0);
                ["pergame", "ppg", "avg"].iter().any(|word| label.contains(word))
                    || (has_decimals && values().all(|value| value < most_in_a_game))
            };
            table.plan.sided(field).map(|column| column.map(|column| (column, holds_averages(column))))
        };
        let fields =
            [(Field::Score, 160.0), (Field::Stat(Stat::Yards), 800.0), (Field::Stat(Stat::Plays), 120.0)];
        Self { table, figures: fields.map(figure) }
    }

    /// Whether the table has points for and against, and this row has not.
    fn lacks_points(&self, record: &Record) -> bool {
        let [Some(scored), Some(allowed)] = self.figures[0] else { return false };
        [scored, allowed].iter().any(|&(column, _)| number(record.get(column)).is_none())
    }

    fn read(&self, record: &Record) -> Option<Totals> {
        let plan = &self.table.plan;
        let cell = |role| plan.column(role).map(|column| record.get(column));
        let sum = |role| {
            let counts = plan.columns(role).into_iter().map(|column| record.get(column));
            counts
                .map(|cell| {
                    if role == Role::Ties && is_blank(cell) {
                        Some(0)
                    } else {
                        count(cell).filter(|&games| games < 1_000_000)
                    }
                })
                .sum::<Option<u32>>()
        };
        let [wins, losses, ties] = match cell(Role::Record) {
            Some(cell) => {
                score::record(cell).filter(|counts| counts.iter().all(|&games| games < 1_000_000))?
            }
            None => [sum(Role::Wins)?, sum(Role::Losses)?, sum(Role::Ties)?],
        };
        let games = f64::from(wins + losses + ties);
        let [points, yards, plays] = self.figures.map(|sides| {
            let [gained, allowed] = sides.map(|side| {
                let (column, is_average) = side?;
                number(record.get(column))
                    .filter(|value| (0.0..1e9).contains(value))
                    .map(|value| if is_average { value * games } else { value })
            });
            gained.zip(allowed)
        });
        let together = || cell(Role::Score).and_then(score::both).map(|(score, _)| score.into());
        let (points_for, points_against) = points.or_else(together).unwrap_or_default();
        Some(Totals {
            team: 0,
            record: Results { wins, losses, ties, points_for, points_against },
            yards,
            plays,
        })
    }
}
