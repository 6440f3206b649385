//! What teams play for, in words.

use pennant_core::projection::{Certainty, Goal, Level, Plan, Proofs};
use pennant_core::season::{Season, TeamId};
use pennant_report::{Cell, Format};

use crate::words;

pub struct Wording {
    /// In CSV, and in the address.
    pub name: &'static str,
    pub title: &'static str,
    /// Follows "the chance of".
    pub doing: String,
}

pub fn offered(plan: &Plan) -> impl Iterator<Item = Goal> + '_ {
    let order = match plan.bracket {
        Some(_) => [Goal::Playoffs, Goal::PlayIn, Goal::Table, Goal::Bye, Goal::Title, Goal::Relegation],
        None => [Goal::Title, Goal::Playoffs, Goal::Relegation, Goal::PlayIn, Goal::Table, Goal::Bye],
    };
    order.into_iter().filter(|goal| goal.is_offered(plan))
}

/// What a table is called: a division, a region, a conference, or just the table.
pub fn table_noun(plan: &Plan) -> &'static str {
    let tables = &plan.groups.tables;
    if tables.len() < 2 {
        return "Table";
    }
    let by_level = match plan.places.tables {
        Level::Division => "Division",
        Level::Conference => "Conference",
        Level::Class | Level::League => "Class",
    };
    words::conference_noun(&mut tables.iter().map(|table| &table.name)).unwrap_or(by_level)
}

pub fn wording(plan: &Plan, goal: Goal) -> Wording {
    let (has_bracket, noun) = (plan.bracket.is_some(), table_noun(plan));
    let (name, title, doing) = match goal {
        Goal::Playoffs if has_bracket => ("playoffs", "Playoffs", "making the playoffs".into()),
        Goal::Playoffs => (
            "playoffs",
            "Qualify",
            match plan.places.wild_cards {
                0 => format!("finishing in the top {}", plan.places.per_table),
                _ => "qualifying".into(),
            },
        ),
        Goal::Table => (
            "division",
            if noun == "Table" { "First" } else { noun },
            format!("winning the {}", noun.to_lowercase()),
        ),
        Goal::Bye => ("bye", "Bye", "a first-round bye".into()),
        Goal::PlayIn => ("play_in", "Play-in", "going to the play-in".into()),
        Goal::Title if has_bracket => ("title", "Title", "winning the title".into()),
        Goal::Title => ("title", "First", "finishing first".into()),
        Goal::Relegation => ("relegation", "Relegation", "relegation".into()),
    };
    Wording { name, title, doing }
}

/// A chance that reads as 0 or 100 only where it is proven.
pub fn shown(chance: f64, certainty: Certainty) -> String {
    match certainty {
        Some(true) => "100%".into(),
        Some(false) => "0%".into(),
        None => Format::Chance.show(chance),
    }
}

/// In whole percents and without the sign, where many stand side by side.
pub fn terse(chance: f64) -> String {
    crate::chances::percent(chance).replace('%', "")
}

pub fn chance_cell(chance: f64, certainty: Certainty) -> Cell {
    certainty.map_or(chance.into(), |is_sure| Cell::Worded(is_sure.into(), shown(chance, certainty)))
}

/// The most that is proven of a team, or nothing.
pub fn status(plan: &Plan, proofs: &Proofs, team: TeamId) -> String {
    let is = |goal: Goal, certainty| goal.is_offered(plan) && proofs.of(team, goal) == Some(certainty);
    let status = match plan.bracket {
        Some(_) if is(Goal::Title, true) => "Champion",
        None if is(Goal::Title, true) => "Clinched first",
        Some(_) if is(Goal::Playoffs, true) && is(Goal::Title, false) => "Knocked out",
        _ if is(Goal::Bye, true) => "Clinched bye",
        _ if is(Goal::Table, true) && plan.groups.tables.len() > 1 && plan.places.per_table > 0 => {
            return format!("Clinched {}", table_noun(plan).to_lowercase());
        }
        _ if is(Goal::Playoffs, true) => "Clinched",
        _ if is(Goal::Relegation, true) => "Relegated",
        Some(_) if is(Goal::Playoffs, false) => "Eliminated",
        _ if is(Goal::PlayIn, true) => "Play-in",
        _ => "",
    };
    status.to_owned()
}

/// A team's table without the name of its pool, such as `East` in the AFC.
pub fn short_table_name(plan: &Plan, team: TeamId) -> &str {
    let Some((table, pool)) = plan.groups.home_of(team) else { return "" };
    table.name.strip_prefix(&pool.name).filter(|rest| !rest.is_empty()).unwrap_or(&table.name).trim()
}

/// `AFC: the odds`, or `The odds` where the group has no name.
pub fn headed(group: &str, subject: &str) -> String {
    if group.is_empty() { format!("The {subject}") } else { format!("{group}: the {subject}") }
}

pub fn name(season: &Season, team: TeamId) -> &str {
    &season.teams[team].name
}
