//! How each measure of accuracy is named and shown.

use pennant_core::backtest::Measure;
use pennant_report::Format;

pub struct Shape {
    pub measure: Measure,
    /// The column's name, and the value of the view parameter `measure`.
    pub name: &'static str,
    pub title: &'static str,
    pub help: &'static str,
    pub format: Format,
}

/// The last is offered only where there are draws.
pub const MEASURES: [Shape; 5] = [
    Shape {
        measure: Measure::Brier,
        name: "brier",
        title: "Brier score",
        help: "The mean squared error of the chances. Lower is better, and a coin scores 0.25.",
        format: Format::Decimal(4),
    },
    Shape {
        measure: Measure::LogLoss,
        name: "log_loss",
        title: "Log loss",
        help: "Like the Brier score, but harder on confident misses. Lower is better, and a coin scores 0.693.",
        format: Format::Decimal(4),
    },
    Shape {
        measure: Measure::Accuracy,
        name: "accuracy",
        title: "Winners picked",
        help: "The share of games that the favourite won.",
        format: Format::Percent(1),
    },
    Shape {
        measure: Measure::MarginError,
        name: "mae",
        title: "Margin error",
        help: "How far the spread was from the real margin, on average.",
        format: Format::Decimal(2),
    },
    Shape {
        measure: Measure::RankedProbability,
        name: "rps",
        title: "Three-way score",
        help: "The ranked probability score of win, draw and loss, over every game. Lower is better.",
        format: Format::Decimal(4),
    },
];

impl Shape {
    /// Whether a gap is too small to show.
    pub fn is_level(&self, gap: f64) -> bool {
        self.format.show(gap.abs()) == self.format.show(0.0)
    }

    /// A difference between two scores, with its sign.
    pub fn show_gap(&self, gap: f64) -> String {
        match self.format {
            Format::Decimal(decimals) => Format::Signed(decimals).show(gap),
            _ => format!("{}%", Format::Signed(1).show(100.0 * gap)),
        }
    }
}
