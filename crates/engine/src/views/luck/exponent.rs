//! What the exponent does: the expectation as a surface, with a slider.

use pennant_charts::{Axis, Ink, Line, Plot, Surface};
use pennant_core::expectation::{Expectation, Figures, Form, Formula, Metric};
use pennant_core::maths::{mean, quantile, sorted};
use pennant_report::{Action, Block, Chart, Field, Format, Input, Span, text};

use super::pool::Pool;
use super::wording;
use crate::context::Context;

/// The view parameter that holds the slider's exponent.
const SURFACE: &str = "surface";
const LEAST: f64 = 0.5;
const MOST: f64 = 50.0;
/// Exponents to compare with: about baseball's, about basketball's, and one higher than any sport's.
const LANDMARKS: [f64; 3] = [2.0, 14.0, 50.0];

pub fn explorer(context: &Context<'_>, pool: &Pool, metric: Metric) -> Option<Vec<Block>> {
    let fitted = pool.cached(context, "fitted", || Expectation::in_form(&pool.teams, metric, Form::Fitted));
    let fitted = fitted.formula.exponent()?;
    let exponent = (10.0 * context.view.number(SURFACE).unwrap_or(fitted).clamp(LEAST, MOST)).round() / 10.0;
    let slider = Input::Slider { min: LEAST, max: MOST, step: 0.1 };
    let meaning = format!(
        " It sets how fast a small edge becomes a sure thing. At {exponent}, a team that scores 100 for every 95 \
         it allows expects to win {} of its games. The exponent here is {fitted:.2}.",
        Format::Percent(1).show(expected(exponent, 100.0, 95.0))
    );
    let charts = [surface(context, pool, metric, exponent)?, curves(context, exponent)];
    Some(vec![
        Block::paragraph(text![Span::strong("What does the exponent do?"), meaning]),
        Block::Controls(vec![
            Field::new("Try an exponent", exponent.to_string(), slider).on(Action::choose(SURFACE)),
        ]),
        Block::Columns(charts.map(|chart| vec![chart.into()]).into()),
    ])
}

fn expected(exponent: f64, scored: f64, allowed: f64) -> f64 {
    Formula::power(exponent).expected(Figures { scored, allowed })
}

fn plot(context: &Context<'_>, id: &str, title: String) -> Plot {
    Plot::new(id, title, context.half_width()).height(context.half_width().min(440.0))
}

/// It covers all but the most extreme teams, and at least a tenth either side of the average.
fn surface(context: &Context<'_>, pool: &Pool, metric: Metric, exponent: f64) -> Option<Chart> {
    let figures = pool.teams.iter().filter_map(|team| team.tally.figures(metric));
    let figures = sorted(figures.flat_map(|figures| [figures.scored, figures.allowed]));
    let average = mean(figures.iter().copied())?;
    let range = (quantile(&figures, 0.02)?.min(0.9 * average), quantile(&figures, 0.98)?.max(1.13 * average));
    let surface = Surface::new(range, |(scored, allowed)| {
        let share = expected(exponent, scored, allowed);
        (share, format!("{}\n{scored} for, {allowed} against", Format::Percent(1).show(share)))
    });
    let (least, most) = surface.range();
    let [x, y] =
        wording::figure_titles(metric, context.lingo()).map(|title| Axis::new(title).range(least, most));
    let plot = plot(context, "surface", format!("Expected win percentage at an exponent of {exponent}"));
    Some(
        plot.caption("Blue expects a winning record, and orange a losing one.")
            .x(x)
            .y(y)
            .mark(surface)
            .draw(),
    )
}

fn curves(context: &Context<'_>, chosen: f64) -> Chart {
    let line = |exponent: f64, ink: Ink| {
        let points = (140..=260)
            .map(|half| f64::from(half) / 2.0)
            .map(|scored| (scored, expected(exponent, scored, 100.0)));
        let tip = |(scored, share): (f64, f64)| {
            format!("{}\n{scored} for, 100 against\nExponent: {exponent}", Format::Percent(1).show(share))
        };
        Line::new(points.clone(), ink).tips(points.map(tip)).label(exponent.to_string())
    };
    plot(context, "exponents", "The same edge at other exponents".to_owned())
        .caption("The higher the exponent, the steeper the climb.")
        .x(Axis::new("For, to every 100 against"))
        .y(Axis::new("Expected win percentage").format(Format::Percent(0)))
        .marks(LANDMARKS.into_iter().filter(|&it| it != chosen).map(|it| line(it, Ink::Faint).width(1.5)))
        .mark(line(chosen, Ink::Accent).width(3.0))
        .draw()
}
