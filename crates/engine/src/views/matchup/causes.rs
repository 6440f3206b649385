//! Which of the efficiency model's terms make the difference.

use pennant_charts::{Axis, Bar, Bars, Ink, Plot, Rule};
use pennant_core::maths::logistic;
use pennant_core::order::Ordered;
use pennant_core::ratings::efficiency::{Cause, Efficiency, causes};
use pennant_report::{Chart, Format};

use super::Matchup;
use crate::Answer;
use crate::chances::percent;
use crate::context::Context;

/// What some log-odds add to an even game, in percentage points.
pub fn points_of_chance(log_odds: f64) -> f64 {
    100.0 * (logistic(log_odds) - 0.5)
}

/// Bars to either side, from each cause's name, its log-odds and the figures behind it.
pub fn cause_bars(plot: Plot, causes: &[(&str, f64, String)]) -> Chart {
    let bar = |((name, log_odds, detail), place): (&(&str, f64, String), u32)| {
        let value = points_of_chance(*log_odds);
        let (ink, figure) =
            (if value < 0.0 { Ink::Contrast } else { Ink::Accent }, Format::Signed(1).show(value));
        Bar {
            place: place.into(),
            value,
            ink,
            tip: format!("{name}: {figure}\n{detail}").trim_end().to_owned(),
            figure,
        }
    };
    // Both sides get room for a figure, however short their bars.
    let room = 0.25 * causes.iter().map(|cause| points_of_chance(cause.1).abs()).fold(1.0, f64::max);
    let ends = causes.iter().map(|cause| points_of_chance(cause.1)).map(|value| value + room.copysign(value));
    plot.height(26.0 * causes.len() as f64 + 60.0)
        .x(ends.fold(Axis::new("Percentage points added to an even game"), Axis::including))
        .y(Axis::categories(causes.iter().map(|cause| cause.0)).reversed())
        .mark(Bars::sideways(causes.iter().zip(0..).map(bar)))
        .mark(Rule::at_x(0.0))
        .draw()
}

/// Which terms make the difference between two teams.
pub fn chart(context: &Context<'_>, matchup: Matchup) -> Answer<Chart> {
    let (season, rated) = (context.season(), context.rated(&Efficiency)?);
    let [first, second] = matchup.teams.map(|team| &season.teams[team].name);
    let describe = |Cause { title, log_odds, rates }| {
        let detail = rates.map(|(decimals, rates)| {
            let [own, other] = rates
                .map(|rate| rate.map_or("no figure".to_owned(), |rate| Format::Decimal(decimals).show(rate)));
            format!("{first}: {own}\n{second}: {other}")
        });
        (title, log_odds, detail.unwrap_or_default())
    };
    let mut causes: Vec<_> =
        causes(&season, &rated.fit, matchup.teams, matchup.site.into()).into_iter().map(describe).collect();
    causes.order_by(|a, b| b.1.total_cmp(&a.1));
    let chance = percent(matchup.predict(&*context.predictor(&Efficiency)?).home_win);
    let plot =
        Plot::new("matchup-causes", format!("Why efficiency gives {first} {chance}"), context.half_width())
            .caption(format!("Blue favours {first}, and orange favours {second}."));
    Ok(cause_bars(plot, &causes))
}
