//! The table of luck, with its bars.

use pennant_core::expectation::{Correlation, DIFFERENT_STORIES, Figures};
use pennant_core::maths::mean;
use pennant_report::{Cell, Column, Format, Mark, Shown, Table, TableBuilder, counted};

use super::fortunes::{Fortune, Fortunes};
use super::wording;
use crate::context::Context;
use crate::words::{self, Lingo};
use crate::{Answer, refuse};

type Builder<'a> = TableBuilder<&'a Fortune>;

pub fn luck_table(context: &Context<'_>) -> Answer<Table> {
    let fortunes = Fortunes::new(context, &context.chosen_seasons());
    if let Some(why) = fortunes.missing_metric(context) {
        return refuse(why);
    }
    fortunes.cautions(context).into_iter().for_each(|caution| context.note(caution));
    context.note(wording::formula(&fortunes, context.lingo()));
    let pairs = fortunes
        .teams
        .iter()
        .filter_map(|team| Some((figures(&fortunes, team)?.difference(), team.season.actual())));
    if let Some(correlation) = Correlation::of(pairs.clone()) {
        let teams = counted(pairs.count(), "team-season");
        context
            .note(format!("Over {teams}, the correlation of win percentage with F − A is {correlation:.3}."));
    }
    Ok(table(context, &fortunes, &fortunes.teams.iter().collect::<Vec<_>>()))
}

fn figures(fortunes: &Fortunes, team: &Fortune) -> Option<Figures> {
    team.season.tally.figures(fortunes.expectation.metric)
}

fn wide(name: &str, title: &str, format: Format, help: impl Into<String>) -> Column {
    Column::new(name, title, format, help).shown(Shown::Wide)
}

fn signed(share: Option<f64>) -> Option<Cell> {
    share.map(|share| Cell::Worded(share, wording::signed_fraction(share)))
}

pub fn table(context: &Context<'_>, fortunes: &Fortunes, teams: &[&Fortune]) -> Table {
    let (subject, lingo) = (wording::subject(fortunes.expectation.metric), context.lingo());
    let title = format!("Luck by {subject} {}", words::through(&context.season(), context.cutoff));
    let expected = format!("The win percentage that its {subject} would usually bring.");
    let has_unranked = teams.iter().any(|team| !team.is_ranked);
    let unranked = if has_unranked { " Teams with too little to go on are in grey." } else { "" };
    let luck = "The actual win percentage minus the expected.";

    let mut table = Table::of("luck", title.trim_end(), teams.iter().copied())
        .caption(format!("The bars show the actual win percentage minus the expected.{unranked}"))
        .column(Column::data("season"), |team| team.season.year)
        .column(Column::team(), |team| Cell::team(team.name()))
        .column(Column::new("bars", "Luck", Format::Fraction, luck).shown(Shown::Bars), |team| {
            signed(team.luck())
        })
        .column(Column::new("gap", "Gap", Format::Fraction, luck).shown(Shown::Page), |team| {
            signed(team.luck())
        });
    if context.is_edited() {
        table = what_if_column(table, context);
    }
    let is_adjusted = teams.iter().any(|team| team.adjusted.is_some());
    let column = |name, title, format, help: &str| Column::new(name, title, format, help);
    table = table.column(
        column("extra_wins", "Extra wins", Format::Signed(1), "Wins above those expected."),
        |team| team.extra_wins(),
    );
    table = close_columns(lingo.record_columns(table, |team| team.season.record), fortunes.close_margin, lingo)
        .column(
            column(
                "expected_wins",
                "Expected wins",
                Format::Decimal(1),
                "The expected win percentage times the games played.",
            ),
            |team| Some(team.expected? * team.season.games()),
        )
        .column(
            column("actual", "Actual", Format::Fraction, &format!("The win percentage. A {} is half a win.", lingo.tie())),
            |team| team.season.actual(),
        )
        .column(column("expected", "Expected", Format::Fraction, &expected), |team| team.expected)
        .column(Column::data("luck"), |team| signed(team.luck()))
        .column(
            column(
                "adjusted",
                "Adjusted",
                Format::Fraction,
                "The expected win percentage had every opponent been an average team of its class. It needs four games.",
            ).shown(if is_adjusted { Shown::Everywhere } else { Shown::Data }),
            |team| team.adjusted,
        );
    story_columns(figure_columns(table, fortunes, lingo))
        .column(Column::data("exponent"), |_| fortunes.expectation.formula.exponent())
        .marks(|team| match (context.view.get("team") == Some(team.name()), team.ranked_luck()) {
            (true, _) => Mark::Highlight,
            (false, None) => Mark::Muted,
            (false, Some(_)) => Mark::None,
        })
        .build()
}

fn what_if_column<'a>(table: Builder<'a>, context: &Context<'_>) -> Builder<'a> {
    let mut before = vec![None; context.season().teams.len()];
    for team in &Fortunes::shown(&context.real()).teams {
        before[team.season.id] = team.extra_wins();
    }
    table.column(
        Column::new(
            "extra_wins_change",
            "Change",
            Format::Move(1),
            "How far the what-if moves its luck, in wins.",
        ),
        |team| {
            Some(
                team.extra_wins()?
                    - before
                        .get(team.season.id)
                        .filter(|_| team.season.year == context.year())
                        .copied()??,
            )
        },
    )
}

fn close_columns(table: Builder<'_>, margin: f64, lingo: Lingo) -> Builder<'_> {
    let help = format!("Its record in games decided by {margin} or less. It sorts by wins minus losses.");
    table
        .column_if_any(
            Column::new("close", "Close games", Format::Signed(0), help).shown(Shown::Page),
            |team| {
                team.close.map(|record| {
                    Cell::Worded(f64::from(record.wins) - f64::from(record.losses), lingo.record(record))
                })
            },
        )
        .column_if_any(Column::data("close_wins"), |team| team.close.map(|record| record.wins))
        .column_if_any(Column::data("close_losses"), |team| team.close.map(|record| record.losses))
        .column_if_any(Column::data("close_ties"), |team| team.close.map(|record| record.ties))
}

fn figure_columns<'a>(table: Builder<'a>, fortunes: &Fortunes, lingo: Lingo) -> Builder<'a> {
    let typical = mean(fortunes.teams.iter().filter_map(|team| Some(figures(fortunes, team)?.scored)));
    let format = wording::figure_format(typical.unwrap_or(0.0));
    let [scored, allowed] =
        wording::figure_titles(fortunes.expectation.metric, lingo).map(|title| format!("{title}."));
    table
        .column(wide("for", "For", format, scored), |team| Some(figures(fortunes, team)?.scored))
        .column(wide("against", "Against", format, allowed), |team| Some(figures(fortunes, team)?.allowed))
}

fn story_columns(table: Builder<'_>) -> Builder<'_> {
    let help = format!(
        "Marks a team whose expected win percentages by yards and by points are {} or more apart.",
        wording::fraction(DIFFERENT_STORIES)
    );
    let story = |team: &&Fortune| {
        let gap = team.story_gap()?;
        Some(Cell::Worded(
            gap,
            format!("{} {}", if gap > 0.0 { "Better" } else { "Worse" }, wording::signed_fraction(gap)),
        ))
    };
    table
        .column_if_any(Column::data("expected_by_points"), |team| team.stories.map(|(points, _)| points))
        .column_if_any(Column::data("expected_by_yards"), |team| team.stories.map(|(_, yards)| yards))
        .column_if_any(Column::new("story", "Yards say", Format::Fraction, help).shown(Shown::Page), story)
        .column_if_any(Column::data("stories_differ"), |team| {
            team.stories.map(|_| team.story_gap().is_some())
        })
}
