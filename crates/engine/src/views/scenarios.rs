//! The What-ifs view: the current scenario's changes, and named scenarios side by side.

use pennant_core::projection::{Goal, RULES};
use pennant_core::season::{Outcome, Pick};
use pennant_report::{
    Action, Block, Cell, Choice, Column, Control, Field, Form, Format, Span, Table, Text, counted, text,
};
use serde::{Deserialize, Serialize};

use super::filter::Filter;
use super::playoffs::goals::{self, wording};
use super::{playoffs, what_if};
use crate::command::{Command, Effect, input};
use crate::context::Context;
use crate::edits::GameCommand;
use crate::{Answer, Document, Scenario, refuse, words};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ScenarioCommand {
    Clear,
    /// Takes a title, and keeps the current scenario under it.
    Keep,
    Open(String),
    Delete(String),
}

impl From<ScenarioCommand> for Action {
    fn from(command: ScenarioCommand) -> Self {
        Command::Scenario(command).into()
    }
}

impl ScenarioCommand {
    pub fn apply(self, document: &mut Document, inputs: &[String]) -> Answer<Effect> {
        let preset = document.preset().unwrap_or_default().to_owned();
        let Document { scenario, named, .. } = document;
        match self {
            Self::Clear => *scenario = scenario.without_what_if(),
            Self::Keep if input(inputs, 0).is_empty() => return refuse("Give the what-if a title."),
            Self::Keep => {
                input(inputs, 0).clone_into(&mut scenario.title);
                named.retain(|kept| kept.title != scenario.title);
                named.push(scenario.clone());
                return Ok(Effect::notice(format!("Kept “{}”.", scenario.title)));
            }
            Self::Open(title) => {
                named.iter().filter(|kept| kept.title == title).for_each(|kept| scenario.clone_from(kept));
                scenario.settings.set(&RULES, &preset)?;
            }
            Self::Delete(title) => named.retain(|kept| kept.title != title),
        }
        Ok(Effect::default())
    }
}

pub fn view(context: &Context<'_>) -> Answer<Vec<Block>> {
    let (scenario, named) = (context.scenario, &context.document().named);
    let games = Span::link("Games", Action::go(&[("view", "games")]));
    let mut blocks = vec![match (scenario.is_what_if(), named.len()) {
        (false, 0) => Block::lead(
            "These are the real results",
            text![
                "Change a score or pick a winner under ",
                games,
                ". Then keep the what-if here, to compare it with others."
            ],
        ),
        (true, 0) => Block::lead(
            "One what-if, beside the real results",
            "Keep it under a title, and you can start another.",
        ),
        (_, kept) => Block::lead(format!("{} kept, beside the real results", counted(kept, "what-if")), ""),
    }];
    if scenario.is_what_if() {
        let title = Field::text("Title", &scenario.title, "Such as: Texas holds on");
        blocks.push(Form::new(vec![title], "Keep this what-if", ScenarioCommand::Keep).into());
    }
    if scenario.is_what_if() || !named.is_empty() {
        blocks.extend(comparison(context)?);
    }
    let changes =
        (context.is_edited() || !context.picks().is_empty()).then(|| vec![changes_table(context).into()]);
    let kept = (!named.is_empty()).then(|| vec![kept_table(context).into()]);
    blocks.push(Block::Columns(changes.into_iter().chain(kept).collect()));
    Ok(blocks)
}

fn changes_table(context: &Context<'_>) -> Table {
    let describe = |pick: &Pick| {
        let [first, second] = pick.game.teams.each_ref().map(|name| words::team_named(name));
        match pick.outcome {
            Outcome::First => text![first, " over ", second, " (pick)"],
            Outcome::Second => text![second, " over ", first, " (pick)"],
            Outcome::Tie => text![first, " level with ", second, " (pick)"],
        }
    };
    let edits = context.edits().map(|edit| &edit.game).zip(what_if::changes(context));
    Table::of(
        "changes",
        "Changes in this what-if",
        edits.chain(context.picks().into_iter().map(|pick| (&pick.game, describe(pick)))),
    )
    .column(Column::text("change", "Change"), |(_, change)| Text::clone(change))
    .column(Column::text("restore", ""), |(game, change)| {
        Control::button("Take back", GameCommand::Restore((*game).clone())).help(change.to_string())
    })
    .build()
}

fn kept_table(context: &Context<'_>) -> Table {
    Table::of("kept", "Kept what-ifs", &context.document().named)
        .column(Column::text("title", "Title"), |kept| kept.title.as_str())
        .column(
            Column::new("changes", "Changes", Format::Decimal(0), "Games changed, added or dropped."),
            |kept| kept.edits.len(),
        )
        .column(
            Column::new("picks", "Picks", Format::Decimal(0), "Winners chosen for games to come."),
            |kept| kept.picks.len(),
        )
        .column(Column::text("actions", ""), |kept| {
            let open = Control::button("Open", ScenarioCommand::Open(kept.title.clone()));
            let delete = Control::button("Delete", ScenarioCommand::Delete(kept.title.clone()));
            Cell::Controls(vec![open.help(&kept.title), delete.help(&kept.title)])
        })
        .build()
}

/// Each team's rank, rating or playoff chance under the real results and under each what-if of this season.
fn comparison(context: &Context<'_>) -> Answer<Vec<Block>> {
    let named = &context.document().named;
    let is_unkept =
        context.scenario.is_what_if() && !named.iter().any(|kept| kept.supposes_the_same(context.scenario));
    // All are seen at one moment and with one set of settings, so that only their changes tell them apart.
    let as_now = |kept: &Scenario| {
        let Scenario { title, edits, typed_ahead, picks, .. } = kept.clone();
        Scenario { title, edits, typed_ahead, picks, ..context.scenario.without_what_if() }
    };
    let kept: Vec<Scenario> = named.iter().map(as_now).collect();
    let kept = kept.iter().map(|kept| (kept.title.as_str(), context.under(kept)));
    let mut cases = vec![("Real results", context.real())];
    cases.extend(kept.filter(|(_, case)| case.is_edited() || !case.picks().is_empty()));
    cases.extend(is_unkept.then_some(("This what-if", *context)));

    let (model, season, filter) = (context.model(), context.real().season(), Filter::new(context));
    let has_picks = cases.iter().any(|(_, case)| !case.picks().is_empty());
    let measure = context.view.get("compare").unwrap_or(if has_picks { "playoffs" } else { "rating" });
    let plan = &context.official_race().plan;
    let offered = || goals::offered(plan).filter(|goal| matches!(goal, Goal::Playoffs | Goal::Title));
    // Where nobody qualifies, the title is all there is to play for.
    let goal = offered()
        .find(|&goal| wording(plan, goal).name == measure)
        .or(offered().next().filter(|_| measure == "playoffs"));
    let measure = goal.map_or(measure, |goal| wording(plan, goal).name);
    let (title, format) = match (goal, measure) {
        (Some(goal), _) => (format!("Chance of {}", wording(plan, goal).doing), Format::Chance),
        (_, "rank") => ("Rank".to_owned(), Format::Rank),
        _ => ("Rating".to_owned(), words::rating_format(model.about().scale)),
    };
    let cells = |case: &Context<'_>| -> Answer<Vec<Cell>> {
        Ok(match (goal, measure) {
            (Some(goal), _) => playoffs::chances(case, goal)?,
            (_, "rank") => case.rated(model)?.ranking.ranks.iter().map(|&rank| rank.into()).collect(),
            _ => case.rated(model)?.fit.ratings.iter().map(|&rating| rating.into()).collect(),
        })
    };

    let of_goals = offered().map(|goal| wording(plan, goal)).map(|it| Choice::new(it.name, it.title));
    let choices = [Choice::new("rating", "Rating"), Choice::new("rank", "Rank")].into_iter().chain(of_goals);
    let mut controls = vec![Field::tabs("Compare", measure, choices).on(Action::choose("compare"))];
    controls.extend(filter.controls());
    let table = || {
        let order = context.real().rated(model)?.ranking.order.clone();
        let teams = order.into_iter().filter(|&team| filter.admits(&season.teams[team]));
        let mut table = Table::of("what-ifs", format!("{title} under each what-if"), teams)
            .column(Column::team(), |&team| words::team_cell(&season, team));
        for (name, case) in &cases {
            let cells = cells(case)?;
            table = table
                .column(Column::new(*name, *name, format, format!("{title} under “{name}”.")), |&team| {
                    cells.get(team).cloned()
                });
        }
        Ok(vec![table.build().into()])
    };
    Ok([Block::Controls(controls)].into_iter().chain(super::or_notice(table())).collect())
}
