//! The user's answers about how to read their files. They name a table by its header and a row by its
//! content, so they hold for next week's file too.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::Role;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Reading {
    /// For every table, as the command line gives them.
    #[serde(skip_serializing_if = "Answers::is_empty")]
    pub all: Answers,
    /// For the tables with one header, by [`Preview::key`](crate::Preview::key).
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub tables: BTreeMap<String, Answers>,
    /// The names of kinds of notice, and the ids of single rows, that the user has undone.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub undone: BTreeSet<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Answers {
    /// Roles, by a column's number from 1 or by its label.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub columns: BTreeMap<String, Role>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date_order: Option<DateOrder>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub home_side: Option<HomeSide>,
    /// The year in which a season starts, for dates that have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub year: Option<i16>,
    /// Whether the table is left out.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub skip: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
    YearFirst,
}

/// Which of a row's two teams is at home, from left to right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HomeSide {
    First,
    Second,
    Neither,
}

impl DateOrder {
    pub const ALL: [Self; 3] = [Self::DayFirst, Self::MonthFirst, Self::YearFirst];

    pub fn name(self) -> &'static str {
        ["dmy", "mdy", "ymd"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["day, month, year", "month, day, year", "year, month, day"][self as usize]
    }
}

impl HomeSide {
    pub const ALL: [Self; 3] = [Self::First, Self::Second, Self::Neither];

    pub fn name(self) -> &'static str {
        ["first", "second", "neither"][self as usize]
    }
}

impl Answers {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Reading {
    /// The answers for one header, to change.
    pub fn table(&mut self, key: &str) -> &mut Answers {
        self.tables.entry(key.to_owned()).or_default()
    }

    pub(crate) fn answers(&self, key: &str) -> Answers {
        let own = self.tables.get(key).cloned().unwrap_or_default();
        Answers {
            columns: if own.columns.is_empty() { self.all.columns.clone() } else { own.columns },
            date_order: own.date_order.or(self.all.date_order),
            home_side: own.home_side.or(self.all.home_side),
            year: own.year.or(self.all.year),
            skip: own.skip,
        }
    }
}

/// A short name for some text that is the same on every machine and in every release: its FNV-1a hash.
pub(crate) fn fingerprint(text: &str) -> String {
    let hash = text
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    format!("{:012x}", (hash ^ (hash >> 48)) & 0xffff_ffff_ffff)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn saved_answers_keep_their_form() {
        let saved = r#"{"tables":{"x":{"columns":{"3":"home_score"},"date_order":"day_first"}},"undone":["duplicate"]}"#;
        assert_eq!(serde_json::to_string(&serde_json::from_str::<Reading>(saved).unwrap()).unwrap(), saved);
        assert_eq!(fingerprint("a"), "dc4c860143ef");
    }
}
