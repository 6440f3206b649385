//! The table of odds, and the heat map of seeds or places.

use std::rc::Rc;

use pennant_core::order::Ordered;
use pennant_core::projection::{Counted, Goal, Measure, Method, Odds, Outlook, expected_wins_so_far};
use pennant_core::season::TeamId;
use pennant_report::{Cell, Column, Format, Mark, Shown, Table, TableBuilder, ordinal};

use super::goals::{self, chance_cell, wording};
use super::race::Projection;
use crate::context::Context;
use crate::{Answer, words};

/// With fewer runs than this, each chance of qualifying shows its sampling error.
const ROUGH_RUNS: u64 = 5000;
/// Rounds further than this from the title are left to the download.
const MOST_ROUNDS: u32 = 4;

impl Projection {
    pub fn cell(&self, team: TeamId, goal: Goal) -> Cell {
        chance_cell(self.odds.chance(team, goal), self.proofs.of(team, goal))
    }

    pub fn shown(&self, team: TeamId, goal: Goal) -> String {
        goals::shown(self.odds.chance(team, goal), self.proofs.of(team, goal))
    }

    /// What most of the league is playing for.
    pub fn main_goal(&self) -> Goal {
        let plan = &self.race.plan;
        let is_open =
            |goal: &Goal| plan.groups.members.iter().any(|&it| self.proofs.of(it as usize, *goal).is_none());
        goals::offered(plan).find(is_open).unwrap_or(Goal::Title)
    }

    /// From the best prospects to the worst.
    pub fn in_order(&self, teams: impl Iterator<Item = TeamId>) -> Vec<TeamId> {
        let (standings, has_bracket) = (&self.race.standings.teams, self.race.plan.bracket.is_some());
        let key = |team: TeamId| {
            let spots = self.odds.spots(team);
            let beyond = (1.0 - spots.iter().sum::<f64>()) * spots.len() as f64;
            let spot =
                spots.iter().zip(0..).map(|(chance, spot)| chance * f64::from(spot)).sum::<f64>() + beyond;
            let [playoffs, title] = [Goal::Playoffs, Goal::Title].map(|goal| self.odds.chance(team, goal));
            let lead = if has_bracket { [-(100.0 * playoffs).round(), -title] } else { [0.0; 2] };
            let stage = standings[team].stage.filter(|_| playoffs == 1.0).map_or(99.0, f64::from);
            [lead[0], lead[1], stage, -playoffs * f64::from(has_bracket), spot, -standings[team].points]
                .map(|value| (value * 1e6) as i64)
        };
        let mut teams: Vec<TeamId> = teams.collect();
        teams.order_by_key(|&team| key(team));
        teams
    }
}

/// Such as `9–12`: four seasons in five end within it.
pub fn likely_range(outlook: &Outlook) -> Option<String> {
    let (low, high) = (outlook.quantile(0.1)?, outlook.quantile(0.9)?);
    Some(if low == high { low.to_string() } else { format!("{low}–{high}") })
}

pub fn expected_so_far(context: &Context<'_>) -> Answer<Rc<Vec<f64>>> {
    let model = context.chance_model();
    let predictor = context.predictor(model)?;
    Ok(context.cached(("expected wins", model.about().name), || {
        expected_wins_so_far(&context.season(), &*predictor)
    }))
}

pub fn table(
    context: &Context<'_>,
    projection: &Projection,
    id: &str,
    title: &str,
    teams: &[TeamId],
) -> Answer<Table> {
    let (season, plan) = (context.season(), &projection.race.plan);
    let (records, expected) = (season.regular_records(), expected_so_far(context)?);
    let tables = || teams.iter().map(|&team| plan.groups.table_of[team]);
    let noun = goals::table_noun(plan);
    let mut table = Table::of(id, title, teams.iter().copied())
        .column(Column::team(), |&team| words::team_cell(&season, team));
    if tables().min() != tables().max() {
        table = table.column(Column::text("group", noun).shown(Shown::Wide), |&team| {
            goals::short_table_name(plan, team)
        });
    }
    let lingo = context.lingo();
    table = table
        .column_if_any(lingo.record_column(), |&team| {
            (!plan.has_points()).then(|| lingo.record_cell(records[team]))
        })
        .column(Column::data("wins_so_far"), |&team| records[team].wins)
        .column(Column::data("expected_so_far"), |&team| expected[team]);
    let official = &context.official_race().standings.teams;
    if plan.has_points() {
        let column =
            Column::new("points_so_far", "Points", Format::Decimal(0), "Points so far, without picks.");
        table = table
            .column(column, |&team| Cell::Worded(official[team].points, official[team].points.to_string()));
    } else if plan.ranked_by != Counted::All {
        let column = Column::new(
            "group_record",
            format!("In {}", noun.to_lowercase()),
            Format::Fraction,
            "The record that orders its table.",
        );
        table = table.column(column.shown(Shown::Page), |&team| lingo.record_cell(official[team].record));
    }
    if season.played().next().is_some() {
        let help = "Wins so far, less those that the model would expect from the same games.";
        let luck = Column::new("luck", "Over model", Format::Signed(1), help).shown(Shown::Wide);
        table = table.column(luck, |&team| f64::from(records[team].wins) - expected[team]);
    }
    table = final_columns(table, context, projection, teams);
    table = chance_columns(table, context, projection, teams);
    let status =
        Column::new("status", "Status", Format::Text, "Shown only once it is proven.").shown(Shown::Wide);
    let followed = context.chosen_team("team");
    let mark = |team: &TeamId| if Some(*team) == followed { Mark::Highlight } else { Mark::None };
    Ok(table.column_if_any(status, |&team| goals::status(plan, &projection.proofs, team)).marks(mark).build())
}

fn final_columns(
    table: TableBuilder<TeamId>,
    context: &Context<'_>,
    projection: &Projection,
    teams: &[TeamId],
) -> TableBuilder<TeamId> {
    let (plan, task) = (&projection.race.plan, &projection.task);
    let key = ("outlooks", context.chance_model().about().name, &projection.race.picks, teams);
    let rows = context.cached(key, || {
        let mut rows = vec![(0.0, None, None); context.season().teams.len()];
        for &team in teams {
            let wins = Outlook::new(task, team, Measure::WINS);
            let points = plan.has_points().then(|| Outlook::new(task, team, Measure::of_table(plan, team)));
            let range = likely_range(points.as_ref().unwrap_or(&wins));
            rows[team] = (wins.mean, points.map(|it| it.mean), range);
        }
        rows
    });
    let is_over = plan.games_to_come().len() == 0;
    let shown = if is_over { Shown::Data } else { Shown::Wide };
    let wins = Column::new(
        "wins",
        "Final wins",
        Format::Decimal(1),
        "The wins to expect by the end of the regular season.",
    );
    let points = Column::new(
        "points",
        "Final points",
        Format::Decimal(1),
        "The points to expect by the end of the season.",
    );
    let range =
        Column::new("likely_range", "Likely", Format::Text, "Four seasons in five end within this range.");
    table
        .column(wins.shown(if plan.has_points() { Shown::Data } else { shown }), |&team| rows[team].0)
        .column_if_any(points.shown(shown), |&team| rows[team].1)
        .column(range.shown(shown), |&team| rows[team].2.clone())
}

fn chance_columns(
    mut table: TableBuilder<TeamId>,
    context: &Context<'_>,
    projection: &Projection,
    teams: &[TeamId],
) -> TableBuilder<TeamId> {
    let Projection { race, odds, proofs, .. } = projection;
    let (plan, main, before) = (&race.plan, projection.main_goal(), context.odds_before());
    let is_phone = context.half_width() == context.width();
    let offered: Vec<Goal> = goals::offered(plan).collect();
    // The command line promises these three, whatever the rules.
    let promised =
        [Goal::Playoffs, Goal::Table, Goal::Title].into_iter().filter(|goal| !offered.contains(goal));
    for goal in offered.iter().copied().chain(promised) {
        let is_crowded_out =
            is_phone && goal != main && (goal != Goal::Title || before.is_some()) && plan.bracket.is_some();
        if goal == Goal::Title {
            table = round_columns(table, projection, teams, is_phone);
        }
        let wording = wording(plan, goal);
        let column = Column::new(
            wording.name,
            wording.title,
            Format::Chance,
            format!("The chance of {}.", wording.doing),
        );
        let shown = if offered.contains(&goal) && !is_crowded_out { Shown::Heat } else { Shown::Data };
        table = table.column(column.shown(shown), |&team| projection.cell(team, goal));
        if goal != main {
            continue;
        }
        if odds.method == Method::Simulation && odds.runs() < ROUGH_RUNS {
            let help =
                "The sampling error: nineteen times in twenty, more runs would move the chance by less.";
            let error = |team: &TeamId| {
                proofs.of(*team, goal).is_none().then(|| odds.sampling_error(odds.chance(*team, goal)))
            };
            table = table.column(Column::new("error", "±", Format::Percent(1), help), error);
        }
        if let Some(before) = &before {
            let column = Column::new(
                "change",
                "Change",
                Format::Move(1),
                "Percentage points gained or lost by this what-if.",
            );
            table =
                table.column(column, |&team| 100.0 * (odds.chance(team, goal) - before.chance(team, goal)));
        }
    }
    table
}

/// The chance of reaching each round after the first.
fn round_columns(
    mut table: TableBuilder<TeamId>,
    projection: &Projection,
    teams: &[TeamId],
    is_phone: bool,
) -> TableBuilder<TeamId> {
    let Projection { race, odds, proofs, .. } = projection;
    let (groups, Some(bracket)) = (&race.plan.groups, &race.plan.bracket) else { return table };
    let rounds = teams.iter().filter_map(|&team| Some(groups.cups[groups.home_of(team)?.1.cup].rounds)).max();
    for left in (1..rounds.unwrap_or(0)).rev() {
        let title = bracket.round_name(left);
        let column = Column::new(
            format!("last_{}", 1_u64 << left),
            &title,
            Format::Chance,
            format!("The chance of reaching this round: {title}."),
        );
        let shown = if is_phone || left > MOST_ROUNDS { Shown::Data } else { Shown::Heat };
        table = table.column(column.shown(shown), |&team| {
            chance_cell(odds.reaches(team, left), proofs.reaches(team, left))
        });
    }
    table
}

/// Each team's chance of each seed or place, in whole percents so that twenty fit across.
pub fn heat_map(
    context: &Context<'_>,
    projection: &Projection,
    id: &str,
    group: &str,
    teams: &[TeamId],
) -> Table {
    let (season, plan, odds): (_, _, &Odds) = (context.season(), &projection.race.plan, &projection.odds);
    let (is_seed, noun) = (odds.are_spots_seeds(), if odds.are_spots_seeds() { "seed" } else { "place" });
    let size = |team: &TeamId| {
        plan.groups
            .home_of(*team)
            .map(|(table, pool)| if is_seed { pool.field as usize } else { table.seats.len() })
    };
    let mut rows: Vec<(TeamId, Vec<f64>)> = teams.iter().map(|&team| (team, odds.spots(team))).collect();
    let mean = |spots: &[f64]| {
        spots.iter().rev().zip(1..).map(|(chance, worth)| chance * f64::from(worth)).sum::<f64>()
    };
    let table_of = |team: TeamId| plan.groups.table_of[team].filter(|_| !is_seed);
    rows.order_by(|a, b| table_of(a.0).cmp(&table_of(b.0)).then(mean(&b.1).total_cmp(&mean(&a.1))));
    let spots =
        teams.iter().filter_map(size).max().unwrap_or(0).min(rows.first().map_or(0, |row| row.1.len()));
    let is_mixed = rows.first().map(|row| table_of(row.0)) != rows.last().map(|row| table_of(row.0));
    let lasts: Vec<TeamId> = rows
        .windows(2)
        .filter(|pair| table_of(pair[0].0) != table_of(pair[1].0))
        .map(|pair| pair[0].0)
        .collect();

    let title = goals::headed(group, &format!("chance of each {noun}"));
    let mut table = Table::of(id, title, rows)
        .caption("In percent. A dot is under 1, and a blank is proven impossible.")
        .column(Column::team(), |row| words::team_cell(&season, row.0))
        .marks(|row| if lasts.contains(&row.0) { Mark::Cut } else { Mark::None });
    if is_mixed {
        table = table.column(Column::text("group", goals::table_noun(plan)), |row| {
            goals::short_table_name(plan, row.0)
        });
    }
    for spot in 1..=spots {
        let help = format!("The chance of finishing in {} {noun}.", ordinal(spot));
        let column =
            Column::new(format!("{noun}_{spot}"), spot.to_string(), Format::Chance, help).shown(Shown::Heat);
        table = table.column(column, |(team, chances)| {
            let chance = chances[spot - 1];
            let is_beyond = size(team) < Some(spot);
            Cell::Worded(
                chance,
                match projection.proofs.spot(plan, *team, is_seed, spot as u32) {
                    Some(true) => "100".into(),
                    certainty if is_beyond || certainty.is_some() => String::new(),
                    _ if chance < 0.01 => "·".into(),
                    _ => goals::terse(chance),
                },
            )
        });
    }
    table.build()
}
