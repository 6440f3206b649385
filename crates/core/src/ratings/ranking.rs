//! From ratings to places.

use super::{About, Fit};
use crate::order::Ordered;
use crate::season::{Parts, Season, TeamId};

/// Ratings closer than this differ only by the solver's rounding.
const SAME: f64 = 1e-7;

#[derive(Clone, Debug, PartialEq)]
pub struct Ranking {
    /// The members: the ranked from the best down, then each part that cannot be compared, then the unrated.
    pub order: Vec<TeamId>,
    /// By team. Equal teams share a rank.
    pub ranks: Vec<Option<usize>>,
    pub parts: Parts,
}

impl Ranking {
    pub fn new(about: &About, fit: &Fit, season: &Season) -> Self {
        let parts = Parts::of_rated(season);
        let strength = |team: TeamId| fit.ratings[team].map(|rating| about.scale.strength(rating));
        let block = |team: TeamId| match fit.ratings[team] {
            None => usize::MAX,
            Some(_) if about.compares_parts => 0,
            Some(_) => parts.of[team].unwrap_or(usize::MAX),
        };
        let members: Vec<Option<f64>> = (0..season.teams.len())
            .map(|team| strength(team).filter(|_| !season.teams[team].guest))
            .collect();
        let places = shared_ranks(&members);
        let mut order: Vec<TeamId> = season.members().collect();
        order.order_by_key(|&team| (block(team), places[team]));

        let ranked: Vec<Option<f64>> =
            members.iter().enumerate().map(|(team, value)| value.filter(|_| block(team) == 0)).collect();
        Self { order, ranks: shared_ranks(&ranked), parts }
    }
}

/// Ranks values from the highest, as 1, 2, 2, 4.
pub fn shared_ranks(values: &[Option<f64>]) -> Vec<Option<usize>> {
    let mut present: Vec<(usize, f64)> =
        values.iter().enumerate().filter_map(|(index, value)| Some((index, (*value)?))).collect();
    present.order_by(|a, b| b.1.total_cmp(&a.1));
    let mut ranks = vec![None; values.len()];
    let mut rank = 1;
    for equals in present.chunk_by(|a, b| a.1 - b.1 < SAME) {
        equals.iter().for_each(|&(index, _)| ranks[index] = Some(rank));
        rank += equals.len();
    }
    ranks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_values_share_a_rank() {
        let ranks = shared_ranks(&[Some(1.0), None, Some(3.0), Some(1.0 + 1e-12), Some(0.0)]);
        assert_eq!(ranks, [Some(2), None, Some(1), Some(2), Some(4)]);
    }
}
