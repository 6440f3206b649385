//! What was dropped, merged, reinterpreted or guessed, and whether the user has undone it.

use pennant_core::order::Ordered;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::reading::fingerprint;
use crate::table::{Lines, Table};

/// Rows of one notice past this many are listed by their line alone.
const ROWS_DESCRIBED: usize = 5000;
const LINES_PRINTED: usize = 12;

/// Gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NoticeKind {
    ScoreBecameDate,
    BadScore,
    BadTotal,
    SelfGame,
    MissingTeam,
    BadDate,
    StrayDate,
    WinnerLost,
    SidesDisagree,
    SameDay,
    HalfMatch,
    /// A table that gave nothing.
    Unused,
    /// Something about a whole table that the user can correct under its first rows.
    Guess,
    ScoreOrder,
    Duplicate,
    RepeatedTeam,
    Goalless,
    Forfeit,
    NotFinished,
    NeverPlayed,
    DateFromAbove,
    Spelling,
    OtherSide,
    PassedOver,
}

impl NoticeKind {
    /// Its name in saved work and on the command line; what was done; and what undoing it does.
    fn wording(self) -> (&'static str, &'static str, Option<&'static str>) {
        let keep = Some("Keep as a game to play");
        let apart = Some("Keep as two games");
        let believe = Some("Count the score");
        match self {
            Self::ScoreBecameDate => (
                "score_became_date",
                "left out, as a spreadsheet has turned scores into dates (format the column as text and type them again)",
                keep,
            ),
            Self::BadScore => ("bad_score", "left out for a score that is missing or not a number", keep),
            Self::BadTotal => ("bad_total", "left out for a total that is missing or not a number", None),
            Self::SelfGame => ("self_game", "left out for a team against itself", None),
            Self::MissingTeam => ("missing_team", "left out for want of a team's name", None),
            Self::BadDate => {
                ("bad_date", "kept without a date, as the one given is not on the calendar", None)
            }
            Self::StrayDate => (
                "stray_date",
                "kept without a date, as the one given is far from all the others",
                Some("Keep the date"),
            ),
            Self::WinnerLost => (
                "winner_lost",
                "read by the scores, though the winner's is the lower",
                Some("Swap the scores"),
            ),
            Self::SidesDisagree => {
                ("sides_disagree", "merged into the opponent's row, whose score differs and is kept", apart)
            }
            Self::SameDay => ("same_day", "kept, though the same teams have another score that day", None),
            Self::HalfMatch => (
                "half_match",
                "kept, though the opponent lists that date and score against another name (if it is misspelt, merge the two)",
                None,
            ),
            Self::Unused => ("unused", "", None),
            Self::Guess => ("guess", "", None),
            Self::ScoreOrder => ("score_order", "", Some("Swap the scores")),
            Self::Duplicate => ("duplicate", "merged as a repeat of another row's game", apart),
            Self::RepeatedTeam => ("repeated_team", "left out for a team that is listed twice", None),
            Self::Goalless => ("goalless", "read as cancelled, as 0-0 is no score in this sport", believe),
            Self::Forfeit => ("forfeit", "read as a forfeit, as 1-0 is no score in this sport", believe),
            Self::NotFinished => {
                ("not_finished", "read without a score, as the game is not finished", believe)
            }
            Self::NeverPlayed => {
                ("never_played", "read as cancelled, as the season ended with no score given", keep)
            }
            Self::DateFromAbove => {
                ("date_from_above", "given the date of the row above", Some("Leave undated"))
            }
            Self::Spelling => (
                "spelling",
                "matched to a team whose name differs only in case, spacing or a poll rank",
                Some("Keep as its own team"),
            ),
            Self::OtherSide => {
                ("other_side", "merged as the opponent's side of a game already listed", apart)
            }
            Self::PassedOver => ("passed_over", "passed over as a title, heading or footer", None),
        }
    }

    /// Put this in [`Reading::undone`](crate::Reading::undone) to undo every notice of the kind.
    pub fn name(self) -> &'static str {
        self.wording().0
    }

    /// What was done to a row, as the end of a sentence.
    pub fn deed(self) -> &'static str {
        self.wording().1
    }

    /// What undoing it does. `None` where the row could be read in no other way.
    pub fn undoing(self) -> Option<&'static str> {
        self.wording().2
    }

    pub fn undoable() -> [Self; 14] {
        use NoticeKind::*;
        [
            ScoreBecameDate,
            BadScore,
            StrayDate,
            WinnerLost,
            SidesDisagree,
            ScoreOrder,
            Duplicate,
            Goalless,
            Forfeit,
            NotFinished,
            NeverPlayed,
            DateFromAbove,
            Spelling,
            OtherSide,
        ]
    }

    pub fn leaves_out_a_result(self) -> bool {
        self <= Self::MissingTeam
    }

    /// Whether a result may be missing or wrong, so that the user should look.
    pub fn is_warning(self) -> bool {
        self <= Self::Unused
    }
}

/// One thing that was done to one table, with every row that it was done to.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub kind: NoticeKind,
    pub file: String,
    /// A sentence with no full stop.
    pub message: String,
    pub rows: Vec<NoticeRow>,
    /// Whether the whole kind is undone.
    pub undone: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NoticeRow {
    pub line: usize,
    /// The row's date, teams and scores.
    pub text: String,
    pub undone: bool,
}

impl Notice {
    /// Put this in [`Reading::undone`](crate::Reading::undone) to undo the notice for one row.
    pub fn id_of(&self, row: &NoticeRow) -> Option<String> {
        (self.kind.undoing().is_some() && !row.text.is_empty()).then(|| row_id(self.kind, &row.text))
    }

    /// `line 3`, `lines 2 and 4`, or the first few of many.
    pub fn lines(&self) -> String {
        let numbers: Vec<String> =
            self.rows.iter().take(LINES_PRINTED).map(|row| row.line.to_string()).collect();
        match (numbers.split_last(), self.rows.len() - numbers.len()) {
            (None, _) => String::new(),
            (Some((only, [])), _) => format!("line {only}"),
            (Some((last, others)), 0) => format!("lines {} and {last}", others.join(", ")),
            (_, more) => format!("lines {} and {more} more", numbers.join(", ")),
        }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.file, self.message)?;
        match self.rows.as_slice() {
            [] => {}
            [row] => write!(out, ": {} ({})", self.lines(), row.text)?,
            _ => write!(out, ": {}", self.lines())?,
        }
        let undone = self.rows.iter().filter(|row| row.undone).count();
        match (self.undone, undone) {
            (true, _) => write!(out, ". Undone."),
            (false, 0) => write!(out, "."),
            _ => write!(out, ". Undone for {undone}."),
        }
    }
}

fn row_id(kind: NoticeKind, text: &str) -> String {
    format!("{}:{}", kind.name(), fingerprint(text))
}

/// Where a row starts: in which table, and how far into its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub table: usize,
    pub at: usize,
}

/// Collects notices, and answers for each whether the user has undone it.
#[derive(Default)]
pub struct Log {
    undone: BTreeSet<String>,
    /// Until the end, a row's `line` holds its position in the text.
    rows: BTreeMap<(NoticeKind, usize), Vec<NoticeRow>>,
    remarks: Vec<(NoticeKind, usize, String)>,
}

impl Log {
    pub fn new(undone: BTreeSet<String>) -> Self {
        Self { undone, ..Self::default() }
    }

    /// Notes what is about to be done to a row, and returns whether to do it.
    pub fn row(&mut self, kind: NoticeKind, tables: &[Table], place: Place) -> bool {
        let table = &tables[place.table];
        self.described(kind, place, &|| table.summary(&table.record_at(place.at)))
    }

    pub fn described(&mut self, kind: NoticeKind, place: Place, describe: &dyn Fn() -> String) -> bool {
        let rows = self.rows.entry((kind, place.table)).or_default();
        let text = if rows.len() < ROWS_DESCRIBED { describe() } else { String::new() };
        let undone = !self.undone.is_empty()
            && kind.undoing().is_some()
            && (self.undone.contains(kind.name()) || self.undone.contains(&row_id(kind, &text)));
        rows.push(NoticeRow { line: place.at, text, undone });
        !undone
    }

    /// Notes something about a whole table, and returns whether it stands.
    pub fn remark(&mut self, kind: NoticeKind, table: usize, message: String) -> bool {
        self.remarks.push((kind, table, message));
        !self.undone.contains(kind.name())
    }

    pub fn into_notices(self, tables: &[Table]) -> Vec<Notice> {
        let notice = |kind: NoticeKind, table: usize, message, rows| {
            let undone = kind.undoing().is_some() && self.undone.contains(kind.name());
            Notice { kind, file: tables[table].name.clone(), message, rows, undone }
        };
        let mut notices: Vec<Notice> = Vec::new();
        for (kind, table, message) in self.remarks {
            notices.push(notice(kind, table, message, Vec::new()));
        }
        for ((kind, table), mut rows) in self.rows {
            rows.order_by_key(|row| row.line);
            let mut lines = Lines::new(&tables[table].text);
            rows.iter_mut().for_each(|row| row.line = lines.number(row.line));
            let message =
                format!("{} {} {}", rows.len(), if rows.len() == 1 { "row" } else { "rows" }, kind.deed());
            notices.push(notice(kind, table, message, rows));
        }
        notices.order_by_key(|notice| notice.kind);
        notices
    }
}
