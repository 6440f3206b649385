//! A team's final wins or points, by the law of total probability.
//!
//! It follows Brian Burke's efficiency model: the chance of each total is summed over every way the remaining
//! games can give it. The sum is taken for each form that the teams may be in, so that it agrees with the
//! simulation; with no doubt about the ratings it is Burke's exactly.

use serde::{Deserialize, Serialize};

use super::chances::{Luck, common_divisor};
use super::task::{Method, Task};
use crate::maths::normal_density;
use crate::order::Ordered;
use crate::prediction::Predictor;
use crate::projection::table::plan::Slot;
use crate::projection::table::sheet::Sheet;
use crate::projection::table::worth::Verdict;
use crate::projection::{Counted, Plan};
use crate::season::{Season, Stage, TeamId};

/// Forms are tried this many half deviations to either side.
const FORMS_A_SIDE: i32 = 8;
/// Gauss-Hermite nodes and weights. An opponent's form bears on only a few games, so three are enough.
const OPPONENT_FORMS: [(f64, f64); 3] =
    [(-1.732_050_8, 1.0 / 6.0), (0.0, 2.0 / 3.0), (1.732_050_8, 1.0 / 6.0)];
/// How many made-up scores stand for each result of a game, where scores earn bonuses.
const SCORES_TRIED: u64 = 64;
/// A schedule that would take more multiplications than this gets only its mean.
const MOST_WORK: f64 = 2e6;

/// What a final figure counts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measure {
    /// Points in the table, or else wins.
    pub points: bool,
    pub counted: Counted,
}

impl Measure {
    pub const WINS: Self = Self { points: false, counted: Counted::All };

    /// What orders a team's table.
    pub fn of_table(plan: &Plan, team: TeamId) -> Self {
        Self { points: plan.has_points(), counted: plan.counted_for(team) }
    }

    pub(super) fn of(self, sheet: &Sheet<'_>, team: TeamId) -> f64 {
        if self.points {
            return sheet.standing(team, self.counted).points / 100.0;
        }
        let is_win = |slot: &&Slot| sheet.verdicts[slot.game as usize].is_win_for(slot.side);
        sheet.plan.slots(team, self.counted).iter().filter(is_win).count() as f64
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outlook {
    pub mean: f64,
    /// The chances of `lowest`, of one `step` more, and so on. Empty for a schedule of thousands of games.
    pub chances: Vec<f64>,
    pub lowest: f64,
    pub step: f64,
}

/// What a game can add to a figure: the result as an index of [`Verdict::PLAIN`], the gain in hundredths, and
/// the chance of that gain given that result.
type Gains = Vec<(usize, f64, f64)>;

impl Outlook {
    pub fn new(task: &Task, team: TeamId, measure: Measure) -> Self {
        let plan = &task.plan;
        let (mut so_far, mut games) = (0.0, Vec::new());
        for slot in plan.slots(team, measure.counted) {
            let game = &plan.games[slot.game as usize];
            if (slot.game as usize) < plan.open {
                games.push((slot, gains(task, slot, measure)));
            } else if let Some(scores) = game.scores {
                so_far += gain(task, slot, measure, game.verdict, || scores);
            }
        }
        so_far += if measure.points { plan.teams[team].start.points } else { plan.teams[team].start_wins };

        let expected = |(slot, gains): &(&Slot, Gains)| {
            let results = task.chances.of_results(slot.game as usize, None);
            gains.iter().map(|&(result, gain, share)| results[result] * share * gain).sum::<f64>()
        };
        let mean = (so_far + games.iter().map(expected).sum::<f64>()) / 100.0;
        let least = |gains: &Gains| gains.iter().map(|it| it.1).fold(f64::INFINITY, f64::min);
        let extras = || games.iter().map(|(_, gains)| gains.iter().map(|it| it.1 - least(gains)));
        let step = Some(extras().flatten().fold(0.0, common_divisor)).filter(|&it| it > 0.0).unwrap_or(100.0);
        let width = 1.0 + extras().map(|extras| extras.fold(0.0, f64::max) / step).sum::<f64>();
        let lowest = (so_far + games.iter().map(|(_, gains)| least(gains)).sum::<f64>()) / 100.0;
        let mut outlook = Self { mean, chances: Vec::new(), lowest, step: step / 100.0 };
        if width * games.len() as f64 > MOST_WORK {
            return outlook;
        }

        for (_, gains) in &mut games {
            let least = least(gains);
            gains.iter_mut().for_each(|it| it.1 = (it.1 - least) / step);
        }
        games.order_by_key(|(slot, _)| slot.opponent);
        // An enumeration takes the games as independent, and so then does this.
        if task.method != Method::Simulation || task.chances.doubts.iter().all(|&doubt| doubt == 0.0) {
            outlook.chances = steps_in(task, &games, None);
            return outlook;
        }
        let forms = || (-FORMS_A_SIDE..=FORMS_A_SIDE).map(|half| f64::from(half) / 2.0);
        let all_forms: f64 = forms().map(normal_density).sum();
        let given = |form: f64| {
            let against = |games: &[(&Slot, Gains)]| {
                mix(OPPONENT_FORMS
                    .map(|(other, weight)| (steps_in(task, games, Some([form, other])), weight)))
            };
            let by_opponent = games.chunk_by(|a, b| a.0.opponent == b.0.opponent).map(against);
            by_opponent.fold(vec![1.0], |totals, more| convolve(&totals, more.iter().copied().enumerate()))
        };
        outlook.chances = mix(forms().map(|form| (given(form), normal_density(form) / all_forms)));
        outlook
    }

    pub fn figure(&self, index: usize) -> f64 {
        ((self.lowest + index as f64 * self.step) * 100.0).round() / 100.0
    }

    /// The lowest figure that `share` of seasons do not exceed.
    pub fn quantile(&self, share: f64) -> Option<f64> {
        let mut below = 0.0;
        let reaches = |chance: &f64| {
            below += chance;
            below >= share
        };
        Some(self.figure(self.chances.iter().position(reaches)?))
    }
}

/// The distribution of the steps gained in some games, given the team's form and then its opponent's.
fn steps_in(task: &Task, games: &[(&Slot, Gains)], forms: Option<[f64; 2]>) -> Vec<f64> {
    games.iter().fold(vec![1.0], |totals, (slot, gains)| {
        let by_side = forms.map(|[own, other]| if slot.side == 0 { [own, other] } else { [other, own] });
        let results = task.chances.of_results(slot.game as usize, by_side);
        convolve(
            &totals,
            gains.iter().map(|&(result, steps, share)| (steps as usize, results[result] * share)),
        )
    })
}

/// The weighted sum of distributions of one length.
fn mix(parts: impl IntoIterator<Item = (Vec<f64>, f64)>) -> Vec<f64> {
    let mut sums = Vec::new();
    for (part, weight) in parts {
        sums.resize(part.len(), 0.0);
        sums.iter_mut().zip(part).for_each(|(sum, chance)| *sum += weight * chance);
    }
    sums
}

/// The distribution of a total after something that adds some number of steps with some chance.
fn convolve(totals: &[f64], moves: impl Iterator<Item = (usize, f64)> + Clone) -> Vec<f64> {
    let mut next = vec![0.0; moves.clone().map(|(steps, _)| totals.len() + steps).max().unwrap_or(0)];
    for (steps, chance) in moves {
        next[steps..].iter_mut().zip(totals).for_each(|(sum, total)| *sum += total * chance);
    }
    next
}

fn gain(task: &Task, slot: &Slot, measure: Measure, verdict: Verdict, scores: impl Fn() -> [f64; 2]) -> f64 {
    let (scoring, side) = (&task.plan.scoring, usize::from(slot.side));
    if !measure.points {
        return 100.0 * f64::from(verdict.is_win_for(slot.side));
    }
    let bonus =
        scoring.has_bonuses().then(scores).map(|scores| scoring.bonus(scores[side], scores[1 - side]));
    scoring.worth(verdict, slot.side).points + bonus.unwrap_or(0.0)
}

fn gains(task: &Task, slot: &Slot, measure: Measure) -> Gains {
    let game = slot.game as usize;
    let is_picked = task.plan.games[game].verdict != Verdict::Unplayed;
    let overtime = if is_picked { 0.0 } else { task.chances.overtime };
    let mut luck =
        (measure.points && task.plan.scoring.has_bonuses()).then(|| Luck::new(&task.chances, true));
    let tries = if luck.is_some() { SCORES_TRIED } else { 1 };
    let possible = task.chances.of_results(game, None);
    let mut gains = Gains::new();
    for (result, plain) in
        Verdict::PLAIN.into_iter().enumerate().filter(|(result, _)| possible[*result] > 0.0)
    {
        for (verdict, share) in [(plain, 1.0 - overtime), (plain.in_overtime(), overtime)] {
            for seed in (0..tries).filter(|_| share > 0.0) {
                luck.iter_mut().for_each(|luck| luck.seed = seed);
                let scores = || luck.as_ref().map_or([0.0; 2], |luck| luck.scores(game, verdict));
                let gain = gain(task, slot, measure, verdict, scores);
                match gains.iter_mut().find(|it| (it.0, it.1) == (result, gain)) {
                    Some(same) => same.2 += share / tries as f64,
                    None => gains.push((result, gain, share / tries as f64)),
                }
            }
        }
    }
    gains
}

/// By team: the wins that a model would expect, as it now rates everyone, from the regular season so far.
pub fn expected_wins_so_far(season: &Season, predictor: &dyn Predictor) -> Vec<f64> {
    let mut wins = vec![0.0; season.teams.len()];
    for (game, score) in season.played().filter(|(game, _)| game.stage == Stage::Regular) {
        // A forfeit is nobody's luck.
        let [home, away] = if game.rated_score().is_some() {
            let prediction = predictor.predict(game.home, game.away, game.neutral);
            [prediction.home_win, prediction.away_win()]
        } else {
            [score.margin() > 0.0, score.margin() < 0.0].map(f64::from)
        };
        wins[game.home] += home;
        wins[game.away] += away;
    }
    wins
}
