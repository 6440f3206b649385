//! The Rating Percentage Index, by which many associations choose their playoff teams.
//!
//! It is ¼ of a team's win percentage, ½ of its opponents' and ¼ of their opponents'. An opponent counts once
//! a game, and its games against the team itself are left out of its record.

use rustc_hash::FxHashMap;

use super::{About, Constants, Fit, FitError, Inputs, Model, Reads, Scale, TeamColumn};
use crate::season::{Game, Season};

pub struct Rpi;

impl Model for Rpi {
    fn about(&self) -> &'static About {
        &About {
            name: "rpi",
            title: "RPI",
            short_title: "RPI",
            summary: "A quarter a team’s record, half its opponents’ and a quarter their opponents’. Scores play no part.",
            credit: "The NCAA’s Rating Percentage Index.",
            departure: "Home and away games weigh the same, and there is no bonus for playing a higher class.",
            meaning: "A blend of win percentages: .500 is average.",
            scale: Scale::Index { average: 0.5, decimals: 4 },
            baseline: true,
            compares_parts: true,
            reads: Reads::Season,
            settings: &[],
        }
    }

    fn fit(&self, Inputs { season, .. }: Inputs<'_>, _: &Constants) -> Result<Fit, FitError> {
        let records = season.rated_records();
        // Each pair's games, and the credit that the first of the two has from them.
        let mut meetings: FxHashMap<_, (u32, f64)> = FxHashMap::default();
        meetings.reserve(season.games.len());
        for (game, score) in season.rated() {
            let (games, credit) = meetings.entry(game.pair()).or_default();
            *games += 1;
            *credit += if game.home < game.away { score.home_share() } else { 1.0 - score.home_share() };
        }
        let opponents = mean_over_games(season, |game| {
            let (shared, credit) = meetings[&game.pair()];
            [game.away, game.home].map(|opponent| {
                let credit = if opponent == game.pair().0 { credit } else { f64::from(shared) - credit };
                let games = records[opponent].games() - shared;
                (games > 0).then(|| (records[opponent].win_credit() - credit) / f64::from(games))
            })
        });
        let theirs = mean_over_games(season, |game| [Some(opponents[game.away]), Some(opponents[game.home])]);

        let by_team = |figure: &dyn Fn(usize, f64) -> f64| {
            let teams = records.iter().enumerate();
            teams.map(|(team, record)| Some(figure(team, record.win_percentage()?))).collect()
        };
        let column = |name, title, help, values: &[f64]| TeamColumn {
            name,
            title,
            help,
            decimals: 3,
            values: by_team(&|team, _| values[team]),
        };
        let columns = vec![
            column(
                "owp",
                "OWP",
                "The opponents’ win percentage, without their games against this team.",
                &opponents,
            ),
            column("oowp", "OOWP", "The opponents’ own OWP.", &theirs),
        ];
        Ok(Fit {
            columns,
            ..Fit::of(by_team(&|team, own| (own + 2.0 * opponents[team] + theirs[team]) / 4.0))
        })
    }
}

/// Each team's mean of a figure over the games that have it, or .5 where none does. `figures` gives the home
/// side's, then the visitor's.
fn mean_over_games(season: &Season, figures: impl Fn(&Game) -> [Option<f64>; 2]) -> Vec<f64> {
    let mut totals = vec![(0.0, 0.0); season.teams.len()];
    for (game, _) in season.rated() {
        for (team, figure) in [game.home, game.away].into_iter().zip(figures(game)) {
            if let Some(figure) = figure {
                totals[team] = (totals[team].0 + figure, totals[team].1 + 1.0);
            }
        }
    }
    totals.into_iter().map(|(sum, count)| if count > 0.0 { sum / count } else { 0.5 }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::season::Cutoff;

    fn rate(rows: &[(&str, u32, &str, u32)]) -> Fit {
        Rpi.rate(&Season::of(rows).as_of(Cutoff::Latest)).unwrap()
    }

    #[test]
    fn a_worked_example() {
        let wins = [("A", "B"), ("A", "C"), ("A", "D"), ("B", "A"), ("C", "D"), ("B", "D")];
        let fit = rate(&wins.map(|(winner, loser)| (winner, 1, loser, 0)));
        // Apart from A's games, B is 1-0 (met twice), C 1-0 and D 0-2. The others follow likewise.
        let opponents = [3.0 / 4.0, 2.0 / 3.0, 1.0 / 3.0, 7.0 / 18.0];
        for (found, expected) in fit.column("owp").unwrap().iter().zip(opponents) {
            assert!((found.unwrap() - expected).abs() < 1e-12);
        }
        let theirs = (2.0 * opponents[1] + opponents[2] + opponents[3]) / 4.0;
        assert!((fit.ratings[0].unwrap() - (0.75 / 4.0 + opponents[0] / 2.0 + theirs / 4.0)).abs() < 1e-12);
    }

    #[test]
    fn an_opponent_with_no_other_game_is_left_out() {
        assert_eq!(rate(&[("A", 1, "B", 0)]).ratings, [Some(0.625), Some(0.375)]);
        let fit = rate(&[("A", 1, "B", 0), ("A", 1, "C", 0), ("C", 1, "D", 0)]);
        assert_eq!(fit.column("owp").unwrap()[0], Some(1.0));
    }
}
