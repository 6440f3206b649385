use serde::{Deserialize, Serialize};

use crate::network::Network;
use crate::protocol::Errand;
use crate::{Chart, Control, Form, Table, Text};

/// Everything on screen for one view.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The league's name.
    pub title: String,
    /// The league, the moment and any what-if, for whatever is copied or downloaded to carry with it.
    pub source: String,
    pub tabs: Vec<Tab>,
    /// The controls that every view has: the season and the cut-off.
    pub controls: Vec<Control>,
    /// Says that this is a what-if, and what it changes. Empty for the real results.
    pub what_if: Vec<Block>,
    pub blocks: Vec<Block>,
    /// Present while figures are still to come: asking again carries the work on.
    pub progress: Option<Progress>,
    /// Work that spare workers could share.
    pub errand: Option<Errand>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tab {
    pub name: String,
    pub title: String,
    pub current: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub label: String,
    /// From 0 to 1.
    pub done: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Block {
    /// The view's answer in a sentence, and a line or two that back it up.
    Lead {
        headline: Text,
        detail: Text,
    },
    Heading(String),
    Paragraph(Text),
    /// Small print, such as how a model works.
    Footnote(Text),
    /// Something that the reader should not miss, such as what the data lacks.
    Notice(Text),
    List(Vec<Text>),
    Figures(Vec<Figure>),
    Controls(Vec<Control>),
    Form(Form),
    Table(Table),
    Chart(Chart),
    Network(Network),
    /// Two to a row on a wide screen, and one under another on a narrow one.
    Columns(Vec<Vec<Block>>),
    /// A section that opens, through the view parameter `open.<id>`. Its blocks are there only while it is open.
    Fold {
        id: String,
        title: String,
        blocks: Option<Vec<Block>>,
    },
}

/// One number, shown large.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub label: String,
    pub value: String,
    /// A few words under it, or nothing.
    pub detail: String,
}

impl Figure {
    pub fn new(label: impl Into<String>, value: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { label: label.into(), value: value.into(), detail: detail.into() }
    }
}

impl Block {
    pub fn lead(headline: impl Into<Text>, detail: impl Into<Text>) -> Self {
        Self::Lead { headline: headline.into(), detail: detail.into() }
    }

    pub fn heading(title: impl Into<String>) -> Self {
        Self::Heading(title.into())
    }

    pub fn paragraph(text: impl Into<Text>) -> Self {
        Self::Paragraph(text.into())
    }

    pub fn footnote(text: impl Into<Text>) -> Self {
        Self::Footnote(text.into())
    }

    pub fn notice(text: impl Into<Text>) -> Self {
        Self::Notice(text.into())
    }

    /// Every block in `blocks`, and in their columns and open folds.
    pub fn flatten(blocks: &[Self]) -> Vec<&Self> {
        let mut all = Vec::new();
        for block in blocks {
            all.push(block);
            match block {
                Self::Columns(columns) => columns.iter().for_each(|column| all.extend(Self::flatten(column))),
                Self::Fold { blocks: Some(inner), .. } => all.extend(Self::flatten(inner)),
                _ => {}
            }
        }
        all
    }
}

impl From<Table> for Block {
    fn from(table: Table) -> Self {
        Self::Table(table)
    }
}

impl From<Chart> for Block {
    fn from(chart: Chart) -> Self {
        Self::Chart(chart)
    }
}

impl From<Form> for Block {
    fn from(form: Form) -> Self {
        Self::Form(form)
    }
}
