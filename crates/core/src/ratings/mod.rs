//! The rating models, one a file and all of one shape. To add one, implement [`Model`] and list it in
//! [`MODELS`]: tables, history, backtests and links then take it as it is.

mod carry;
pub mod colley;
pub mod efficiency;
pub mod elo;
pub mod extended;
mod fit;
pub mod forecast;
pub mod margins;
pub mod mease;
pub mod points;
mod ranking;
pub mod rpi;
pub mod solver;
pub mod srs;

pub use carry::{Carry, Constants};
pub use fit::{Constant, Fit, FitError, TeamColumn};
pub use ranking::{Ranking, shared_ranks};
pub use solver::Start;

use crate::season::{AsOf, Season};
use crate::settings::{Setting, Settings};

/// Every model, in the order that the page offers them.
pub const MODELS: &[&dyn Model] = &[
    &points::Points,
    &extended::Extended,
    &efficiency::Efficiency,
    &forecast::Forecast,
    &mease::Mease,
    &srs::Srs,
    &colley::Colley,
    &elo::Elo,
    &rpi::Rpi,
];

pub fn model_named(name: &str) -> Option<&'static dyn Model> {
    MODELS.iter().copied().find(|model| model.about().name == name)
}

/// How a model is named and explained.
#[derive(Debug)]
pub struct About {
    /// As typed after `--model`.
    pub name: &'static str,
    pub title: &'static str,
    /// Narrow enough for every model's to stand side by side.
    pub short_title: &'static str,
    /// What it does, in a line.
    pub summary: &'static str,
    /// Whose method it is.
    pub credit: &'static str,
    /// Where Pennant departs from the source, in a line, or nothing.
    pub departure: &'static str,
    /// What a rating means, in a line.
    pub meaning: &'static str,
    pub scale: Scale,
    /// A standard method, offered for comparison.
    pub baseline: bool,
    /// Whether teams can be ranked together though no chain of games joins them.
    pub compares_parts: bool,
    pub reads: Reads,
    pub settings: &'static [&'static Setting],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reads {
    /// This season's scores and nothing else, so it can choose wild cards in a simulation.
    Season,
    /// Earlier seasons too.
    History,
    /// Earlier seasons and box scores.
    Statistics,
}

/// What kind of number a rating is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    /// Points better than average: two ratings differ by the expected margin.
    Points,
    /// Ratings compare by their difference, around `average`.
    Index { average: f64, decimals: u8 },
    /// Ratings are positive and compare by their ratio, around 1.
    Ratio,
}

impl Scale {
    /// The rating as a distance from average, which can be added, averaged and drawn as a bar.
    pub fn strength(self, rating: f64) -> f64 {
        match self {
            Self::Points => rating,
            Self::Index { average, .. } => rating - average,
            Self::Ratio => libm::log(rating),
        }
    }

    /// The inverse of [`Scale::strength`].
    pub fn rating(self, strength: f64) -> f64 {
        match self {
            Self::Points => strength,
            Self::Index { average, .. } => strength + average,
            Self::Ratio => libm::exp(strength),
        }
    }
}

/// All that a model may read.
#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    pub carry: &'a Carry,
    pub season: &'a AsOf,
    pub settings: &'a Settings,
    pub start: Start<'a>,
}

impl<'a> Inputs<'a> {
    pub fn new(carry: &'a Carry, season: &'a AsOf, settings: &'a Settings) -> Self {
        Self { carry, season, settings, start: Start::Cold }
    }
}

pub trait Model: Sync {
    fn about(&self) -> &'static About;

    /// Reduces the `earlier` seasons, oldest first, to what the next one needs of them. `previous` is the
    /// carry that went into the last of them.
    fn carry(&self, _previous: &Carry, _earlier: &[Season], _settings: &Settings) -> Carry {
        Carry::default()
    }

    /// Learns the constants that stay fixed under a what-if. It is given the real results.
    fn calibrate(&self, _inputs: Inputs<'_>) -> Result<Constants, FitError> {
        Ok(Constants::default())
    }

    fn fit(&self, inputs: Inputs<'_>, constants: &Constants) -> Result<Fit, FitError>;

    /// Calibrates and fits on one season with no history and no settings.
    fn rate(&self, season: &AsOf) -> Result<Fit, FitError> {
        let (carry, settings) = Default::default();
        let inputs = Inputs::new(&carry, season, &settings);
        self.fit(inputs, &self.calibrate(inputs)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::demo::Schools;
    use crate::season::Cutoff;

    #[test]
    fn starting_from_the_week_before_comes_near_the_exact_ratings() {
        let (season, (carry, settings)) =
            (Schools::default().generate().league.seasons.remove(0), Default::default());
        for model in MODELS.iter().filter(|model| model.about().reads != Reads::Statistics) {
            let mut unknowns = Vec::new();
            for known in (1..8).map(|week| season.as_of(Cutoff::Week(week))) {
                let inputs = Inputs::new(&carry, &known, &settings);
                let constants = model.calibrate(inputs).unwrap();
                let exact = model.fit(inputs, &constants).unwrap();
                let near =
                    model.fit(Inputs { start: Start::After(&unknowns), ..inputs }, &constants).unwrap();
                let strengths = |fit: &Fit| {
                    Vec::from_iter(fit.ratings.iter().flatten().map(|&it| model.about().scale.strength(it)))
                };
                let gaps = strengths(&exact).into_iter().zip(strengths(&near)).map(|(a, b)| (a - b).abs());
                let widest = gaps.fold(0.0, f64::max);
                assert!(widest < 0.005, "{}: {widest}", model.about().name);
                unknowns = near.unknowns;
            }
        }
    }
}
