//! The one table type, which the page, the downloads and the command line all render.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::{Action, BarChart, Control, Format, Text};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// Names the download, and the sort and search in the address. Unique within a view.
    pub id: String,
    pub title: String,
    /// A line under the title, or nothing.
    pub caption: String,
    pub columns: Vec<Column>,
    /// One a row.
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    /// The header in CSV and JSON.
    pub name: String,
    pub title: String,
    /// What it means, in a line.
    pub help: String,
    pub format: Format,
    pub shown: Shown,
    pub cells: Vec<Cell>,
}

/// Where and how a column appears.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shown {
    Everywhere,
    /// Everywhere but on a phone.
    Wide,
    /// In CSV and JSON, and not on the page.
    Data,
    /// On the page, and not in CSV or JSON.
    Page,
    /// On the page, as a bar from zero. The bars download as a chart.
    Bars,
    /// Everywhere; the page shades each cell by its value, from 0 to 1.
    Heat,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Cell {
    #[default]
    Empty,
    Text(String),
    /// A team's name, which leads to its page.
    Team(String),
    Number(f64),
    Flag(bool),
    /// Sorts and exports as the number, and reads as the text: a record, or a proven `100%`.
    Worded(f64, String),
    Rich(Text),
    Controls(Vec<Control>),
    Score(Box<ScoreEntry>),
}

/// Two score fields. The action gets both values, once both are filled in or both are cleared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScoreEntry {
    pub labels: [String; 2],
    pub score: Option<[f64; 2]>,
    pub action: Action,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Mark {
    #[default]
    None,
    Highlight,
    Muted,
    /// The last row above a cut line, which shows only in the table's own order.
    Cut,
}

/// How the reader has sorted a table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    pub column: usize,
    pub descending: bool,
}

/// Builds a table a column at a time, from one item a row.
pub struct TableBuilder<T> {
    table: Table,
    items: Vec<T>,
}

impl<T> TableBuilder<T> {
    pub fn column<C: Into<Cell>>(mut self, column: Column, cell: impl Fn(&T) -> C) -> Self {
        self.table.add(column, &|row| cell(&self.items[row]).into());
        self
    }

    /// Adds the column only if some row has something in it.
    pub fn column_if_any<C: Into<Cell>>(self, column: Column, cell: impl Fn(&T) -> C) -> Self {
        let mut builder = self.column(column, cell);
        builder.table.drop_last_if_blank();
        builder
    }

    pub fn marks(mut self, mark: impl Fn(&T) -> Mark) -> Self {
        self.table.marks = self.items.iter().map(mark).collect();
        self
    }

    pub fn caption(mut self, caption: impl Into<String>) -> Self {
        self.table.caption = caption.into();
        self
    }

    pub fn build(self) -> Table {
        self.table
    }
}

impl Table {
    pub fn of<T>(
        id: impl Into<String>,
        title: impl Into<String>,
        items: impl IntoIterator<Item = T>,
    ) -> TableBuilder<T> {
        let items: Vec<T> = items.into_iter().collect();
        let table = Self {
            id: id.into(),
            title: title.into(),
            marks: vec![Mark::None; items.len()],
            ..Self::default()
        };
        TableBuilder { table, items }
    }

    /// One copy serves the hundreds of columns, which keeps the wasm small.
    #[inline(never)]
    fn add(&mut self, column: Column, cell: &dyn Fn(usize) -> Cell) {
        self.columns.push(Column { cells: (0..self.rows()).map(cell).collect(), ..column });
    }

    #[inline(never)]
    fn drop_last_if_blank(&mut self) {
        self.columns.pop_if(|column| column.cells.iter().all(|cell| *cell == Cell::Empty));
    }

    pub fn rows(&self) -> usize {
        self.marks.len()
    }

    pub fn column(&self, name: &str) -> Option<&Column> {
        self.columns.iter().find(|column| column.name == name)
    }

    /// Adds another table's rows, matching columns by name.
    pub fn append(&mut self, other: Self) {
        let before = self.rows();
        for mut column in other.columns {
            match self.columns.iter_mut().find(|own| own.name == column.name) {
                Some(own) => own.cells.append(&mut column.cells),
                None => {
                    column.cells.splice(0..0, vec![Cell::Empty; before]);
                    self.columns.push(column);
                }
            }
        }
        self.marks.extend(other.marks);
        let rows = self.rows();
        self.columns.iter_mut().for_each(|column| column.cells.resize(rows, Cell::Empty));
    }

    /// The rows whose text holds every word of `search`, in `order`. Blanks always come last. `plain` takes off
    /// whatever a search should overlook, such as case.
    pub fn arrange(&self, order: Option<Order>, search: &str, plain: fn(&str) -> String) -> Vec<usize> {
        let search = plain(search);
        let searched: Vec<&Column> =
            self.columns.iter().filter(|column| column.format == Format::Text).collect();
        let matches = |row: &usize| {
            let has = |word: &str| searched.iter().any(|column| plain(&column.display(*row)).contains(word));
            search.split_whitespace().all(has)
        };
        let mut rows: Vec<usize> = (0..self.rows()).filter(matches).collect();
        if let Some(Order { column, descending }) = order {
            let column = &self.columns[column];
            let keys: Vec<_> = (0..self.rows()).map(|row| column.sort_key(row)).collect();
            rows.sort_by(|&a, &b| match (&keys[a], &keys[b]) {
                (Some(a), Some(b)) if descending => b.partial_cmp(a).unwrap_or(Ordering::Equal),
                (Some(a), Some(b)) => a.partial_cmp(b).unwrap_or(Ordering::Equal),
                (a, b) => a.is_none().cmp(&b.is_none()),
            });
        }
        rows
    }

    /// The bars of the given rows, labelled with their teams, where the table has a column of bars.
    pub fn bar_chart(&self, rows: &[usize]) -> Option<BarChart> {
        let bars = self.columns.iter().find(|column| column.shown == Shown::Bars)?;
        let labels = self.columns.iter().find(|column| column.format == Format::Text)?;
        let bar = |&row: &usize| Some((labels.display(row), bars.cells[row].number()?, bars.display(row)));
        let (id, title, caption) = (self.id.clone(), self.title.clone(), self.caption.clone());
        Some(BarChart { id, title, caption, bars: rows.iter().filter_map(bar).collect() })
    }
}

impl Column {
    pub fn new(
        name: impl Into<String>,
        title: impl Into<String>,
        format: Format,
        help: impl Into<String>,
    ) -> Self {
        let (name, title, help) = (name.into(), title.into(), help.into());
        Self { name, title, help, format, shown: Shown::Everywhere, cells: Vec::new() }
    }

    /// A column of words that needs no explaining.
    pub fn text(name: impl Into<String>, title: impl Into<String>) -> Self {
        Self::new(name, title, Format::Text, "")
    }

    pub fn team() -> Self {
        Self::text("team", "Team")
    }

    /// A column for CSV and JSON alone.
    pub fn data(name: impl Into<String>) -> Self {
        Self::text(name, "").shown(Shown::Data)
    }

    pub fn shown(self, shown: Shown) -> Self {
        Self { shown, ..self }
    }

    /// Whether a first click on its header sorts from the highest.
    pub fn sorts_down_first(&self) -> bool {
        !matches!(self.format, Format::Text | Format::Rank)
    }

    /// A cell as a reader sees it.
    pub fn display(&self, row: usize) -> String {
        match &self.cells[row] {
            Cell::Empty | Cell::Controls(_) | Cell::Flag(false) => String::new(),
            Cell::Flag(true) => "Yes".to_owned(),
            Cell::Text(text) | Cell::Team(text) | Cell::Worded(_, text) => text.clone(),
            Cell::Number(value) => self.format.show(*value),
            Cell::Rich(text) => text.to_string(),
            Cell::Score(entry) => {
                entry.score.map(|[first, second]| format!("{first}–{second}")).unwrap_or_default()
            }
        }
    }

    fn sort_key(&self, row: usize) -> Option<(f64, String)> {
        let cell = &self.cells[row];
        let margin = if let Cell::Score(entry) = cell { entry.score.map(|[a, b]| a - b) } else { None };
        match cell.number().or(margin) {
            Some(number) => Some((number, String::new())),
            None => Some((0.0, self.display(row).to_lowercase())).filter(|(_, text)| !text.is_empty()),
        }
    }
}

impl Cell {
    pub fn team(name: impl Into<String>) -> Self {
        Self::Team(name.into())
    }

    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(value) | Self::Worded(value, _) => Some(*value),
            _ => None,
        }
    }
}

impl From<f64> for Cell {
    fn from(value: f64) -> Self {
        // Adding zero turns −0 into 0.
        if value.is_finite() { Self::Number(value + 0.0) } else { Self::Empty }
    }
}

macro_rules! cell_from_whole_number {
    ($($whole:ty),*) => {$(
        impl From<$whole> for Cell {
            fn from(value: $whole) -> Self {
                Self::Number(value as f64)
            }
        }
    )*};
}
cell_from_whole_number!(u16, u32, u64, usize, i32, i64);

impl From<bool> for Cell {
    fn from(value: bool) -> Self {
        Self::Flag(value)
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        if text.is_empty() { Self::Empty } else { Self::Text(text) }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Text> for Cell {
    fn from(text: Text) -> Self {
        if text.is_empty() { Self::Empty } else { Self::Rich(text) }
    }
}

impl From<Control> for Cell {
    fn from(control: Control) -> Self {
        Self::Controls(vec![control])
    }
}

impl<T: Into<Self>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table() -> Table {
        Table::of("t", "T", [("birch", None), ("Alder Falls", Some(1.0)), ("Cedar Falls", Some(2.0))])
            .column(Column::team(), |row| Cell::team(row.0))
            .column(Column::new("rating", "Rating", Format::Signed(1), ""), |row| row.1)
            .build()
    }

    #[test]
    fn blanks_sort_last_either_way() {
        let sorted =
            |column, descending| table().arrange(Some(Order { column, descending }), "", str::to_lowercase);
        assert_eq!([sorted(1, true), sorted(1, false), sorted(0, false)], [[2, 1, 0], [1, 2, 0], [1, 0, 2]]);
    }

    #[test]
    fn a_search_needs_every_word() {
        assert_eq!(table().arrange(None, "FALLS", str::to_lowercase), [1, 2]);
        assert_eq!(table().arrange(None, "falls ced", str::to_lowercase), [2]);
    }

    #[test]
    fn appending_pads_the_columns_that_one_table_lacks() {
        let mut joined = table();
        joined.append(Table::of("t", "T", [7.0]).column(Column::data("extra"), |value| *value).build());
        assert!(joined.columns.iter().all(|column| column.cells.len() == 4));
        assert_eq!(joined.column("extra").unwrap().cells[3], Cell::Number(7.0));
    }
}
