//! The table of ratings, with its bars.

use pennant_core::order::Ordered;
use pennant_core::ratings::shared_ranks;
use pennant_core::season::{Season, TeamId};
use pennant_report::{Cell, Column, Format, Mark, Shown, Table, TableBuilder};

use crate::context::{Context, Rated};
use crate::views::filter::Filter;
use crate::views::what_if;
use crate::words;

/// `on_page` adds last week's rank, which costs a second fit.
pub fn ratings(
    context: &Context<'_>,
    rated: &Rated,
    teams: &[TeamId],
    filter: &Filter,
    on_page: bool,
) -> Table {
    let (season, about) = (context.season(), rated.about);
    let (ranks, ratings, format) =
        (&rated.ranking.ranks, &rated.fit.ratings, words::rating_format(about.scale));
    let (records, lingo) = (season.rated_records(), context.lingo());
    let meaning = lingo.meaning(about);
    let schedules = schedule_strengths(&season, rated);
    let title =
        [filter.name().unwrap_or_default(), about.title, "ratings", &words::through(&season, context.cutoff)]
            .join(" ");

    let mut table = Table::of("ratings", title.trim(), teams.iter().copied()).caption(&meaning).column(
        Column::new("rank", "Rank", Format::Rank, "Its place in the whole league. Equal teams share one."),
        |&team| ranks[team],
    );
    if on_page && !context.is_edited() {
        table = last_week_columns(table, context, rated);
    }
    table = table
        .column(Column::team(), |&team| words::team_cell(&season, team))
        .column(Column::new("rating", "Rating", format, &meaning), |&team| ratings[team]);
    if context.is_edited() {
        table = what_if_columns(table, context, rated);
    }
    // A phone has room for the what-if's change or for the bars.
    if !(context.is_phone() && context.is_edited()) {
        table = table.column(
            Column::new("bars", "Against average", format, "The rating, as a bar from the average team.")
                .shown(Shown::Bars),
            |&team| {
                ratings[team].map(|rating| Cell::Worded(about.scale.strength(rating), format.show(rating)))
            },
        );
    }
    let wide =
        |name, title, format, help| Column::new(name, title, format, lingo.scoring(help)).shown(Shown::Wide);
    table = lingo
        .record_columns(table, |&team| records[team])
        .column(wide("points_for", "For", Format::Decimal(0), "Points scored in the rated games."), |&team| {
            records[team].points_for
        })
        .column(
            wide("points_against", "Against", Format::Decimal(0), "Points allowed in the rated games."),
            |&team| records[team].points_against,
        )
        .column(
            Column::new(
                "schedule",
                "Schedule",
                format,
                "Strength of schedule: the average rating of the opponents played.",
            ),
            |&team| schedules[team],
        );
    for (index, column) in rated.fit.columns.iter().enumerate() {
        let shown = if index == 0 { Shown::Everywhere } else { Shown::Wide };
        table = table.column(
            Column::new(column.name, column.title, words::figure_format(column), lingo.scoring(column.help))
                .shown(shown),
            |&team| column.values[team],
        );
    }
    group_columns(table, &season, rated, filter)
        .marks(|&team| match (context.view.get("team") == Some(&season.teams[team].name), ranks[team]) {
            (true, _) => Mark::Highlight,
            (false, None) => Mark::Muted,
            (false, Some(_)) => Mark::None,
        })
        .build()
}

/// The mean rating of each team's opponents, once for each game.
pub fn schedule_strengths(season: &Season, rated: &Rated) -> Vec<Option<f64>> {
    let mut sums = vec![(0.0, 0.0); season.teams.len()];
    for side in season.rated().flat_map(|(game, _)| game.sides()) {
        if let Some(rating) = rated.fit.ratings[side.opponent] {
            sums[side.team] =
                (sums[side.team].0 + rated.about.scale.strength(rating), sums[side.team].1 + 1.0);
        }
    }
    sums.into_iter()
        .map(|(sum, games)| (games > 0.0).then(|| rated.about.scale.rating(sum / games)))
        .collect()
}

fn places_gained(before: &[Option<usize>], now: &Rated, team: TeamId) -> Option<i64> {
    Some((*before.get(team)?)? as i64 - now.ranking.ranks[team]? as i64)
}

fn last_week_columns(
    table: TableBuilder<TeamId>,
    context: &Context<'_>,
    rated: &Rated,
) -> TableBuilder<TeamId> {
    let Some(last_week) = context.week_by_week().into_iter().rev().nth(1) else { return table };
    let ranks_then = |moment: &Context<'_>| {
        moment.rated(context.model()).map(|then| then.ranking.ranks.clone()).unwrap_or_default()
    };
    let before = context
        .gather("Ranking last week", rated.about.name, &[last_week], ranks_then)
        .pop()
        .unwrap_or_default();
    let help = "Places gained or lost since last week.";
    table
        .column(Column::new("move", "Move", Format::Move(0), help).shown(Shown::Wide), |&team| {
            places_gained(&before, rated, team)
        })
        .column(
            Column::new("last_week", "Last", Format::Rank, "Its rank last week.").shown(Shown::Wide),
            |&team| before.get(team).copied(),
        )
}

fn what_if_columns(
    table: TableBuilder<TeamId>,
    context: &Context<'_>,
    rated: &Rated,
) -> TableBuilder<TeamId> {
    let Ok(real) = context.real().rated(context.model()) else { return table };
    let format = what_if::shift_format(rated.about.scale);
    table
        .column(
            Column::new("rating_change", "Change", format, "How far the what-if moves the rating."),
            |&team| what_if::shift(&real, rated, team),
        )
        .column(
            Column::new(
                "rank_change",
                "Places",
                Format::Move(0),
                "Places gained or lost through the what-if.",
            )
            .shown(Shown::Wide),
            |&team| places_gained(&real.ranking.ranks, rated, team),
        )
}

/// Class and conference with the rank in each, and the part of a schedule that falls into several.
fn group_columns(
    mut table: TableBuilder<TeamId>,
    season: &Season,
    rated: &Rated,
    filter: &Filter,
) -> TableBuilder<TeamId> {
    let teams = &season.teams;
    let grouped =
        |table: TableBuilder<TeamId>, name: &str, title: &str, groups: Vec<Option<(Option<&str>, &str)>>| {
            let places = ranks_within(&groups, &rated.ranking.ranks);
            let label = |team: TeamId| {
                let (_, group) = groups[team]?;
                Some(places[team].map_or_else(
                    || group.to_owned(),
                    |place| format!("{group} · {}", pennant_report::ordinal(place)),
                ))
            };
            let help = format!("Its {}, and its rank there.", title.to_lowercase());
            table
                .column_if_any(
                    Column::new(format!("{name}_place"), title, Format::Text, help).shown(Shown::Page),
                    |&team| label(team),
                )
                .column_if_any(Column::data(name), |&team| groups[team].map(|group| group.1))
                .column_if_any(Column::data(format!("{name}_rank")), |&team| places[team])
        };
    if filter.has_classes() {
        table = grouped(
            table,
            "class",
            "Class",
            teams.iter().map(|team| Some((None, team.class.as_deref()?))).collect(),
        );
    }
    let conferences = teams.iter().map(|team| Some((team.class.as_deref(), team.conference.as_deref()?)));
    table = grouped(table, "conference", filter.conference_noun(), conferences.collect());

    let parts = &rated.ranking.parts;
    if season.members().any(|team| parts.of[team] > Some(0)) {
        let help = "Teams in different parts of the schedule are joined by no chain of games.";
        table = table.column(Column::new("part", "Part", Format::Rank, help), |&team| {
            parts.of[team].map(|part| part + 1)
        });
    }
    table
}

fn ranks_within<G: Ord>(groups: &[Option<G>], ranks: &[Option<usize>]) -> Vec<Option<usize>> {
    let mut teams: Vec<TeamId> = (0..groups.len()).filter(|&team| groups[team].is_some()).collect();
    teams.order_by_key(|&team| &groups[team]);
    let mut within = vec![None; groups.len()];
    for group in teams.chunk_by(|&a, &b| groups[a] == groups[b]) {
        let merits: Vec<Option<f64>> =
            group.iter().map(|&team| ranks[team].map(|rank| -(rank as f64))).collect();
        group.iter().zip(shared_ranks(&merits)).for_each(|(&team, place)| within[team] = place);
    }
    within
}
