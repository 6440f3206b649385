//! The schedule network: what the engine sends, and the picture that the page pans and zooms.
//!
//! The picture is redrawn on every frame of a gesture, so it is written here and not by the engine's charts.

mod camera;
mod draw;
mod gesture;
mod labels;
mod scene;

pub use gesture::Gesture;
pub use scene::Scene;
use serde::{Deserialize, Serialize};

pub type Point = [f32; 2];

pub fn distance(a: Point, b: Point) -> f32 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Network {
    pub title: String,
    /// How to read it, in a line.
    pub caption: String,
    pub nodes: Vec<Node>,
    /// The nodes from the best down, which is the order that they are labelled in.
    pub by_merit: Vec<u32>,
    pub edges: Vec<Edge>,
    pub groups: Vec<Group>,
    /// What the colours mean, where no group's label says.
    pub key: Vec<(String, u8)>,
    /// The colours that nodes and groups refer to, after the fixed ones such as [`Colour::TEXT`].
    pub palette: Vec<Colour>,
    /// The team whose opponents are lit.
    pub selected: Option<u32>,
    /// A chain of wins to light in their place, as pairs of winner and loser.
    pub chain: Vec<[u32; 2]>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub name: String,
    /// Neighbours are about 2 apart.
    pub at: Point,
    /// From 0 to 1.
    pub size: f32,
    pub colour: u8,
    /// Lines for the tooltip, under the name.
    pub tip: String,
}

/// A pair that has met.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edge {
    pub ends: [u32; 2],
    /// Positive where the first end has won more of their games, and negative where the second has.
    pub lead: i8,
}

/// Nodes that lie together, under one label.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    pub colour: u8,
    pub nodes: Vec<u32>,
}

/// An ink's name in the style sheet, and its colour on white.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Colour {
    pub name: String,
    pub hex: String,
}

impl Colour {
    pub const TEXT: u8 = 0;
    pub const MUTED: u8 = 1;
    pub const PAPER: u8 = 3;
    pub const WON: u8 = 4;
    pub const LOST: u8 = 5;
}
