//! The columns of a table of standings.

use std::rc::Rc;

use pennant_core::projection::{Counted, Proofs, Tiebreak};
use pennant_core::season::{AsOf, Game, Record, Stage, Team, TeamId};
use pennant_report::{Column, Format, Mark, Shown, Table, TableBuilder};

use crate::context::Context;
use crate::views::playoffs::goals;
use crate::views::playoffs::race::Race;
use crate::words::{self, Lingo};

pub struct Sheet {
    season: Rc<AsOf>,
    lingo: Lingo,
    race: Rc<Race>,
    proofs: Rc<Proofs>,
    records: Vec<Record>,
    followed: Option<TeamId>,
    /// By team, where it has any points deducted or awarded.
    adjustments: Vec<Option<f64>>,
    /// Each team's record in its division, then in its conference.
    group_records: [Vec<Record>; 2],
}

impl Sheet {
    pub fn new(context: &Context<'_>) -> Self {
        let (season, race) = (context.season(), context.official_race());
        let within = |is_division: bool| {
            season.records(|game: &Game| {
                let [home, away]: [&Team; 2] = [game.home, game.away].map(|team| &season.teams[team]);
                let shares_conference = (&home.class, &home.conference) == (&away.class, &away.conference);
                let is_within = if is_division {
                    home.division.is_some() && home.division == away.division
                } else {
                    home.conference.is_some()
                };
                game.stage == Stage::Regular && shares_conference && is_within
            })
        };
        let mut adjustments = vec![None; season.teams.len()];
        for (team, deduction) in context.rules().rules.deductions_in(&season) {
            *adjustments[team].get_or_insert(0.0) -= deduction.points;
        }
        Self {
            adjustments,
            group_records: if season.totals.is_empty() {
                [true, false].map(within)
            } else {
                Default::default()
            },
            records: season.regular_records(),
            proofs: context.proofs(&race),
            lingo: context.lingo(),
            followed: context.chosen_team("team"),
            season,
            race,
        }
    }

    /// One table, or one pool `by_seed`. A narrow one leaves some columns to its download.
    pub fn group(&self, id: &str, name: &str, teams: &[TeamId], by_seed: bool, is_narrow: bool) -> Table {
        let plan = &self.race.plan;
        let mut cuts = Vec::new();
        if let Some((table, pool)) = teams.first().and_then(|&team| plan.groups.home_of(team)) {
            let is_whole_pool = by_seed || pool.tables.len() == 1 && !plan.needs_rating();
            cuts = if is_whole_pool { vec![pool.direct(), pool.field] } else { vec![table.automatic] };
            cuts.retain(|&cut| cut > 1 || is_whole_pool);
            cuts.extend((!by_seed).then(|| teams.len() as u32 - table.relegated));
            cuts.retain(|&cut| cut < teams.len() as u32);
        }
        let position =
            |team: &TeamId| teams.iter().position(|other| other == team).map_or(0, |index| index as u32 + 1);
        let lasts: Vec<TeamId> =
            cuts.iter().filter_map(|cut| teams.get(cut.checked_sub(1)? as usize).copied()).collect();
        let mark = |team: &TeamId| match () {
            () if lasts.contains(team) => Mark::Cut,
            () if self.followed == Some(*team) => Mark::Highlight,
            () => Mark::None,
        };
        let table = Table::of(id, if name.is_empty() { "Standings" } else { name }, teams.iter().copied())
            .marks(mark);
        let table = match by_seed {
            true => table.column(
                Column::new(
                    "position",
                    "#",
                    Format::Rank,
                    "The seeds, then the rest in the order of their claim.",
                ),
                position,
            ),
            false => table
                .column(Column::new("position", "#", Format::Rank, "Its place in the table."), |&team| {
                    self.race.standings.teams[team].place
                }),
        };
        self.columns(table, is_narrow, !by_seed && super::has_seeds(&self.race)).build()
    }

    /// Every team in one table, with its groups.
    pub fn whole(&self, teams: Vec<TeamId>) -> Table {
        let groups = &self.race.plan.groups;
        let name = |team: &TeamId| groups.home_of(*team).map(|(table, _)| table.name.as_str());
        let table = Table::of("standings", "Standings", teams)
            .marks(|&team| if self.followed == Some(team) { Mark::Highlight } else { Mark::None })
            .column_if_any(Column::text("group", goals::table_noun(&self.race.plan)), name)
            .column(
                Column::new("position", "#", Format::Rank, "Its place in its table.").shown(Shown::Page),
                |&team| self.race.standings.teams[team].place,
            );
        self.columns(table, false, true).build()
    }

    fn columns(
        &self,
        table: TableBuilder<TeamId>,
        is_narrow: bool,
        shows_seed: bool,
    ) -> TableBuilder<TeamId> {
        let (plan, standings) = (&self.race.plan, &self.race.standings.teams);
        let record = |team: &TeamId| self.records[*team];
        let extra = if is_narrow { Shown::Data } else { Shown::Wide };
        let only_if = |is_shown: bool| if is_shown { Shown::Everywhere } else { Shown::Data };
        let whole = |name, title, help| Column::new(name, title, Format::Decimal(0), help);
        let decimals = |values: &mut dyn Iterator<Item = f64>| {
            if values.map(f64::fract).any(|it| it != 0.0) { 2 } else { 0 }
        };
        let scores = decimals(&mut self.records.iter().flat_map(|it| [it.points_for, it.points_against]));
        let fractions = decimals(&mut self.adjustments.iter().flatten().copied());
        let points = Format::Decimal(decimals(&mut standings.iter().map(|it| it.points)));

        let mut table = table.column(Column::team(), |&team| words::team_cell(&self.season, team));
        let groups = [
            (Counted::Division, "division_record", "Div"),
            (Counted::Conference, "conference_record", "Conf"),
        ];
        let group_column = |table: TableBuilder<TeamId>, index: usize, title: &str, shown: Shown| {
            let column = Column::new(
                groups[index].1,
                title,
                Format::Fraction,
                "The record against teams of the same group.",
            );
            let cell = |team: &TeamId| {
                let record = self.group_records[index].get(*team).filter(|record| record.games() > 0)?;
                Some(self.lingo.record_cell(*record))
            };
            table.column_if_any(column.shown(shown), cell)
        };
        if let Some(index) = groups.iter().position(|group| group.0 == plan.ranked_by) {
            table = group_column(
                table,
                index,
                &format!("In {}", goals::table_noun(plan).to_lowercase()),
                Shown::Everywhere,
            );
        }
        table = table.column(
            whole("games", "Played", "Games played.").shown(if plan.has_points() {
                Shown::Wide
            } else {
                Shown::Data
            }),
            |team| record(team).games(),
        );
        table = match plan.has_points() {
            true => table
                .column(whole("wins", "W", "Won."), |team| record(team).wins)
                .column(
                    whole("ties", &self.lingo.tie_title()[..1], "Games that ended level.")
                        .shown(only_if(self.records.iter().any(|it| it.ties > 0))),
                    |team| record(team).ties,
                )
                .column(Column::data("losses"), |team| record(team).losses)
                .column(
                    whole("lost", "L", "Lost, and earned no point for overtime.").shown(Shown::Page),
                    |team| record(team).losses - standings[*team].overtime_losses.unwrap_or(0),
                ),
            false => self.lingo.record_columns(table, record),
        };
        let overtime = whole("overtime_losses", "OT losses", "Losses in overtime or a shootout.");
        table = table.column_if_any(overtime, |&team| standings[team].overtime_losses);
        let percentage = Column::new(
            "win_percentage",
            "Pct",
            Format::Fraction,
            format!("Win percentage, with a {} as half a win.", self.lingo.tie()),
        );
        table = table.column(
            percentage.shown(only_if(!plan.has_points() && plan.ranked_by == Counted::All)),
            |team| record(team).win_percentage(),
        );
        for (index, (counted, _, title)) in groups.into_iter().enumerate() {
            if counted != plan.ranked_by && !plan.has_points() {
                table = group_column(table, index, title, extra);
            }
        }
        let tiebreak = |team: &TeamId| standings[*team].tiebreak.map(|by| by.map_or("lots", Tiebreak::title));
        table
            .column(
                Column::new("points_for", "For", Format::Decimal(scores), "Scored in all.").shown(extra),
                |team| record(team).points_for,
            )
            .column(
                Column::new("points_against", "Against", Format::Decimal(scores), "Conceded in all.")
                    .shown(extra),
                |team| record(team).points_against,
            )
            .column(
                Column::new("difference", "Diff", Format::Signed(scores), "Scored less conceded.")
                    .shown(if plan.has_points() { Shown::Everywhere } else { Shown::Wide }),
                |team| ((record(team).points_for - record(team).points_against) * 100.0).round() / 100.0,
            )
            .column_if_any(
                Column::new(
                    "adjustment",
                    "Adjusted",
                    Format::Signed(fractions),
                    "Deducted or awarded by the league.",
                ),
                |&team| self.adjustments[team],
            )
            .column(
                Column::new("points", "Points", points, "With any bonuses and deductions.")
                    .shown(only_if(plan.has_points())),
                |&team| standings[team].points,
            )
            .column(Column::data("division_rank"), |&team| standings[team].place)
            .column(
                Column::new("seed", "Seed", Format::Rank, "Its seed, were the season to end now.")
                    .shown(only_if(shows_seed)),
                |&team| standings[team].seed,
            )
            .column(Column::data("tiebreak"), tiebreak)
            .column_if_any(
                Column::new("status", "Status", Format::Text, "Shown only once it is proven.")
                    .shown(Shown::Wide),
                |&team| goals::status(plan, &self.proofs, team),
            )
    }
}
