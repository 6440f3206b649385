//! Charts as themed SVG. A [`Plot`] is two axes and some marks; a new kind of mark is one [`Mark`] in one file
//! under `marks`. Pictures with no axes draw straight on a [`Canvas`].
//!
//! ```
//! use pennant_charts::{Axis, Ink, Line, Plot};
//!
//! let chart = Plot::new("history", "Rating by week", 600.0)
//!     .x(Axis::new("Week").whole())
//!     .mark(Line::new([(1.0, 3.5), (2.0, 4.25)], Ink::Accent).label("Alder"))
//!     .draw();
//! assert!(chart.marks.contains("Alder"));
//! ```

mod axis;
mod backend;
mod bar_chart;
pub mod bracket;
mod canvas;
mod ink;
mod marks;
pub mod network;
mod plot;

pub use axis::{Axis, Scale};
pub use bar_chart::bar_chart;
pub use canvas::{Anchor, Canvas, Font, Point, Stroke, clip_text};
pub use ink::{Ink, Paint};
pub use marks::*;
pub use plot::{Frame, Mark, Plot};
