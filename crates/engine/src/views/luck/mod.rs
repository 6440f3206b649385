//! The Luck view: whose record flatters them? The answer comes first, and the analyst's sections fold away.

mod exponent;
mod fit;
mod fortunes;
mod law;
mod overview;
mod pool;
mod rolling;
mod seasons;
mod settling;
mod table;
#[cfg(test)]
mod tests;
mod wording;

pub use fit::forms_table;
pub use rolling::team_section;
pub use table::luck_table;

use pennant_core::expectation::{self, CLOSE, EXPONENT, FORM, Form, METRIC, Metric};
use pennant_core::settings::Setting;
use pennant_report::{Action, Block, Choice, Control, Field, Span, text};

use super::filter::Filter;
use crate::Answer;
use crate::command::Command;
use crate::context::Context;
use fortunes::{Fortune, Fortunes};
use pool::Pool;

pub const SETTINGS: &[&Setting] = &expectation::SETTINGS;

type PooledSection = fn(&Context<'_>, &Pool, Metric) -> Vec<Block>;

/// The sections that read many seasons, with their ids and titles.
const POOLED: [(&str, &str, PooledSection); 3] = [
    ("settling", "Which figure tells the truth soonest?", settling::section),
    ("law", "Morey’s law: can any formula beat a single exponent?", law::section),
    ("seasons", "Does luck last, and does the exponent drift?", seasons::section),
];

pub fn view(context: &Context<'_>) -> Answer<Vec<Block>> {
    let (fortunes, filter) = (Fortunes::shown(context), Filter::new(context));
    let metric = fortunes.expectation.metric;
    let teams: Vec<&Fortune> = fortunes.teams.iter().filter(|it| filter.admits(it.season.team())).collect();

    let mut blocks = Vec::new();
    if fortunes.teams.is_empty() {
        let games = Span::link("Games", Action::go(&[("view", "games")]));
        blocks.push(Block::lead("No results, so no luck yet", text!["Type some in under ", games, "."]));
    } else {
        blocks.push(overview::lead(context, &fortunes, &teams, &filter));
        blocks.push(Block::Controls(
            controls(context, &fortunes).into_iter().chain(filter.controls()).collect(),
        ));
        blocks.extend(fortunes.cautions(context).into_iter().map(Block::notice));
        blocks.extend(overview::charts(context, &teams));
        blocks.extend(overview::different_stories(&teams));
        blocks.push(table::table(context, &fortunes, &teams).into());
        blocks.push(wording::explanation(context, &fortunes));
    }
    blocks.push(Block::heading("For the analyst"));
    blocks.push(
        context
            .fold("fit", "How well does each formula fit this season?", || fit::section(context, &fortunes)),
    );
    for (id, title, section) in POOLED {
        blocks.push(context.fold(id, title, || {
            let pool = Pool::new(context)?;
            let mut blocks = section(context, &pool, metric);
            // The answer in words stays ahead of the controls.
            let answer = blocks
                .iter()
                .take_while(|block| matches!(block, Block::Paragraph(_) | Block::Notice(_)))
                .count();
            blocks.splice(answer..answer, pool.scope(context));
            Ok(blocks)
        }));
    }
    Ok(blocks)
}

/// Whether the view, as it stands, shows figures from earlier seasons, so that a link to it must carry them.
pub fn needs_earlier_seasons(context: &Context<'_>) -> bool {
    POOLED.iter().any(|(id, ..)| context.view.flag(&format!("open.{id}")))
        && pool::first_index(context) < context.index
}

fn controls(context: &Context<'_>, fortunes: &Fortunes) -> Vec<Control> {
    let (metric, settings) = (fortunes.expectation.metric, context.settings());
    let choose = |setting: &Setting, chosen: &str, choices: Vec<Choice>| {
        Field::select(setting.title, chosen, choices)
            .help(setting.help)
            .on(Command::Set(setting.name.to_owned()))
    };
    let mut controls = Vec::new();
    if fortunes.metrics.len() > 1 {
        let choices = fortunes.metrics.iter().map(|metric| Choice::new(metric.name(), metric.title()));
        controls.push(choose(&METRIC, metric.name(), choices.collect()));
    }
    // A typed exponent overrules the form, so a list of forms would do nothing.
    if settings.number(&EXPONENT).is_none() {
        let choices = Form::suiting(metric).map(|form| Choice::new(form.name(), form.title()));
        controls.push(choose(&FORM, Form::chosen(settings, metric).name(), choices.collect()));
    }
    let exponent = fortunes.expectation.formula.exponent().map(|exponent| format!("{exponent:.2}"));
    controls.push(context.setting_control(&EXPONENT, &exponent.unwrap_or_default()));
    if settings.number(&EXPONENT).is_some() {
        controls.push(Control::button("Use a formula", Command::Set(EXPONENT.name.to_owned())));
    }
    if context.season().totals.is_empty() {
        controls.push(context.setting_control(&CLOSE, &fortunes.close_margin.to_string()));
    }
    controls
}
