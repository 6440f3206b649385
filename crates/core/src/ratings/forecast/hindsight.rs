//! The exact best estimate of today's strengths.
//!
//! The filter never revisits a game, so an early win over a team that later proves strong would stay
//! undervalued. This solves the same model exactly, as a Gaussian process over the games: conjugate gradients
//! find one weight a game, and each step costs two passes over them.

use super::evidence::Evidence;
use super::filter::{Filter, Step};
use super::tuning::{Knob, Tuning};
use crate::ratings::solver::{Start, conjugate_gradients};

/// The relative residual at which equal teams come out equal.
const TOLERANCE: f64 = 1e-9;

/// In noise.
pub struct Estimate {
    pub strengths: Vec<f64>,
    pub home: f64,
}

/// `opening` is the filter before any game, and `steps` its run over the `evidence`. Also gives the weights.
pub fn estimate(
    opening: &Filter,
    evidence: &Evidence,
    steps: &[Step],
    tuning: &Tuning,
    start: Start<'_>,
) -> (Estimate, Vec<f64>) {
    let prior: Vec<f64> = (0..evidence.idle.len()).map(|team| opening.strength(team)).collect();
    let surprises = evidence.games.iter().zip(steps).map(|(game, step)| {
        let [home, away] = game.teams;
        step.shown
            - (prior[home] - prior[away] + opening.home.offset * game.site + tuning.rest_edge(game.freshness))
    });
    let process = Process { opening, evidence, drift: tuning.exp(Knob::Drift) };
    let (surprises, mut weights) = (Vec::from_iter(surprises), start.guess(steps.len()));
    // The noise adds 1 to every eigenvalue, so the steps converge with no preconditioner.
    let (multiply, scales) =
        (|x: &[f64], product: &mut [f64]| _ = process.apply(x, product), vec![1.0; steps.len()]);
    conjugate_gradients(&multiply, &scales, &surprises, start.tolerance(TOLERANCE), &mut weights);
    let moves = process.apply(&weights, &mut vec![0.0; weights.len()]);
    let strengths = prior.iter().zip(moves.strengths).map(|(prior, moved)| prior + moved).collect();
    (Estimate { strengths, home: opening.home.offset + moves.home }, weights)
}

struct Process<'a> {
    opening: &'a Filter,
    evidence: &'a Evidence,
    drift: f64,
}

impl Process<'_> {
    /// Multiplies `weights` by the covariance of the games' margins, into `product`. Returns how far such
    /// weights move each team and the home edge.
    fn apply(&self, weights: &[f64], product: &mut [f64]) -> Estimate {
        let (nodes, games) = (&self.opening.nodes, &self.evidence.games);
        let teams = self.evidence.idle.len();
        let (mut pulls, mut home_pull) = (vec![0.0; nodes.len()], 0.0);
        for (game, weight) in games.iter().zip(weights) {
            pulls[game.teams[0]] += weight;
            pulls[game.teams[1]] -= weight;
            home_pull += weight * game.site;
        }
        // Children come before their parents: pulls pass up the tree, and moves pass down.
        for (id, node) in nodes.iter().enumerate() {
            pulls[node.parent] += node.lean * pulls[id];
        }
        let mut moves = vec![0.0; nodes.len()];
        for (id, node) in nodes.iter().enumerate().rev() {
            moves[id] = node.variance * pulls[id] + node.lean * moves[node.parent];
        }
        let home = self.opening.home.variance * home_pull;

        // The drift before a game is pulled on by that game and every later one.
        for ((game, weight), entry) in games.iter().zip(weights).zip(product) {
            let [host, visitor] = game.teams;
            moves[host] += self.drift * game.waits[0] * pulls[host];
            moves[visitor] += self.drift * game.waits[1] * pulls[visitor];
            pulls[host] -= weight;
            pulls[visitor] += weight;
            *entry = moves[host] - moves[visitor] + home * game.site + weight;
        }
        moves.truncate(teams);
        Estimate { strengths: moves, home }
    }
}
