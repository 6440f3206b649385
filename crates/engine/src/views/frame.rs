//! What every view has: which season, and how much of it.

use pennant_core::season::{Cutoff, Stage};
use pennant_report::{Choice, Control, Field, Input, Text};

use crate::command::Command;
use crate::context::Context;
use crate::words;

const PHONE: f64 = 560.0;

pub fn controls(context: &Context<'_>) -> Vec<Control> {
    let mut controls = Vec::new();
    let seasons = &context.league().seasons;
    if seasons.len() > 1 {
        let years = season_choices(context, seasons.len());
        controls.push(Field::select("Season", context.year().to_string(), years).on(Command::Season));
    }
    controls.extend(through(context));
    if context.recorded().played().any(|(game, _)| game.stage == Stage::Postseason) {
        controls.push(
            Field::toggle("Regular season only", context.scenario.regular_only).on(Command::RegularOnly),
        );
    }
    controls
}

/// Such as `League, 2025, results to Oct 8. What if: 2 picks.`
pub fn source(context: &Context<'_>, what_if: Option<&Text>) -> String {
    let (league, season) = (context.league(), context.real().season());
    let name = Some(context.season_name()).filter(|name| season.year != 0 && !league.title.contains(name));
    let last_day = season.played().filter_map(|(game, _)| game.day).max();
    let moment = last_day.map_or_else(
        || words::through(&season, context.cutoff),
        |day| format!("results to {}", words::day(&season, day)),
    );
    let parts = [league.title.clone(), name.unwrap_or_default(), moment];
    let what_if = what_if.map(|summary| format!(" {summary}"));
    format!(
        "{}.{}",
        Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(", "),
        what_if.unwrap_or_default()
    )
}

impl Context<'_> {
    /// Whether tables must make do with a few columns. The style sheet agrees.
    pub fn is_phone(&self) -> bool {
        self.width() < PHONE
    }

    pub fn season_name(&self) -> String {
        self.league().season_name(self.index)
    }
}

/// The first `count` seasons, latest first.
pub fn season_choices(context: &Context<'_>, count: usize) -> Vec<Choice> {
    let league = context.league();
    let choice =
        |index: usize| Choice::new(league.seasons[index].year.to_string(), league.season_name(index));
    (0..count).rev().map(choice).collect()
}

fn through(context: &Context<'_>) -> Option<Control> {
    let whole = context.through(Cutoff::Latest);
    let moments = whole.week_by_week();
    let mut choices: Vec<Choice> = moments.iter().map(|moment| choice(moment, moment.cutoff)).collect();
    if whole.played_weeks().first().is_some_and(|&first| first > 0) {
        choices.insert(0, Choice::new("0", "Before any game"));
    }
    let current = choice(context, context.cutoff);
    if !choices.iter().any(|choice| choice.value == current.value) {
        choices.insert(choices.len() - 1, current.clone());
    }
    let help = "Later games count as still to play.";
    (choices.len() > 1).then(|| {
        Field::new("Through", current.value, Input::Stepper(choices)).help(help).on(Command::Through)
    })
}

fn choice(context: &Context<'_>, cutoff: Cutoff) -> Choice {
    match cutoff {
        Cutoff::Latest => Choice::new("", "Latest result"),
        Cutoff::Week(week) => Choice::new(week.to_string(), format!("Week {week}")),
        Cutoff::Day(day) => Choice::new(day.to_string(), words::day(context.recorded(), day)),
    }
}
