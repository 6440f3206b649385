//! Bytes to seasons, with a notice for everything that was dropped, merged or guessed.
//!
//! A file goes through these steps, each in a module of its own:
//!
//! 1. `text` or `workbook` makes text of it.
//! 2. `table` finds the separator and the header, from a sample of the rows.
//! 3. `roles` works out what each column holds, from its label and its cells.
//! 4. `games` reads the rows, then settles dates, seasons, repeats, statuses and hosts.
//! 5. `teams` joins spellings, applies team lists, and builds each season.
//!
//! ```
//! use pennant_import::{File, Reading, read};
//!
//! let bytes = b"Datum;Heim;Gast;Ergebnis\n20.09.2025;Erle;Birke;2:1";
//! let import = read(&[File { name: "kreisliga.csv", bytes }], &Reading::default())?;
//! assert_eq!(import.league.seasons[0].year, 2025);
//! # Ok::<(), pennant_import::ImportError>(())
//! ```

mod cell;
mod error;
mod games;
mod importer;
mod lookalikes;
mod notice;
mod reading;
mod roles;
mod sheets;
mod table;
mod team_list;
mod teams;
mod text;
mod workbook;

pub use cell::words::squeezed;
pub use error::{ImportError, MAX_BYTES, Question};
pub use importer::{Importer, title};
pub use lookalikes::{Lookalike, likeliest_meant, lookalikes};
pub use notice::{Notice, NoticeKind, NoticeRow};
use pennant_core::season::League;
pub use reading::{Answers, DateOrder, HomeSide, Reading};
pub use roles::{Field, Layout, Party, Role};
pub use sheets::is_workbook;
pub use table::{Preview, PreviewColumn};
pub use team_list::{TeamList, read_team_list, team_list_file};
pub use workbook::unpack_workbook;

/// Stands between a workbook's name and a sheet's.
const SHEET_MARK: &str = " › ";

#[derive(Clone, Copy, Debug)]
pub struct File<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
}

#[derive(Clone, Debug, Default)]
pub struct Import {
    /// It has at least one season.
    pub league: League,
    pub notices: Vec<Notice>,
    /// One for each file or sheet.
    pub tables: Vec<Preview>,
}

pub fn read(files: &[File<'_>], reading: &Reading) -> Result<Import, ImportError> {
    Importer::new(files, reading)?.finish()
}

/// A file's name without its folder, extension or underscores.
fn stem(name: &str) -> String {
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let is_extension =
        |end: &str| (2..=4).contains(&end.len()) && end.bytes().all(|byte| byte.is_ascii_alphabetic());
    let stem = name.rsplit_once('.').filter(|(_, end)| is_extension(end)).map_or(name, |(stem, _)| stem);
    Some(cell::name::tidy(&stem.replace('_', " ")))
        .filter(|stem| !stem.is_empty())
        .unwrap_or_else(|| "League".into())
}
