//! Reads xlsx, xls and ods files, once sure that they are no larger than they look.

use std::io::{self, BufReader, Cursor, Read};

use calamine::{Data, DataRef, Reader, SheetVisible, Sheets};
use quick_xml::events::Event;
use zip::ZipArchive;

use crate::{ImportError, MAX_BYTES, sheets};

/// The reader holds 56 bytes for each cell of an ods sheet, filled or not.
const MAX_CELLS: u64 = 10_000_000;

/// A workbook's visible sheets as text, which [`read`](crate::read) accepts in place of the workbook.
pub fn unpack_workbook(name: &str, bytes: &[u8]) -> Result<Vec<u8>, ImportError> {
    // The reader trusts the offsets in an xls file, and a damaged one can make it panic. This catches that for
    // the command; in the page it ends a spare worker.
    std::panic::catch_unwind(|| read_sheets(name, bytes)).unwrap_or_else(|_| Err(unreadable(name)))
}

fn unreadable(name: &str) -> ImportError {
    ImportError::new(format!(
        "{name} is not a workbook that can be read: it may be damaged, locked with a password, or an archive \
         or a document. Save the sheet as xlsx or CSV, or unpack the archive."
    ))
}

fn read_sheets(name: &str, bytes: &[u8]) -> Result<Vec<u8>, ImportError> {
    let unreadable = || unreadable(name);
    let too_large = || ImportError::too_large(&format!("{name} unpacks to"));
    if bytes.len() > MAX_BYTES || (bytes.starts_with(b"PK") && !fits(bytes).map_err(|_| unreadable())?) {
        return Err(too_large());
    }
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| unreadable())?;
    let shown = workbook.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    let names: Vec<String> = shown
        .filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet)
        .map(|sheet| sheet.name.clone())
        .collect();

    let mut room = MAX_BYTES;
    let mut texts = Vec::new();
    for name in names {
        let mut sheet = SheetText { text: String::new(), row: 0, column: 0, room };
        if !write_sheet(&mut workbook, &name, &mut sheet).map_err(|_| unreadable())? {
            return Err(too_large());
        }
        room -= sheet.text.len();
        texts.push((name, sheet.text));
    }
    Ok(sheets::pack(&texts))
}

/// Returns whether the sheet had room.
fn write_sheet(
    workbook: &mut Sheets<Cursor<&[u8]>>,
    name: &str,
    sheet: &mut SheetText,
) -> Result<bool, calamine::Error> {
    // Cell by cell, since two cells in opposite corners would make a range of billions.
    if let Sheets::Xlsx(workbook) = workbook {
        let mut cells = workbook.worksheet_cells_reader(name)?;
        while let Some(cell) = cells.next_cell()? {
            if *cell.get_value() != DataRef::Empty
                && !sheet.put(cell.get_position(), &cell.get_value().clone().into())
            {
                return Ok(false);
            }
        }
        return Ok(true);
    }
    let range = workbook.worksheet_range(name)?;
    let (top, left) = range.start().unwrap_or_default();
    Ok(range
        .used_cells()
        .all(|(row, column, value)| sheet.put((top + row as u32, left + column as u32), value)))
}

/// A sheet as CSV, with one line for each row so that notices give the rows' numbers.
struct SheetText {
    text: String,
    row: u32,
    column: u32,
    room: usize,
}

impl SheetText {
    /// Returns whether there was room.
    fn put(&mut self, (row, column): (u32, u32), value: &Data) -> bool {
        let cell = cell_text(value).replace(['\n', '\r'], " ");
        let rows = row.saturating_sub(self.row) as usize;
        let columns = if rows > 0 { column } else { column.saturating_sub(self.column) } as usize;
        if rows.saturating_add(columns).saturating_add(self.text.len() + 2 * cell.len() + 2) > self.room {
            return false;
        }
        self.text.extend(std::iter::repeat_n('\n', rows).chain(std::iter::repeat_n(',', columns)));
        if cell.contains([',', '"']) {
            self.text.extend(["\"", &cell.replace('"', "\"\""), "\""]);
        } else {
            self.text.push_str(&cell);
        }
        (self.row, self.column) = (row, column);
        true
    }
}

fn cell_text(value: &Data) -> String {
    match value {
        // A time of day, which is also what a spreadsheet makes of a score such as 2:1 or 29:25.
        Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
            let minutes = (time.as_f64() * 1440.0).round() as i64;
            format!("{:02}:{:02}", minutes / 60, minutes % 60)
        }
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, ..) = time.to_ymd_hms_milli();
            let clock =
                if (hour, minute) == (0, 0) { String::new() } else { format!(" {hour:02}:{minute:02}") };
            format!("{year:04}-{month:02}-{day:02}{clock}")
        }
        Data::DurationIso(time) => {
            time.trim_start_matches("PT").split(['H', 'M']).take(2).collect::<Vec<_>>().join(":")
        }
        other => other.to_string(),
    }
}

/// Whether a zip's contents are within the limit. The sizes that it declares are checked first, being free,
/// and then the real ones.
fn fits(bytes: &[u8]) -> io::Result<bool> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let mut room = MAX_BYTES as u64;
    if archive.decompressed_size().is_some_and(|size| size > room.into()) {
        return Ok(false);
    }
    for index in 0..archive.len() {
        let size = io::copy(&mut archive.by_index(index)?.take(room + 1), &mut io::sink())?;
        let Some(left) = room.checked_sub(size) else { return Ok(false) };
        room = left;
    }
    archive.by_name("content.xml").map_or(Ok(true), |content| repeats_fit(content).map_err(io::Error::other))
}

/// An ods file says “this cell, a million times”, and its reader obeys. This counts the cells first.
fn repeats_fit(content: impl Read) -> Result<bool, quick_xml::Error> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    let mut buffer = Vec::new();
    let mut extent = Extent::default();
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Eof => return Ok(true),
            Event::Text(text) => extent.add_text(text.len() as u64),
            Event::Start(tag) | Event::Empty(tag) => {
                let attributes = || tag.attributes().take(64).flatten();
                let repeats = attributes().filter(|attribute| {
                    attribute.key.as_ref().ends_with("-repeated") || attribute.key.as_ref() == "text:c"
                });
                let repeats = repeats
                    .map(|attribute| attribute.value.parse().unwrap_or(u64::MAX))
                    .max()
                    .unwrap_or(1)
                    .min(1 << 21);
                match tag.name().as_ref() {
                    "table:table" => extent.start_sheet(),
                    "table:table-row" => extent.start_row(repeats),
                    "table:table-cell" | "table:covered-table-cell" => {
                        let values = attributes().filter(|attribute| {
                            attribute.key.as_ref().starts_with("office:")
                                || attribute.key.as_ref() == "table:formula"
                        });
                        extent.add_cells(
                            repeats,
                            values.map(|attribute| attribute.value.len() as u64 + 1).sum(),
                        );
                    }
                    "text:s" => extent.add_text(repeats),
                    _ => {}
                }
            }
            _ => {}
        }
        if extent.cells() > MAX_CELLS || extent.bytes > MAX_BYTES as u64 {
            return Ok(false);
        }
    }
}

/// How much an ods file comes to so far: the rectangles around its filled cells, and their text.
#[derive(Default)]
struct Extent {
    earlier_sheets: u64,
    rows: u64,
    columns: u64,
    height: u64,
    width: u64,
    row_repeats: u64,
    cell_repeats: u64,
    bytes: u64,
}

impl Extent {
    fn cells(&self) -> u64 {
        self.earlier_sheets.saturating_add(self.height.saturating_mul(self.width))
    }

    fn start_sheet(&mut self) {
        *self = Self { earlier_sheets: self.cells(), bytes: self.bytes, ..Self::default() };
    }

    fn start_row(&mut self, repeats: u64) {
        (self.rows, self.row_repeats, self.columns, self.cell_repeats) =
            (self.rows + repeats.max(1), repeats.max(1), 0, 0);
    }

    fn add_cells(&mut self, repeats: u64, value_bytes: u64) {
        (self.columns, self.cell_repeats) = (self.columns + repeats, repeats);
        if value_bytes > 0 {
            (self.height, self.width) = (self.rows, self.width.max(self.columns));
            self.add_text(value_bytes);
        }
    }

    fn add_text(&mut self, bytes: u64) {
        // White space between the tags of an empty cell is not repeated with it.
        if self.height == self.rows && self.width >= self.columns {
            self.bytes =
                self.bytes.saturating_add(bytes.saturating_mul(self.row_repeats * self.cell_repeats));
        }
    }
}
