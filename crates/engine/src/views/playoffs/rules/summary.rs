//! The rules in force, in a few sentences.

use pennant_core::projection::{Bonus, Counted, Deduction, Rules, Tiebreak};
use pennant_core::ratings::model_named;
use pennant_report::{Text, counted};

use super::options::{Options, Ranking};
use crate::context::Context;
use crate::views::playoffs::goals::table_noun;

pub fn summary(context: &Context<'_>) -> String {
    let in_force = context.rules();
    let rules = &in_force.rules;
    let mut summary = format!("{}: ranked by {}", rules.name, Ranking::of(rules).label().to_lowercase());
    if rules.ranked_by != Counted::All {
        summary += &format!(" in {}", rules.ranked_by.label().to_lowercase());
    }
    if let Some(points) = &rules.points {
        let overtime = points
            .overtime_loss
            .filter(|&it| it != points.loss)
            .map(|it| format!("{it} for an overtime loss"));
        let draw = (!rules.no_ties).then(|| format!("{} for a {}", points.draw, context.lingo().tie()));
        let parts = [Some(format!("{} for a win", points.win)), draw, overtime].into_iter().flatten();
        summary += &format!(", with {}", Text::list(parts.chain(points.bonuses.iter().map(bonus))));
    }
    let steps = rules.tiebreaks.within.iter().map(|step| Tiebreak::title(*step)).chain(["lots"]);
    summary += &format!(". Tiebreaks, in order: {}.", steps.collect::<Vec<_>>().join("; "));
    summary + &qualifying(context)
}

/// Who qualifies and who goes down. Each sentence starts with a space.
pub fn qualifying(context: &Context<'_>) -> String {
    let (in_force, race) = (context.rules(), context.official_race());
    let (rules, noun) = (&in_force.rules, table_noun(&race.plan).to_lowercase());
    let (places, mut summary) = (&rules.places, String::new());
    let of_table = if race.plan.groups.tables.len() > 1 { format!(" of each {noun}") } else { String::new() };
    let top = match places.per_table {
        0 => None,
        1 => Some(format!("the winner{of_table}")),
        count => Some(format!("the top {count}{of_table}")),
    };
    let by =
        places.wild_cards_by.as_deref().and_then(model_named).map_or("record", |model| model.about().title);
    let pools: Vec<&str> = race.plan.groups.pools.iter().map(|pool| pool.name.as_str()).collect();
    let each = if pools.len() > 1 {
        format!(" in each of {}", pennant_report::listed(pools, 2))
    } else {
        String::new()
    };
    let wild = (places.wild_cards > 0).then(|| {
        format!(
            "{} by {by}{each}",
            counted(places.wild_cards as usize, if top.is_some() { "wild card" } else { "team" })
        )
    });
    let qualifiers = Text::list(top.into_iter().chain(wild));
    if !qualifiers.is_empty() {
        summary += &format!(" Places go to {qualifiers}.");
    }
    if rules.bracket.as_ref().is_some_and(|bracket| bracket.play_in) {
        summary += " The last four of them meet in a play-in for two places.";
    }
    if places.relegated > 0 {
        summary += &format!(" Relegation takes the last {}{of_table}.", places.relegated);
    }
    summary
}

pub fn bonus(bonus: &Bonus) -> String {
    format!("{} for {} {}", bonus.points, bonus.feat.label().to_lowercase(), bonus.threshold)
}

pub fn deduction(rules: &Rules, deduction: &Deduction) -> String {
    let (amount, unit) = (deduction.points.abs(), if rules.points.is_some() { "point" } else { "win" });
    let verb = if deduction.points < 0.0 { "awarded" } else { "deducted" };
    let note = if deduction.note.is_empty() { String::new() } else { format!(" ({})", deduction.note) };
    format!("{}, {amount} {unit}{} {verb}{note}", deduction.team, if amount == 1.0 { "" } else { "s" })
}

/// Those that apply to this season, a sentence each.
pub fn deductions(context: &Context<'_>) -> Vec<String> {
    let in_force = context.rules();
    let due = in_force.rules.deductions_in(context.recorded());
    due.map(|(_, it)| deduction(&in_force.rules, it) + ".").collect()
}
