//! The Simple Rating System: a team's average margin plus the average rating of its opponents.

use super::margins::{self, Margin};
use super::solver::{EXACT, Link};
use super::{About, Constants, Fit, FitError, Inputs, Model, Reads, Scale};
use crate::season::Parts;

pub struct Srs;

impl Model for Srs {
    fn about(&self) -> &'static About {
        &About {
            name: "srs",
            title: "Simple Rating System",
            short_title: "SRS",
            summary: "Average margin, corrected for the opponents. Every game counts the same, wherever it was played.",
            credit: "As published by Sports Reference.",
            departure: "",
            meaning: "Points better than the average team.",
            scale: Scale::Points,
            baseline: true,
            compares_parts: false,
            reads: Reads::Season,
            settings: &[],
        }
    }

    fn fit(&self, Inputs { season, start, .. }: Inputs<'_>, _: &Constants) -> Result<Fit, FitError> {
        let margins: Vec<Margin> = season
            .rated()
            .map(|(game, score)| (Link::new(game.home, game.away, 1.0), score.margin()))
            .collect();
        let teams = season.teams.len();
        let unknowns = margins::solve(teams, &margins, start.guess(teams + 1), start.tolerance(EXACT))?;
        let ratings = Parts::of_rated(season).centred(season, &unknowns);
        Ok(Fit { unknowns, ..Fit::of(ratings) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::season::{Cutoff, Season};

    #[test]
    fn each_island_is_centred_by_itself() {
        let season =
            Season::of(&[("A", 21, "B", 7), ("B", 10, "A", 20), ("C", 35, "D", 0), ("D", 3, "C", 28)]);
        let fit = Srs.rate(&season.as_of(Cutoff::Latest)).unwrap();
        for (rating, expected) in fit.ratings.iter().zip([6.0, -6.0, 15.0, -15.0]) {
            assert!((rating.unwrap() - expected).abs() < 1e-9);
        }
    }
}
