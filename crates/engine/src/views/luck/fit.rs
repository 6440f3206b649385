//! How well every form fits by every metric, and where the chosen one misses.

use pennant_charts::{Axis, Plot, Rule};
use pennant_core::expectation::{
    CrossValidation, EXPONENT, FEWEST_TO_FIT, Form, Formula, HeldOut, Metric, Sample,
};
use pennant_report::{Block, Cell, Chart, Column, Format, Mark, Shown, Span, Table, text};

use super::fortunes::{Fortune, Fortunes, real_teams};
use super::{overview, wording};
use crate::context::Context;
use crate::{Answer, refuse};

pub const ERROR: Format = Format::Decimal(4);
const RMSE: &str = "The root-mean-square error in win percentage. Less is better.";

/// One form fitted by one metric.
pub struct Trial {
    pub metric: Metric,
    /// `None` for a typed exponent.
    pub form: Option<Form>,
    /// `None` where the results cannot determine it.
    pub formula: Option<Formula>,
    pub rmse: Option<f64>,
    pub held_out: Option<HeldOut>,
}

impl Trial {
    /// Every form that suits the sample, then any typed exponent.
    pub fn all(context: &Context<'_>, sample: &Sample, held_out: &[HeldOut]) -> Vec<Self> {
        let forms = Form::suiting(sample.metric).map(|form| (Some(form), sample.fit(form)));
        let typed =
            context.settings().number(&EXPONENT).map(|exponent| (None, Some(Formula::power(exponent))));
        let trial = |(form, formula): (Option<Form>, Option<Formula>)| Self {
            metric: sample.metric,
            form,
            formula,
            rmse: formula.and_then(|formula| sample.rmse(&formula)),
            held_out: held_out.iter().find(|errors| Some(errors.form) == form).cloned(),
        };
        forms.chain(typed).map(trial).collect()
    }

    pub fn title(&self) -> &'static str {
        self.form.map_or("Your exponent", Form::title)
    }

    /// A formula that fits nothing does as well on unseen teams as on any.
    pub fn cv_rmse(&self) -> Option<f64> {
        let is_fixed = self.form.is_none_or(|form| form.fixed_exponent().is_some());
        if is_fixed { self.rmse } else { self.held_out.as_ref().map(|errors| errors.rmse) }
    }
}

pub fn too_few() -> String {
    format!("Fitting a formula needs {FEWEST_TO_FIT} team-seasons that have both won and lost.")
}

pub fn forms_table(context: &Context<'_>) -> Answer<Table> {
    let teams = real_teams(&context.chosen_seasons());
    let mut trials = Vec::new();
    for sample in Metric::available(&teams).into_iter().map(|metric| Sample::new(&teams, metric)) {
        if !sample.can_be_fitted() {
            context.note(too_few());
        }
        trials.extend(Trial::all(context, &sample, &CrossValidation::new(sample.clone()).finish()));
    }
    Ok(constants_table(&trials, None))
}

/// A row for each trial, with its constants and its errors.
pub fn constants_table(trials: &[Trial], best: Option<Form>) -> Table {
    let unseen = "The same error on team-seasons that the formula was not fitted to.";
    let mut table = Table::of("forms", "The formulas and their constants", trials)
        .caption("F is the figure for, and A the figure against.")
        .column(Column::data("metric"), |trial| trial.metric.name())
        .column(Column::data("form"), |trial| trial.form.map_or("typed", Form::name))
        .column(Column::text("title", "Formula").shown(Shown::Page), |trial| trial.title())
        .column(Column::data("exponent"), |trial| trial.formula?.exponent())
        .column(Column::new("rmse", "Error", ERROR, RMSE), |trial| trial.rmse)
        .column(Column::new("cv_rmse", "Held out", ERROR, unseen), |trial| trial.cv_rmse())
        .column(Column::text("constants", "Constants").shown(Shown::Page), |trial| {
            trial.formula.as_ref().map(wording::constants)
        })
        .column(Column::text("equation", "Equation").shown(Shown::Wide), |trial| {
            trial.formula.as_ref().map(Formula::equation)
        });
    for letter in ["a", "b", "c", "z"] {
        let constant =
            |trial: &&Trial| trial.formula?.constants().into_iter().find(|(name, _)| *name == letter);
        table = table.column(Column::data(letter), |trial| constant(trial).map(|(_, value)| value));
    }
    table
        .marks(|trial| if best.is_some() && trial.form == best { Mark::Highlight } else { Mark::None })
        .build()
}

pub fn section(context: &Context<'_>, fortunes: &Fortunes) -> Answer<Vec<Block>> {
    let samples: Vec<Sample> =
        fortunes.metrics.iter().map(|&metric| Sample::new(&fortunes.real, metric)).collect();
    let by_metric: Vec<Vec<Trial>> = samples.iter().map(|sample| Trial::all(context, sample, &[])).collect();
    let errors = by_metric.iter().flatten().filter_map(|trial| Some((trial.rmse?, trial)));
    let Some((least, best)) = errors.min_by(|a, b| a.0.total_cmp(&b.0)) else {
        return refuse("There are no real results to fit yet.");
    };

    let closest = format!("The closest fit is “{}” on {}", best.title(), wording::subject(best.metric));
    let rest = format!(
        ", which typically misses a win percentage by {}. More constants always fit a little closer: the section on \
         Morey’s law tests them on unseen teams.",
        wording::fraction(least)
    );
    let mut blocks = vec![match samples.iter().any(Sample::can_be_fitted) {
        true => Block::paragraph(text![Span::strong(closest), rest]),
        false => Block::notice(too_few()),
    }];
    blocks.push(Block::Columns(vec![
        vec![errors_table(context, &by_metric).into()],
        vec![residuals(context, fortunes).into()],
    ]));
    Ok(blocks)
}

/// Forms down the side and metrics across. Points come first, and suit every form.
fn errors_table(context: &Context<'_>, by_metric: &[Vec<Trial>]) -> Table {
    let mut table = Table::of("errors", "Error of each formula", &by_metric[0])
        .caption(RMSE)
        .column(Column::text("form", "Formula"), |trial| trial.title());
    for trials in by_metric {
        let metric = trials[0].metric;
        let error = |row: &&Trial| {
            Cell::from(trials.iter().find(|trial| trial.form == row.form).and_then(|it| it.rmse))
        };
        table = table
            .column(Column::new(metric.name(), context.lingo().scoring(metric.title()), ERROR, RMSE), error);
    }
    table.build()
}

fn residuals(context: &Context<'_>, fortunes: &Fortunes) -> Chart {
    let teams: Vec<&Fortune> = fortunes.teams.iter().collect();
    let plot = Plot::new("residuals", "Where the chosen formula misses", context.half_width())
        .caption("Teams with the same record lie on one slanting line.")
        .x(overview::expected_axis())
        .y(Axis::new("Actual minus expected").format(Format::Fraction))
        .mark(Rule::at_y(0.0));
    overview::with_teams(plot, context, &teams, |team| team.luck().unwrap_or(0.0)).height(380.0).draw()
}
