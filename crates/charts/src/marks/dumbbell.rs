//! A line from one value to another, along a row of an axis of categories.

use pennant_report::Action;

use crate::{Anchor, Canvas, Font, Frame, Ink, Mark, Point, Stroke};

pub struct Dumbbell {
    pub row: f64,
    pub from: f64,
    pub to: f64,
    pub ink: Ink,
    /// Written beyond the end.
    pub figure: String,
    pub tip: String,
    pub action: Action,
}

impl Mark for Dumbbell {
    fn extent(&self) -> Vec<Point> {
        vec![(self.from, self.row), (self.to, self.row)]
    }

    fn draw(&self, frame: &Frame, canvas: &mut Canvas) {
        let [from, to] = [self.from, self.to].map(|value| frame.at((value, self.row)));
        canvas.line(&[from, to], Stroke::new(self.ink.at(0.5), 3.0));
        canvas.circle(from, 4.0, Ink::Faint);
        canvas.circle(to, 5.5, self.ink);
        let (gap, anchor) = if self.to < self.from { (-9.0, Anchor::End) } else { (9.0, Anchor::Start) };
        canvas.text((to.0 + gap, to.1), &self.figure, Font::label(Ink::Text), anchor);
        let reach = ((to.0 - from.0).abs() / 2.0, 5.0);
        canvas.spot(((from.0 + to.0) / 2.0, to.1), reach, &self.tip, Some(self.action.clone()));
    }
}
