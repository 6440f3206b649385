//! The kinds of mark, one a file.

mod band;
mod bars;
mod box_plot;
mod cloud;
mod dots;
mod dumbbell;
mod line;
mod rule;
mod surface;

pub use band::Band;
pub use bars::{Bar, Bars};
pub use box_plot::BoxPlot;
pub use cloud::Cloud;
pub use dots::{Dot, Dots};
pub use dumbbell::Dumbbell;
pub use line::Line;
pub use rule::Rule;
pub use surface::Surface;
