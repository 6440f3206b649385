//! The pictures of the Accuracy view.

use std::ops::RangeInclusive;

use pennant_charts::{Axis, Dot, Dots, Ink, Line, Plot, Rule};
use pennant_core::backtest::{Bin, Measure};
use pennant_report::{Chart, Format, counted};

use super::board::{Board, Entrant, LINE, Row, Standings};
use super::measures::Shape;

/// A calibration plot has a bin for about this many games, within [`BINS`].
const GAMES_A_BIN: usize = 100;
const BINS: (usize, usize) = (5, 10);
/// A point of the weekly chart rests on this many games, if that leaves enough points.
const GAMES_A_POINT: usize = 40;
const FEWEST_POINTS: usize = 8;

/// Each entrant's distance from the leader, with its interval.
pub fn gaps(Standings { leader, rows }: &Standings<'_>, shape: &Shape, width: f64) -> Chart {
    let ink = |row: &Row<'_>| match row.gap {
        _ if row.entrant.name == LINE => Ink::Contrast,
        Some(gap) if !gap.could_be_luck() => Ink::Muted,
        _ => Ink::Accent,
    };
    let placed = || rows.iter().zip((0..).map(f64::from));
    let interval = |(row, place): (&Row<'_>, f64)| {
        row.gap.map(|gap| Line::new([(gap.low, place), (gap.high, place)], ink(row).at(0.55)))
    };
    let dot = |(row, place): (&Row<'_>, f64)| {
        let gap = row.gap.map(|gap| {
            let [mean, low, high] = [gap.mean, gap.low, gap.high].map(|value| shape.show_gap(value));
            format!("\nAgainst {}: {mean} ({low} to {high})", leader.title)
        });
        let Entrant { title, summary, .. } = row.entrant;
        let tip = format!(
            "{title}\n{}: {}{}\n{summary}",
            shape.title,
            shape.format.show(row.score),
            gap.unwrap_or_default()
        );
        Dot::new((row.behind(), place), ink(row)).radius(4.5).tip(tip)
    };
    let axis = Axis::new(format!("{} against {}: worse →", shape.title, leader.title));
    Plot::new("accuracy-gaps", format!("How far each is from {}", leader.title), width)
        .caption("Where a 95% interval crosses the line, the gap could be luck.")
        .height(26.0 * rows.len() as f64 + 62.0)
        .x(if shape.measure == Measure::Accuracy { axis.format(Format::Percent(0)).reversed() } else { axis })
        .y(Axis::categories(rows.iter().map(|row| row.entrant.title)).reversed())
        .mark(Rule::at_x(0.0))
        .marks(placed().filter_map(interval))
        .mark(Dots::new(placed().map(dot)))
        .draw()
}

pub fn calibration(Entrant { title, entry, .. }: &Entrant, width: f64) -> Chart {
    let bins = entry.calibration((entry.games(Measure::Accuracy) / GAMES_A_BIN).clamp(BINS.0, BINS.1));
    let share = Format::Percent(0);
    let dot = |bin: &Bin| {
        let tip = format!(
            "Favourites at about {}\nThey won {} of {}",
            share.show(bin.predicted),
            share.show(bin.observed),
            counted(bin.games, "game")
        );
        Dot::new((bin.predicted, bin.observed), Ink::Accent).radius(4.5).tip(tip)
    };
    let lowest = bins.iter().map(|bin| bin.low).fold(0.45, f64::min);
    Plot::new("calibration", format!("When {title} says 70%, is it 70%?"), width)
        .caption("Honest chances lie on the dashed line. Bars are 95% intervals.")
        .height(348.0)
        .x(Axis::new("The favourite’s chance").format(share).range(0.5, 1.0))
        .y(Axis::new("How often it won").format(share).range(lowest, 1.0))
        .mark(Line::new([(0.5, 0.5), (1.0, 1.0)], Ink::Faint).width(1.5).dashed())
        .marks(bins.iter().map(|bin| {
            Line::new([(bin.predicted, bin.low), (bin.predicted, bin.high)], Ink::Accent.at(0.55))
        }))
        .mark(Dots::new(bins.iter().map(dot)))
        .draw()
}

/// The `subject` beside the plain rule and the bookmakers, as the season goes on.
pub fn by_week(board: &Board, subject: &Entrant, shape: &Shape, width: f64) -> Option<Chart> {
    let fewest = GAMES_A_POINT.min(subject.entry.calls.len() / FEWEST_POINTS);
    let runs = subject.entry.runs_of_weeks(fewest);
    let last = *runs.last().filter(|_| runs.len() > 1)?.end();
    let line = |(entrant, ink): (&Entrant, Ink)| {
        let point = |weeks: Option<&RangeInclusive<u16>>| {
            let (score, games) = entrant.entry.during(weeks, shape.measure)?;
            let (place, when) = match weeks.map(|weeks| (*weeks.start(), *weeks.end())) {
                Some((first, last)) if first == last => (first.into(), format!("Week {first}")),
                Some((first, last)) => {
                    (f64::midpoint(first.into(), last.into()), format!("Weeks {first} to {last}"))
                }
                None => (f64::from(last) + 1.0, "Postseason".to_owned()),
            };
            let tip = format!(
                "{when}\n{}: {} in {}",
                entrant.title,
                shape.format.show(score),
                counted(games, "game")
            );
            Some(((place, score), tip))
        };
        let (points, tips): (Vec<_>, Vec<_>) = runs.iter().map(Some).chain([None]).filter_map(point).unzip();
        Line::new(points, ink).label(entrant.title).tips(tips).width(if ink == Ink::Accent {
            2.5
        } else {
            1.5
        })
    };
    let others = [("better_record", Ink::Faint), (LINE, Ink::Contrast)]
        .into_iter()
        .filter_map(|(name, ink)| Some((board.named(name)?, ink)));
    let has_postseason = subject.entry.during(None, shape.measure).is_some();
    let joined = if runs.iter().any(|run| run.start() < run.end()) {
        " Weeks with few games are taken together."
    } else {
        ""
    };
    let y = Axis::new(shape.title);
    let chart = Plot::new("accuracy-by-week", format!("{}, week by week", shape.title), width)
        .caption(format!("{}{joined}", shape.help))
        .height(300.0)
        .x(Axis::new(if has_postseason { "Week, with the postseason last" } else { "Week" }).whole())
        .y(if shape.measure == Measure::Accuracy { y.format(Format::Percent(0)) } else { y })
        .marks(others.chain([(subject, Ink::Accent)]).map(line));
    Some(chart.draw())
}
