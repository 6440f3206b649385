//! Morey's law: how closely winning follows scoring, and whether any formula beats a single exponent.

use std::rc::Rc;

use pennant_charts::{Axis, BoxPlot, Ink, Line, Plot};
use pennant_core::expectation::{
    Correlation, CrossValidation, Figures, Form, HeldOut, Metric, Sample, TeamSeason,
};
use pennant_core::maths::{quantile, sorted};
use pennant_core::order::most_first;
use pennant_report::{Block, Chart, Format, Span, Text, text};

use super::fit::{self, ERROR, Trial};
use super::pool::Pool;
use super::{exponent, wording};
use crate::context::Context;

/// A form whose error is this many times the best would leave no room to compare the others.
const FAR_BEHIND: f64 = 1.5;
/// Held-out errors within this share of each other are as good as equal.
const NEGLIGIBLE: f64 = 0.02;

pub fn section(context: &Context<'_>, pool: &Pool, metric: Metric) -> Vec<Block> {
    let sample = pool.cached(context, "sample", || Sample::new(&pool.teams, metric));
    let mut blocks = match sample.can_be_fitted().then(|| validated(context, pool, &sample)) {
        None => vec![Block::notice(fit::too_few())],
        Some(None) => return vec![Block::paragraph("Trying each formula on unseen teams…")],
        Some(Some(trials)) => contest(context, &trials),
    };
    let key = ("relations", context.width().to_bits());
    blocks.extend_from_slice(&pool.cached(context, key, || relations(context, pool, &sample)));
    blocks.extend(exponent::explorer(context, pool, metric).unwrap_or_default());
    blocks
}

/// `None` until the cross-validation is over.
fn validated(context: &Context<'_>, pool: &Pool, sample: &Sample) -> Option<Rc<Vec<Trial>>> {
    let step = |run: &mut CrossValidation| {
        run.advance();
        let (done, splits) = run.progress();
        done as f64 / splits as f64
    };
    let job =
        context.real().job("Cross-validating", &pool.range, || CrossValidation::new(sample.clone()), step);
    let job = job.borrow();
    let trials = || Trial::all(context, sample, &job.state.clone().finish());
    job.is_finished().then(|| pool.cached(context, "trials", trials))
}

/// Win percentage against F, against A, and against their difference with the linear and cubic fits.
fn relations(context: &Context<'_>, pool: &Pool, sample: &Sample) -> Vec<Block> {
    let metric = sample.metric;
    let scatter = |id: &str, title: &str, axis: &str, figure: fn(Figures) -> f64, width: f64| {
        let place = |team: &TeamSeason| Some((figure(team.tally.figures(metric)?), team.actual()));
        let correlation = Correlation::of(pool.teams.iter().filter_map(place)).map(wording::correlation);
        let name = axis.to_owned();
        let plot =
            Plot::new(id, title, width)
                .caption(correlation.as_ref().map(|it| format!("Correlation: {it}.")).unwrap_or_default())
                .x(Axis::new(axis))
                .y(winning_axis())
                .mark(pool.cloud(place, move |(x, _)| {
                    format!("{name}: {}", wording::figure_format(x.abs()).show(x))
                }));
        (plot, correlation)
    };
    let ([scored, allowed], half) = (wording::figure_titles(metric, context.lingo()), context.half_width());
    let [of_for, of_against] =
        [&scored, &allowed].map(|title| title.trim_end_matches(" a game").to_lowercase());
    let (by_for, with_for) =
        scatter("wins-by-for", &format!("Winning and {of_for}"), &scored, |it| it.scored, half);
    let (by_against, with_against) =
        scatter("wins-by-against", &format!("Winning and {of_against}"), &allowed, |it| it.allowed, half);
    let (by_gap, with_gap) = scatter(
        "wins-by-difference",
        "Winning and the difference",
        "For minus against",
        Figures::difference,
        context.width(),
    );

    let summary = with_gap.zip(with_for).zip(with_against).map(|((gap, scored), allowed)| {
        let lead = format!(
            "Winning has a correlation of {gap} with the difference in {}.",
            wording::subject(metric)
        );
        let apart = format!(" With {of_for} alone it is {scored}, and with {of_against} {allowed}.");
        Block::paragraph(text![Span::strong(lead), apart])
    });
    let apart = Block::Columns(vec![vec![by_for.draw().into()], vec![by_against.draw().into()]]);
    summary.into_iter().chain([with_fits(by_gap, pool, sample).draw().into(), apart]).collect()
}

/// Adds the linear and cubic fits, as far as there are teams enough to hold them.
fn with_fits(plot: Plot, pool: &Pool, sample: &Sample) -> Plot {
    let gaps =
        sorted(pool.teams.iter().filter_map(|team| Some(team.tally.figures(sample.metric)?.difference())));
    let line = |(form, ink): (Form, Ink)| {
        let formula = sample.fit(form)?;
        let at =
            |gap: f64| formula.expected(Figures { scored: 1.0 + gap.max(0.0), allowed: 1.0 - gap.min(0.0) });
        Some(Line::curve((quantile(&gaps, 0.002)?, quantile(&gaps, 0.998)?), at, ink).label(form.title()))
    };
    let shares = pool.teams.iter().map(TeamSeason::actual);
    let (least, most) = shares.fold((0.5, 0.5), |(least, most), share| (share.min(least), share.max(most)));
    plot.y(winning_axis().range(least - 0.04, most + 0.04))
        .marks([(Form::Linear, Ink::Contrast), (Form::Cubic, Ink::Green)].into_iter().filter_map(line))
}

fn winning_axis() -> Axis {
    Axis::new("Win percentage").format(Format::Fraction)
}

fn contest(context: &Context<'_>, trials: &[Trial]) -> Vec<Block> {
    let ranked = most_first(trials.iter().filter_map(|trial| trial.held_out.as_ref()), |errors| -errors.rmse);
    let Some(&best) = ranked.first() else { return Vec::new() };
    vec![
        Block::paragraph(verdict(best, ranked.iter().copied().find(|errors| errors.form == Form::Fitted))),
        boxes(context, &ranked).into(),
        fit::constants_table(trials, Some(best.form)).into(),
    ]
}

fn verdict(best: &HeldOut, single: Option<&HeldOut>) -> Text {
    let winner = format!(
        " “{}” does best on unseen teams, with an error of {}",
        best.form.title(),
        ERROR.show(best.rmse)
    );
    let Some(single) = single else { return text![winner.trim_start(), "."] };
    if single.form == best.form {
        return text![Span::strong("A single exponent is best."), winner, "."];
    }
    let holds = single.rmse <= (1.0 + NEGLIGIBLE) * best.rmse;
    let answer =
        if holds { "The fitted exponent holds its own." } else { "The fitted exponent can be beaten here." };
    text![Span::strong(answer), winner, format!(" to the fitted exponent’s {}.", ERROR.show(single.rmse))]
}

fn boxes(context: &Context<'_>, ranked: &[&HeldOut]) -> Chart {
    let quartiles = |errors: &HeldOut| {
        let splits = sorted(errors.splits.iter().copied());
        [0.25, 0.5, 0.75].map(|share| quantile(&splits, share).unwrap_or(0.0))
    };
    let widest = FAR_BEHIND * quartiles(ranked[0])[1];
    let (shown, behind): (Vec<&HeldOut>, Vec<_>) =
        ranked.iter().partition(|errors| quartiles(errors)[1] <= widest);
    let mut caption = format!(
        "Each formula is fitted to four fifths of the teams and tried on the rest, {} times. A box holds the middle half \
         of its errors, and the bar is their median.",
        ranked[0].splits.len()
    );
    if !behind.is_empty() {
        caption += &format!(
            " Too far behind to show: {}.",
            Text::list(behind.iter().map(|errors| errors.form.title()))
        );
    }
    let plot = |(row, errors): (usize, &&HeldOut)| {
        let [lower, median, upper] = quartiles(errors).map(|error| ERROR.show(error));
        let ink = if row == 0 { Ink::Accent } else { Ink::Muted };
        BoxPlot::new(row as f64, errors.splits.clone(), quartiles(errors), ink)
            .tip(format!("{}\nMedian: {median}\nMiddle half: {lower} to {upper}", errors.form.title()))
    };
    Plot::new("cross-validation", "Error on unseen teams", context.width())
        .caption(caption)
        .height(56.0 + 34.0 * shown.len() as f64)
        .x(Axis::new("Root-mean-square error"))
        .y(Axis::categories(shown.iter().map(|errors| errors.form.title())).reversed())
        .marks(shown.iter().enumerate().map(plot))
        .draw()
}
