//! The answer for a fan: who is lucky, in a sentence and two pictures.

use pennant_charts::{Axis, Cloud, Dot, Dots, Dumbbell, Ink, Line, Plot};
use pennant_core::order::most_first;
use pennant_report::{Action, Block, Chart, Format, Span, Text, listed, text};

use super::fortunes::{Fortune, Fortunes};
use super::wording;
use crate::context::Context;
use crate::views::filter::Filter;
use crate::views::ratings::TOO_FEW_GAMES;
use crate::words;

/// Every team is named in a league of up to this many. A larger one has just its extremes named.
const MOST_NAMED: usize = 36;
/// How many teams are shown from each end of the table.
const EXTREMES: usize = 6;
/// The pixels that a figure such as `−.125` takes beside a dot.
const FIGURE_ROOM: f64 = 42.0;

pub fn lead(context: &Context<'_>, fortunes: &Fortunes, teams: &[&Fortune], filter: &Filter) -> Block {
    let metric = fortunes.expectation.metric;
    let judged = judged(teams);
    let (Some(&first), Some(&last)) = (judged.first(), judged.last()) else {
        return Block::lead(format!("No team here can be judged by {} yet", wording::subject(metric)), "");
    };
    let level_with = |end: &Fortune| {
        let level = judged.iter().filter(|team| team.luck() == end.luck());
        listed(level.map(|team| words::team_named(team.name())), 2)
    };
    let year = if context.year() == 0 { String::new() } else { context.season_name() };
    let scope = [filter.name().unwrap_or_default(), &year].join(" ");
    let scope = if scope.trim().is_empty() { String::new() } else { format!(" in {}", scope.trim()) };
    let scope = format!("{scope} {}", words::through(&context.season(), context.cutoff));
    let scope = scope.trim_end();

    let has_gap =
        |team: &Fortune, sign: f64| team.extra_wins().is_some_and(|wins| sign * wins >= wording::HAIR);
    let verdict = |team| wording::verdict(team, metric, context.lingo()).unwrap_or_default();
    match (has_gap(first, 1.0), has_gap(last, -1.0)) {
        _ if judged.iter().all(|team| team.season.games() < TOO_FEW_GAMES) => {
            Block::lead("Too early to say who has been lucky", verdict(first))
        }
        (true, true) => Block::lead(
            text![
                level_with(first),
                format!(" had the most luck{scope}, and "),
                level_with(last),
                " the least"
            ],
            text![verdict(first), verdict(last)],
        ),
        (true, false) => {
            Block::lead(text![level_with(first), format!(" had the most luck{scope}")], verdict(first))
        }
        (false, true) => {
            Block::lead(text![level_with(last), format!(" had the least luck{scope}")], verdict(last))
        }
        (false, false) => Block::lead(format!("No team was lucky or unlucky{scope}"), verdict(first)),
    }
}

fn judged<'a>(teams: &[&'a Fortune]) -> Vec<&'a Fortune> {
    teams.iter().copied().filter(|team| team.is_ranked).collect()
}

fn ink(team: &Fortune) -> Ink {
    if team.luck() < Some(0.0) { Ink::Contrast } else { Ink::Accent }
}

pub fn expected_axis() -> Axis {
    Axis::new("Expected win percentage").format(Format::Fraction)
}

pub fn charts(context: &Context<'_>, teams: &[&Fortune]) -> Option<Block> {
    let teams = judged(teams);
    let charts = || [extremes(context, &teams), scatter(context, &teams)].map(|chart| vec![chart.into()]);
    (!teams.is_empty()).then(|| Block::Columns(charts().into()))
}

/// The range of the teams' win percentages, expected and actual.
fn span(teams: &[&Fortune]) -> (f64, f64) {
    let shares = teams.iter().flat_map(|team| [team.season.actual(), team.expected.unwrap_or(0.5)]);
    shares.fold((0.45, 0.55), |(least, most), share| (share.min(least), share.max(most)))
}

fn scatter(context: &Context<'_>, teams: &[&Fortune]) -> Chart {
    let (least, most) = span(teams);
    let plot = Plot::new("expected-and-actual", "Expected and actual", context.half_width())
        .caption("Teams above the line won more than expected, and those below it won less.")
        .x(expected_axis())
        .y(Axis::new("Actual win percentage").format(Format::Fraction))
        .mark(Line::new([(least, least), (most, most)], Ink::Faint).width(1.0));
    with_teams(plot, context, teams, |team| team.season.actual()).height(380.0).draw()
}

/// Adds a dot for each ranked team, and names the luckiest and unluckiest.
pub fn with_teams(
    plot: Plot,
    context: &Context<'_>,
    teams: &[&Fortune],
    height: fn(&Fortune) -> f64,
) -> Plot {
    let is_chosen = |team: &Fortune| context.view.get("team") == Some(team.name());
    let prominence =
        |team: &Fortune| if is_chosen(team) { f64::MAX } else { team.luck().map_or(0.0, f64::abs) };
    let teams = most_first(judged(teams), |team| prominence(team));
    let (named, rest) = teams.split_at(if teams.len() > MOST_NAMED { 2 * EXTREMES } else { teams.len() });

    let lingo = context.lingo();
    let place = |team: &&Fortune| (team.expected.unwrap_or(0.5), height(team));
    let dot = |team: &&Fortune| {
        let radius = if is_chosen(team) { 6.0 } else { 4.0 };
        Dot::new(place(team), ink(team))
            .radius(radius)
            .label(team.name())
            .tip(wording::tip(team, lingo))
            .team(team.name())
    };
    let others: Vec<(String, String)> =
        rest.iter().map(|team| (team.name().to_owned(), wording::tip(team, lingo))).collect();
    let describe = move |index: usize, dot: Dot| dot.team(&others[index].0).tip(&others[index].1);
    plot.mark(Cloud::new(rest.iter().map(place).collect(), Ink::Faint, describe))
        .mark(Dots::new(named.iter().map(dot)))
}

/// A line for each team, from its expected win percentage to its real one.
fn extremes(context: &Context<'_>, teams: &[&Fortune]) -> Chart {
    let (mut teams, lingo) = (teams.to_vec(), context.lingo());
    if teams.len() > 2 * EXTREMES {
        teams.drain(EXTREMES..teams.len() - EXTREMES);
    }
    let dumbbell = |(row, team): (u8, &&Fortune)| Dumbbell {
        row: row.into(),
        from: team.expected.unwrap_or(0.5),
        to: team.season.actual(),
        ink: ink(team),
        figure: wording::signed_fraction(team.luck().unwrap_or(0.0)),
        tip: wording::tip(team, lingo),
        action: Action::show_team(team.name()),
    };
    // Long names may leave the axis little over half the width, and each end needs room for a figure.
    let (least, most) = span(&teams);
    let room = (most - least) * FIGURE_ROOM / (0.57 * context.half_width() - 2.0 * FIGURE_ROOM);
    let ticks =
        (0..=10).map(|tenths| f64::from(tenths) / 10.0).map(|share| (share, wording::fraction(share)));
    Plot::new("luckiest", "The luckiest and the unluckiest", context.half_width())
        .caption("From the expected win percentage (grey) to the real one.")
        .height(56.0 + 27.0 * teams.len() as f64)
        .x(Axis::new("Win percentage").ticks(ticks).range(least - room, most + room))
        .y(Axis::categories(teams.iter().map(|team| team.name())).reversed())
        .marks((0..).zip(&teams).map(dumbbell))
        .draw()
}

pub fn different_stories(teams: &[&Fortune]) -> Option<Block> {
    let sentence = |sign: f64, rest: &str| {
        let gap = |team: &&Fortune| sign * team.story_gap().unwrap_or(0.0);
        let marked = most_first(teams.iter().copied().filter(|team| gap(team) > 0.0), gap);
        let names = listed(marked.iter().map(|team| words::team_named(team.name())), 3);
        if marked.is_empty() { Text::default() } else { text![rest, names, "."] }
    };
    let sentences = text![sentence(1.0, " Yards think more of "), sentence(-1.0, " Yards think less of ")];
    let opening = Span::strong("Points and yards tell different stories.");
    (!sentences.is_empty())
        .then(|| Block::paragraph(text![opening, sentences, " Judge these teams with care."]))
}
