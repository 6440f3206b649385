//! Making the fixtures of a round robin.

use pennant_core::projection::rest_of_round_robin;
use pennant_core::season::{Change, GameEdit};
use pennant_report::{Control, counted};

use crate::Document;
use crate::command::Effect;
use crate::context::Context;
use crate::edits::GameCommand;

/// The fixtures join the real data, which lacks any team that the what-if adds.
fn missing(context: &Context<'_>, meetings: u32) -> Vec<GameEdit> {
    rest_of_round_robin(context.recorded(), &context.real().race().plan.groups, meetings)
}

/// `15 games in 5 rounds`.
fn extent(fixtures: &[GameEdit]) -> String {
    let weeks = fixtures.iter().filter_map(|edit| match &edit.change {
        Change::Set(fixture) => fixture.week,
        Change::Drop => None,
    });
    let rounds = weeks.clone().min().zip(weeks.max()).map(|(first, last)| usize::from(last - first) + 1);
    let rounds = rounds.map(|rounds| format!(" in {}", counted(rounds, "round")));
    counted(fixtures.len(), "game") + &rounds.unwrap_or_default()
}

/// Buttons for the two shortest round robins that the season so far falls short of.
pub fn round_robin_offers(context: &Context<'_>) -> Vec<Control> {
    let verb = if context.recorded().games.is_empty() { "Make" } else { "Add the rest of" };
    let offer = |(meetings, name): (u32, &str)| {
        let fixtures = missing(context, meetings);
        let label = format!("{verb} a {name} round robin ({})", extent(&fixtures));
        (!fixtures.is_empty()).then(|| Control::button(label, GameCommand::RoundRobin(meetings)))
    };
    (1..).zip(["single", "double", "triple", "fourfold"]).filter_map(offer).take(2).collect()
}

pub fn add_round_robin(context: &Context<'_>, document: &mut Document, meetings: u32) -> Effect {
    let fixtures = missing(context, meetings);
    let notice = format!("Added {}.", extent(&fixtures));
    document.recipe.amendments.corrections.extend(fixtures);
    Effect::notice(notice).go("week", "")
}
