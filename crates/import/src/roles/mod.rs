//! Works out what each column holds, from its label and its cells. What the user says comes first.

mod column;
mod details;
pub mod heading;
mod own_score;
mod role;
mod scores;
mod sides;
mod standings;
mod vocabulary;

use column::Columns;
use heading::Heading;
pub use role::{Field, Party, Role};
pub use scores::Found;

use crate::table::Sample;

/// What a table's rows are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Games, between the two sides named.
    Games([Party; 2]),
    /// A team and its season's wins, losses and points.
    Totals,
    /// A team and its groups.
    Teams,
    Unknown,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub layout: Layout,
    /// For each column.
    pub roles: Vec<Role>,
    pub scores: Found,
}

impl Plan {
    pub fn infer(sample: &Sample, stated: &[(usize, Role)]) -> Self {
        let fresh = || {
            let mut columns = Columns::of(sample);
            for &(index, role) in stated.iter().filter(|(index, _)| *index < sample.width) {
                columns.set(index, role);
            }
            columns
        };
        let mut columns = fresh();
        let mut scores = Found::Absent;
        let layout = if let Some(pair) = sides::find(&mut columns) {
            details::find_calendar(&mut columns);
            details::find_site(&mut columns, pair);
            scores = scores::find(&mut columns, pair);
            scores = own_score::find(&mut columns, pair, scores).unwrap_or(scores);
            details::find_fields(&mut columns, pair);
            details::find_lines(&mut columns, pair);
            details::find_marks(&mut columns, sample.is_whole);
            let is_named = columns.has(Role::Matchup)
                || matches!(
                    (pair[0], columns.sided(pair, Field::Name)),
                    (_, [Some(_), Some(_)]) | (Party::Team, [_, Some(_)])
                );
            if is_named { Layout::Games(pair) } else { Layout::Unknown }
        } else if standings::find(&mut columns) {
            if columns.has(Role::Wins) || columns.has(Role::Record) { Layout::Totals } else { Layout::Teams }
        } else {
            columns = fresh();
            details::find_calendar(&mut columns);
            Layout::Unknown
        };
        Self {
            layout,
            roles: columns.0.iter().map(|column| column.role.unwrap_or_default()).collect(),
            scores,
        }
    }

    pub fn column(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|&other| other == role)
    }

    pub fn columns(&self, role: Role) -> Vec<usize> {
        (0..self.roles.len()).filter(|&index| self.roles[index] == role).collect()
    }

    /// What the layout calls its sides; while it is unknown, what the roles so far suggest.
    pub fn pair(&self) -> [Party; 2] {
        let of_role = |role: &Role| if let Role::Of(party, _) = role { Some(party.pair()) } else { None };
        match self.layout {
            Layout::Games(pair) => pair,
            _ => self.roles.iter().find_map(of_role).unwrap_or(Party::Home.pair()),
        }
    }

    pub fn sided(&self, field: Field) -> [Option<usize>; 2] {
        self.pair().map(|party| self.column(Role::Of(party, field)))
    }

    /// Whether the layout's second side stands to the left of its first.
    pub fn is_reversed(&self) -> bool {
        matches!(self.sided(Field::Name), [Some(first), Some(second)] if second < first)
    }

    /// Whether it gives ids, groups or colours.
    pub fn describes_teams(&self) -> bool {
        self.roles.iter().any(|role| matches!(role, Role::Of(_, field) if !matches!(field, Field::Name | Field::Score | Field::Stat(_))))
    }

    /// Whether the table can be read without asking the user.
    pub fn is_clear(&self) -> bool {
        self.layout != Layout::Unknown && self.scores != Found::Unclear
    }
}

#[cfg(test)]
mod tests;
