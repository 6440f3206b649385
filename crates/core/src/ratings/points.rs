//! Only Points Matter: the ratings whose projected spreads miss the real margins by the least.
//!
//! It minimises Σ w · (margin − (home rating − away rating + home edge))². A game weighs more when its teams
//! are well covered, and less as it ages. From the article "Only Points Matter".
//!
//! ```
//! use pennant_core::demo;
//! use pennant_core::ratings::{Model, points::Points};
//! use pennant_core::season::Cutoff;
//!
//! let season = demo::Pro::default().generate().league.seasons.remove(0);
//! let fit = Points.rate(&season.as_of(Cutoff::Latest)).unwrap();
//! assert!(fit.ratings.iter().flatten().sum::<f64>().abs() < 1e-9);
//! ```

use super::margins::{self, Margin};
use super::solver::{EXACT, Link};
use super::{About, Constant, Constants, Fit, FitError, Inputs, Model, Reads, Scale, TeamColumn};
use crate::order::{Ordered, filled};
use crate::season::{Game, Parts, Season, TeamId};
use crate::settings::{Accepts, Setting};

pub const DECAY: Setting = Setting {
    name: "decay",
    title: "Weekly decay",
    help: "The share of its weight that a game keeps each week. By default, the value that predicts best.",
    accepts: Accepts::Number { min: 0.5, max: 1.0 },
};

pub const HOME: Setting = Setting {
    name: "home",
    title: "Home edge",
    help: "What playing at home is worth, in points. By default it is fitted with the ratings.",
    accepts: Accepts::Number { min: -1000.0, max: 1000.0 },
};

/// From no decay down, so that a tie goes to the simpler model.
const DECAY_GRID: [f64; 9] = [1.0, 0.975, 0.95, 0.925, 0.9, 0.875, 0.85, 0.825, 0.8];
const WEEKS_TO_CHOOSE_DECAY: usize = 4;
const GAMES_TO_FIT_HOME_EDGE: f64 = 4.0;
/// Enough to compare the decays, at a fraction of the steps.
const ROUGH: f64 = 1e-4;

pub struct Points;

impl Model for Points {
    fn about(&self) -> &'static About {
        &About {
            name: "points",
            title: "Only Points Matter",
            short_title: "Only Points",
            summary: "The ratings whose projected spreads come closest to the real margins. Wins play no part.",
            credit: "From the article “Only Points Matter”.",
            departure: "Zero is the average listed team, and the decay is the one that best predicts later weeks.",
            meaning: "Points better than the average team, at a neutral site.",
            scale: Scale::Points,
            baseline: false,
            compares_parts: false,
            reads: Reads::Season,
            settings: &[&HOME, &DECAY],
        }
    }

    fn calibrate(&self, Inputs { season, settings, .. }: Inputs<'_>) -> Result<Constants, FitError> {
        let decay = settings.number(&DECAY).map_or_else(|| best_decay(season, settings.number(&HOME)), Ok)?;
        Ok(filled([("decay".to_owned(), decay)]))
    }

    fn fit(
        &self,
        Inputs { season, settings, start, .. }: Inputs<'_>,
        constants: &Constants,
    ) -> Result<Fit, FitError> {
        let decay = constants.get("decay").copied().unwrap_or(1.0);
        let problem = Problem::new(season, settings.number(&HOME));
        let weights = problem.weights(decay);
        let solution =
            problem.solve(&weights, start.guess(season.teams.len() + 1), start.tolerance(EXACT))?;
        let home_edge = problem.home_edge(&solution);

        let mut sums = vec![(0.0, 0.0); season.teams.len()];
        for (result, weight) in problem.results.iter().zip(&weights) {
            let error = result.error(&solution, home_edge);
            for team in [result.game.home, result.game.away] {
                sums[team] = (sums[team].0 + weight * error * error, sums[team].1 + weight);
            }
        }
        let variability = TeamColumn {
            name: "variability",
            title: "Variability",
            help: "How far a typical result lands from its projection, in points. Low means consistent.",
            decimals: 1,
            values: sums
                .iter()
                .map(|&(errors, weight)| (weight > 0.0).then(|| (errors / weight).sqrt()))
                .collect(),
        };
        Ok(Fit {
            ratings: problem.parts().centred(season, &solution),
            columns: vec![variability],
            constants: vec![
                Constant::new("home", "Home edge", home_edge, 2),
                Constant::new("decay", "Weekly decay", decay, 3),
            ],
            notes: problem.home_note.map(str::to_owned).into_iter().collect(),
            predictor: None,
            unknowns: solution,
        })
    }
}

/// One game's part in a team's rating, from that team's side.
#[derive(Clone, Debug, PartialEq)]
pub struct Evidence {
    /// The game's index in the season.
    pub game: usize,
    /// The difference of the two ratings.
    pub projected: f64,
    /// The real margin with the home edge taken out.
    pub adjusted: f64,
    pub weight: f64,
    /// The rating at which this game would have no error.
    pub implied_rating: f64,
}

impl Evidence {
    /// The game's weighted squared error, were the team rated `rating` and the others left as they are.
    pub fn error_at(&self, rating: f64) -> f64 {
        self.weight * (rating - self.implied_rating).powi(2)
    }
}

/// The games behind one team's rating in a `fit` of this model.
pub fn evidence(season: &Season, fit: &Fit, team: TeamId) -> Vec<Evidence> {
    let problem = Problem::new(season, None);
    let weights = problem.weights(fit.constant("decay").unwrap_or(1.0));
    let home_edge = fit.constant("home").unwrap_or(0.0);
    let explain = |(result, weight): (&Weighed<'_>, f64)| {
        let side = result.game.side_of(team)?;
        let (own, opponent) = (fit.ratings[team]?, fit.ratings[side.opponent]?);
        let adjusted = side.sign() * (result.margin - home_edge * result.game.site());
        let implied_rating = opponent + adjusted;
        Some(Evidence { game: result.index, projected: own - opponent, adjusted, weight, implied_rating })
    };
    problem.results.iter().zip(weights).filter_map(explain).collect()
}

/// A rated game with what its weight is made of.
struct Weighed<'a> {
    index: usize,
    game: &'a Game,
    margin: f64,
    /// The games that the two teams have played against members.
    coverage: f64,
    /// Days before the latest played game.
    age: i32,
}

impl Weighed<'_> {
    fn error(&self, ratings: &[f64], home_edge: f64) -> f64 {
        self.margin - (ratings[self.game.home] - ratings[self.game.away] + home_edge * self.game.site())
    }
}

/// The least-squares problem, but for its decay.
struct Problem<'a> {
    season: &'a Season,
    results: Vec<Weighed<'a>>,
    /// `None` where the home edge is fitted.
    fixed_home: Option<f64>,
    home_note: Option<&'static str>,
}

impl<'a> Problem<'a> {
    fn new(season: &'a Season, chosen_home: Option<f64>) -> Self {
        let mut against_members = vec![0.0; season.teams.len()];
        for side in season.rated().flat_map(|(game, _)| game.sides()) {
            against_members[side.team] += f64::from(!season.teams[side.opponent].guest);
        }
        let latest_day = season.rated().filter_map(|(game, _)| game.day).max();
        let week_of = week_numbers(season);
        let latest_week = season.rated().filter_map(|(game, _)| week_of(game)).max();
        let weigh = |(index, game): (usize, &'a Game)| {
            let by_day = latest_day.zip(game.day).map(|(latest, day)| latest.0.saturating_sub(day.0));
            let by_week = || latest_week.zip(week_of(game)).map(|(latest, week)| 7 * (latest - week));
            let coverage = against_members[game.home] + against_members[game.away];
            let margin = game.rated_score()?.margin();
            (coverage > 0.0).then(|| Weighed {
                index,
                game,
                margin,
                coverage,
                age: by_day.or_else(by_week).unwrap_or(0),
            })
        };
        let results: Vec<Weighed<'a>> = season.games.iter().enumerate().filter_map(weigh).collect();

        let links = results.iter().map(|result| link(result.game, 1.0, result.game.site()));
        let home_note = if chosen_home.is_some() || results.is_empty() {
            None
        } else if season.typical_games_played() < GAMES_TO_FIT_HOME_EDGE {
            Some("The home edge is held at 0 until the typical team has played four games.")
        } else if !margins::determines_home_edge(season.teams.len(), links) {
            Some("The home edge is held at 0, since this schedule cannot tell it apart from the ratings.")
        } else {
            None
        };
        Self { season, results, fixed_home: chosen_home.or(home_note.map(|_| 0.0)), home_note }
    }

    fn parts(&self) -> Parts {
        Parts::new(self.season, self.results.iter().map(|result| result.game.pair()))
    }

    fn weights(&self, decay: f64) -> Vec<f64> {
        let mut weights = Vec::with_capacity(self.results.len());
        for same_age in self.results.chunk_by(|a, b| a.age == b.age) {
            // The floor keeps a game with a mistyped year from leaving its teams undetermined.
            let faded = libm::pow(decay, f64::from(same_age[0].age) / 7.0).max(1e-9);
            weights.extend(same_age.iter().map(|result| result.coverage * faded));
        }
        weights
    }

    fn solve(&self, weights: &[f64], guess: Vec<f64>, tolerance: f64) -> Result<Vec<f64>, FitError> {
        let margin = |(Weighed { game, margin, .. }, &weight): (&Weighed<'_>, &f64)| match self.fixed_home {
            Some(edge) => (link(game, weight, 0.0), margin - edge * game.site()),
            None => (link(game, weight, game.site()), *margin),
        };
        let margins: Vec<Margin> = self.results.iter().zip(weights).map(margin).collect();
        margins::solve(self.season.teams.len(), &margins, guess, tolerance)
    }

    fn home_edge(&self, solution: &[f64]) -> f64 {
        self.fixed_home.unwrap_or(solution[self.season.teams.len()])
    }
}

fn link(game: &Game, weight: f64, site: f64) -> Link {
    Link { site, ..Link::new(game.home, game.away, weight) }
}

/// Numbers a game's week so that a postseason which starts again from 1 still comes last.
fn week_numbers(season: &Season) -> impl Fn(&Game) -> Option<i32> {
    let regular = season.games.iter().map(Game::period).filter(|(postseason, _)| !postseason);
    let last_regular = regular.filter_map(|(_, week)| week).max().map(i32::from);
    move |game| match (game.period(), last_regular) {
        ((true, week), Some(last)) => {
            let week = week.map_or(1, i32::from);
            Some(if week > last { week } else { last + week })
        }
        ((_, week), _) => week.map(i32::from),
    }
}

/// The decay that best predicts each week of the later half of the games from the weeks before it.
fn best_decay(season: &Season, home: Option<f64>) -> Result<f64, FitError> {
    let mut periods: Vec<_> = season.rated().map(|(game, _)| game.period()).collect();
    periods.order();
    let halfway = periods.get(periods.len() / 2).copied();
    periods.dedup();
    if periods.len() < WEEKS_TO_CHOOSE_DECAY {
        return Ok(1.0);
    }

    let mut errors = [0.0; DECAY_GRID.len()];
    for &period in periods.iter().filter(|&&period| Some(period) >= halfway) {
        let before = season.knowing(|_, game| game.period() < period);
        let problem = Problem::new(&before, home);
        let parts = problem.parts();
        let tests: Vec<_> = season
            .rated()
            .filter(|(game, _)| game.period() == period && parts.connect(game.home, game.away))
            .collect();
        let mut guess = vec![0.0; season.teams.len() + 1];
        for (error, decay) in errors.iter_mut().zip(DECAY_GRID) {
            let ratings = problem.solve(&problem.weights(decay), guess, ROUGH)?;
            let edge = problem.home_edge(&ratings);
            for (game, score) in &tests {
                *error +=
                    (score.margin() - (ratings[game.home] - ratings[game.away] + edge * game.site())).powi(2);
            }
            guess = ratings;
        }
    }
    let best = errors.iter().zip(DECAY_GRID).min_by(|a, b| a.0.total_cmp(b.0));
    Ok(best.map_or(1.0, |(_, decay)| decay))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::demo;
    use crate::season::Cutoff;

    #[test]
    fn a_teams_error_curves_sum_to_their_least_at_its_rating() {
        let season = demo::Pro::default().generate().league.seasons.remove(0).as_of(Cutoff::Latest);
        let fit = Points.rate(&season).unwrap();
        let (rating, evidence) = (fit.ratings[3].unwrap(), evidence(&season, &fit, 3));
        let total = |rating| evidence.iter().map(|game| game.error_at(rating)).sum::<f64>();
        assert!(total(rating) < total(rating - 0.001) && total(rating) < total(rating + 0.001));
        let weight: f64 = evidence.iter().map(|game| game.weight).sum();
        assert!(
            ((total(rating) / weight).sqrt() - fit.column("variability").unwrap()[3].unwrap()).abs() < 1e-9
        );
    }

    #[test]
    fn the_home_edge_waits_for_four_games() {
        let rows = [("A", 10, "B", 0), ("B", 10, "A", 0), ("A", 10, "B", 0), ("B", 10, "A", 0)];
        let home = |weeks| {
            Points.rate(&Season::of(&rows).as_of(Cutoff::Week(weeks))).unwrap().constant("home").unwrap()
        };
        assert_eq!(home(3), 0.0);
        assert!((home(4) - 10.0).abs() < 1e-9);
    }

    #[test]
    fn old_games_fade_when_a_team_changes() {
        let rows: Vec<_> = (0..12).map(|week| ("A", 3 * week, "B", 10)).collect();
        assert_eq!(best_decay(&Season::of(&rows), None), Ok(0.8));
        assert_eq!(best_decay(&Season::of(&rows[..3]), None), Ok(1.0));
    }
}
