//! Only Points Matter on the Team view: each game's pull on the rating, and the article's diagram.

use pennant_charts::{Axis, Dot, Dots, Ink, Line, Plot, Rule, Stroke};
use pennant_core::order::Ordered;
use pennant_core::ratings::points::{self, Evidence};
use pennant_core::season::TeamId;
use pennant_report::{Chart, Column, Format, grouped};

use super::Explanation;
use crate::context::{Context, Rated};
use crate::words;

pub fn explain_team(context: &Context<'_>, rated: &Rated, team: TeamId) -> Explanation {
    let season = context.season();
    let evidence = points::evidence(&season, &rated.fit, team);
    let column = |name, title, format, help, figure: fn(&Evidence) -> f64| {
        (
            Column::new(name, title, format, help),
            evidence.iter().map(|game| (game.game, figure(game))).collect(),
        )
    };
    let signed = Format::Signed(1);
    let columns = vec![
        column(
            "projected",
            "Projected",
            signed,
            "The margin that the two ratings project, at a neutral site.",
            |game| game.projected,
        ),
        column(
            "adjusted",
            "Adjusted",
            signed,
            "The location-adjusted margin: the real one, with the home edge taken out.",
            |game| game.adjusted,
        ),
        column(
            "error",
            "Error",
            signed,
            "The adjusted margin minus the projected one. Above zero, the game pulls the rating up.",
            |game| game.adjusted - game.projected,
        ),
        column(
            "weight",
            "Weight",
            Format::Decimal(1),
            "How much the game counts: more for well-covered teams, less with age.",
            |game| game.weight,
        ),
    ];
    let chart = rated.fit.ratings[team].map(|rating| error_curves(context, team, rating, evidence));
    Explanation { chart, columns, blocks: Vec::new() }
}

fn error_curves(context: &Context<'_>, team: TeamId, rating: f64, mut evidence: Vec<Evidence>) -> Chart {
    let (season, lingo, width) = (context.season(), context.lingo(), context.half_width());
    // The games that pull hardest get their labels first.
    evidence.order_by(|a, b| b.error_at(rating).total_cmp(&a.error_at(rating)));
    let total = |rating: f64| evidence.iter().map(|game| game.error_at(rating)).sum::<f64>();
    let reach = 1.1 * evidence.iter().map(|game| (game.implied_rating - rating).abs()).fold(1.0, f64::max);
    let span = (rating - reach, rating + reach);
    let ceiling = (1.9 * total(rating)).max(total(rating + 0.3 * reach));
    let ink = |game: &Evidence| if game.implied_rating >= rating { Ink::Accent } else { Ink::Contrast };

    let dot = |(place, game): (usize, &Evidence)| {
        let listed = &season.games[game.game];
        let (side, score) = (listed.side_of(team)?, listed.score()?);
        let opponent = &season.teams[side.opponent].name;
        let tip = format!(
            "{} {} {opponent}\nAlone, it would rate the team {}\nIts error at the real rating: {}",
            lingo.result(side, score),
            words::versus(listed, side),
            Format::Signed(1).show(game.implied_rating),
            grouped(game.error_at(rating).round() as usize),
        );
        let dot = Dot::new((game.implied_rating, 0.0), ink(game)).radius(3.0).tip(tip).team(opponent);
        Some(if place < 4 { dot.label(opponent) } else { dot })
    };
    let least = format!("Least error: {}", grouped(total(rating).round() as usize));
    let opacity = (6.0 / evidence.len() as f64).clamp(0.15, 0.55);
    Plot::new("error-curves", format!("Why {} is rated {}", season.teams[team].name, Format::Signed(1).show(rating)), width)
        .caption("Each thin curve is one game’s error as the rating moves. Blue games pull it up and orange ones down. The rating is where their sum is least.")
        .x(Axis::new("Rating").range(span.0, span.1))
        .y(Axis::new("Weighted squared error").range(0.0, ceiling))
        .marks(evidence.iter().map(|game| Line::curve(span, |x| game.error_at(x), ink(game).at(opacity)).width(1.2)))
        .mark(Rule::at_x(rating).stroke(Stroke::new(Ink::Text, 1.0)))
        .mark(Line::curve(span, total, Ink::Text).width(2.5))
        .mark(Dots::new(evidence.iter().enumerate().filter_map(dot)))
        .mark(Dots::new([Dot::new((rating, total(rating)), Ink::Text).radius(4.5).tip(format!("All games together\n{least}"))]))
        // Beside its dot, the label would lie along the curve.
        .mark(Dots::new([Dot::new((rating, total(rating) - 0.06 * ceiling), Ink::Text).radius(0.0).label(&least)]))
        .draw()
}
