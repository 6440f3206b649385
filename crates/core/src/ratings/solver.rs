//! The one sparse solver behind the rating models: conjugate gradients over the list of games.
//!
//! A step costs one pass over the games, where a dense factorisation costs the cube of the teams.

use super::FitError;
use crate::maths::dot;

/// The relative residual at which ratings are exact for every purpose.
pub const EXACT: f64 = 1e-11;
/// The residual that leaves a prediction right to about five decimals.
const NEAR: f64 = 1e-6;

/// Adds `weight · (x[a] − x[b] + site · edge)²` to the quadratic form.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub a: u32,
    pub b: u32,
    pub weight: f64,
    pub site: f64,
}

impl Link {
    pub fn new(a: usize, b: usize, weight: f64) -> Self {
        Self { a: a as u32, b: b as u32, weight, site: 0.0 }
    }
}

/// A weighted graph Laplacian plus a diagonal. It may be singular, so long as a solution exists.
#[derive(Clone, Debug)]
pub struct System {
    pub links: Vec<Link>,
    /// One entry an unknown. Where any link has a `site`, the last unknown is the home edge.
    pub diagonal: Vec<f64>,
}

/// Where an iterative solver starts, and so how far it goes.
#[derive(Clone, Copy)]
pub enum Start<'a> {
    /// From zero to the exact answer, which then owes nothing to what was solved before.
    Cold,
    /// From the [`Fit::unknowns`](super::Fit::unknowns) of the day before, and only as far as a prediction needs.
    After(&'a [f64]),
}

impl Start<'_> {
    pub fn guess(self, unknowns: usize) -> Vec<f64> {
        let mut guess = if let Self::After(earlier) = self { earlier.to_vec() } else { Vec::new() };
        guess.resize(unknowns, 0.0);
        guess
    }

    pub fn tolerance(self, exact: f64) -> f64 {
        if let Self::After(_) = self { NEAR } else { exact }
    }
}

impl System {
    pub fn solve(&self, right_side: &[f64], start: Start<'_>) -> Result<Vec<f64>, FitError> {
        self.refine(start.guess(right_side.len()), right_side, start.tolerance(EXACT))
    }

    /// Improves a guess until the residual is `tolerance` of the right side.
    pub fn refine(&self, mut x: Vec<f64>, right_side: &[f64], tolerance: f64) -> Result<Vec<f64>, FitError> {
        if x.is_empty() {
            return Ok(x);
        }
        let matrix = Matrix::new(self);
        let multiply = |x: &[f64], product: &mut [f64]| matrix.multiply(x, product);
        let has_settled = conjugate_gradients(&multiply, &matrix.scales, right_side, tolerance, &mut x);
        has_settled.then_some(x).ok_or(FitError::NotConverged)
    }
}

/// Improves `x`, and says whether the residual came within `tolerance` of the right side. `multiply` writes the
/// matrix's product with a vector, and `scales` is the preconditioner's diagonal.
pub fn conjugate_gradients(
    multiply: &dyn Fn(&[f64], &mut [f64]),
    scales: &[f64],
    right_side: &[f64],
    tolerance: f64,
    x: &mut [f64],
) -> bool {
    let scale = |vector: &[f64], scaled: &mut [f64]| {
        scaled.iter_mut().zip(vector).zip(scales).for_each(|((out, v), scale)| *out = v * scale);
        lane_dot(vector, scaled)
    };
    let [mut product, mut direction, mut scaled] = [(); 3].map(|()| vec![0.0; x.len()]);
    // The floor is for a right side that is nothing but rounding, as when every team is level.
    let goal = (tolerance * tolerance * scale(right_side, &mut scaled)).max(1e-24);

    multiply(x, &mut product);
    let mut residual: Vec<f64> = right_side.iter().zip(&product).map(|(b, ax)| b - ax).collect();
    let mut previous = f64::INFINITY;
    for _ in 0..1000 + 10 * x.len() {
        let current = scale(&residual, &mut scaled);
        if current <= goal {
            return true;
        }
        let keep = current / previous;
        direction.iter_mut().zip(&scaled).for_each(|(d, scaled)| *d = scaled + keep * *d);
        multiply(&direction, &mut product);
        let step = current / lane_dot(&direction, &product);
        if !step.is_finite() {
            break;
        }
        add(x, step, &direction);
        add(&mut residual, -step, &product);
        previous = current;
    }
    false
}

/// A system arranged so that the pass over the games does as little as it can.
struct Matrix {
    pairs: Vec<(u32, u32, f64)>,
    /// What the pairs leave out of the diagonal.
    diagonal: Vec<f64>,
    /// The home edge's row and column, where there is one.
    sites: Option<Vec<f64>>,
    /// Jacobi's preconditioner. An unknown that nothing constrains gets 0, and so never moves.
    scales: Vec<f64>,
}

impl Matrix {
    fn new(system: &System) -> Self {
        let size = system.diagonal.len();
        let (mut weights, mut sites, mut hosted) = (vec![0.0; size], vec![0.0; size], 0.0);
        for &Link { a, b, weight, site } in &system.links {
            weights[a as usize] += weight;
            weights[b as usize] += weight;
            sites[a as usize] += weight * site;
            sites[b as usize] -= weight * site;
            hosted += weight * site * site;
        }
        let mut diagonal = system.diagonal.clone();
        diagonal[size - 1] += hosted;
        add(&mut weights, 1.0, &diagonal);
        Self {
            pairs: system.links.iter().map(|link| (link.a, link.b, link.weight)).collect(),
            diagonal,
            sites: (hosted > 0.0).then_some(sites),
            scales: weights.into_iter().map(|entry| if entry > 0.0 { 1.0 / entry } else { 0.0 }).collect(),
        }
    }

    fn multiply(&self, x: &[f64], product: &mut [f64]) {
        let product = &mut product[..x.len()];
        product
            .iter_mut()
            .zip(x)
            .zip(&self.diagonal)
            .for_each(|((entry, x), diagonal)| *entry = diagonal * x);
        for &(a, b, weight) in &self.pairs {
            let (a, b) = (a as usize, b as usize);
            let pull = weight * (x[a] - x[b]);
            product[a] += pull;
            product[b] -= pull;
        }
        if let Some(sites) = &self.sites {
            let edge = x.len() - 1;
            add(product, x[edge], sites);
            product[edge] += lane_dot(sites, x);
        }
    }
}

fn add(sum: &mut [f64], factor: f64, vector: &[f64]) {
    sum.iter_mut().zip(vector).for_each(|(sum, entry)| *sum += factor * entry);
}

/// Sums in eight lanes, so that no addition waits for the one before.
fn lane_dot(left: &[f64], right: &[f64]) -> f64 {
    let ((left, left_rest), (right, right_rest)) = (left.as_chunks::<8>(), right.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (left, right) in left.iter().zip(right) {
        (0..8).for_each(|lane| sums[lane] += left[lane] * right[lane]);
    }
    sums.iter().sum::<f64>() + dot(left_rest, right_rest)
}
