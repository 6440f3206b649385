//! What earlier seasons hand on to a model.

use std::collections::BTreeMap;

use crate::season::Team;

/// Named numbers that a model has learned.
pub type Constants = BTreeMap<String, f64>;

/// Small enough to travel in a link. It rounds whatever it is given, so that sender and recipient start from
/// the very same numbers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Carry {
    pub constants: BTreeMap<String, f32>,
    /// The size of one step in each of a team's figures. Coarser steps make shorter links.
    pub steps: Vec<f32>,
    /// Each team's figures in whole steps, by [`Team::history_key`].
    pub teams: BTreeMap<String, Vec<i32>>,
}

impl Carry {
    /// An empty carry whose teams will each have one figure for each of the `steps`.
    pub fn with_steps(steps: &[f64]) -> Self {
        Self { steps: steps.iter().map(|&step| step as f32).collect(), ..Self::default() }
    }

    pub fn set_constant(&mut self, name: &str, value: f64) {
        self.constants.insert(name.to_owned(), value as f32);
    }

    pub fn constant(&self, name: &str) -> Option<f64> {
        self.constants.get(name).copied().map(f64::from)
    }

    pub fn set_team<const N: usize>(&mut self, history_key: &str, figures: [f64; N]) {
        let steps =
            figures.iter().zip(&self.steps).map(|(figure, &step)| (figure / f64::from(step)).round() as i32);
        self.teams.insert(history_key.to_owned(), steps.collect());
    }

    pub fn team<const N: usize>(&self, team: &Team) -> Option<[f64; N]> {
        self.figures(self.teams.get(team.history_key())?)
    }

    /// Every team that has a history, whether or not it plays this season.
    pub fn all_teams<const N: usize>(&self) -> impl Iterator<Item = (&str, [f64; N])> {
        self.teams.iter().filter_map(|(key, steps)| Some((key.as_str(), self.figures(steps)?)))
    }

    fn figures<const N: usize>(&self, steps: &[i32]) -> Option<[f64; N]> {
        (steps.len() == N && self.steps.len() == N)
            .then(|| std::array::from_fn(|index| f64::from(steps[index]) * f64::from(self.steps[index])))
    }
}
