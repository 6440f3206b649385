//! Maximum likelihood for paired comparisons, by Newton's method. `extended` and `mease` share it.
//!
//! The Hessian of such a likelihood is a weighted graph Laplacian, so each step is one sparse solve.

use crate::maths::{logistic, normal_cdf, normal_density};
use crate::ratings::FitError;
use crate::ratings::solver::{Link, Start, System};

/// How near each side's summed shares must come to their expectation. It is tight enough for equal teams to
/// come out equal.
const SETTLED: f64 = 1e-9;
/// The most that one step may change a lead. A longer one can land where the likelihood is flat.
const STRIDE: f64 = 4.0;
const MAX_STEPS: usize = 200;
const MAX_HALVINGS: usize = 40;

/// `games` games between two sides, of which `a` took `share`.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    pub a: usize,
    pub b: usize,
    pub share: f64,
    pub games: f64,
}

impl Meeting {
    pub fn new(a: usize, b: usize, share: f64) -> Self {
        Self { a, b, share, games: 1.0 }
    }
}

/// How a lead in strength turns into a chance of winning.
#[derive(Clone, Copy, Debug)]
pub enum Curve {
    Logistic,
    Normal,
}

impl Curve {
    /// Beyond this lead the normal tail underflows.
    const FAR: f64 = 30.0;

    fn log_chance(self, lead: f64) -> f64 {
        match self {
            Self::Logistic => lead.min(0.0) - libm::log1p(libm::exp(-lead.abs())),
            Self::Normal => libm::log(normal_cdf(lead.max(-Self::FAR))),
        }
    }

    /// The slope of one game's log-likelihood in the lead, and how fast that slope falls.
    fn slope_and_bend(self, lead: f64, share: f64) -> (f64, f64) {
        match self {
            Self::Logistic => {
                let chance = logistic(lead);
                (share - chance, chance * (1.0 - chance))
            }
            Self::Normal => {
                let lead = lead.clamp(-Self::FAR, Self::FAR);
                let density = normal_density(lead);
                let (win, loss) = (density / normal_cdf(lead), density / normal_cdf(-lead));
                let bend = share * win * (win + lead) + (1.0 - share) * loss * (loss - lead);
                (share * win - (1.0 - share) * loss, bend)
            }
        }
    }
}

pub struct Likelihood {
    pub curve: Curve,
    pub meetings: Vec<Meeting>,
}

/// The likeliest strengths, up to a shift among each set of sides that meetings join.
#[derive(Clone, Debug)]
pub struct Maximum {
    pub strengths: Vec<f64>,
    pub steps: usize,
}

/// The log-likelihood's shape at one point.
struct Slope {
    gradient: Vec<f64>,
    steepest: f64,
    hessian: System,
}

impl Likelihood {
    /// The negative log-likelihood.
    pub fn loss(&self, strengths: &[f64]) -> f64 {
        let loss = |&Meeting { a, b, share, games }: &Meeting| {
            let lead = strengths[a] - strengths[b];
            let won = self.curve.log_chance(lead);
            let lost = match self.curve {
                Curve::Logistic => won - lead,
                Curve::Normal => self.curve.log_chance(-lead),
            };
            -games * (share * won + (1.0 - share) * lost)
        };
        self.meetings.iter().map(loss).fold(0.0, |sum, loss| sum + loss)
    }

    pub fn maximise(&self, sides: usize, start: Start<'_>) -> Result<Maximum, FitError> {
        self.climb(start.guess(sides), start.tolerance(SETTLED))
    }

    fn climb(&self, mut strengths: Vec<f64>, settled: f64) -> Result<Maximum, FitError> {
        let mut slope = self.slope(&strengths);
        for steps in 0..MAX_STEPS {
            if slope.steepest <= settled {
                return Ok(Maximum { strengths, steps });
            }
            // A step far from the top is only roughly right anyway, and the last needs only to get there.
            let tolerance = (0.1 * slope.steepest).max(0.1 * settled / slope.steepest).min(0.1);
            let step = slope.hessian.refine(vec![0.0; strengths.len()], &slope.gradient, tolerance)?;
            (strengths, slope) = self.advance(&strengths, &step, slope.steepest)?;
        }
        Err(FitError::NotConverged)
    }

    /// Takes as much of a step as makes progress.
    fn advance(&self, from: &[f64], step: &[f64], steepest: f64) -> Result<(Vec<f64>, Slope), FitError> {
        let change = |meeting: &Meeting| (step[meeting.a] - step[meeting.b]).abs();
        let mut length = STRIDE / self.meetings.iter().map(change).fold(STRIDE, f64::max);
        for _ in 0..MAX_HALVINGS {
            let to: Vec<f64> = from.iter().zip(step).map(|(x, step)| x + length * step).collect();
            let slope = self.slope(&to);
            // The slope is tested first: near the top, a change in the loss is lost in rounding.
            let flatter = slope.steepest < steepest * if steepest < 1e-3 { 1.0 } else { 0.7 };
            if flatter || self.loss(&to) <= self.loss(from) {
                return Ok((to, slope));
            }
            length /= 2.0;
        }
        Err(FitError::NotConverged)
    }

    fn slope(&self, strengths: &[f64]) -> Slope {
        let mut gradient = vec![0.0; strengths.len()];
        let link = |&Meeting { a, b, share, games }: &Meeting| {
            let (slope, bend) = self.curve.slope_and_bend(strengths[a] - strengths[b], share);
            gradient[a] += games * slope;
            gradient[b] -= games * slope;
            // The floor keeps a side that is joined only by routs from being cut adrift.
            Link::new(a, b, games * bend.max(SETTLED))
        };
        let links = self.meetings.iter().map(link).collect();
        let steepest = gradient.iter().fold(0.0, |most: f64, slope| most.max(slope.abs()));
        Slope { gradient, steepest, hessian: System { links, diagonal: vec![0.0; strengths.len()] } }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const SIDES: usize = 10;

    #[test]
    fn the_slope_and_bend_are_the_derivatives_of_the_loss() {
        for curve in [Curve::Logistic, Curve::Normal] {
            for (lead, share) in [(0.0, 1.0), (-2.5, 0.85), (1.3, 0.5), (4.0, 0.0)] {
                let likelihood = Likelihood { curve, meetings: vec![Meeting::new(0, 1, share)] };
                let [below, at, above] =
                    [-1e-4, 0.0, 1e-4].map(|nudge| likelihood.loss(&[lead + nudge, 0.0]));
                let (slope, bend) = curve.slope_and_bend(lead, share);
                assert!((slope - (below - above) / 2e-4).abs() < 1e-7, "{curve:?} {lead}");
                assert!((bend - (below - 2.0 * at + above) / 1e-8).abs() < 1e-5, "{curve:?} {lead}");
            }
        }
    }

    #[test]
    fn a_wild_start_still_finds_the_top() {
        let likelihood = Likelihood { curve: Curve::Logistic, meetings: vec![Meeting::new(0, 1, 0.75)] };
        let top = likelihood.climb(vec![-12.0, 0.0], SETTLED).unwrap().strengths;
        assert!((libm::exp(top[0] - top[1]) - 3.0).abs() < 1e-7);
    }

    /// The article's method: scale each rating by its shares over their expectation, again and again.
    fn by_iteration(meetings: &[Meeting]) -> Vec<f64> {
        let mut ratings = vec![1.0; SIDES + 1];
        for side in (0..=SIDES).cycle().take(3000 * SIDES) {
            let (mut won, mut pace) = (0.0, 0.0);
            for meeting in meetings.iter().filter(|meeting| [meeting.a, meeting.b].contains(&side)) {
                won += if meeting.a == side { meeting.share } else { 1.0 - meeting.share };
                pace += 1.0 / (ratings[meeting.a] + ratings[meeting.b]);
            }
            ratings[side] = won / pace;
        }
        ratings
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn agrees_with_the_articles_iteration(games in prop::collection::vec((0..SIDES, 1..SIDES, 0.0..=1.0), 0..30)) {
            let games = games.into_iter().map(|(a, gap, share)| Meeting::new(a, (a + gap) % SIDES, share));
            let meetings: Vec<_> = games.chain((0..SIDES).map(|side| Meeting::new(side, SIDES, 0.5))).collect();
            let slow = by_iteration(&meetings);
            let fast = Likelihood { curve: Curve::Logistic, meetings }.maximise(SIDES + 1, Start::Cold).unwrap().strengths;
            for side in 0..SIDES {
                prop_assert!((fast[side] - fast[SIDES] - libm::log(slow[side] / slow[SIDES])).abs() < 1e-6);
            }
        }
    }
}
