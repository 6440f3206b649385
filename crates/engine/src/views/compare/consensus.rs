//! Several models' ranks for the same teams, and what they add up to.

use pennant_core::expectation::Correlation;
use pennant_core::maths::mean;
use pennant_core::order::most_first;
use pennant_core::ratings::{About, shared_ranks};
use pennant_core::season::TeamId;

use crate::context::Rated;

pub struct Consensus {
    /// The models that rank any of the teams.
    pub models: Vec<&'static About>,
    /// The teams that any model ranks, from the best down.
    pub rows: Vec<Row>,
}

pub struct Row {
    pub team: TeamId,
    /// By model, among the teams compared.
    pub ranks: Vec<Option<usize>>,
    pub mean: f64,
    pub place: usize,
    /// A rank, and a model that gives it.
    pub best: (usize, usize),
    pub worst: (usize, usize),
}

impl Row {
    pub fn spread(&self) -> usize {
        self.worst.0 - self.best.0
    }

    pub fn firsts(&self) -> usize {
        self.ranks.iter().filter(|&&rank| rank == Some(1)).count()
    }
}

/// The ranks that some teams have among themselves, in the order given.
pub fn ranks_among(rated: &Rated, teams: &[TeamId]) -> Vec<Option<usize>> {
    shared_ranks(
        &teams.iter().map(|&team| rated.ranking.ranks[team].map(|rank| -(rank as f64))).collect::<Vec<_>>(),
    )
}

impl Consensus {
    pub fn new<'a>(fits: impl Iterator<Item = &'a Rated>, teams: &[TeamId]) -> Self {
        let ranked: Vec<_> = fits.map(|rated| (rated.about, ranks_among(rated, teams))).collect();
        // A model that ranks one part of a split schedule counts on another scale: its last place looks like a good one.
        let size = |ranks: &[Option<usize>]| ranks.iter().flatten().count();
        let enough = (3 * ranked.iter().map(|(_, ranks)| size(ranks)).max().unwrap_or(0) / 4).max(1);
        let (models, ranks): (Vec<_>, Vec<_>) =
            ranked.into_iter().filter(|(_, ranks)| size(ranks) >= enough).unzip();
        let row = |(index, &team): (usize, &TeamId)| {
            let ranks: Vec<Option<usize>> = ranks.iter().map(|ranks: &Vec<_>| ranks[index]).collect();
            let given = || ranks.iter().enumerate().filter_map(|(model, rank)| Some(((*rank)?, model)));
            let mean = mean(given().map(|(rank, _)| rank as f64))?;
            Some(Row { team, mean, place: 0, best: given().min()?, worst: given().max()?, ranks })
        };
        let mut rows = most_first(teams.iter().enumerate().filter_map(row), |row| -row.mean);
        let places = shared_ranks(&rows.iter().map(|row| Some(-row.mean)).collect::<Vec<_>>());
        rows.iter_mut().zip(places.into_iter().flatten()).for_each(|(row, place)| row.place = place);
        Self { models, rows }
    }

    /// Between two models' ranks, over the teams that both rank.
    pub fn correlation(&self, one: usize, other: usize) -> Option<f64> {
        Correlation::of(
            self.rows.iter().filter_map(|row| Some((row.ranks[one]? as f64, row.ranks[other]? as f64))),
        )
    }
}
