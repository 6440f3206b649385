//! Wesley Colley's matrix method: win percentage by Laplace's rule, corrected for the opponents.

use super::solver::{Link, System};
use super::{About, Constants, Fit, FitError, Inputs, Model, Reads, Scale};

pub struct Colley;

impl Model for Colley {
    fn about(&self) -> &'static About {
        &About {
            name: "colley",
            title: "Colley",
            short_title: "Colley",
            summary: "Wins and losses only, corrected for the opponents. Scores and sites play no part.",
            credit: "By Wesley Colley.",
            departure: "",
            meaning: "Like a win percentage, corrected for the schedule: .500 is average.",
            scale: Scale::Index { average: 0.5, decimals: 3 },
            baseline: true,
            compares_parts: true,
            reads: Reads::Season,
            settings: &[],
        }
    }

    fn fit(&self, Inputs { season, start, .. }: Inputs<'_>, _: &Constants) -> Result<Fit, FitError> {
        let records = season.rated_records();
        let links = season.rated().map(|(game, _)| Link::new(game.home, game.away, 1.0)).collect();
        let right_side: Vec<f64> = records
            .iter()
            .map(|record| 1.0 + (f64::from(record.wins) - f64::from(record.losses)) / 2.0)
            .collect();
        let unknowns = System { links, diagonal: vec![2.0; records.len()] }.solve(&right_side, start)?;
        let ratings =
            unknowns.iter().zip(records).map(|(&it, record)| (record.games() > 0).then_some(it)).collect();
        Ok(Fit { unknowns, ..Fit::of(ratings) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::season::{Cutoff, Season};

    #[test]
    fn one_game_gives_five_eighths_and_three_eighths() {
        let fit = Colley.rate(&Season::of(&[("A", 1, "B", 0)]).as_of(Cutoff::Latest)).unwrap();
        assert!((fit.ratings[0].unwrap() - 0.625).abs() < 1e-9);
        assert!((fit.ratings[1].unwrap() - 0.375).abs() < 1e-9);
    }
}
