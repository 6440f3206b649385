//! A report in the form that the page renders and compares.

use std::mem::{Discriminant, discriminant};
use std::sync::Arc;

use pennant_report::network::Network;
use pennant_report::{Block, Chart, Report, Table};

use super::fields;

/// A report, ready to render.
#[derive(Clone)]
pub struct Screen {
    /// The report without its blocks.
    pub frame: Report,
    pub what_if: Nodes,
    pub blocks: Nodes,
}

/// Blocks that are cheap to copy, each under a key that it has in the next report too.
#[derive(Clone, Default, PartialEq)]
pub struct Nodes(pub(super) Arc<Vec<(Key, Node)>>);

/// A block's kind, its id, and how many like it come before.
pub(super) type Key = (Discriminant<Block>, String, usize);

#[derive(Clone, PartialEq)]
pub(super) enum Node {
    Table(Arc<Table>),
    Chart(Arc<Chart>),
    Network(Arc<Network>),
    Columns(Vec<Nodes>),
    Fold { title: String, inner: Option<Nodes> },
    Plain(Arc<Block>),
}

impl Screen {
    pub fn new(mut frame: Report) -> Self {
        let [what_if, blocks] =
            [&mut frame.what_if, &mut frame.blocks].map(|blocks| Nodes::new(std::mem::take(blocks)));
        Self { frame, what_if, blocks }
    }

    /// A screen on the way from `shown` to this one, and whether it is this one. It changes the view, or else one table
    /// or chart, so that drawing it never holds up the page for long.
    pub fn step_from(&self, shown: Option<&Self>) -> (Self, bool) {
        let mut changes = usize::from(shown.is_none_or(|shown| shown.frame.tabs != self.frame.tabs));
        let blocks = self.blocks.step_from(shown.map(|shown| &shown.blocks), &mut changes);
        (Self { blocks, ..self.clone() }, changes <= 1)
    }
}

impl Nodes {
    fn new(blocks: Vec<Block>) -> Self {
        let mut nodes: Vec<(Key, Node)> = Vec::new();
        for block in blocks {
            let kind = discriminant(&block);
            let (id, node) = match block {
                Block::Table(table) => (table.id.clone(), Node::Table(Arc::new(table))),
                Block::Chart(chart) => (chart.id.clone(), Node::Chart(Arc::new(chart))),
                Block::Network(network) => (String::new(), Node::Network(Arc::new(network))),
                Block::Columns(columns) => {
                    (String::new(), Node::Columns(columns.into_iter().map(Self::new).collect()))
                }
                Block::Fold { id, title, blocks } => (id, Node::Fold { title, inner: blocks.map(Self::new) }),
                // What was typed into one form must not show up in another.
                Block::Form(ref form) => (fields::form_id(form), Node::Plain(Arc::new(block))),
                plain => (String::new(), Node::Plain(Arc::new(plain))),
            };
            let earlier = nodes.iter().filter(|(key, _)| key.0 == kind && key.1 == id).count();
            nodes.push(((kind, id, earlier), node));
        }
        Self(Arc::new(nodes))
    }

    fn step_from(&self, shown: Option<&Self>, changes: &mut usize) -> Self {
        let step = |(key, node): &(Key, Node)| {
            let old =
                shown.and_then(|shown| shown.0.iter().find(|entry| entry.0 == *key)).map(|entry| &entry.1);
            let next = match node {
                Node::Columns(columns) => {
                    let old = if let Some(Node::Columns(old)) = old { old.as_slice() } else { &[] };
                    Node::Columns(
                        columns
                            .iter()
                            .enumerate()
                            .map(|(index, column)| column.step_from(old.get(index), changes))
                            .collect(),
                    )
                }
                Node::Fold { title, inner } => {
                    let old = if let Some(Node::Fold { inner, .. }) = old { inner.as_ref() } else { None };
                    Node::Fold {
                        title: title.clone(),
                        inner: inner.as_ref().map(|inner| inner.step_from(old, changes)),
                    }
                }
                Node::Table(_) | Node::Chart(_) | Node::Network(_) if old != Some(node) => {
                    *changes += 1;
                    if *changes == 1 { node } else { old? }.clone()
                }
                _ => node.clone(),
            };
            Some((key.clone(), next))
        };
        Self(Arc::new(self.0.iter().filter_map(step).collect()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
