//! From one season to the next: whether luck lasts, and how the exponent moves.

use pennant_charts::{Axis, Cloud, Dot, Ink, Line, Plot, Rule};
use pennant_core::expectation::{CarryOver, Expectation, FEWEST_TO_FIT, Form, Metric, Sample, TeamSeason};
use pennant_report::{Action, Block, Chart, Format, Span, Text, text};

use super::pool::Pool;
use super::wording;
use crate::context::Context;

pub fn section(context: &Context<'_>, pool: &Pool, metric: Metric) -> Vec<Block> {
    if pool.range.len() < 2 {
        let remedy = match context.league().seasons.len() {
            1 => text![
                Span::link("Add files", Action::AddFiles),
                " with earlier ones, or ask for a link that has them."
            ],
            _ => text!["Choose an earlier first season, or a later season above."],
        };
        return vec![Block::notice(text!["This needs two seasons or more. ", remedy])];
    }
    let study = || {
        let expectation = Expectation::new(&pool.teams, metric, context.settings());
        let lasting =
            CarryOver::new(&pool.teams, &expectation).map(|carry| carry_over(context, pool.clone(), &carry));
        let too_few = format!("Following luck needs {FEWEST_TO_FIT} teams that play in consecutive years.");
        let mut blocks = Vec::from_iter(lasting.is_none().then(|| Block::notice(too_few)));
        let mut charts = Vec::new();
        for (answer, chart) in lasting.into_iter().chain(exponents(context, pool, metric)) {
            blocks.push(Block::paragraph(answer));
            charts.push(vec![chart.into()]);
        }
        blocks.push(Block::Columns(charts));
        blocks
    };
    pool.cached(context, ("seasons", context.width().to_bits()), study).to_vec()
}

fn carry_over(context: &Context<'_>, pool: Pool, carry: &CarryOver<'_>) -> (Text, Chart) {
    // Two standard errors of a correlation that is really nothing.
    let noise = 2.0 / (carry.sequels.len() as f64).sqrt();
    let answer = match carry.luck {
        luck if luck <= noise => "Luck shows no sign of lasting.",
        ..0.2 => "Very little luck lasts.",
        _ => "Some of this luck lasts, so it is not all luck.",
    };
    let [unlucky, lucky] = carry.rebounds().map(wording::signed_fraction);
    let [luck, expected, actual] = [carry.luck, carry.expected, carry.actual].map(wording::correlation);
    let evidence = format!(
        " Its correlation with the next season’s is {luck}. A year on, the luckiest fifth of teams moved by {lucky} in win \
         percentage, and the unluckiest by {unlucky}. Next season’s record has a correlation of {expected} with the expected \
         record, and {actual} with the real one."
    );

    let pairs: Vec<(TeamSeason, f64, f64)> =
        carry.sequels.iter().map(|it| (it.first.clone(), it.luck, it.next_luck)).collect();
    let points = pairs.iter().map(|&(_, luck, next)| (luck, next)).collect();
    let describe = move |index: usize, dot: Dot| {
        let (team, luck, next) = &pairs[index];
        let [luck, next] = [*luck, *next].map(wording::signed_fraction);
        dot.tip(format!("{}\nLuck: {luck}\nA season later: {next}", pool.team_and_season(team)))
    };
    let chart = Plot::new("luck-next-season", "Luck, and luck a season later", context.half_width())
        .caption("If luck lasted, the dots would rise to the right.")
        .x(Axis::new("Luck in one season").format(Format::Fraction))
        .y(Axis::new("Luck in the next").format(Format::Fraction))
        .marks([Rule::at_x(0.0), Rule::at_y(0.0)])
        .mark(Cloud::new(points, Ink::Accent, describe));
    (text![Span::strong(answer), evidence], chart.draw())
}

fn exponents(context: &Context<'_>, pool: &Pool, metric: Metric) -> Option<(Text, Chart)> {
    let fit = |teams: &[TeamSeason]| Sample::new(teams, metric).fit(Form::Fitted)?.exponent();
    let seasons = pool.teams.chunk_by(|a, b| a.year == b.year);
    let by_year: Vec<(i32, f64)> = seasons.filter_map(|teams| Some((teams[0].year, fit(teams)?))).collect();
    let overall = fit(&pool.teams).filter(|_| by_year.len() > 1)?;
    let lowest = by_year.iter().min_by(|a, b| a.1.total_cmp(&b.1))?;
    let highest = by_year.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;

    let line = Line::new(by_year.iter().map(|&(year, exponent)| (year.into(), exponent)), Ink::Accent).tips(
        by_year
            .iter()
            .map(|(year, exponent)| format!("{}\nExponent: {exponent:.2}", pool.season_name(*year))),
    );
    let chart = Plot::new("exponent-by-season", "The exponent, season by season", context.half_width())
        .caption("Each season is fitted by itself. The dashed line is the fit to them all.")
        .x(Axis::new("Season").whole())
        .y(Axis::new("Fitted exponent"))
        .mark(Rule::at_y(overall).dashed())
        .mark(line);
    let answer = Span::strong(format!("Over all these seasons the exponent is {overall:.2}."));
    let range = format!(
        " Single seasons run from {:.2} in {} to {:.2} in {}. One season has few teams, so look for a trend and not at \
         single years.",
        lowest.1,
        pool.season_name(lowest.0),
        highest.1,
        pool.season_name(highest.0)
    );
    Some((text![answer, range], chart.draw()))
}
