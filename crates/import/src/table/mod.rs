//! A text, the table found in it, and the plan for reading that table.

mod header;
mod preview;
mod prose;
mod records;
mod sample;

use std::cell::RefCell;

pub use preview::{Preview, PreviewColumn};
use records::Splitter;
pub use records::{Lines, Record};
pub use sample::Sample;

use crate::cell::words::squeezed;
use crate::cell::{date, number};
use crate::reading::fingerprint;
use crate::roles::{Found, Layout, Plan};
use crate::{Answers, Reading, Role};

/// Enough rows for a labelled table; and enough to see teams recur in an unlabelled league of thousands.
const SAMPLE_SIZES: [usize; 2] = [160, 8000];

pub struct Table {
    /// The file's name, with the sheet's after it.
    pub name: String,
    pub text: String,
    pub sample: Sample,
    pub plan: Plan,
    /// The same for all tables with this header.
    pub key: String,
    /// The user's, and then those that were inferred.
    pub answers: Answers,
    splitter: RefCell<Splitter>,
}

impl Table {
    /// Tries each separator until a table appears. If none does, the likeliest is kept, to ask about.
    pub fn find(name: String, mut text: String, reading: &Reading) -> Self {
        let mut separators = sample::separators(&text);
        if let Some(&separator) = separators.first() {
            text = close_up_quotes(text, separator.into());
        }
        if separators.is_empty() {
            separators.push(b',');
        }
        let mut best: Option<Self> = None;
        'search: for size in SAMPLE_SIZES {
            for &separator in &separators {
                let table = Self::under(&text, separator, size, reading);
                if best.as_ref().is_none_or(|best| table.promise() > best.promise()) {
                    best = Some(table);
                }
                if best.as_ref().is_some_and(|best| best.plan.is_clear() && best.plan.layout != Layout::Teams)
                {
                    break 'search;
                }
            }
            if best.as_ref().is_some_and(|best| best.sample.is_whole || best.plan.is_clear()) {
                break;
            }
        }
        let mut table = best.unwrap_or_else(|| Self::under("", b',', 0, reading));
        let is_scored = table.has_games()
            && matches!(table.plan.scores, Found::Labelled | Found::Guessed | Found::OwnOnly);
        if !is_scored
            && table.plan.layout != Layout::Totals
            && let Some(cells) = prose::as_cells(&text)
        {
            let retold = Self::under(&cells, b'\t', SAMPLE_SIZES[1], reading);
            if matches!(retold.plan.layout, Layout::Games(_)) {
                (table, text) = (retold, cells);
            }
        }
        Self { name, text, ..table }
    }

    fn under(text: &str, separator: u8, size: usize, reading: &Reading) -> Self {
        let mut splitter = Splitter::new(separator);
        let sample = Sample::take(text, &mut splitter, size);
        let key = match &sample.header {
            Some(header) => fingerprint(&header.filled().map(squeezed).collect::<Vec<_>>().join(",")),
            None => format!("{}-columns", sample.width),
        };
        let answers = reading.answers(&key);
        let stated = |answers: &Answers| -> Vec<(usize, Role)> {
            answers
                .columns
                .iter()
                .filter_map(|(column, &role)| Some((column_called(&sample, column)?, role)))
                .collect()
        };
        let mut plan = Plan::infer(&sample, &reading.tables.get(&key).map(stated).unwrap_or_default());
        // Roles given for every table are meant for the games, not for the team list beside them.
        let is_for_lists =
            reading.all.columns.values().all(|role| matches!(role, Role::Of(crate::Party::Team, _)));
        if !reading.all.columns.is_empty() && (plan.layout != Layout::Teams || is_for_lists) {
            plan = Plan::infer(&sample, &stated(&answers));
        }
        Self {
            name: String::new(),
            text: String::new(),
            sample,
            plan,
            key,
            answers,
            splitter: splitter.into(),
        }
    }

    fn promise(&self) -> u8 {
        match self.plan.layout {
            Layout::Games(_) | Layout::Totals => 2 + u8::from(self.plan.is_clear()),
            // Under the wrong separator, any table is a list of long names.
            Layout::Teams if self.sample.width > 1 && self.sample.header.is_some() => 1,
            Layout::Teams | Layout::Unknown => 0,
        }
    }

    pub fn has_games(&self) -> bool {
        matches!(self.plan.layout, Layout::Games(_))
    }

    /// The sample's cells in the column with a role.
    pub fn sampled(&self, role: Role) -> impl Iterator<Item = &str> {
        self.plan
            .column(role)
            .into_iter()
            .flat_map(|column| self.sample.body.iter().map(move |row| row.get(column)))
    }

    pub fn has_column(&self, name: &str) -> bool {
        column_called(&self.sample, name).is_some()
    }

    /// Reads the first row from `at` on, and returns where it ends.
    pub fn read(&self, at: usize, record: &mut Record) -> Option<usize> {
        self.splitter.borrow_mut().read(&self.text, at, record)
    }

    pub fn record_at(&self, at: usize) -> Record {
        let mut record = Record::default();
        self.read(at, &mut record);
        record
    }

    pub fn repeats_header(&self, record: &Record) -> bool {
        self.sample.header.as_ref().is_some_and(|header| header::repeats(record, header))
    }

    /// A row by its date, teams and scores, which stay the same when the rest of the file changes.
    pub fn summary(&self, record: &Record) -> String {
        let is_telling = |role: &Role| *role == Role::Date || role.is_team_or_score();
        let telling =
            record.cells().zip(&self.plan.roles).filter(|(cell, role)| !cell.is_empty() && is_telling(role));
        let mut cells: Vec<&str> = telling.map(|(cell, _)| cell).collect();
        if cells.len() < 2 {
            cells = record.filled().take(6).collect();
        }
        cells.dedup_by(|cell, earlier| cell == earlier && record.lone_cell().is_some());
        cells.join(", ").chars().take(160).collect()
    }

    /// The year that the titles or the file's name mention.
    pub fn year_mentioned(&self) -> Option<i16> {
        let titles = self.sample.preamble.iter().flat_map(Record::filled);
        // A date by itself is the day of the export.
        let titles = titles.filter(|cell| date::read(cell).is_none());
        self.name.rsplit(crate::SHEET_MARK).chain(titles).find_map(date::year_in)
    }

    /// Whether `NA` stands for a missing value, as it does among the numbers of a file that R wrote.
    /// Elsewhere it may be a league.
    pub fn na_is_missing(&self) -> bool {
        (0..self.sample.width).any(|column| {
            let cells = || self.sample.body.iter().map(|row| row.get(column));
            cells().any(|cell| cell == "NA") && cells().all(|cell| cell == "NA" || number(cell).is_some())
        })
    }
}

/// A column by its label, or else by its number from 1.
fn column_called(sample: &Sample, name: &str) -> Option<usize> {
    let by_number = name
        .parse::<usize>()
        .ok()
        .and_then(|number| number.checked_sub(1))
        .filter(|&index| index < sample.width);
    by_number.or_else(|| {
        (0..sample.width).find(|&index| sample.label(index).to_lowercase() == name.trim().to_lowercase())
    })
}

/// In a file typed with a space after each separator, a quotation mark after the space still opens a cell.
fn close_up_quotes(text: String, separator: char) -> String {
    let spaced = format!("{separator} \"");
    let top = &text[..text.floor_char_boundary(1 << 16)];
    let is_spaced = top.lines().take(5).any(|line| {
        line.contains(separator) && line.split(separator).skip(1).all(|cell| cell.starts_with(' '))
    });
    if is_spaced && text.contains(&spaced) { text.replace(&spaced, &format!("{separator}\"")) } else { text }
}
