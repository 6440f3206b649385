//! Extended Standings: the record that each team would have, were everyone to play everyone.
//!
//! It is a Bradley-Terry model, in which i beats j with probability pᵢ / (pᵢ + pⱼ). David Rothman's grade shares
//! each game out by its margin, and every team has one virtual tie with its class's anchor, which places even a
//! region that meets no other. From Loren Maxwell's series of that name.
//!
//! ```
//! use pennant_core::demo;
//! use pennant_core::ratings::{Model, extended::Extended};
//! use pennant_core::season::Cutoff;
//!
//! let season = demo::Schools::default().generate().league.seasons.remove(0);
//! let fit = Extended.rate(&season.as_of(Cutoff::Latest)).unwrap();
//! assert!(fit.constant("anchor:6A") > fit.constant("anchor:1A"));
//! ```

pub(super) mod newton;
mod xwins;

use std::f64::consts::PI;

use petgraph::unionfind::UnionFind;

use self::newton::{Curve, Likelihood, Maximum, Meeting};
use super::{About, Constant, Constants, Fit, FitError, Inputs, Model, Reads, Scale, Start, TeamColumn};
use crate::maths::{logistic, mean};
use crate::order::{distinct, filled};
use crate::season::{Season, Team, TeamId};
use crate::settings::{Accepts, Setting};

pub const SCALE: Setting = Setting {
    name: "scale",
    title: "Grade scale",
    help: "The margin that earns about 93% of a win. By default the typical margin, held between 1 and 15.",
    accepts: Accepts::Number { min: 0.1, max: 1000.0 },
};

/// Rothman's own scale, for football.
const ROTHMAN: f64 = 15.0;
/// No log-rating goes beyond this, so that a rating, and the sum of two, is finite.
const FURTHEST: f64 = 300.0;

pub struct Extended;

impl Model for Extended {
    fn about(&self) -> &'static About {
        &About {
            name: "extended",
            title: "Extended Standings",
            short_title: "Extended",
            summary: "The record each team would have if everyone played everyone. Winning counts most; a rout adds little.",
            credit: "By Loren Maxwell, with David Rothman’s grades.",
            departure: "The grade’s scale shrinks to suit low-scoring sports, and Newton’s method replaces the spreadsheet’s slower iteration.",
            meaning: "Odds against an average team: one rated 3 beats one rated 1 three times in four.",
            scale: Scale::Ratio,
            baseline: false,
            compares_parts: true,
            reads: Reads::Season,
            settings: &[&SCALE],
        }
    }

    fn calibrate(&self, Inputs { season, settings, .. }: Inputs<'_>) -> Result<Constants, FitError> {
        let typical = || mean(season.rated().map(|(_, score)| score.margin().powi(2))).map(f64::sqrt);
        let scale = settings.number(&SCALE).or_else(|| Some(typical()?.clamp(1.0, ROTHMAN)));
        Ok(filled(scale.map(|scale| ("scale".to_owned(), scale))))
    }

    fn fit(&self, inputs: Inputs<'_>, constants: &Constants) -> Result<Fit, FitError> {
        let season = inputs.season;
        // With no real result to learn from, the what-if's own margins set the scale.
        let scale = match constants.get("scale") {
            Some(&scale) => scale,
            None => self.calibrate(inputs)?.get("scale").copied().unwrap_or(ROTHMAN),
        };
        let results = season.rated().map(|(game, score)| (game.home, game.away, score.margin()));
        let solution = Solution::new(&season.teams, results, scale, inputs.start)?;

        let ratings = (0..season.teams.len()).map(|team| solution.strength(team).map(libm::exp)).collect();
        // What follows takes as long again, and no prediction reads it.
        if let Start::After(_) = inputs.start {
            return Ok(Fit { unknowns: solution.top.strengths, ..Fit::of(ratings) });
        }

        let mut constants = vec![Constant::new("scale", "Grade scale", scale, 1)];
        constants.extend(solution.anchors().map(|(class, strength)| {
            let title = class.map_or("Anchor".to_owned(), |class| format!("{class} anchor"));
            Constant::new(anchor_name(class), title, libm::exp(strength), 3)
        }));
        constants.push(Constant::new("iterations", "Iterations", solution.top.steps as f64, 0));
        let loss = solution.likelihood.loss(&solution.top.strengths);
        constants.push(Constant::new("negative_log_likelihood", "Negative log-likelihood", loss, 3));

        let apart = "Some classes have no chain of games between them, so each such group is set level with the rest.";
        Ok(Fit {
            ratings,
            columns: extended_records(season, &solution),
            constants,
            notes: (solution.groups > 1).then(|| apart.to_owned()).into_iter().collect(),
            predictor: None,
            unknowns: solution.top.strengths,
        })
    }
}

/// Rothman's share of a game for the side that won it by `margin`, which is negative for the loser.
pub fn grade(margin: f64, scale: f64) -> f64 {
    if margin == 0.0 {
        return 0.5;
    }
    0.5 + (0.5 * logistic(PI * margin.abs() / (scale * 3.0_f64.sqrt()))).copysign(margin)
}

/// The name of the constant that holds the rating of a class's anchor.
pub fn anchor_name(class: Option<&str>) -> String {
    format!("anchor:{}", class.unwrap_or("none"))
}

/// The log-ratings.
struct Solution<'a> {
    played: Vec<bool>,
    /// The classes that have an anchor. Their strengths follow the teams'.
    classes: Vec<Option<&'a str>>,
    likelihood: Likelihood,
    top: Maximum,
    /// How many sets of members neither games nor anchors join.
    groups: usize,
}

impl<'a> Solution<'a> {
    /// Rates `(home, away, home margin)` results.
    fn new(
        teams: &'a [Team],
        results: impl Iterator<Item = (TeamId, TeamId, f64)>,
        scale: f64,
        start: Start<'_>,
    ) -> Result<Self, FitError> {
        let mut meetings: Vec<Meeting> =
            results.map(|(home, away, margin)| Meeting::new(home, away, grade(margin, scale))).collect();
        let mut played = vec![false; teams.len()];
        for meeting in &meetings {
            (played[meeting.a], played[meeting.b]) = (true, true);
        }
        let entrants =
            || (0..teams.len()).filter(|&team| played[team]).map(|id| (id, teams[id].class.as_deref()));
        let classes = distinct(entrants().map(|(_, class)| class));
        let anchor = |class| teams.len() + classes.partition_point(|other| *other < class);
        meetings.extend(entrants().map(|(team, class)| Meeting::new(team, anchor(class), 0.5)));

        let likelihood = Likelihood { curve: Curve::Logistic, meetings };
        let mut top = likelihood.maximise(teams.len() + classes.len(), start)?;
        let is_member = |side: usize| side < teams.len() && played[side] && !teams[side].guest;
        let groups = centre(&mut top.strengths, &likelihood.meetings, is_member);
        Ok(Self { played, classes, likelihood, top, groups })
    }

    /// The logarithm of a team's rating, once it has played.
    fn strength(&self, team: TeamId) -> Option<f64> {
        self.played[team].then(|| self.top.strengths[team])
    }

    fn anchors(&self) -> impl Iterator<Item = (Option<&str>, f64)> {
        self.classes.iter().copied().zip(self.top.strengths[self.played.len()..].iter().copied())
    }
}

/// Shifts each joined group so that its members average 0, and counts the groups that have members.
fn centre(strengths: &mut [f64], meetings: &[Meeting], is_member: impl Fn(usize) -> bool) -> usize {
    let mut joined = UnionFind::new(strengths.len());
    for meeting in meetings {
        joined.union(meeting.a, meeting.b);
    }
    let groups: Vec<usize> = joined.into_labeling();
    // The sum and count of each group's members, then of its other sides.
    let mut totals = vec![[(0.0, 0.0); 2]; strengths.len()];
    for (side, &group) in groups.iter().enumerate() {
        let total = &mut totals[group][usize::from(!is_member(side))];
        *total = (total.0 + strengths[side], total.1 + 1.0);
    }
    for (strength, &group) in strengths.iter_mut().zip(&groups) {
        let [members, others] = totals[group];
        let (sum, count) = if members.1 > 0.0 { members } else { others };
        *strength = (*strength - sum / count).clamp(-FURTHEST, FURTHEST);
    }
    totals.iter().filter(|[members, _]| members.1 > 0.0).count()
}

fn extended_records(season: &Season, solution: &Solution<'_>) -> Vec<TeamColumn> {
    let (members, strengths): (Vec<TeamId>, Vec<f64>) =
        season.members().filter_map(|team| Some((team, solution.strength(team)?))).unzip();
    let mut wins = vec![None; season.teams.len()];
    for (&team, expected) in members.iter().zip(xwins::expected_wins(&strengths)) {
        wins[team] = Some(expected);
    }
    let opponents = members.len() as f64 - 1.0;
    let losses = wins.iter().map(|&wins| Some((opponents - wins?).max(0.0))).collect();
    let column = |name, title, help, values| TeamColumn { name, title, help, decimals: 1, values };
    vec![
        column("xwins", "xWins", "The wins to expect from playing every other rated team once.", wins),
        column(
            "xlosses",
            "xLosses",
            "The losses to expect from playing every other rated team once.",
            losses,
        ),
    ]
}

/// One result's pull on a team's rating. A team's pulls cancel out: that is what fixes its rating.
#[derive(Clone, Debug, PartialEq)]
pub struct Evidence {
    /// The game's index in the season, or `None` for the virtual tie with the anchor.
    pub game: Option<usize>,
    pub opponent_rating: f64,
    /// The share of the game that the team earned.
    pub grade: f64,
    /// The share that the two ratings lead one to expect.
    pub expected: f64,
}

impl Evidence {
    /// Positive where the result helped.
    pub fn pull(&self) -> f64 {
        self.grade - self.expected
    }
}

/// The results behind one team's rating in a `fit` of this model: its games, then its tie with the anchor.
pub fn evidence(season: &Season, fit: &Fit, team: TeamId) -> Vec<Evidence> {
    let scale = fit.constant("scale").unwrap_or(ROTHMAN);
    let against = |game, opponent_rating: f64, grade| {
        let own = fit.ratings[team]?;
        Some(Evidence { game, opponent_rating, grade, expected: own / (own + opponent_rating) })
    };
    let games = season.games.iter().enumerate().filter_map(|(index, game)| {
        let side = game.side_of(team)?;
        let margin = side.sign() * game.rated_score()?.margin();
        against(Some(index), fit.ratings[side.opponent]?, grade(margin, scale))
    });
    let anchor = fit.constant(&anchor_name(season.teams[team].class.as_deref()));
    games.chain(anchor.and_then(|rating| against(None, rating, 0.5))).collect()
}

#[cfg(test)]
mod tests;
