//! David Mease's penalised likelihood: ratings from wins and losses alone.
//!
//! Team i beats j with probability Φ(θᵢ − θⱼ). Every team also has one win and one loss against a virtual team
//! rated 0, which keeps an unbeaten team's rating finite. Guests are pooled as one team.

use super::extended::newton::{Curve, Likelihood, Meeting};
use super::{About, Constant, Constants, Fit, FitError, Inputs, Model, Reads, Scale};
use crate::season::TeamId;

pub struct Mease;

impl Model for Mease {
    fn about(&self) -> &'static About {
        &About {
            name: "mease",
            title: "Mease",
            short_title: "Mease",
            summary: "Who beat whom, and nothing else. A virtual win and a virtual loss keep unbeaten teams in check.",
            credit: "By David Mease.",
            departure: "",
            meaning: "Standard deviations above an ordinary team: a lead of 1 wins 84% of the time.",
            scale: Scale::Index { average: 0.0, decimals: 3 },
            baseline: true,
            compares_parts: true,
            reads: Reads::Season,
            settings: &[],
        }
    }

    fn fit(&self, Inputs { season, start, .. }: Inputs<'_>, _: &Constants) -> Result<Fit, FitError> {
        let teams = season.teams.len();
        let (pool, virtual_team) = (teams, teams + 1);
        let side = |team: TeamId| if season.teams[team].guest { pool } else { team };
        let mut meetings: Vec<Meeting> = season
            .rated()
            .map(|(game, score)| Meeting::new(side(game.home), side(game.away), score.home_share()))
            .filter(|meeting| meeting.a != meeting.b)
            .collect();
        let mut played = vec![false; teams + 1];
        for meeting in &meetings {
            (played[meeting.a], played[meeting.b]) = (true, true);
        }
        let win_and_loss = |side| Meeting { games: 2.0, ..Meeting::new(side, virtual_team, 0.5) };
        meetings.extend((0..=pool).filter(|&side| played[side]).map(win_and_loss));

        let top = Likelihood { curve: Curve::Normal, meetings }.maximise(teams + 2, start)?;
        let rating = |side: usize| played[side].then(|| top.strengths[side] - top.strengths[virtual_team]);
        let counts = season.rated_counts();
        let ratings = (0..teams).map(|team| rating(side(team)).filter(|_| counts[team] > 0)).collect();
        let guests = rating(pool).map(|rating| Constant::new("guests", "Guests, as one team", rating, 3));
        Ok(Fit { constants: guests.into_iter().collect(), unknowns: top.strengths, ..Fit::of(ratings) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maths::normal_cdf;
    use crate::season::{Cutoff, Season};

    fn ratings(rows: &[(&str, u32, &str, u32)]) -> Vec<f64> {
        Mease.rate(&Season::of(rows).as_of(Cutoff::Latest)).unwrap().ratings.into_iter().flatten().collect()
    }

    #[test]
    fn one_win_is_rated_where_its_penalised_likelihood_peaks() {
        let likelihood = |x: f64| normal_cdf(2.0 * x) * (normal_cdf(x) * normal_cdf(-x)).powi(2);
        let [winner, loser] = ratings(&[("A", 1, "B", 0)])[..] else { panic!("two teams") };
        assert!((winner + loser).abs() < 1e-9);
        assert!(likelihood(winner) > likelihood(winner - 1e-4).max(likelihood(winner + 1e-4)));
    }

    #[test]
    fn margins_play_no_part_and_a_tie_is_half_a_win() {
        assert_eq!(ratings(&[("A", 1, "B", 0)]), ratings(&[("A", 70, "B", 0)]));
        assert_eq!(ratings(&[("A", 3, "B", 3)]), [0.0; 2]);
    }

    #[test]
    fn guests_share_one_rating() {
        let mut rows = [("A", 1, "B", 0), ("B", 1, "A", 0)].repeat(2);
        rows.extend([("A", 1, "Y", 0), ("B", 0, "Z", 1)]);
        let ratings = ratings(&rows);
        assert!(ratings[0] > ratings[1] && ratings[2] == ratings[3]);
    }
}
