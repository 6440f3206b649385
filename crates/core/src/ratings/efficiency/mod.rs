//! Brian Burke's efficiency model: who wins, from how well each side passes, runs and keeps the ball.
//!
//! A logistic regression on earlier seasons weighs eight rates. A team's rating is its generic win probability:
//! its chance against a team with average rates at a neutral site, adjusted for its opponents.
//!
//! ```
//! use pennant_core::demo;
//! use pennant_core::ratings::{Model, efficiency::Efficiency};
//! use pennant_core::season::Cutoff;
//!
//! let season = demo::Pro::default().generate().league.seasons.remove(0);
//! let fit = Efficiency.rate(&season.as_of(Cutoff::Latest)).unwrap();
//! assert_eq!(fit.constant("off_pass"), Some(0.45));
//! ```

mod coefficients;
mod opponents;
mod rates;
mod regression;

use std::rc::Rc;

pub use coefficients::PUBLISHED_HOME;
pub use coefficients::SEASONS;
pub use rates::{ByTerm, TERMS, Term, Unit};

use self::coefficients::Coefficients;
use self::opponents::Schedule;
use self::rates::Rates;
use super::{About, Carry, Constants, Fit, FitError, Inputs, Model, Reads, Scale, TeamColumn, shared_ranks};
use crate::maths::{logistic, logit};
use crate::prediction::LogOdds;
use crate::season::{Season, TeamId};
use crate::settings::Settings;

/// To predict, a team's rates are mixed with this many games of average play.
const AVERAGE_GAMES: f64 = 6.0;

pub struct Efficiency;

impl Model for Efficiency {
    fn about(&self) -> &'static About {
        &About {
            name: "efficiency",
            title: "Efficiency",
            short_title: "Efficiency",
            summary: "Passing, running, turnovers and penalties per play, weighed by how they win games. Scores play no part.",
            credit: "By Brian Burke.",
            departure: "For a game’s chances, rates from few games are drawn toward the average.",
            meaning: "The chance of beating an average team at a neutral site.",
            scale: Scale::Index { average: 0.5, decimals: 3 },
            baseline: false,
            compares_parts: true,
            reads: Reads::Statistics,
            settings: &[&SEASONS],
        }
    }

    fn carry(&self, _: &Carry, earlier: &[Season], settings: &Settings) -> Carry {
        coefficients::carry(earlier, settings)
    }

    fn fit(
        &self,
        Inputs { carry, season, settings, .. }: Inputs<'_>,
        _: &Constants,
    ) -> Result<Fit, FitError> {
        let rates = Rates::new(season, |_| true);
        if !rates.has_essentials() && (season.rated().next().is_some() || !season.totals.is_empty()) {
            let needs =
                "The efficiency model needs each side’s pass attempts, pass yards, carries and rush yards.";
            return Err(FitError::Needs(needs.into()));
        }
        let coefficients = Coefficients::read(carry);
        let league = Weighed::new(season, rates, coefficients.of_terms());
        let unadjusted: Vec<f64> = league.parts.iter().map(|parts| parts.iter().sum()).collect();

        let mut notes = coefficients.notes(&league.rates, settings);
        let adjusted = league.schedule.adjust(&unadjusted).unwrap_or_else(|| {
            notes.push(
                "Too few games link the teams to adjust for opponents, so these ratings are unadjusted."
                    .into(),
            );
            unadjusted.clone()
        });
        let chances = |logits: &[f64]| league.column(|team| Some(logistic(logits[team])));
        let opponents = league.schedule.opponents(&adjusted);
        let column = |name, title, help, decimals, values| TeamColumn { name, title, help, decimals, values };
        let mut columns = vec![
            column(
                "unadjusted",
                "Unadjusted",
                "The rating before allowing for opponents.",
                3,
                chances(&unadjusted),
            ),
            column(
                "opponents",
                "Opponents",
                "The average rating of the teams played.",
                3,
                league.column(|team| Some(opponents[team])),
            ),
            column(
                "offence_rank",
                "Offence",
                "Rank by passing, running, interceptions thrown and fumbles.",
                0,
                league.ranks(season, Unit::Offence),
            ),
            column(
                "defence_rank",
                "Defence",
                "Rank by pass defence, run defence and interceptions made.",
                0,
                league.ranks(season, Unit::Defence),
            ),
        ];
        for (index, term) in
            TERMS.iter().enumerate().filter(|&(index, _)| league.rates.average[index].is_some())
        {
            let values = league.column(|team| league.rates.teams[team][index]);
            columns.push(column(term.name, term.title, term.help, term.decimals, values));
        }
        let expected = league.expected().into_iter().map(|(own, opponents)| own + opponents);
        Ok(Fit {
            ratings: chances(&adjusted),
            columns,
            constants: coefficients.constants(&league.rates),
            notes,
            predictor: Some(Rc::new(LogOdds { teams: expected.collect(), home_edge: coefficients.home() })),
            unknowns: Vec::new(),
        })
    }
}

/// A season's rates, with what each is worth.
struct Weighed {
    rates: Rates,
    /// By team: what each rate adds to its log-odds against an average team.
    parts: Vec<ByTerm<f64>>,
    schedule: Schedule,
}

impl Weighed {
    fn new(season: &Season, rates: Rates, coefficients: ByTerm<f64>) -> Self {
        let weigh = |team| {
            let above = rates.above_average(team);
            std::array::from_fn(|term| coefficients[term] * above[term])
        };
        let parts = (0..season.teams.len()).map(weigh).collect();
        Self { schedule: Schedule::new(season, |team| rates.games[team] > 0.0), rates, parts }
    }

    fn of_fit(season: &Season, fit: &Fit) -> Self {
        let coefficients = TERMS.each_ref().map(|term| fit.constant(term.name).unwrap_or(0.0));
        Self::new(season, Rates::new(season, |_| true), coefficients)
    }

    fn column(&self, figure: impl Fn(TeamId) -> Option<f64>) -> Vec<Option<f64>> {
        (0..self.parts.len()).map(|team| figure(team).filter(|_| self.rates.games[team] > 0.0)).collect()
    }

    fn ranks(&self, season: &Season, unit: Unit) -> Vec<Option<f64>> {
        let worth = |team: TeamId| unit.total(self.parts[team]);
        let ranks = shared_ranks(&self.column(|team| (!season.teams[team].guest).then(|| worth(team))));
        ranks.into_iter().map(|rank| Some(rank? as f64)).collect()
    }

    /// How much of what a team has shown is expected to last.
    fn trust(&self, team: TeamId) -> f64 {
        self.rates.games[team] / (self.rates.games[team] + AVERAGE_GAMES)
    }

    /// By team: the log-odds that its games to come are predicted from, for its own rates and for its opponents.
    fn expected(&self) -> Vec<(f64, f64)> {
        let own: Vec<f64> = self
            .parts
            .iter()
            .enumerate()
            .map(|(team, parts)| self.trust(team) * parts.iter().sum::<f64>())
            .collect();
        let opponents = self.schedule.opponents(&own);
        (0..own.len()).map(|team| (own[team], self.trust(team) * logit(opponents[team]))).collect()
    }
}

/// By team: what each rate adds to its log-odds against an average team, in a `fit` of this model.
pub fn worth_of_rates(season: &Season, fit: &Fit) -> Vec<ByTerm<f64>> {
    Weighed::of_fit(season, fit).parts
}

/// One cause of a game's odds.
#[derive(Clone, Debug, PartialEq)]
pub struct Cause {
    pub title: &'static str,
    /// What it adds to the first team's log-odds.
    pub log_odds: f64,
    /// For a rate: the decimals to show, and the two teams' values.
    pub rates: Option<(u8, [Option<f64>; 2])>,
}

/// What makes the difference between two teams, by a `fit` of this model. The causes add up to the log-odds of
/// its prediction. `site` is 1 where the first is at home, −1 where the second is, and 0 at a neutral site.
pub fn causes(season: &Season, fit: &Fit, teams: [TeamId; 2], site: f64) -> Vec<Cause> {
    let league = Weighed::of_fit(season, fit);
    let difference = |worth: &dyn Fn(TeamId) -> f64| worth(teams[0]) - worth(teams[1]);
    let of_rate = |(index, term): (usize, &Term)| Cause {
        title: term.title,
        log_odds: difference(&|team| league.trust(team) * league.parts[team][index]),
        rates: Some((term.decimals, teams.map(|team| league.rates.teams[team][index]))),
    };
    let mut causes: Vec<Cause> =
        TERMS.iter().enumerate().filter(|(_, term)| fit.constant(term.name).is_some()).map(of_rate).collect();
    let expected = league.expected();
    causes.push(Cause {
        title: "Opponents played",
        log_odds: difference(&|team| expected[team].1),
        rates: None,
    });
    if site != 0.0 {
        causes.push(Cause {
            title: "Home field",
            log_odds: site * fit.constant("home").unwrap_or(0.0),
            rates: None,
        });
    }
    causes
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::demo::Pro;
    use crate::season::{Cutoff, Stat};

    fn fit_last(seasons: &[Season], settings: &Settings) -> Fit {
        let (season, earlier) = seasons.split_last().unwrap();
        let carry = Efficiency.carry(&Carry::default(), earlier, settings);
        Efficiency
            .fit(Inputs::new(&carry, &season.as_of(Cutoff::Latest), settings), &Constants::new())
            .unwrap()
    }

    #[test]
    fn the_causes_add_up_to_the_prediction() {
        let seasons = Pro::default().generate().league.seasons;
        let fit = fit_last(&seasons, &Settings::default());
        let total: f64 = causes(&seasons[3], &fit, [4, 9], -1.0).iter().map(|cause| cause.log_odds).sum();
        assert!((logistic(total) - fit.predictor.unwrap().predict(9, 4, false).away_win()).abs() < 1e-12);
    }

    #[test]
    fn it_is_fitted_on_five_seasons_or_on_those_chosen() {
        let seasons = Pro { seasons: 8, ..Pro::default() }.generate().league.seasons;
        let mut settings = Settings::default();
        let usual = fit_last(&seasons, &settings);
        assert_eq!(
            ["first_season", "last_season"].map(|name| usual.constant(name)),
            [Some(2020.0), Some(2024.0)]
        );
        settings.set(&SEASONS, "2018..2019").unwrap();
        assert_eq!(
            fit_last(&seasons, &settings).constants,
            fit_last(&seasons[..3], &Settings::default()).constants
        );
        settings.set(&SEASONS, "1990").unwrap();
        assert!(fit_last(&seasons, &settings).notes[0].contains("published"));
        assert!(settings.set(&SEASONS, "2019..2018").is_err());
    }

    #[test]
    fn a_rate_that_the_file_lacks_is_left_out_and_named() {
        let mut seasons = Pro::default().generate().league.seasons;
        for box_score in
            seasons.iter_mut().flat_map(|season| &mut season.games).filter_map(|game| game.box_score.as_mut())
        {
            let box_score = Arc::make_mut(box_score);
            for stat in [Stat::Fumbles, Stat::Sacks] {
                (box_score.home[stat as usize], box_score.away[stat as usize]) = (None, None);
            }
        }
        for seasons in [&seasons[..], &seasons[3..]] {
            let fit = fit_last(seasons, &Settings::default());
            assert!(fit.constant("off_fumbles").is_none() && fit.constant("off_pass").is_some());
            assert!(fit.notes.last().unwrap().ends_with("fumbles."), "{:?}", fit.notes);
        }
    }
}
