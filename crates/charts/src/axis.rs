//! From data to pixels, and the ticks along the way.

use pennant_report::{Format, grouped};
use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

#[derive(Clone, Debug, Default)]
pub struct Axis {
    pub(crate) title: String,
    format: Option<Format>,
    fixed: Option<(f64, f64)>,
    included: Vec<f64>,
    whole: bool,
    reversed: bool,
    named_ticks: Option<Vec<(f64, String)>>,
    pub(crate) is_categories: bool,
}

/// Maps a range of data onto a range of pixels.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    /// The least value and the greatest.
    pub domain: (f64, f64),
    /// Where those two lie.
    pub pixels: (f64, f64),
}

impl Scale {
    pub fn at(self, value: f64) -> f64 {
        self.pixels.0
            + (value - self.domain.0) / (self.domain.1 - self.domain.0) * (self.pixels.1 - self.pixels.0)
    }

    /// The pixels that one unit of data takes.
    pub fn unit(self) -> f64 {
        (self.at(1.0) - self.at(0.0)).abs()
    }

    pub fn clamp(self, value: f64) -> f64 {
        value.clamp(self.domain.0, self.domain.1)
    }

    pub fn holds(self, value: f64) -> bool {
        (self.domain.0..=self.domain.1).contains(&value)
    }
}

impl Axis {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// One slot a name, at 0, 1, 2 and so on.
    pub fn categories<T: Into<String>>(names: impl IntoIterator<Item = T>) -> Self {
        let ticks: Vec<(f64, String)> = (0..).map(f64::from).zip(names.into_iter().map(Into::into)).collect();
        Self { is_categories: true, ..Self::default().range(-0.5, ticks.len() as f64 - 0.5).ticks(ticks) }
    }

    /// By default, ticks have as few decimals as they need.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Fixes the range. Marks are cut off at its ends.
    pub fn range(self, least: f64, greatest: f64) -> Self {
        Self { fixed: Some((least, greatest)), ..self }
    }

    /// Stretches the range to a value, such as zero.
    pub fn including(mut self, value: f64) -> Self {
        self.included.push(value);
        self
    }

    /// Ticks only at whole numbers.
    pub fn whole(self) -> Self {
        Self { whole: true, ..self }
    }

    /// Runs right to left, or top to bottom, as ranks do.
    pub fn reversed(self) -> Self {
        Self { reversed: true, ..self }
    }

    /// Ticks at these values, with these labels. Those that would collide are left out.
    pub fn ticks(self, ticks: impl IntoIterator<Item = (f64, String)>) -> Self {
        Self { named_ticks: Some(ticks.into_iter().collect()), ..self }
    }

    /// A finite range with some width, whatever the values: plotters panics on any other.
    pub(crate) fn domain(&self, values: impl Iterator<Item = f64>) -> (f64, f64) {
        if let Some(fixed) =
            self.fixed.filter(|(least, greatest)| least < greatest && (greatest - least).is_finite())
        {
            return fixed;
        }
        let values = values.chain(self.included.iter().copied()).filter(|value| value.abs() < 1e100);
        let (least, greatest) =
            values.fold((f64::MAX, f64::MIN), |(a, b), value| (a.min(value), b.max(value)));
        if least > greatest {
            return (0.0, 1.0);
        }
        let flat = greatest - least <= 1e-9 * greatest.abs().max(1.0);
        let margin = if flat { (0.1 * greatest.abs()).max(1.0) } else { 0.04 * (greatest - least) };
        let margin_at = |end: f64| if !flat && self.included.contains(&end) { 0.0 } else { margin };
        (least - margin_at(least), greatest + margin_at(greatest))
    }

    pub(crate) fn scale(&self, domain: (f64, f64), (start, end): (f64, f64)) -> Scale {
        Scale { domain, pixels: if self.reversed { (end, start) } else { (start, end) } }
    }

    pub(crate) fn tick_labels(&self, (least, greatest): (f64, f64), most: usize) -> Vec<(f64, String)> {
        if let Some(ticks) = &self.named_ticks {
            return ticks.iter().filter(|(value, _)| (least..=greatest).contains(value)).cloned().collect();
        }
        let is_whole = |value: f64| (value - value.round()).abs() < 1e-6;
        let mut values = RangedCoordf64::from(least..greatest).key_points(most.max(4));
        values.retain(|&value| !self.whole || is_whole(value));
        let suffices =
            |decimals: &u8| values.iter().all(|value| is_whole(value * 10_f64.powi((*decimals).into())));
        let format = self.format.unwrap_or(Format::Decimal((0..6).find(suffices).unwrap_or(6)));
        let is_large =
            self.format.is_none() && least >= 0.0 && greatest >= 10_000.0 && format == Format::Decimal(0);
        let label = |value: f64| if is_large { grouped(value.round() as usize) } else { format.show(value) };
        values.into_iter().map(|value| (value, label(value))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_values_give_a_usable_range() {
        for values in [vec![], vec![f64::NAN, f64::INFINITY], vec![3.0], vec![0.0, 1e-15]] {
            let domain = Axis::default().domain(values.into_iter());
            assert!(domain.0 < domain.1 && !Axis::default().tick_labels(domain, 5).is_empty());
        }
    }

    #[test]
    fn ticks_have_the_decimals_that_they_need() {
        let labels: Vec<String> =
            Axis::default().tick_labels((-0.1, 1.1), 4).into_iter().map(|tick| tick.1).collect();
        assert_eq!(labels, ["0.0", "0.5", "1.0"]);
    }
}
