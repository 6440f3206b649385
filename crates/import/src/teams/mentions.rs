//! Each distinct way in which a row names and describes a team, kept once however many rows repeat it.

use std::rc::Rc;

use pennant_core::season::{MAX_TEAMS, Team};
use rustc_hash::FxHashMap;

use crate::cell::{is_blank, marks, name};
use crate::games::Draft;
use crate::notice::Place;
use crate::roles::Field;
use crate::table::{Record, Table};
use crate::{ImportError, Role};

const JOINT: char = '\u{1f}';

/// What a row or a list says of a team.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Description {
    pub team: Team,
    pub state: Option<String>,
    pub guest: Option<bool>,
    /// From a column that is about the game, and so describes the team only if all its games agree.
    pub group: Option<String>,
}

impl Description {
    /// Takes from another what this one lacks.
    pub fn fill_from(&mut self, other: Self) {
        self.team.fill_from(other.team);
        self.state = self.state.take().or(other.state);
        self.group = self.group.take().or(other.group);
        self.guest = self.guest.or(other.guest);
    }

    fn from_cells(cells: &mut dyn Iterator<Item = &str>) -> Self {
        let mut next = || cells.next().map(name::tidy).filter(|text| !text.is_empty());
        let (class, conference, division, state, franchise) = (next(), next(), next(), next(), next());
        let colour = next().and_then(|cell| marks::colour(&cell));
        let guest = next().and_then(|cell| marks::flag(&cell));
        Self {
            team: Team { class, conference, division, franchise, colour, ..Team::default() },
            state,
            guest,
            group: next(),
        }
    }
}

/// The columns that describe each side of a table.
pub struct MentionColumns {
    sides: [Vec<Option<usize>>; 2],
    na_is_missing: bool,
}

impl MentionColumns {
    pub fn of(table: &Table) -> Self {
        let sides = [0, 1].map(|side| {
            let mut columns: Vec<_> =
                Field::OF_A_TEAM.iter().map(|&field| table.plan.sided(field)[side]).collect();
            columns.push(table.plan.column(Role::Group));
            columns.truncate(columns.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
            columns
        });
        Self {
            na_is_missing: sides.iter().any(|columns| !columns.is_empty()) && table.na_is_missing(),
            sides,
        }
    }

    fn cells<'a>(&self, record: &'a Record, side: usize) -> impl Iterator<Item = &'a str> {
        let is_missing = |cell: &str| is_blank(cell) && (self.na_is_missing || cell != "NA");
        self.sides[side].iter().map(move |column| {
            column.map(|column| record.get(column)).filter(|cell| !is_missing(cell)).unwrap_or("")
        })
    }

    pub fn describe(&self, record: &Record) -> Description {
        Description::from_cells(&mut self.cells(record, 0))
    }
}

pub struct Mention {
    /// The name and the cells that describe it, joined.
    text: Rc<str>,
    name_length: usize,
    pub first_seen: Place,
    pub uses: usize,
}

impl Mention {
    pub fn name(&self) -> &str {
        &self.text[..self.name_length]
    }

    pub fn description(&self) -> Description {
        Description::from_cells(&mut self.text[self.name_length..].split(JOINT).skip(1))
    }
}

#[derive(Default)]
pub struct Mentions {
    pub all: Vec<Mention>,
    index: FxHashMap<Rc<str>, u32>,
    buffer: String,
}

impl Mentions {
    pub fn intern(
        &mut self,
        name: &str,
        record: &Record,
        columns: &MentionColumns,
        side: usize,
        place: Place,
    ) -> u32 {
        self.buffer.clear();
        self.buffer.push_str(name);
        for cell in columns.cells(record, side) {
            self.buffer.push(JOINT);
            self.buffer.push_str(cell);
        }
        let id = self.index.get(self.buffer.as_str()).copied().unwrap_or_else(|| {
            let (id, text) = (self.all.len() as u32, Rc::<str>::from(self.buffer.as_str()));
            self.index.insert(text.clone(), id);
            self.all.push(Mention { text, name_length: name.len(), first_seen: place, uses: 0 });
            id
        });
        self.all[id as usize].uses += 1;
        id
    }

    /// Refuses a season with far too many names before any time goes into comparing their spellings.
    pub fn check_limit(&self, drafts: &[Draft]) -> Result<(), ImportError> {
        if self.all.len() <= 5 * MAX_TEAMS {
            return Ok(());
        }
        for season in drafts.chunk_by(|a, b| a.year == b.year) {
            let mut names = rustc_hash::FxHashSet::default();
            for mention in season.iter().flat_map(|draft| draft.mentions) {
                if names.insert(self.all[mention as usize].name()) && names.len() > 5 * MAX_TEAMS {
                    return Err(ImportError::too_many_teams());
                }
            }
        }
        Ok(())
    }
}
