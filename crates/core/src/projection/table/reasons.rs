//! Why each tie broke as it did.

use super::plan::Plan;
use super::rank::{Row, Split};
use super::standings::Standings;
use crate::projection::rules::Unit;
use crate::projection::{Procedure, Tiebreak};
use crate::season::TeamId;

#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    /// `None` where only lots could decide.
    pub by: Option<Tiebreak>,
    /// The sets of teams that it told apart, best first, each team with its figure where that means something.
    pub levels: Vec<Vec<(TeamId, Option<String>)>>,
    /// For a seed or a wild card, not for a place in a table.
    pub across: bool,
}

impl Standings {
    /// In the order in which the ties were broken.
    pub fn reasons(&self, plan: &Plan) -> Vec<Reason> {
        self.splits.iter().map(|split| reason(split, plan)).collect()
    }
}

fn reason(split: &Split, plan: &Plan) -> Reason {
    let by = if split.by == Some(Tiebreak::Sweep) && split.rows.len() == 2 {
        Some(Tiebreak::HeadToHead)
    } else {
        split.by
    };
    let mut levels: Vec<&[Row]> = split.rows.chunk_by(|a, b| by.is_none() || a.value == b.value).collect();
    // Only the leaders' fate is settled where the others start again.
    if plan.tiebreaks.procedure == Procedure::OneAtATime && levels.len() > 2 {
        levels = vec![levels[0], &split.rows[levels[0].len()..]];
    }
    let with_figure = |row: &Row| (row.team(), by.and_then(|by| figure(by, row.value, plan.has_points())));
    let levels = levels.iter().map(|rows| rows.iter().map(with_figure).collect()).collect();
    Reason { by, levels, across: split.across }
}

fn figure(by: Tiebreak, value: f64, has_points: bool) -> Option<String> {
    Some(match by.unit() {
        Unit::Unshown => return None,
        Unit::Count => value.abs().to_string(),
        Unit::Margin => format!("{:+}", value / 100.0).replace('-', "−"),
        Unit::Score => (value.abs() / 100.0).to_string(),
        Unit::Record if has_points => format!("{:.2} a game", value / 100.0),
        Unit::Record => format!("{:.3}", value / 100.0).trim_start_matches('0').to_owned(),
    })
}
