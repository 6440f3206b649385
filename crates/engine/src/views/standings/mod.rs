//! The Standings view: what is the official table?

mod reasons;
mod table;

use pennant_core::order::Ordered;
use pennant_core::projection::{Goal, Seeding};
use pennant_core::season::TeamId;
use pennant_report::{Action, Block, Choice, Field, Table, Text, listed, text};

use self::table::Sheet;
use super::filter::{Filter, team_field};
use super::playoffs::race::Race;
use super::playoffs::{goals, rules, rules_section};
use crate::context::Context;
use crate::{Answer, words};

/// More tables than this are shown as one long one.
const MOST_TABLES: usize = 16;
/// With more teams than this, one is hard to find by eye.
const MOST_TEAMS: usize = 40;
/// The view parameter that chooses between the tables and the seeds.
const ORDER: &str = "order";
const SEEDS: &str = "seeds";

pub fn view(context: &Context<'_>) -> Answer<Vec<Block>> {
    let (season, race, filter) = (context.season(), context.official_race(), Filter::new(context));
    let (plan, sheet) = (&race.plan, Sheet::new(context));
    let is_shown = |teams: &[TeamId]| teams.iter().any(|&team| filter.admits(&season.teams[team]));
    let mut controls = filter.controls();
    let has_seeds = has_seeds(&race);
    // Where a table's winner gets nothing by right, the seeds are what a reader means by the standings.
    let by_seed =
        has_seeds && context.view.get(ORDER).map_or(plan.places.per_table == 0, |order| order == SEEDS);
    if has_seeds {
        let choices = [Choice::new("tables", goals::table_noun(plan)), Choice::new(SEEDS, "Seed")];
        controls.insert(
            0,
            Field::tabs("Order by", if by_seed { SEEDS } else { "tables" }, choices)
                .on(Action::choose(ORDER)),
        );
    }
    let names: Vec<&str> = match by_seed {
        true => plan.groups.pools.iter().map(|pool| pool.name.as_str()).collect(),
        false => plan.groups.tables.iter().map(|table| table.name.as_str()).collect(),
    };
    let lists = if by_seed { &race.standings.pools } else { &race.standings.tables };
    let is_large = season.members().count() > MOST_TEAMS && lists.len() > 1;
    let sought = context.chosen_team("team").filter(|_| is_large);
    controls.extend(
        is_large.then(|| team_field(&season, "Find a team", sought, Some("None")).on(Action::choose("team"))),
    );
    let is_sought = |teams: &[TeamId]| sought.is_some_and(|team| teams.contains(&team));
    let mut groups: Vec<(&str, &Vec<TeamId>)> =
        names.into_iter().zip(lists).filter(|(_, teams)| is_shown(teams) || is_sought(teams)).collect();

    let mut blocks = vec![lead(context, &race, is_shown), Block::Controls(controls)];
    blocks.extend(super::data::doubts(context));
    blocks.extend(context.rules().caution.clone().map(Block::notice));
    let reasons = race.standings.reasons(plan);
    let section = |id: &str, (name, teams): (&str, &Vec<TeamId>), is_narrow: bool| {
        let about = reasons
            .iter()
            .filter(|it| teams.contains(&it.levels[0][0].0) && (it.across == by_seed || !has_seeds));
        let table = sheet.group(id, name, teams, by_seed, is_narrow);
        [table.into()].into_iter().chain(reasons::block(&season, about)).collect::<Vec<Block>>()
    };
    let is_long = groups.len() > MOST_TABLES;
    if let Some(index) = groups.iter().position(|(_, teams)| is_sought(teams)) {
        let own = if is_long { groups[index] } else { groups.remove(index) };
        blocks.extend(section("standings-own", own, false));
    }
    if is_long {
        let mut table = sheet.whole(groups.iter().flat_map(|(_, teams)| teams.iter().copied()).collect());
        table.caption =
            "Choose a team or a group above to see its own table, with its cut line and tiebreaks.".into();
        blocks.push(table.into());
    } else {
        let numbered =
            |(index, &group)| section(&format!("standings-{}", index + 1_usize), group, groups.len() > 1);
        let sections: Vec<Vec<Block>> = groups.iter().enumerate().map(numbered).collect();
        blocks.extend(if sections.len() > 1 { vec![Block::Columns(sections)] } else { sections.concat() });
        if has_seeds && !by_seed {
            let is_seeded = |level: &Vec<(TeamId, _)>| race.standings.teams[level[0].0].seed.is_some();
            let about = reasons
                .iter()
                .filter(|it| it.across && is_seeded(&it.levels[0]) && is_shown(&[it.levels[0][0].0]));
            let sentences: Vec<Text> =
                about.take(reasons::MOST_REASONS).map(|it| reasons::sentence(&season, it)).collect();
            blocks.extend(
                (!sentences.is_empty())
                    .then(|| [Block::heading("Ties for seeds"), Block::List(sentences)])
                    .into_iter()
                    .flatten(),
            );
        }
    }
    blocks.extend(rules::deductions(context).into_iter().map(Block::footnote));
    blocks.push(Block::footnote(rules::summary(context)));
    blocks.push(context.fold("rules", "League rules", || rules_section(context)));
    Ok(blocks)
}

/// Whether seeds put teams in an order that no table shows.
fn has_seeds(race: &Race) -> bool {
    let plan = &race.plan;
    let is_merged =
        plan.groups.pools.iter().any(|pool| pool.field > 0 && (pool.tables.len() > 1 || plan.needs_rating()));
    is_merged && (plan.places.seeding != Seeding::Crossed || plan.places.wild_cards > 0)
}

fn lead(context: &Context<'_>, race: &Race, is_shown: impl Fn(&[TeamId]) -> bool) -> Block {
    let (season, plan, proofs) = (context.season(), &race.plan, context.proofs(race));
    let records = season.regular_records();
    if records.iter().all(|record| record.games() == 0) {
        return Block::lead(
            "No results yet, so everyone is level",
            "Teams are listed by name until they have played.",
        );
    }
    let standing = |team: TeamId| match plan.has_points() {
        true => format!("{} points", race.standings.teams[team].points),
        false => context.lingo().record(records[team]),
    };
    let named = |team: TeamId| text![words::team(&season, team), format!(" ({})", standing(team))];
    let lists = if has_seeds(race) { &race.standings.pools } else { &race.standings.tables };
    let lists: Vec<&Vec<TeamId>> = lists.iter().filter(|teams| is_shown(teams)).collect();
    let (headline, mut detail) = match lists[..] {
        [teams] => {
            let chasers = teams.iter().skip(1).take(2).map(|&team| named(team));
            let top = text![
                "Top of the table: ",
                words::team(&season, teams[0]),
                format!(", at {}", standing(teams[0]))
            ];
            (
                top,
                if teams.len() > 1 {
                    text!["Next come ", Text::list(chasers), ". "]
                } else {
                    Text::default()
                },
            )
        }
        [one, other] if has_seeds(race) => {
            (text!["Top seeds: ", Text::list([named(one[0]), named(other[0])])], Text::default())
        }
        _ => {
            let mut leaders: Vec<TeamId> = lists.iter().map(|teams| teams[0]).collect();
            let key = |team: TeamId| (records[team].win_percentage().unwrap_or(0.0), records[team].wins);
            leaders.order_by(|a, b| key(*b).partial_cmp(&key(*a)).unwrap_or(std::cmp::Ordering::Equal));
            (
                text!["Leaders with the best records: ", Text::list(leaders.into_iter().take(2).map(named))],
                Text::default(),
            )
        }
    };
    let teams = || lists.iter().flat_map(|teams| teams.iter().copied());
    if Goal::Playoffs.is_offered(plan) && plan.games_to_come().len() > 0 {
        let proven = |fate| {
            teams()
                .filter(|&team| proofs.of(team, Goal::Playoffs) == Some(fate))
                .map(|team| words::team(&season, team))
                .collect::<Vec<_>>()
        };
        detail = match proven(true) {
            clinched if clinched.is_empty() => detail.and("Nobody is sure of a place yet. "),
            clinched => text![detail, "Sure of a place: ", listed(clinched, 4), ". "],
        };
        if plan.bracket.is_some() && !proven(false).is_empty() {
            detail = text![detail, "Eliminated: ", listed(proven(false), 4), ". "];
        }
    }
    if !context.picks().is_empty() {
        detail = detail.and("Picks do not count here.");
    }
    Block::lead(headline, detail)
}

pub fn table(context: &Context<'_>) -> Answer<Table> {
    context.rules().caution.iter().chain(&rules::deductions(context)).for_each(|note| context.note(note));
    Ok(Sheet::new(context).whole(context.official_race().standings.tables.concat()))
}
