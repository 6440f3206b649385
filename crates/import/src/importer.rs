//! Runs the steps in order, a batch of rows at a time.

use pennant_core::order::Ordered;
use pennant_core::season::{League, MAX_GAMES};
use pennant_core::spelling::capitalised;

use crate::games::{self, Draft, RowReader};
use crate::notice::{Log, NoticeKind, Place};
use crate::roles::{Layout, Party};
use crate::table::{Record, Table};
use crate::teams::{self, Entry, Mentions};
use crate::{File, Import, ImportError, MAX_BYTES, Question, Reading, SHEET_MARK, sheets, stem, text};

/// An import under way. Call [`advance`](Self::advance) to show progress, or just [`finish`](Self::finish).
pub struct Importer {
    title: String,
    tables: Vec<Table>,
    /// The table being read, its reader, and how far it has got.
    table: usize,
    reader: Option<RowReader>,
    at: usize,
    drafts: Vec<Draft>,
    mentions: Mentions,
    entries: Vec<Entry>,
    log: Log,
}

impl Importer {
    /// Finds the tables and their columns.
    pub fn new(files: &[File<'_>], reading: &Reading) -> Result<Self, ImportError> {
        let mut log = Log::new(reading.undone.clone());
        let mut tables = find_tables(files, reading)?;
        check_stated_columns(&tables, reading)?;
        set_aside_unusable(&mut tables, &mut log)?;
        // Growing by doubling would leave as much again in freed memory, which wasm never gives back.
        let drafts = Vec::with_capacity(count_rows(&tables)?);
        let (mentions, entries) = Default::default();
        Ok(Self {
            title: title(files),
            tables,
            table: 0,
            reader: None,
            at: 0,
            drafts,
            mentions,
            entries,
            log,
        })
    }

    /// Reads up to so many more rows, and returns whether any are left.
    pub fn advance(&mut self, mut rows: usize) -> bool {
        let mut record = Record::default();
        while let Some(table) = self.tables.get(self.table) {
            match table.plan.layout {
                Layout::Games(_) => {
                    let reader =
                        self.reader.get_or_insert_with(|| RowReader::new(self.table, table, &mut self.log));
                    self.at = self.at.max(table.sample.start);
                    while let Some(end) = table.read(self.at, &mut record) {
                        if rows == 0 {
                            return true;
                        }
                        (self.at, rows) = (end, rows - 1);
                        self.drafts.extend(reader.read(
                            &record,
                            &self.tables,
                            &mut self.mentions,
                            &mut self.log,
                        ));
                    }
                }
                Layout::Teams | Layout::Totals => {
                    self.entries.extend(teams::read_entries(self.table, table, &mut self.log))
                }
                Layout::Unknown => {}
            }
            for title in table.sample.preamble.iter().filter(|_| table.plan.layout != Layout::Unknown) {
                self.log.row(NoticeKind::PassedOver, &self.tables, Place { table: self.table, at: title.at });
            }
            (self.table, self.reader, self.at) = (self.table + 1, None, 0);
        }
        false
    }

    /// The share of the text that has been read, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let length = |tables: &[Table]| tables.iter().map(|table| table.text.len()).sum::<usize>();
        (length(&self.tables[..self.table]) + self.at) as f64 / length(&self.tables).max(1) as f64
    }

    /// Reads the rest of the rows, and makes the seasons.
    pub fn finish(mut self) -> Result<Import, ImportError> {
        while self.advance(usize::MAX) {}
        let Self { title, mut tables, mut drafts, mentions, entries, mut log, .. } = self;
        let names = games::settle(&mut drafts, &mentions, &mut tables, &mut log)?;
        let seasons = teams::build_seasons(&drafts, &mentions, &names, &entries, &tables, &mut log)?;
        let notices = log.into_notices(&tables);
        if seasons.is_empty()
            || (drafts.is_empty()
                && tables.iter().any(|table| table.has_games() && !table.sample.body.is_empty()))
        {
            let table = tables.iter().find(|table| table.has_games()).unwrap_or(&tables[0]);
            let cause = notices.iter().find(|notice| notice.kind.is_warning());
            let message = cause.map_or_else(
                || format!("{} has no row that reads as a game.", table.name),
                |cause| format!("No game could be read. {cause}"),
            );
            return Err(ImportError::asking(Question::Columns, message, table.preview()));
        }
        Ok(Import {
            league: League { title, seasons },
            notices,
            tables: tables.iter().map(Table::preview).collect(),
        })
    }
}

fn find_tables(files: &[File<'_>], reading: &Reading) -> Result<Vec<Table>, ImportError> {
    let mut room = MAX_BYTES;
    if files.iter().map(|file| file.bytes.len() as u64).sum::<u64>() > room as u64 {
        return Err(ImportError::too_large(if files.len() == 1 {
            "The file holds"
        } else {
            "The files hold"
        }));
    }
    let mut tables = Vec::new();
    for &File { name, bytes } in files {
        let unpacked = sheets::is_workbook(bytes).then(|| crate::unpack_workbook(name, bytes)).transpose()?;
        let bytes = unpacked.as_deref().unwrap_or(bytes);
        room = room.checked_sub(bytes.len()).ok_or_else(|| ImportError::too_large("The files unpack to"))?;
        match sheets::unpack(bytes) {
            Some(sheets) => {
                let filled: Vec<_> =
                    sheets.into_iter().filter(|(_, cells)| !cells.trim().is_empty()).collect();
                if filled.is_empty() {
                    return Err(ImportError::new(format!("{name} is a workbook whose sheets are empty.")));
                }
                tables.extend(filled.iter().map(|(sheet, cells)| {
                    Table::find(format!("{name}{SHEET_MARK}{sheet}"), (*cells).to_owned(), reading)
                }));
            }
            None => {
                let text = text::decode(bytes).map_err(|what| ImportError::new(format!("{name} {what}.")))?;
                tables.push(Table::find(name.to_owned(), text, reading));
            }
        }
    }
    if tables.is_empty() { Err(ImportError::new("There is no file to read.")) } else { Ok(tables) }
}

fn check_stated_columns(tables: &[Table], reading: &Reading) -> Result<(), ImportError> {
    match reading.all.columns.keys().find(|column| !tables.iter().any(|table| table.has_column(column))) {
        Some(column) => Err(ImportError::asking(
            Question::Columns,
            format!("{} has no column “{column}”.", tables[0].name),
            tables[0].preview(),
        )),
        None => Ok(()),
    }
}

/// Asks about a table that cannot be understood, unless it is a spare sheet or has no rows and others do.
fn set_aside_unusable(tables: &mut [Table], log: &mut Log) -> Result<(), ImportError> {
    let has_rows = |table: &Table| !table.sample.body.is_empty();
    let has_results = |table: &Table| {
        table.plan.is_clear() && table.plan.layout != Layout::Teams && has_rows(table) && !table.answers.skip
    };
    let any_results = tables.iter().any(has_results);
    let any_games = tables.iter().any(|table| has_results(table) && table.has_games());
    let is_headed_list = |table: &Table| {
        table.plan.layout == Layout::Teams && table.sample.header.is_some() && has_rows(table)
    };
    let any_list = tables.iter().any(is_headed_list);

    // Of a workbook with no clear sheet, the one to ask about is the longest.
    let mut order: Vec<usize> = (0..tables.len()).collect();
    order.order_by_key(|&index| std::cmp::Reverse(tables[index].text.len()));
    for index in order {
        let table = &mut tables[index];
        if table.answers.skip && any_results {
            table.plan.layout = Layout::Unknown;
            continue;
        }
        table.answers.skip = false;
        let is_sheet = table.name.contains(SHEET_MARK);
        // A sheet of rankings that was worked out from the games says nothing about who belongs.
        let is_by_product = is_sheet && any_games && !table.has_games() && !table.plan.describes_teams();
        let is_bare_list = table.plan.layout == Layout::Teams && !any_results && !is_headed_list(table);
        if table.plan.is_clear() && has_rows(table) && !is_by_product && !is_bare_list {
            continue;
        }
        if (any_results && is_sheet) || ((any_results || any_list) && !has_rows(table)) {
            log.remark(
                if is_sheet { NoticeKind::PassedOver } else { NoticeKind::Unused },
                index,
                "no games were found here, so it is not used".into(),
            );
            table.plan.layout = Layout::Unknown;
        } else {
            return Err(why_unusable(table));
        }
    }
    Ok(())
}

fn why_unusable(table: &Table) -> ImportError {
    let name = &table.name;
    let message = match table.plan.layout {
        _ if table.sample.body.is_empty() => {
            return ImportError::new(format!("{name} has a header and no games under it."));
        }
        _ if table.sample.width < 2 => {
            return ImportError::new(format!(
                "{name} has no table of games. Each needs a row with two teams and their scores, set apart by commas, \
                 semicolons, tabs or bars."
            ));
        }
        Layout::Games(_) => {
            format!("Which columns of {name} hold the two scores? Its labels and cells do not say.")
        }
        _ => format!(
            "Which columns of {name} hold the two teams and their scores? Its labels and cells do not say."
        ),
    };
    ImportError::asking(Question::Columns, message, table.preview())
}

/// Counts the lines that could be games, which is much quicker than reading them, and refuses too many.
fn count_rows(tables: &[Table]) -> Result<usize, ImportError> {
    let (mut rows, mut games) = (0, 0);
    for table in tables.iter().filter(|table| table.has_games()) {
        let rows_a_game = if table.plan.pair()[0] == Party::Team { 2 } else { 1 };
        let text = &table.text.as_bytes()[table.sample.start..];
        let ends = memchr::memchr2_iter(b'\n', b'\r', text).chain([text.len()]);
        let lines = ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end + 1)..end]));
        let is_row = |line: &&[u8]| {
            line.iter().any(|byte| matches!(byte, b',' | b';' | b'\t' | b'|'))
                && line.iter().any(|&byte| byte.is_ascii_alphanumeric() || byte > 127)
        };
        let count = lines.filter(is_row).take(rows_a_game * (MAX_GAMES + 1)).count();
        (rows, games) = (rows + count, games + count / rows_a_game);
        if games > MAX_GAMES {
            return Err(ImportError::too_many_games());
        }
    }
    Ok(rows)
}

/// The file's name in words; of several, what they start with, or else the first.
pub fn title(files: &[File<'_>]) -> String {
    let stems: Vec<String> = files.iter().map(|file| stem(file.name)).collect();
    let Some(first) = stems.first() else { return String::new() };
    let is_shared =
        |&(place, word): &(usize, &str)| stems.iter().all(|stem| stem.split(' ').nth(place) == Some(word));
    let shared: Vec<&str> =
        first.split(' ').enumerate().take_while(is_shared).map(|(_, word)| word).collect();
    let title = if shared.is_empty() { first.clone() } else { shared.join(" ") };
    if title.contains(char::is_uppercase) {
        return title;
    }
    title.split(' ').map(capitalised).collect::<Vec<_>>().join(" ")
}
