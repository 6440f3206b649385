//! Weighted least squares on margins, which `points` and `srs` share.

use super::FitError;
use super::solver::{Link, System};

/// A game's link, and the margin that its ratings and home edge should add up to.
pub type Margin = (Link, f64);

/// The ratings of `teams` teams, up to a shift in each part, followed by the home edge.
pub fn solve(
    teams: usize,
    margins: &[Margin],
    guess: Vec<f64>,
    tolerance: f64,
) -> Result<Vec<f64>, FitError> {
    let mut right_side = vec![0.0; teams + 1];
    for (link, margin) in margins {
        right_side[link.a as usize] += link.weight * margin;
        right_side[link.b as usize] -= link.weight * margin;
        right_side[teams] += link.weight * margin * link.site;
    }
    let system =
        System { links: margins.iter().map(|(link, _)| *link).collect(), diagonal: vec![0.0; teams + 1] };
    system.refine(guess, &right_side, tolerance)
}

/// Whether the schedule tells the home edge apart from the ratings. It does when some cycle of games has more
/// home sides facing one way round than the other.
pub fn determines_home_edge(teams: usize, links: impl Iterator<Item = Link>) -> bool {
    // A forest in which each team knows how many home edges it lies above its parent.
    let mut parents: Vec<(usize, f64)> = (0..teams).map(|team| (team, 0.0)).collect();
    for link in links {
        let (root_a, height_a) = climb(&mut parents, link.a as usize);
        let (root_b, height_b) = climb(&mut parents, link.b as usize);
        if root_a != root_b {
            parents[root_a] = (root_b, link.site + height_b - height_a);
        } else if height_a - height_b != link.site {
            return true;
        }
    }
    false
}

/// A team's root and its height above it, halving the path on the way.
fn climb(parents: &mut [(usize, f64)], mut team: usize) -> (usize, f64) {
    let mut height = 0.0;
    while parents[team].0 != team {
        let (parent, step) = parents[team];
        parents[team] = (parents[parent].0, step + parents[parent].1);
        height += parents[team].1;
        team = parents[team].0;
    }
    (team, height)
}

#[cfg(test)]
mod tests {
    use nalgebra::{DMatrix, DVector};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::ratings::solver::EXACT;

    const TEAMS: usize = 12;

    fn schedules() -> impl Strategy<Value = Vec<Margin>> {
        let game = (0..TEAMS, 1..TEAMS, 0.05..20.0, any::<bool>(), -50..50).prop_map(
            |(a, gap, weight, site, margin)| {
                (Link { site: f64::from(site), ..Link::new(a, (a + gap) % TEAMS, weight) }, f64::from(margin))
            },
        );
        prop::collection::vec(game, 1..40)
    }

    /// One row a game, one column an unknown, scaled by the root of the weight.
    fn design(margins: &[Margin]) -> DMatrix<f64> {
        DMatrix::from_fn(margins.len(), TEAMS + 1, |row, column| {
            let link = margins[row].0;
            let is = |team: u32| f64::from(team as usize == column);
            link.weight.sqrt() * (is(link.a) - is(link.b) + link.site * f64::from(column == TEAMS))
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn agrees_with_a_dense_twin(margins in schedules()) {
            let design = design(&margins);
            let observed = DVector::from_iterator(margins.len(), margins.iter().map(|(link, m)| link.weight.sqrt() * m));
            let normal = (design.transpose() * &design).symmetric_eigen();
            let inverse = normal.eigenvalues.map(|value| if value > 1e-9 { 1.0 / value } else { 0.0 });
            let projected = normal.eigenvectors.transpose() * design.transpose() * observed;
            let dense = &normal.eigenvectors * projected.component_mul(&inverse);
            let sparse = DVector::from_vec(solve(TEAMS, &margins, vec![0.0; TEAMS + 1], EXACT).unwrap());
            // Ratings are unique only up to shifts, but the fitted margins are unique.
            prop_assert!((&design * (sparse - dense)).amax() < 1e-6);
        }

        #[test]
        fn the_home_edge_is_determined_when_its_column_adds_rank(margins in schedules()) {
            let design = design(&margins);
            let adds_rank = design.rank(1e-9) > design.columns(0, TEAMS).rank(1e-9);
            prop_assert_eq!(determines_home_edge(TEAMS, margins.iter().map(|(link, _)| *link)), adds_rank);
        }
    }
}
