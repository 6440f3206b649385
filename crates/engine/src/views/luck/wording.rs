//! Phrases that the sections share.

use pennant_core::expectation::{Basis, Formula, Metric, Sample, Sport, TeamSeason};
use pennant_report::{Block, Format, Span, Text, text};

use super::fortunes::{Fortune, Fortunes};
use crate::context::Context;
use crate::words::{self, Lingo};

const CREDIT: &str = "Pythagorean expectation is Bill James’s idea, taken to basketball by Daryl Morey and to \
    yards by John Edwards. Edwards’s figures for 2017 imply far higher exponents than are fitted here.";

/// Luck of fewer wins than this rounds to none.
pub const HAIR: f64 = 0.05;

/// What a record is judged by. Points may really be goals or runs.
pub fn subject(metric: Metric) -> String {
    if metric == Metric::Points { "scoring".to_owned() } else { metric.title().to_lowercase() }
}

/// The titles of F and A.
pub fn figure_titles(metric: Metric, lingo: Lingo) -> [String; 2] {
    let titles = match metric {
        Metric::Points => ["Points scored a game", "Points allowed a game"],
        Metric::Yards => ["Yards gained a game", "Yards allowed a game"],
        Metric::YardsPerPlay => ["Yards gained a play", "Yards allowed a play"],
        Metric::YardsPerPoint => ["Opponents’ yards a point", "Own yards a point"],
    };
    titles.map(|title| lingo.scoring(title))
}

/// Three or four figures, whether they count goals or yards.
pub fn figure_format(typical: f64) -> Format {
    Format::Decimal(if typical < 10.0 { 2 } else { 1 })
}

pub fn fraction(share: f64) -> String {
    Format::Fraction.show(share)
}

/// `+.202`.
pub fn signed_fraction(share: f64) -> String {
    format!("{}{}", if share >= 0.0005 { "+" } else { "" }, fraction(share))
}

pub fn correlation(value: f64) -> String {
    Format::Decimal(2).show(value)
}

/// `a = 13.863, b = 13.864`.
pub fn constants(formula: &Formula) -> String {
    let constant = |(name, value): (&str, f64)| {
        let format = if value.abs() >= 0.1 { Format::Decimal(3) } else { Format::Significant };
        format!("{name}\u{a0}=\u{a0}{}", format.show(value))
    };
    formula.constants().into_iter().map(constant).collect::<Vec<_>>().join(", ")
}

/// Says which columns would unlock a metric.
pub fn needs(context: &Context<'_>, metric: Metric) -> String {
    let columns = if metric == Metric::YardsPerPlay { "yards and plays" } else { "yards" };
    context.lacking_statistics(&format!(
        "Judging by {} needs columns of each side’s {columns}.",
        subject(metric)
    ))
}

/// `Idaho went 9-4: a win percentage .202 above what the scoring would suggest, or 2.6 wins.`
pub fn verdict(team: &Fortune, metric: Metric, lingo: Lingo) -> Option<Text> {
    let (luck, wins) = (team.luck()?, team.extra_wins()?.abs());
    let gap = match wins < HAIR {
        true => format!("just what the {} would suggest", subject(metric)),
        false => format!(
            "a win percentage {} {} what the {} would suggest, or {wins:.1} wins",
            fraction(luck.abs()),
            if luck > 0.0 { "above" } else { "below" },
            subject(metric)
        ),
    };
    let close = team.close.filter(|record| record.games() > 0);
    let close = close.map(|record| format!(" ({} in close games)", lingo.record(record))).unwrap_or_default();
    let record = lingo.record(team.season.record);
    Some(text![words::team_named(team.name()), format!(" went {record}{close}: {gap}. ")])
}

pub fn tip(team: &Fortune, lingo: Lingo) -> String {
    let (expected, wins) =
        (team.expected.map(fraction), team.extra_wins().map(|wins| Format::Signed(1).show(wins)));
    let (name, record, actual) =
        (team.name(), lingo.record(team.season.record), fraction(team.season.actual()));
    format!(
        "{name}\n{record}: {actual}\nExpected: {}\nLuck: {}, or {} wins",
        expected.unwrap_or_default(),
        signed_fraction(team.luck().unwrap_or(0.0)),
        wins.unwrap_or_default()
    )
}

/// The formula in force, with its constants.
pub fn formula(fortunes: &Fortunes, lingo: Lingo) -> String {
    let formula = &fortunes.expectation.formula;
    let [scored, allowed] =
        figure_titles(fortunes.expectation.metric, lingo).map(|title| title.to_lowercase());
    let miss = Sample::new(&fortunes.real, fortunes.expectation.metric).rmse(formula);
    format!(
        "The expected win percentage is {}, where F is {scored}, A is {allowed} and {}.{}",
        formula.equation(),
        constants(formula),
        miss.map(|miss| format!(" It typically misses by {}.", fraction(miss))).unwrap_or_default()
    )
}

pub fn explanation(context: &Context<'_>, fortunes: &Fortunes) -> Block {
    let (title, mut lines) = match fortunes.expectation.basis {
        Basis::Form(form) => (form.title(), vec![form.summary().to_owned()]),
        Basis::Typed => ("Your exponent", Vec::new()),
        Basis::Usual(_) => ("The usual exponent", Vec::new()),
    };
    lines.extend([formula(fortunes, context.lingo()), CREDIT.to_owned()]);
    let missing = Metric::ALL.into_iter().find(|metric| !fortunes.metrics.contains(metric));
    lines.extend(missing.and_then(|metric| unlocking(context, &fortunes.real, metric)));
    Block::footnote(text![Span::strong(format!("{title}. ")), lines.join(" ")])
}

/// Says how to get a metric that the data lacks, in a sport that has it.
pub fn unlocking(context: &Context<'_>, teams: &[TeamSeason], metric: Metric) -> Option<String> {
    Sport::of(teams).counts_yards().then(|| needs(context, metric))
}

/// A metric's title, short enough for the end of a line.
pub fn short(title: &str) -> String {
    title.replace("Yards per ", "Yds/")
}
