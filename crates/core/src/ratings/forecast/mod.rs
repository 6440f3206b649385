//! Pennant's own forecast: strengths that drift, tracked from game to game and from season to season.
//!
//! A margin is the difference of two strengths, plus a home edge, plus noise. A strength is its class's level,
//! plus its conference's, plus a part of its own that takes a random walk and is partly lost between seasons.
//! This is the state-space model of Glickman and Stern (1998), with every constant learned from earlier games.
//!
//! ```
//! use pennant_core::demo;
//! use pennant_core::ratings::{Model, forecast::Forecast};
//! use pennant_core::season::Cutoff;
//!
//! let season = demo::Pro::default().generate().league.seasons.remove(0);
//! let predictor = Forecast.rate(&season.as_of(Cutoff::Week(8))).unwrap().predictor.unwrap();
//! assert!(predictor.predict(0, 1, false).home_win > predictor.predict(0, 1, true).home_win);
//! ```

mod evidence;
mod filter;
mod hindsight;
mod history;
mod learn;
mod outcomes;
#[cfg(test)]
mod tests;
mod tuning;

use std::rc::Rc;

use self::evidence::{Calendar, Evidence};
use self::filter::Filter;
use self::history::{Field, Past};
use self::tuning::{Knob, Tuning};
use super::{
    About, Carry, Constant, Constants, Fit, FitError, Inputs, Model, Reads, Scale, Start, TeamColumn,
};
use crate::maths::mean;
use crate::order::filled;
use crate::prediction::{Prediction, Predictor};
use crate::season::{Game, Season, TeamId};
use crate::settings::Settings;

pub struct Forecast;

impl Model for Forecast {
    fn about(&self) -> &'static About {
        &About {
            name: "forecast",
            title: "Forecast",
            short_title: "Forecast",
            summary: "Built to predict: it follows each team’s form, remembers earlier seasons and knows how sure it is.",
            credit: "Pennant’s own, after Mark Glickman and Hal Stern’s state-space model.",
            departure: "",
            meaning: "Points better than the average team today, at a neutral site.",
            scale: Scale::Points,
            baseline: false,
            compares_parts: true,
            reads: Reads::History,
            settings: &[],
        }
    }

    fn carry(&self, previous: &Carry, earlier: &[Season], _: &Settings) -> Carry {
        let Some(season) = earlier.last() else { return Carry::default() };
        let before = learn::with_unit(Tuning::read(|key| previous.constant(key)), season);
        let (field, evidence) = (Field::new(season, previous), Evidence::new(season, before.unit));
        let mut tuning = learn::learn(&before, &field, &evidence, season);
        let outlook = Outlook::new(season, &field, evidence, tuning.clone(), Start::Cold);
        tuning.home = outlook.home;
        tuning.games += season.rated().count() as f64;

        let mut carry = Carry::with_steps(&history::STEPS);
        for (key, past) in previous.all_teams().map(|(key, figures)| (key, Past::from_figures(figures))) {
            let doubt = (past.doubt.powi(2) + tuning.exp(Knob::Turnover)).sqrt();
            carry.set_team(
                key,
                Past { doubt: doubt.min(tuning.exp(Knob::Spread).sqrt().max(past.doubt)), ..past }.figures(),
            );
        }
        for (team, _) in season.rated_counts().into_iter().enumerate().filter(|&(_, games)| games > 0) {
            let doubt = outlook.filter.nodes[team].variance.sqrt();
            let past = Past::after(field.teams[team].1, outlook.strengths[team], doubt);
            carry.set_team(season.teams[team].history_key(), past.figures());
        }
        for (key, value) in tuning.changes() {
            carry.set_constant(key, value);
        }
        carry
    }

    fn calibrate(&self, Inputs { carry, season, .. }: Inputs<'_>) -> Result<Constants, FitError> {
        let mut tuning = learn::with_unit(Tuning::read(|key| carry.constant(key)), season);
        // A few new games cannot add much to a long history.
        if season.rated().count() as f64 > tuning.games / 10.0 {
            let evidence = Evidence::new(season, tuning.unit);
            tuning = learn::learn(&tuning, &Field::new(season, carry), &evidence, season);
        }
        Ok(filled(tuning.changes().into_iter().map(|(key, value)| (key.to_owned(), value))))
    }

    fn fit(
        &self,
        Inputs { carry, season, start, .. }: Inputs<'_>,
        constants: &Constants,
    ) -> Result<Fit, FitError> {
        let tuning = learn::with_unit(Tuning::read(|key| constants.get(key).copied()), season);
        let field = Field::new(season, carry);
        let outlook = Outlook::new(season, &field, Evidence::new(season, tuning.unit), tuning, start);

        let games = season.rated_counts();
        let is_rated = |team: TeamId| games[team] > 0 || field.teams[team].1.is_some();
        let rated_members = season.members().filter(|&team| is_rated(team));
        let average = mean(rated_members.map(|team| outlook.strengths[team])).unwrap_or(0.0);
        let in_points = |figures: &[f64], zero: f64| -> Vec<Option<f64>> {
            figures
                .iter()
                .enumerate()
                .map(|(team, figure)| is_rated(team).then_some(outlook.noise * (figure - zero)))
                .collect()
        };
        let uncertainty = TeamColumn {
            name: "uncertainty",
            title: "Uncertainty",
            help: "One standard deviation of the rating, in points. The truth is within it about two times in three.",
            decimals: 1,
            values: in_points(&outlook.doubts, 0.0),
        };
        let unordered =
            "The games have no dates or weeks, so the forecast takes them in the order of the rows.";
        Ok(Fit {
            ratings: in_points(&outlook.strengths, average),
            columns: vec![uncertainty],
            constants: outlook.constants(season),
            notes: (!season.has_order()).then(|| unordered.to_owned()).into_iter().collect(),
            unknowns: outlook.weights.clone(),
            predictor: Some(Rc::new(outlook)),
        })
    }
}

/// What is believed after the games so far. Everything but `noise` is in noise.
struct Outlook {
    strengths: Vec<f64>,
    doubts: Vec<f64>,
    home: f64,
    noise: f64,
    filter: Filter,
    calendar: Calendar,
    /// One a game, as `hindsight` found them.
    weights: Vec<f64>,
    tuning: Tuning,
}

impl Outlook {
    fn new(season: &Season, field: &Field, evidence: Evidence, tuning: Tuning, start: Start<'_>) -> Self {
        let opening = field.opening(&tuning);
        let mut filter = opening.clone();
        let steps = filter.run(&evidence, &tuning);
        let (hindsight::Estimate { strengths, home }, weights) =
            hindsight::estimate(&opening, &evidence, &steps, &tuning, start);
        let doubts = filter.doubts(season.teams.len(), &season.members().collect::<Vec<_>>());
        Self {
            strengths,
            doubts,
            home,
            noise: tuning.noise(),
            filter,
            calendar: evidence.calendar,
            weights,
            tuning,
        }
    }

    fn expect(&self, home: TeamId, away: TeamId, edge: f64) -> Prediction {
        let lead = self.strengths[home] - self.strengths[away] + edge;
        let deviation = (1.0 + self.filter.variance_between(home, away)).sqrt() / self.tuning.sharpness;
        let prediction = Prediction::from_margin(lead, deviation, self.tuning.draw_band);
        Prediction { home_margin: lead * self.noise, ..prediction }
    }

    fn constants(&self, season: &Season) -> Vec<Constant> {
        let (tuning, noise) = (&self.tuning, self.noise);
        let average = mean(season.members().map(|team| self.strengths[team])).unwrap_or(0.0);
        let spread = mean(
            season.members().map(|team| (self.strengths[team] - average).powi(2) + self.doubts[team].powi(2)),
        );
        vec![
            Constant::new("home", "Home edge", self.home * noise, 2),
            Constant::new("noise", "Luck in one game", noise, 2),
            Constant::new("spread", "Spread of the teams", spread.unwrap_or(0.0).sqrt() * noise, 2),
            Constant::new("drift", "Drift in 100 days", tuning.exp(Knob::Drift).sqrt() * noise, 2),
            Constant::new(
                "kept",
                "Share kept between seasons",
                tuning[Knob::Recent] + tuning[Knob::LongRun],
                2,
            ),
            Constant::new("draw_band", "Margin that makes a draw", tuning.draw_band * noise, 2),
        ]
    }
}

impl Predictor for Outlook {
    fn predict(&self, home: TeamId, away: TeamId, neutral: bool) -> Prediction {
        self.expect(home, away, if neutral { 0.0 } else { self.home })
    }

    fn predict_game(&self, game: &Game) -> Prediction {
        let rest = self.tuning.rest_edge(self.calendar.freshness(game));
        self.expect(game.home, game.away, self.home * game.site() + rest)
    }

    fn noise(&self) -> f64 {
        self.noise
    }

    fn doubt(&self, team: TeamId) -> f64 {
        self.doubts[team] * self.noise
    }
}
