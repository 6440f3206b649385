//! Turns any model's ratings into chances, by how well they have foretold games that it had not yet seen.
//!
//! Ratings come in every kind of unit, and are mostly luck early in a season. So they are first put in
//! standard deviations, and then stretched to the spread that so many games could truly reveal. One number is
//! left to learn: how much of that lead shows up in the margins of later games.

use std::rc::Rc;

use super::sport::InSport;
use super::{Prediction, Predictor, Sport};
use crate::maths::{mean, median};
use crate::ratings::{Constants, Fit, Inputs, Model};
use crate::season::{Season, TeamId};

/// What is believed of that number before any trial: its mean, and one over its variance.
const PRIOR_SHARE: f64 = 0.9;
const PRIOR_WEIGHT: f64 = 40.0;

/// When something learned from `known` games is due to be learned again.
pub fn next_checkpoint(known: usize) -> usize {
    known + known / 3 + 1
}

/// A model's record of foretelling one season's games.
#[derive(Clone, Debug, Default)]
pub struct Trials {
    trials: Vec<Trial>,
    /// The index of the first game that is in no trial yet, and the number of results before it.
    next: (usize, usize),
}

/// Ratings from before a stretch of games, against that stretch. The sums are over its games.
#[derive(Clone, Debug, Default)]
struct Trial {
    games_each: f64,
    lead_squared: f64,
    lead_by_margin: f64,
    lead_by_site: f64,
}

impl Trials {
    /// Adds a trial for each stretch of games that the season has completed since the last call.
    pub fn catch_up(&mut self, model: &dyn Model, inputs: Inputs<'_>, constants: &Constants) {
        let season: &Season = inputs.season;
        let (mut end, mut known) = (0, 0);
        for round in season.rounds() {
            end += round.len();
            known += round.iter().filter(|game| game.rated_score().is_some()).count();
            let (start, known_before) = self.next;
            if known < next_checkpoint(known_before) {
                continue;
            }
            self.next = (end, known);
            // Ratings mean nothing until the typical team has played.
            if 2 * known_before < season.members().count() {
                continue;
            }
            let before = season.knowing(|index, _| index < start);
            let Ok(fit) = model.fit(Inputs { season: &before, ..inputs }, constants) else { continue };
            let (scores, games_each) = standard_scores(model, &fit, &before);
            let mut trial = Trial { games_each, ..Trial::default() };
            for game in season.games[start..end].iter().filter(|game| season.is_among_members(game)) {
                let Some(score) = game.rated_score() else { continue };
                let lead = scores[game.home] - scores[game.away];
                trial.lead_squared += lead * lead;
                trial.lead_by_margin += lead * score.margin();
                trial.lead_by_site += lead * game.site();
            }
            self.trials.push(trial);
        }
    }

    pub fn scale(&self, sport: Sport) -> LearnedScale {
        let (mut agreement, mut weight) = (PRIOR_SHARE * PRIOR_WEIGHT, PRIOR_WEIGHT);
        for trial in &self.trials {
            let stretch = revealed_spread(sport, trial.games_each) / sport.noise;
            agreement +=
                stretch * (trial.lead_by_margin - sport.home_edge * trial.lead_by_site) / sport.noise;
            weight += stretch * stretch * trial.lead_squared;
        }
        LearnedScale { sport, share: (agreement / weight).clamp(0.1, 1.5) }
    }
}

/// Like other learned constants, it comes from the real results and stays fixed under a what-if.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LearnedScale {
    pub sport: Sport,
    /// How much of a lead in the ratings shows up in later margins.
    pub share: f64,
}

impl LearnedScale {
    /// For a model with no probabilities of its own, give [`Trials`] the season first.
    pub fn predictor(self, model: &dyn Model, fit: &Fit, season: &Season) -> Rc<dyn Predictor> {
        let Self { sport, share } = self;
        match fit.predictor.clone() {
            Some(own) if own.knows_sport() => own,
            Some(own) => Rc::new(InSport { own, sport }),
            None => {
                let (scores, games_each) = standard_scores(model, fit, season);
                let stretch = share * revealed_spread(sport, games_each);
                let doubt = (sport.spread.powi(2) - stretch.powi(2)).max(0.0).sqrt().max(sport.doubt);
                Rc::new(Scaled { leads: scores.iter().map(|score| stretch * score).collect(), doubt, sport })
            }
        }
    }
}

/// The spread of the best estimates of strength after this many games a team.
fn revealed_spread(Sport { spread, noise, .. }: Sport, games_each: f64) -> f64 {
    let signal = games_each * (spread / noise).powi(2);
    spread * (signal / (signal + 1.0)).sqrt()
}

/// Each team's distance from the members' average in standard deviations, and the games that a typical rated
/// member has played. An unrated member is average, and an unrated guest is like the other guests.
fn standard_scores(model: &dyn Model, fit: &Fit, season: &Season) -> (Vec<f64>, f64) {
    let scale = model.about().scale;
    let strengths: Vec<_> = fit.ratings.iter().map(|rating| rating.map(|it| scale.strength(it))).collect();
    let strength = |team: TeamId| *strengths.get(team)?;
    let average = mean(season.members().filter_map(strength)).unwrap_or(0.0);
    let variance = mean(season.members().filter_map(strength).map(|value| (value - average).powi(2)));
    let teams = 0..season.teams.len();
    // The floor is for ratings that differ only by the solver's rounding.
    let Some(deviation) = variance.map(f64::sqrt).filter(|&deviation| deviation > 1e-7) else {
        return (vec![0.0; teams.len()], 0.0);
    };
    let is_guest = |team: &TeamId| season.teams[*team].guest;
    let guests = mean(teams.clone().filter(is_guest).filter_map(strength)).unwrap_or(average);
    let score = |team| {
        (strength(team).unwrap_or(if is_guest(&team) { guests } else { average }) - average) / deviation
    };
    let counts = season.rated_counts();
    let games_each = median(season.members().map(|team| counts[team] as f64).filter(|&games| games > 0.0));
    (teams.map(score).collect(), games_each.unwrap_or(0.0))
}

struct Scaled {
    /// By team, in points.
    leads: Vec<f64>,
    doubt: f64,
    sport: Sport,
}

impl Predictor for Scaled {
    fn predict(&self, home: TeamId, away: TeamId, neutral: bool) -> Prediction {
        let edge = if neutral { 0.0 } else { self.sport.home_edge };
        self.sport.at_margin(self.leads[home] - self.leads[away] + edge, self.doubt)
    }

    fn noise(&self) -> f64 {
        self.sport.noise
    }

    fn doubt(&self, _: TeamId) -> f64 {
        self.doubt
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::demo::Pro;
    use crate::ratings::{Carry, srs::Srs};
    use crate::season::{Cutoff, Score, Status};
    use crate::settings::Settings;

    const SPORT: Sport = Sport { noise: 13.0, home_edge: 2.0, spread: 5.5, doubt: 3.0, draw_band: 0.0 };

    fn share(season: &Season, weeks: impl IntoIterator<Item = u16>) -> f64 {
        let mut trials = Trials::default();
        for week in weeks {
            let known = season.as_of(Cutoff::Week(week));
            trials.catch_up(
                &Srs,
                Inputs::new(&Carry::default(), &known, &Settings::default()),
                &Constants::new(),
            );
        }
        trials.scale(SPORT).share
    }

    #[test]
    fn ratings_that_foretell_nothing_are_trusted_less() {
        let mut season =
            Pro { teams: 200, seasons: 1, weeks_played: 17, seed: 1 }.generate().league.seasons.remove(0);
        assert!((0.8..1.1).contains(&share(&season, [17])));
        // Each result goes to another game, so that no team has a strength to find.
        let scores: Vec<Score> = season.games.iter().filter_map(|game| game.score()).collect();
        for (index, game) in season.games.iter_mut().enumerate() {
            game.status = Status::Played(scores[index * index % 1699]);
        }
        assert!(share(&season, [17]) < 0.4);
    }

    #[test]
    fn catching_up_by_weeks_or_at_once_learns_the_same() {
        let season = Pro::default().generate().league.seasons.remove(0);
        assert_eq!(share(&season, 0..=17), share(&season, [17]));
    }
}
