//! A team's rating, week by week.

use std::rc::Rc;

use pennant_charts::{Axis, Band, Ink, Line, Plot, Rule};
use pennant_core::ratings::Scale;
use pennant_core::season::{Cutoff, TeamId};
use pennant_report::{Chart, Format, ordinal};

use crate::context::{Context, Rated};
use crate::words;

struct Week {
    number: f64,
    label: String,
    rated: Rc<Rated>,
}

fn weeks(context: &Context<'_>) -> Vec<Week> {
    let (moments, model) = (context.week_by_week(), context.model());
    let fits =
        context.gather("Rating each week", model.about().name, &moments, |moment| moment.rated(model).ok());
    let last = context.played_weeks().last().copied().unwrap_or(0);
    let is_postseason = moments.len() > context.played_weeks().len();
    let week = |(moment, rated): (&Context<'_>, Option<Rc<Rated>>)| {
        let (number, label) = match moment.cutoff {
            Cutoff::Week(week) if moment.cutoff != context.cutoff => (week.into(), format!("Week {week}")),
            _ if is_postseason => (f64::from(last) + 1.0, "After the postseason".to_owned()),
            _ => (last.into(), format!("Week {last}")),
        };
        Some(Week { number, label, rated: rated? })
    };
    moments.iter().zip(fits).filter_map(week).collect()
}

pub fn chart(context: &Context<'_>, team: TeamId) -> Option<Chart> {
    if context.week_by_week().len() < 2 {
        return None;
    }
    let about = context.model().about();
    let is_comparable =
        |rated: &Rated| about.compares_parts || rated.ranking.parts.of.get(team) == Some(&Some(0));
    context.rated(context.model()).ok().filter(|now| is_comparable(now))?;
    // A ratio is drawn by its logarithm, where equal steps mean equal odds.
    let height = |rating: f64| if about.scale == Scale::Ratio { libm::log10(rating) } else { rating };
    let rating = |week: &Week| {
        week.rated.fit.ratings.get(team).copied().flatten().filter(|_| is_comparable(&week.rated))
    };
    let points = |weeks: &[Week]| {
        weeks.iter().map(|week| (week.number, rating(week).map_or(f64::NAN, height))).collect::<Vec<_>>()
    };
    let tip = |week: &Week| {
        let rank =
            week.rated.ranking.ranks[team].map(|rank| format!(", {}", ordinal(rank))).unwrap_or_default();
        let shown = rating(week).map(|rating| words::rating_format(about.scale).show(rating));
        format!("{}\n{}{rank}", week.label, shown.unwrap_or_default())
    };
    let interval = |week: &Week| {
        let (rating, doubt) = (rating(week)?, week.rated.fit.column("uncertainty")?[team]?);
        Some((week.number, rating - 1.28 * doubt, rating + 1.28 * doubt))
    };

    let (history, ink) = (weeks(context), Ink::of_team(context.season().teams[team].colour));
    let intervals: Vec<_> = history.iter().filter_map(interval).collect();
    let caption = match (intervals.is_empty(), about.compares_parts) {
        (false, _) => "Each week’s rating from the games played by then, with an 80% interval.",
        (true, true) => "Each week’s rating from the games played by then.",
        (true, false) => "Each week’s rating from the games played by then, once they tie it to the league.",
    };
    let y = match about.scale {
        Scale::Ratio => Axis::new("Rating").ticks(
            (-8..=8)
                .flat_map(|power| [1.0, 3.0].map(|lead| lead * libm::exp10(power.into())))
                .map(|rating| (height(rating), Format::Text.show((rating * 1e8).round() / 1e8))),
        ),
        _ => Axis::new("Rating"),
    };
    let mut plot = Plot::new(
        "rating-history",
        format!("{}, week by week", context.season().teams[team].name),
        context.half_width(),
    )
    .caption(caption)
    .x(Axis::new("Week").whole())
    .y(y)
    .mark(Rule::at_y(height(about.scale.rating(0.0))).dashed().label("Average"))
    .mark(Band::new(intervals, ink));
    let mut line = Line::new(points(&history), ink).tips(history.iter().map(tip));
    if context.is_edited() {
        plot = plot.mark(Line::new(points(&weeks(&context.real())), Ink::Faint).dashed().label("Real"));
        line = line.label("What if");
    }
    Some(plot.mark(line).draw())
}
