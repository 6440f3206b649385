//! A scatter of any size. Dots that would hide each other are drawn as one, in deeper ink.

use rustc_hash::FxHashMap;

use crate::{Canvas, Dot, Dots, Frame, Ink, Mark, Point};

/// Several charts of more dots than this would hold the page up.
const MOST_DOTS: usize = 700;
/// The grids to try, by the side of a square in pixels.
const SIDES: [f64; 4] = [1.0, 4.0, 7.0, 10.0];

pub struct Cloud {
    points: Vec<Point>,
    ink: Ink,
    describe: Box<dyn Fn(usize, Dot) -> Dot>,
}

impl Cloud {
    /// `describe` adds a tooltip to the dot of the point at an index. Only the dots that are drawn need one.
    pub fn new(points: Vec<Point>, ink: Ink, describe: impl Fn(usize, Dot) -> Dot + 'static) -> Self {
        Self { points, ink, describe: Box::new(describe) }
    }

    /// The first point in each square of a grid, with the number of points there.
    fn gathered(&self, frame: &Frame, side: f64) -> Vec<(usize, i32)> {
        let (mut dots, mut squares) = (Vec::new(), FxHashMap::default());
        for (index, &point) in self.points.iter().enumerate() {
            let (x, y) = frame.at(point);
            let dot = *squares.entry(((x / side) as usize, (y / side) as usize)).or_insert(dots.len());
            if dot == dots.len() {
                dots.push((index, 0));
            }
            dots[dot].1 += 1;
        }
        dots
    }
}

impl Mark for Cloud {
    fn extent(&self) -> Vec<Point> {
        self.points.clone()
    }

    fn draw(&self, frame: &Frame, canvas: &mut Canvas) {
        let [finer @ .., coarsest] = SIDES;
        let fits =
            |side: f64| Some((side, self.gathered(frame, side))).filter(|(_, dots)| dots.len() <= MOST_DOTS);
        let (side, dots) =
            finer.into_iter().find_map(fits).unwrap_or_else(|| (coarsest, self.gathered(frame, coarsest)));
        // Dots fill their squares, so that the grid does not show.
        let (radius, clear) =
            if self.points.len() > 200 { (f64::max(3.0, 0.6 * side), 0.75_f64) } else { (3.5, 0.45) };
        let dot = |(index, count): (usize, i32)| {
            let paint = self.ink.at(1.0 - clear.powi(count));
            (self.describe)(index, Dot::new(self.points[index], paint).radius(radius))
        };
        Dots::new(dots.into_iter().map(dot)).draw(frame, canvas);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Plot;

    #[test]
    fn a_crowd_is_thinned_and_a_stray_is_kept() {
        let crowd = (0..20_000).map(|index| (f64::from(index % 200), f64::from(index / 200)));
        let points = crowd.chain([(500.0, 500.0)]).collect();
        let cloud = Cloud::new(points, Ink::Accent, |index, dot| dot.tip(index.to_string()));
        let spots = Plot::new("", "", 500.0).mark(cloud).draw().spots;
        assert!(spots.len() <= MOST_DOTS && spots.iter().any(|spot| spot.tip == "20000"));
    }
}
