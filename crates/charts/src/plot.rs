//! Lays out axes around marks.

use pennant_report::Chart;

use crate::{Anchor, Axis, Canvas, Font, Ink, Point, Scale, Stroke, clip_text};

const LINE_HEIGHT: f64 = 14.0;

/// Something drawn between a plot's axes.
pub trait Mark {
    /// Points that the axes must reach. A coordinate that is NaN asks nothing of its axis.
    fn extent(&self) -> Vec<Point>;

    fn draw(&self, frame: &Frame, canvas: &mut Canvas);

    /// Writes labels, once every mark has been drawn.
    fn annotate(&self, _frame: &Frame, _canvas: &mut Canvas) {}

    /// A name for the right margin, and the y that it belongs at.
    fn end_label(&self) -> Option<(f64, &str, Ink)> {
        None
    }
}

/// A plot's two scales.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub x: Scale,
    pub y: Scale,
}

impl Frame {
    pub fn at(&self, (x, y): Point) -> Point {
        (self.x.at(x), self.y.at(y))
    }

    /// As `at`, but held inside the axes.
    pub fn clamped(&self, (x, y): Point) -> Point {
        self.at((self.x.clamp(x), self.y.clamp(y)))
    }

    pub fn holds(&self, (x, y): Point) -> bool {
        self.x.holds(x) && self.y.holds(y)
    }

    /// The top left and the bottom right, in pixels.
    pub fn corners(&self) -> [Point; 2] {
        let ((x0, x1), (y0, y1)) = (self.x.pixels, self.y.pixels);
        [(x0.min(x1), y0.min(y1)), (x0.max(x1), y0.max(y1))]
    }
}

pub struct Plot {
    id: String,
    title: String,
    caption: String,
    size: Point,
    x: Axis,
    y: Axis,
    marks: Vec<Box<dyn Mark>>,
}

impl Plot {
    /// `width` is in pixels on the reader's screen, so that text keeps its size on a phone.
    pub fn new(id: impl Into<String>, title: impl Into<String>, width: f64) -> Self {
        let (id, title, size) = (id.into(), title.into(), (width, (0.6 * width).clamp(270.0, 380.0).round()));
        Self {
            id,
            title,
            caption: String::new(),
            size,
            x: Axis::default(),
            y: Axis::default(),
            marks: Vec::new(),
        }
    }

    pub fn caption(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    pub fn height(self, height: f64) -> Self {
        Self { size: (self.size.0, height.round()), ..self }
    }

    pub fn x(self, x: Axis) -> Self {
        Self { x, ..self }
    }

    pub fn y(self, y: Axis) -> Self {
        Self { y, ..self }
    }

    /// Later marks lie on top.
    pub fn mark(mut self, mark: impl Mark + 'static) -> Self {
        self.marks.push(Box::new(mark));
        self
    }

    pub fn marks<M: Mark + 'static>(self, marks: impl IntoIterator<Item = M>) -> Self {
        marks.into_iter().fold(self, Self::mark)
    }

    pub fn draw(self) -> Chart {
        let (width, height) = self.size;
        let extent: Vec<Point> = self.marks.iter().flat_map(|mark| mark.extent()).collect();
        let x_domain = self.x.domain(extent.iter().map(|point| point.0));
        let y_domain = self.y.domain(extent.iter().map(|point| point.1));

        let y_ticks = self.y.tick_labels(y_domain, (height / 42.0) as usize);
        let y_ticks: Vec<_> =
            y_ticks.into_iter().map(|(y, label)| (y, clip_text(&label, Font::AXIS, 0.4 * width))).collect();
        let ends = self.marks.iter().filter_map(|mark| mark.end_label());
        let ends: Vec<_> =
            ends.map(|(y, label, ink)| (y, clip_text(label, Font::AXIS.bold(), 0.28 * width), ink)).collect();

        let left = y_ticks.iter().map(|tick| Font::AXIS.width_of(&tick.1)).fold(4.0, f64::max) + 8.0;
        let right =
            width - ends.iter().map(|end| Font::AXIS.bold().width_of(&end.1)).fold(10.0, f64::max) - 8.0;
        let top = if self.y.title.is_empty() { 10.0 } else { 28.0 };
        let bottom = height - if self.x.title.is_empty() { 24.0 } else { 42.0 };
        let frame =
            Frame { x: self.x.scale(x_domain, (left, right)), y: self.y.scale(y_domain, (bottom, top)) };

        let mut canvas = Canvas::new(width, height);
        self.draw_axes(&frame, &y_ticks, &mut canvas);
        self.marks.iter().for_each(|mark| mark.draw(&frame, &mut canvas));
        draw_end_labels(&frame, ends, &mut canvas);
        self.marks.iter().rev().for_each(|mark| mark.annotate(&frame, &mut canvas));
        canvas.finish(self.id, self.title, self.caption)
    }

    fn draw_axes(&self, frame: &Frame, y_ticks: &[(f64, String)], canvas: &mut Canvas) {
        let [(left, top), (right, bottom)] = frame.corners();
        let grid = Stroke::new(Ink::Grid, 1.0);
        for (value, label) in y_ticks {
            let y = frame.y.at(*value);
            if !self.y.is_categories {
                canvas.line(&[(left, y), (right, y)], grid);
            }
            canvas.text_if_clear((left - 7.0, y), label, Font::AXIS, Anchor::End);
        }
        canvas.line(&[(left, bottom), (right, bottom)], Stroke::new(Ink::Faint, 1.0));
        for (value, label) in self.x.tick_labels(frame.x.domain, ((right - left) / 55.0) as usize) {
            let x = frame.x.at(value);
            if canvas.text_if_clear((x, bottom + 14.0), &label, Font::AXIS, Anchor::Middle) {
                let reach = Font::AXIS.width_of(&label) / 2.0 + 5.0;
                canvas.reserve((x - reach, bottom + 8.0), (x + reach, bottom + 20.0));
                if self.y.is_categories {
                    canvas.line(&[(x, top), (x, bottom)], grid);
                }
                canvas.line(&[(x, bottom), (x, bottom + 4.0)], Stroke::new(Ink::Faint, 1.0));
            }
        }
        let (width, height) = self.size;
        for (axis, at, anchor) in
            [(&self.y, (0.0, 8.0), Anchor::Start), (&self.x, (right, height - 8.0), Anchor::End)]
        {
            if !axis.title.is_empty() {
                let room = if anchor == Anchor::Start { width } else { right };
                canvas.text(at, &clip_text(&axis.title, Font::AXIS, room), Font::AXIS, anchor);
            }
        }
        // Labels stay off the ticks.
        canvas.reserve((0.0, top), (left - 2.0, height));
        canvas.reserve((0.0, bottom + 2.0), (width, height));
    }
}

/// Names each line at its right end, moving the names apart where they would overlap.
fn draw_end_labels(frame: &Frame, mut labels: Vec<(f64, String, Ink)>, canvas: &mut Canvas) {
    let [(_, top), (right, bottom)] = frame.corners();
    labels.truncate(((bottom - top) / LINE_HEIGHT) as usize + 1);
    labels.iter_mut().for_each(|label| label.0 = frame.y.at(frame.y.clamp(label.0)));
    labels.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut highest = top;
    for label in &mut labels {
        label.0 = label.0.max(highest);
        highest = label.0 + LINE_HEIGHT;
    }
    let mut lowest = bottom;
    for (y, text, ink) in labels.iter().rev() {
        let y = y.min(lowest);
        let ink = if *ink == Ink::Faint { Ink::Muted } else { *ink };
        canvas.text((right + 6.0, y), text, Font::label(ink).bold(), Anchor::Start);
        lowest = y - LINE_HEIGHT;
    }
}
