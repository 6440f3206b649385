//! Arpad Elo's running rating, with FiveThirtyEight's constants and margin multiplier for the NFL.

use std::f64::consts::LN_10;
use std::rc::Rc;

use super::{About, Carry, Constant, Constants, Fit, FitError, Inputs, Model, Reads, Scale};
use crate::maths::logistic;
use crate::prediction::LogOdds;
use crate::season::{Game, Score, Season};
use crate::settings::Settings;

const AVERAGE: f64 = 1505.0;
const K: f64 = 20.0;
const HOME_EDGE: f64 = 65.0;
/// The share of a team's distance from average that is lost between seasons.
const REVERSION: f64 = 1.0 / 3.0;
/// A lead of 400 makes the odds ten to one.
const LOG_ODDS_A_POINT: f64 = LN_10 / 400.0;

pub struct Elo;

impl Model for Elo {
    fn about(&self) -> &'static About {
        &About {
            name: "elo",
            title: "Elo",
            short_title: "Elo",
            summary: "After each game the winner takes rating points from the loser: more for an upset or a rout.",
            credit: "By Arpad Elo, with FiveThirtyEight’s constants for the NFL.",
            departure: "Every new team starts at the average.",
            meaning: "1505 is average, and a lead of 100 wins 64% of the time.",
            scale: Scale::Index { average: AVERAGE, decimals: 0 },
            baseline: true,
            compares_parts: true,
            reads: Reads::History,
            settings: &[],
        }
    }

    fn carry(&self, previous: &Carry, earlier: &[Season], _: &Settings) -> Carry {
        let Some(season) = earlier.last() else { return Carry::default() };
        let mut carry = Carry::with_steps(&[2.0]);
        let resting = previous.all_teams().map(|(key, [lead])| (key, lead));
        let active = season.teams.iter().zip(replay(previous, season));
        let active = active.filter_map(|(team, rating)| Some((team.history_key(), rating? - AVERAGE)));
        for (key, lead) in resting.chain(active) {
            carry.set_team(key, [lead * (1.0 - REVERSION)]);
        }
        carry
    }

    fn fit(&self, Inputs { carry, season, .. }: Inputs<'_>, _: &Constants) -> Result<Fit, FitError> {
        let mut fit = Fit::of(replay(carry, season));
        let teams = fit.ratings.iter().map(|rating| LOG_ODDS_A_POINT * rating.unwrap_or(AVERAGE)).collect();
        fit.predictor = Some(Rc::new(LogOdds { teams, home_edge: LOG_ODDS_A_POINT * HOME_EDGE }));
        fit.constants =
            vec![Constant::new("k", "K factor", K, 0), Constant::new("home", "Home edge", HOME_EDGE, 0)];
        if !season.has_order() {
            fit.notes
                .push("The games have no dates or weeks, so Elo takes them in the order of the rows.".into());
        }
        Ok(fit)
    }
}

fn replay(carry: &Carry, season: &Season) -> Vec<Option<f64>> {
    let mut ratings: Vec<Option<f64>> =
        season.teams.iter().map(|team| carry.team(team).map(|[lead]| AVERAGE + lead)).collect();
    for round in season.rounds() {
        let rating = |team: usize| ratings[team].unwrap_or(AVERAGE);
        let shift_of = |game: &Game| {
            let home_lead = rating(game.home) - rating(game.away) + HOME_EDGE * game.site();
            Some(shift(home_lead, game.rated_score()?))
        };
        let shifts: Vec<Option<f64>> = round.iter().map(shift_of).collect();
        for (game, shift) in round.iter().zip(shifts).filter_map(|(game, shift)| Some((game, shift?))) {
            for side in game.sides() {
                *ratings[side.team].get_or_insert(AVERAGE) += side.sign() * shift;
            }
        }
    }
    ratings
}

fn home_chance(home_lead: f64) -> f64 {
    logistic(LOG_ODDS_A_POINT * home_lead)
}

/// The points that the home side takes from the visitor.
fn shift(home_lead: f64, score: Score) -> f64 {
    let margin = score.margin();
    // The floor keeps an upset of over 2,000 points from dividing by zero.
    let divisor = if margin == 0.0 { 1.0 } else { (2.2 + 0.001 * home_lead * margin.signum()).max(0.2) };
    let multiplier = libm::log(margin.abs().max(1.0) + 1.0) * 2.2 / divisor;
    K * multiplier * (score.home_share() - home_chance(home_lead))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::season::Cutoff;

    #[test]
    fn a_home_win_by_a_touchdown() {
        // 20 × ln 8 × 2.2 / 2.265 × (1 − 0.59247)
        assert!((shift(HOME_EDGE, Score::new(14.0, 7.0)) - 16.4625).abs() < 1e-3);
    }

    #[test]
    fn a_third_of_the_lead_is_lost_between_seasons() {
        let seasons = [Season::of(&[("A", 14, "B", 7)])];
        let settings = Settings::default();
        let carry = Elo.carry(&Carry::default(), &seasons, &settings);
        let season = Season::of(&[("A", 0, "C", 0)]).as_of(Cutoff::Week(0));
        let fit = Elo.fit(Inputs::new(&carry, &season, &settings), &Constants::new()).unwrap();
        // Two thirds of 16.46, to the carry's nearest step.
        assert_eq!(fit.ratings, [Some(AVERAGE + 10.0), None]);
    }
}
