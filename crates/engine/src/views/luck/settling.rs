//! How soon each metric nears its final value, and which best foretells the rest of the season.

use pennant_charts::{Axis, Ink, Line, Plot};
use pennant_core::expectation::{FEWEST_TO_FIT, Forecasting, Metric, Signal, distances_from_final};
use pennant_core::maths::mean;
use pennant_core::season::Season;
use pennant_report::{Block, Chart, Column, Format, Span, Table, Text, text};

use super::pool::Pool;
use super::rolling::metric_ink;
use super::wording;
use crate::context::Context;
use crate::words::Lingo;

type Distances = [Vec<Option<f64>>; 4];

/// With fewer team-seasons than this, chance alone moves a correlation by more than the metrics differ.
const ENOUGH_TO_TRUST: usize = 300;

pub fn section(context: &Context<'_>, pool: &Pool, _: Metric) -> Vec<Block> {
    let study = pool.cached(context, "settling", || {
        let seasons: Vec<_> =
            context.real().seasons_so_far()[pool.range.clone()].iter().map(Context::season).collect();
        let seasons: Vec<&Season> = seasons.iter().map(|season| &***season).collect();
        (distances_from_final(&seasons), Forecasting::new(&seasons))
    });
    let (distances, forecasting) = &*study;
    if distances[0].len() < 3 {
        return vec![Block::notice(
            "This needs a row for each game, and three games or more for most teams.",
        )];
    }
    let (settled, mut charts) = (settled(distances), vec![vec![settling(context, distances).into()]]);
    let mut blocks = vec![Block::paragraph(settled)];
    match foretold(forecasting, pool.teams.len()) {
        Some(answer) => {
            charts.push(vec![foretelling(context, forecasting).into()]);
            blocks.extend([
                Block::paragraph(answer),
                Block::Columns(charts),
                table(forecasting, context.lingo()).into(),
            ]);
        }
        None => {
            let too_few = format!(
                "Testing what foretells later games needs {FEWEST_TO_FIT} teams with four games or more."
            );
            blocks.extend([Block::notice(too_few), Block::Columns(charts)]);
        }
    }
    if distances[Metric::Yards as usize].iter().all(Option::is_none) {
        blocks.extend(wording::unlocking(context, &pool.teams, Metric::Yards).map(Block::footnote));
    }
    blocks
}

/// One series over games or weeks, unless it has no values.
fn line(title: &str, ink: Ink, unit: &str, format: Format, values: Vec<(f64, Option<f64>)>) -> Option<Line> {
    let tip = |&(at, value): &(f64, Option<f64>)| {
        format!("{title}\n{unit} {at}: {}", format.show(value.unwrap_or(0.0)))
    };
    let points = values.iter().map(|&(at, value)| (at, value.unwrap_or(f64::NAN)));
    values
        .iter()
        .any(|(_, value)| value.is_some())
        .then(|| Line::new(points, ink).label(wording::short(title)).tips(values.iter().map(tip)))
}

fn settling(context: &Context<'_>, distances: &Distances) -> Chart {
    let series = |metric: Metric| {
        let values = (1..).map(f64::from).zip(distances[metric as usize].iter().copied());
        line(
            &title(Signal::Metric(metric), context.lingo()),
            metric_ink(metric),
            "Game",
            Format::Percent(1),
            values.collect(),
        )
    };
    Plot::new("settling", "How fast the averages settle", context.half_width())
        .caption("How far a team’s averages, for and against, typically are from where they end up.")
        .x(Axis::new("Games played").whole())
        .y(Axis::new("Distance from the final average").format(Format::Percent(0)).including(0.0))
        .marks(Metric::ALL.into_iter().filter_map(series))
        .draw()
}

fn settled(distances: &Distances) -> Text {
    let games = distances[0].len().div_ceil(4).max(2);
    let early = Metric::ALL.map(|metric| distances[metric as usize][games - 1]);
    let answer = match early {
        [Some(points), Some(yards), ..] if yards < points => "Yards settle sooner than points. ",
        [Some(_), Some(_), ..] => "Yards settle no sooner than points. ",
        _ => "Averages take a while to settle. ",
    };
    let figures = Metric::ALL.into_iter().zip(early).filter_map(|(metric, distance)| {
        Some(format!("{} for {}", Format::Percent(0).show(distance?), wording::subject(metric)))
    });
    let figures = Text::list(figures);
    let evidence = (!figures.is_empty()).then(|| {
        format!("After {games} games a team’s average is typically this far from its final one: {figures}.")
    });
    text![Span::strong(answer), evidence.unwrap_or_default()]
}

fn title(signal: Signal, lingo: Lingo) -> String {
    match signal {
        Signal::Metric(metric) => lingo.scoring(metric.title()),
        Signal::Record => "Record".to_owned(),
    }
}

fn unit(forecasting: &Forecasting) -> &'static str {
    if forecasting.by_week { "Week" } else { "Game" }
}

fn foretelling(context: &Context<'_>, forecasting: &Forecasting) -> Chart {
    let checks = &forecasting.correlations;
    let series = |(index, signal): (usize, Signal)| {
        let ink = if let Signal::Metric(metric) = signal { metric_ink(metric) } else { Ink::Faint };
        let values = checks.iter().map(|(at, all)| (f64::from(*at), all[index]));
        line(&title(signal, context.lingo()), ink, unit(forecasting), Format::Decimal(2), values.collect())
    };
    Plot::new("foretelling", "What foretells the rest of the season", context.half_width())
        .caption("How well the figures so far match the win percentage in later games.")
        .x(Axis::new(unit(forecasting)).whole())
        .y(Axis::new("Correlation"))
        .marks(Signal::ALL.into_iter().enumerate().rev().filter_map(series))
        .draw()
}

/// Sets points against yards, as the claim has it, or else against the record.
fn foretold(forecasting: &Forecasting, teams: usize) -> Option<Text> {
    let checks = &forecasting.correlations;

    let has_yards = checks.iter().any(|(_, [_, yards, ..])| yards.is_some());
    let pair = |(_, [points, yards, .., record]): &(u32, [Option<f64>; 5])| {
        points.zip(if has_yards { *yards } else { *record })
    };
    let pairs: Vec<(f64, f64)> = checks.iter().filter_map(pair).collect();
    let (points, rival) = (mean(pairs.iter().map(|pair| pair.0))?, mean(pairs.iter().map(|pair| pair.1))?);
    let names = if has_yards { ["Points", "Yards"] } else { ["Scores", "Records"] };
    let [winner, loser] = if points >= rival { names } else { [names[1], names[0]] };
    let leads = pairs.iter().filter(|pair| (pair.0 >= pair.1) == (points >= rival)).count();
    let evidence = format!(
        " They lead at {leads} of {} stages, with an average correlation of {} to {}.{}",
        pairs.len(),
        wording::correlation(points.max(rival)),
        wording::correlation(points.min(rival)),
        if teams < ENOUGH_TO_TRUST { " With so few teams, that could well be chance." } else { "" }
    );
    let answer = Span::strong(format!("{winner} foretell later games better than {}.", loser.to_lowercase()));
    Some(text![answer, evidence])
}

fn table(forecasting: &Forecasting, lingo: Lingo) -> Table {
    let best = |(_, all): &&(u32, [Option<f64>; 5])| {
        let known = Signal::ALL
            .into_iter()
            .zip(all)
            .filter_map(|(signal, correlation)| Some((signal, (*correlation)?)));
        known.rev().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(signal, _)| title(signal, lingo))
    };
    let (unit, help) =
        (unit(forecasting), "Its correlation, so far, with the win percentage in later games.");
    let mut table =
        Table::of("foretelling-by-week", "The best guide at each stage", &forecasting.correlations)
            .column(
                Column::new(unit.to_lowercase(), unit, Format::Rank, "The last whose results are used."),
                |(at, _)| *at,
            )
            .column(
                Column::new("best", "Best guide", Format::Text, "The figure with the highest correlation."),
                best,
            );
    for (index, signal) in Signal::ALL.into_iter().enumerate() {
        let name = if let Signal::Metric(metric) = signal { metric.name() } else { "record" };
        table = table
            .column_if_any(Column::new(name, title(signal, lingo), Format::Decimal(3), help), |(_, all)| {
                all[index]
            });
    }
    table.build()
}
