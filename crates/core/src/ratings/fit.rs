//! What a model gives back.

use std::rc::Rc;

use crate::prediction::Predictor;

#[derive(Clone, Default)]
pub struct Fit {
    /// By team; `None` for a team that the model knows nothing of.
    pub ratings: Vec<Option<f64>>,
    /// Further figures for each team, such as a rating's uncertainty.
    pub columns: Vec<TeamColumn>,
    pub constants: Vec<Constant>,
    /// What the reader should know about this fit, a sentence each.
    pub notes: Vec<String>,
    /// Only from a model with probabilities of its own.
    pub predictor: Option<Rc<dyn Predictor>>,
    /// What an iterative solver found, from which the next day's fit can [`Start`](super::Start).
    pub unknowns: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TeamColumn {
    pub name: &'static str,
    pub title: &'static str,
    pub help: &'static str,
    pub decimals: u8,
    pub values: Vec<Option<f64>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Constant {
    pub name: String,
    pub title: String,
    pub value: f64,
    pub decimals: u8,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum FitError {
    #[error(
        "The ratings did not settle on this schedule, so none are shown. Another model may cope with it."
    )]
    NotConverged,
    /// Says what data the model lacks.
    #[error("{0}")]
    Needs(String),
}

impl Constant {
    pub fn new(name: impl Into<String>, title: impl Into<String>, value: f64, decimals: u8) -> Self {
        Self { name: name.into(), title: title.into(), value, decimals }
    }
}

impl Fit {
    pub fn of(ratings: Vec<Option<f64>>) -> Self {
        Self { ratings, ..Self::default() }
    }

    pub fn constant(&self, name: &str) -> Option<f64> {
        self.constants.iter().find(|constant| constant.name == name).map(|constant| constant.value)
    }

    pub fn column(&self, name: &str) -> Option<&[Option<f64>]> {
        self.columns.iter().find(|column| column.name == name).map(|column| column.values.as_slice())
    }
}
