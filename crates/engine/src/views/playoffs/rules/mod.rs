//! The form that edits the league's rules. Each field acts at once, and can be undone.

mod edit;
mod options;
mod summary;

pub use edit::RuleCommand;
use edit::{List, Number, Rule};
use options::select;
use pennant_core::projection::{Bonus, Preset, Refit, Round, Rules, Tiebreak};
use pennant_report::{Action, Block, Cell, Choice, Column, Control, Field, Form, Table};
pub use summary::{deductions, qualifying, summary};

use super::PlayoffsCommand;
use crate::Answer;
use crate::context::Context;
use crate::views::filter::team_field;

impl From<Rule> for Action {
    fn from(rule: Rule) -> Self {
        PlayoffsCommand::Rule(RuleCommand::Edit(rule)).into()
    }
}

pub fn rules_section(context: &Context<'_>) -> Answer<Vec<Block>> {
    let in_force = context.rules();
    let rules = &in_force.rules;
    let own = in_force.preset.is_none().then(|| Choice::new("", "My own rules"));
    let presets = own.into_iter().chain(Preset::ALL.map(|preset| Choice::new(preset.name(), preset.title())));
    let preset = Field::select("Start from", in_force.preset.map_or("", Preset::name), presets);
    let mut blocks = vec![
        Block::Controls(vec![preset.on(PlayoffsCommand::Rule(RuleCommand::Preset))]),
        Block::paragraph(summary(context)),
    ];
    blocks.extend(ranking(rules));
    blocks.extend(places(rules));
    blocks.extend(bracket(
        rules,
        context.official_race().plan.groups.cups.iter().map(|cup| cup.rounds).max().unwrap_or(0),
    ));
    blocks.extend(tiebreaks(rules));
    blocks.extend(deduction_form(context, rules));
    Ok(blocks)
}

fn number(label: &str, value: impl ToString, which: Number) -> Control {
    Field::number(label, value.to_string(), "").on(Rule::Number(which))
}

fn ranking(rules: &Rules) -> Vec<Block> {
    let mut blocks = vec![
        Block::heading("Ranking"),
        Block::Controls(vec![
            select("Rank by", options::Ranking::of(rules)).on(Rule::Ranking),
            select("Games that count", rules.ranked_by).on(Rule::Counted),
            Field::toggle("Games can end level", !rules.no_ties).on(Rule::AllowTies),
        ]),
    ];
    let Some(points) = &rules.points else { return blocks };
    blocks.push(Block::Controls(vec![
        number("Win", points.win, Number::Win),
        number("Draw", points.draw, Number::Draw),
        number("Loss", points.loss, Number::Loss),
        number("Overtime win", points.overtime_win.unwrap_or(points.win), Number::OvertimeWin),
        number("Overtime loss", points.overtime_loss.unwrap_or(points.loss), Number::OvertimeLoss),
    ]));
    let bonus = |(index, bonus): (usize, &Bonus)| {
        Control::button(format!("Remove {}", summary::bonus(bonus)), Rule::RemoveBonus(index))
    };
    blocks.extend(
        (!points.bonuses.is_empty())
            .then(|| Block::Controls(points.bonuses.iter().enumerate().map(bonus).collect())),
    );
    let fields = vec![
        select("Bonus for", Bonus::default().feat),
        Field::number("That is", "", "7"),
        Field::number("Bonus points", "1", ""),
    ];
    blocks.push(Form::new(fields, "Add a bonus", Rule::AddBonus).into());
    blocks
}

fn places(rules: &Rules) -> Vec<Block> {
    let places = &rules.places;
    let models = Refit::models().map(|about| Choice::new(about.name, about.title));
    let by = places.wild_cards_by.clone().unwrap_or_default();
    let controls = vec![
        select("A table for", places.tables).on(Rule::Tables),
        number("Qualify from each", places.per_table, Number::PerTable),
        number("Go down from each", places.relegated, Number::Relegated),
        select("Seeds for", places.pools).on(Rule::Pools),
        number("Wild cards", places.wild_cards, Number::WildCards),
        Field::select("Wild cards by", by, [Choice::new("", "Record")].into_iter().chain(models))
            .on(Rule::WildCardsBy),
        select("Seeding", places.seeding).on(Rule::Seeding),
    ];
    vec![Block::heading("Who qualifies"), Block::Controls(controls)]
}

fn bracket(rules: &Rules, rounds: u32) -> Vec<Block> {
    let mut controls = vec![Field::toggle("Play a bracket", rules.bracket.is_some()).on(Rule::HasBracket)];
    let mut blocks = vec![Block::heading("The bracket")];
    let Some(bracket) = &rules.bracket else { return [blocks, vec![Block::Controls(controls)]].concat() };
    controls.push(Field::toggle("Reseed after each round", bracket.reseed).on(Rule::Reseed));
    controls.push(Field::toggle("Play-in for the last two places", bracket.play_in).on(Rule::PlayIn));
    blocks.push(Block::Controls(controls));
    let round = |left: u32| bracket.round(left, rounds);
    let best_of = |&left: &u32| {
        let choices = (1..=Round::LONGEST).step_by(2).map(|games| Choice::plain(games.to_string()));
        let label = format!("Games in a series: {}", bracket.round_name(left));
        Field::select(label, (2 * round(left).wins_needed() - 1).to_string(), choices)
            .on(Rule::BestOf { left, rounds })
    };
    let hosts = |&left: &u32| {
        select(&format!("Hosts: {}", bracket.round_name(left)), round(left).hosts)
            .on(Rule::Hosts { left, rounds })
    };
    let table = Table::of("rounds", "Rounds", (1..=rounds).rev())
        .caption("Where the field is not 2, 4, 8, 16 and so on, the best seeds have a bye.")
        .column(Column::text("round", "Round"), |&left| bracket.round_name(left))
        .column(Column::text("best_of", "Best of"), best_of)
        .column(Column::text("hosts", "Played at"), hosts);
    blocks.extend((rounds > 0).then(|| table.build().into()));
    blocks
}

fn tiebreaks(rules: &Rules) -> Vec<Block> {
    let lists = [
        (List::Within, "Within a table", "Lots are drawn when none separates the teams."),
        (List::Across, "Between tables", "While this list is empty, the first applies."),
        (List::Several, "Among three or more", "While this list is empty, the others apply."),
    ];
    let section = |(list, title, caption): (List, &str, &str)| {
        let steps = list.of(&mut rules.tiebreaks.clone()).clone();
        let buttons = |&(index, step): &(usize, Tiebreak)| {
            let up = (index > 0).then(|| Control::button("Up", Rule::RaiseTiebreak(list, index)));
            let buttons =
                up.into_iter().chain([Control::button("Remove", Rule::RemoveTiebreak(list, index))]);
            Cell::Controls(buttons.map(|button| button.help(step.title())).collect())
        };
        let unused = Tiebreak::ALL.iter().enumerate().filter(|(_, step)| !steps.contains(step));
        let choices = unused.map(|(index, step)| Choice::new(index.to_string(), step.title()));
        let add = Field::select(
            format!("Add a tiebreak {}", title.to_lowercase()),
            "",
            [Choice::new("", "Choose…")].into_iter().chain(choices),
        );
        let table =
            Table::of(format!("tiebreaks-{}", list as u8 + 1), title, steps.iter().copied().enumerate())
                .caption(caption)
                .column(Column::text("tiebreak", "Tiebreak"), |(index, step)| {
                    Cell::Worded(*index as f64, format!("{}. {}", index + 1, step.title()))
                })
                .column(Column::text("actions", ""), buttons);
        let listed = if steps.is_empty() {
            Block::footnote(format!("{title}: none. {caption}"))
        } else {
            table.build().into()
        };
        vec![listed, Block::Controls(vec![add.on(Rule::AddTiebreak(list))])]
    };
    let procedure = select("When only some are separated", rules.tiebreaks.procedure).on(Rule::Procedure);
    vec![
        Block::heading("Tiebreaks"),
        Block::Controls(vec![procedure]),
        Block::Columns(lists.map(section).into()),
    ]
}

fn deduction_form(context: &Context<'_>, rules: &Rules) -> Vec<Block> {
    let remove = |(index, deduction): (usize, &pennant_core::projection::Deduction)| {
        Control::button(
            format!("Remove: {}", summary::deduction(rules, deduction)),
            Rule::RemoveDeduction(index),
        )
    };
    let unit = if rules.points.is_some() { "Points taken" } else { "Wins taken" };
    let fields = vec![
        team_field(&context.season(), "Team", None, Some("Choose…")),
        Field::number(unit, "", "3"),
        Field::text("Why", "", "An ineligible player"),
    ];
    let mut blocks = vec![Block::heading("Deductions")];
    blocks.extend(
        (!rules.deductions.is_empty())
            .then(|| Block::Controls(rules.deductions.iter().enumerate().map(remove).collect())),
    );
    blocks.push(Form::new(fields, "Add a deduction", Rule::AddDeduction).into());
    blocks
}
