//! Extended Standings on the Ratings and Team views: the article's spreadsheet, and each result's pull.

use pennant_charts::{Axis, Bar, Bars, Dot, Dots, Ink, Line, Plot};
use pennant_core::order::{by_name, most_first};
use pennant_core::ratings::Fit;
use pennant_core::ratings::extended::{self, Evidence, grade};
use pennant_core::season::{Season, TeamId};
use pennant_report::{Block, Chart, Column, Figure, Format, Shown, Table, Text, text};

use super::Explanation;
use crate::context::{Context, Rated};
use crate::words::Lingo;
use crate::{Answer, words};

/// A long season's chart keeps this many results at each end.
const EACH_END: usize = 7;
const PULL: Format = Format::Signed(2);
const GRADE_HELP: &str =
    "The share of the game earned: at least .750 for any win, and nearly all for a rout.";
const EXPECTED_HELP: &str = "The share that the two ratings lead one to expect.";

pub fn explain_team(context: &Context<'_>, rated: &Rated, team: TeamId) -> Answer<Explanation> {
    let season = context.season();
    let evidence = most_first(extended::evidence(&season, &rated.fit, team), Evidence::pull);
    if evidence.is_empty() {
        return Ok(Explanation::default());
    }
    let column = |name, title, format, help, figure: fn(&Evidence) -> f64| {
        (
            Column::new(name, title, format, help),
            evidence.iter().filter_map(|it| Some((it.game?, figure(it)))).collect(),
        )
    };
    let columns = vec![
        column("grade", "Grade", Format::Fraction, GRADE_HELP, |it| it.grade),
        column("expected", "Expected", Format::Fraction, EXPECTED_HELP, |it| it.expected),
        column(
            "pull",
            "Pull",
            PULL,
            "The grade minus what was expected. Above zero, the game lifts the rating.",
            Evidence::pull,
        ),
    ];
    let chart = pulls(context, team, &evidence);
    Ok(Explanation {
        chart: Some(chart),
        columns,
        blocks: vec![Block::paragraph(verdict(&season, context.lingo(), &evidence))],
    })
}

/// `evidence` is from the most helpful down.
fn verdict(season: &Season, lingo: Lingo, evidence: &[Evidence]) -> Text {
    let games = || evidence.iter().filter(|it| it.game.is_some());
    let ends = [
        ("Helped most: ", games().find(|it| it.pull() > 0.005)),
        ("Hurt most: ", games().rfind(|it| it.pull() < -0.005)),
    ];
    let sentences = ends.into_iter().filter_map(|(label, result)| {
        let (result, show) = (result?, |share| Format::Fraction.show(share));
        let against =
            format!(", graded {} where {} was expected. ", show(result.grade), show(result.expected));
        Some(text![label, lingo.game(season, &season.games[result.game?]), against])
    });
    let anchor = evidence.iter().find(|it| it.game.is_none()).map(|tie| {
        let (rating, pull) = (Format::Significant.show(tie.opponent_rating), PULL.show(tie.pull()));
        format!("The virtual tie with its class’s anchor, rated {rating}, pulls {pull}.")
    });
    sentences.fold(Text::default(), Text::and).and(anchor.unwrap_or_default())
}

fn pulls(context: &Context<'_>, team: TeamId, evidence: &[Evidence]) -> Chart {
    let (season, lingo, width) = (context.season(), context.lingo(), context.half_width());
    let at_an_end = |index: usize| index < EACH_END || index + EACH_END >= evidence.len();
    let shown: Vec<&Evidence> =
        (0..evidence.len()).filter(|&index| at_an_end(index)).map(|index| &evidence[index]).collect();
    let label = |result: &Evidence| {
        let played = result.game.map(|index| &season.games[index]).and_then(|game| {
            let side = game.side_of(team)?;
            Some(format!("{} {}", lingo.result(side, game.score()?), season.teams[side.opponent].name))
        });
        played.unwrap_or_else(|| "Tie with the anchor".to_owned())
    };
    let bar = |(place, result): (usize, &&Evidence)| {
        let [grade, expected] = [result.grade, result.expected].map(|share| Format::Fraction.show(share));
        let ink = match result.game {
            None => Ink::Faint,
            Some(_) if result.pull() < 0.0 => Ink::Contrast,
            Some(_) => Ink::Accent,
        };
        let tip = format!("{}\nGraded {grade}, where {expected} was expected", label(result));
        Bar { place: place as f64, value: result.pull(), ink, figure: PULL.show(result.pull()), tip }
    };
    let which = if shown.len() < evidence.len() { "The strongest pulls each way: a" } else { "Each" };
    let reach = 1.45 * shown.iter().map(|result| result.pull().abs()).fold(0.05, f64::max);
    Plot::new("pulls", format!("What helped and hurt {}", season.teams[team].name), width)
        .caption(format!(
            "{which} result’s grade, less what the ratings expected. The rating is where they all cancel out."
        ))
        .height(60.0 + 23.0 * shown.len() as f64)
        .x(Axis::new("Wins above expectation").range(-reach, reach))
        .y(Axis::categories(shown.iter().map(|result| label(result))).reversed())
        .mark(Bars::sideways(shown.iter().enumerate().map(bar)))
        .draw()
}

pub fn ratings_section(context: &Context<'_>, rated: &Rated) -> Answer<Vec<Block>> {
    let (season, fit) = (context.season(), &rated.fit);
    let Some(scale) = fit.constant("scale").filter(|_| season.rated().next().is_some()) else {
        return Ok(Vec::new());
    };
    let figure = |name: &str, detail: &str| {
        let constant = fit.constants.iter().find(|constant| constant.name == name)?;
        Some(Figure::new(&constant.title, Format::Decimal(constant.decimals).show(constant.value), detail))
    };
    let figures = [
        figure("scale", "Rothman’s own is 15"),
        figure("iterations", "of Newton’s method"),
        figure("negative_log_likelihood", "the least that any ratings give"),
    ];
    Ok(vec![
        Block::heading("Behind these ratings"),
        Block::Figures(figures.into_iter().flatten().collect()),
        Block::Columns(vec![
            vec![anchors(&season, fit).into()],
            vec![grade_curve(scale, context.half_width()).into()],
        ]),
        context.fold("grades", "Every game’s grade", || {
            Ok(vec![grades(&season, context.lingo(), fit, scale).into()])
        }),
    ])
}

fn anchors(season: &Season, fit: &Fit) -> Table {
    let rated = season.teams.iter().zip(&fit.ratings);
    let classes =
        by_name(rated.map(|(team, rating)| rating.map(|_| team.class.clone().unwrap_or_default())).collect());
    let unnamed = if classes.len() == 1 { "All teams" } else { "No class" };
    let anchor = |(_, teams): &(String, Vec<usize>)| {
        let class = season.teams[teams[0]].class.as_deref();
        Some((class, teams.len(), fit.constant(&extended::anchor_name(class))?))
    };
    Table::of("anchors", "The anchors", most_first(classes.iter().filter_map(anchor), |row| row.2))
        .caption("Every team has one virtual tie with its class’s anchor, which places even a region that meets no other.")
        .column(Column::text("class", "Class"), |row| row.0.unwrap_or(unnamed))
        .column(Column::new("teams", "Teams", Format::Decimal(0), "Those that have played, guests included."), |row| row.1)
        .column(Column::new("rating", "Rating", Format::Significant, "The anchor is rated like a team, from its ties."), |row| row.2)
        .column(Column::new("against_average", "Against average", Format::Fraction, "Its expected grade against a team rated 1."), |row| row.2 / (1.0 + row.2))
        .build()
}

fn grade_curve(scale: f64, width: f64) -> Chart {
    let widest = (3.0 * scale).ceil();
    let dot = |margin: f64| {
        let share = Format::Fraction.show(grade(margin, scale));
        let result = if margin == 0.0 { "A tie".to_owned() } else { format!("By {margin}") };
        let (at, label) = (grade(margin, scale), format!("{result}: {share}"));
        // The label hangs from an unseen dot, clear of the curve.
        let hook = Dot::new((margin, at - if margin == 0.0 { 0.0 } else { 0.035 }), Ink::Paper.at(0.0));
        [hook.label(label), Dot::new((margin, at), Ink::Accent).tip(format!("{result}\nGraded {share}"))]
    };
    let mut margins = vec![0.0, 1.0, (0.47 * scale).round().max(1.0), (1.87 * scale).round().max(1.0)];
    margins.dedup();
    Plot::new("grades", "What a win is worth", width)
        .caption("The winner’s share of the game. Winning at all earns most of it, so running up the score gains little.")
        .height(270.0)
        .x(Axis::new("Winning margin").range(-0.02 * widest, widest).whole())
        .y(Axis::new("Grade").range(0.45, 1.02).format(Format::Fraction))
        .mark(Line::curve((1e-9, widest), |margin| grade(margin, scale), Ink::Accent))
        .mark(Dots::new(margins.into_iter().flat_map(dot)))
        .draw()
}

fn grades(season: &Season, lingo: Lingo, fit: &Fit, scale: f64) -> Table {
    let graded = season.games.iter().enumerate().filter_map(|(index, game)| {
        let margin = game.rated_score()?.margin();
        let side = game.sides()[usize::from(margin < 0.0)];
        let (own, other) = (fit.ratings[side.team]?, fit.ratings[side.opponent]?);
        Some((index, game, grade(margin.abs(), scale), own / (own + other)))
    });
    Table::of("grades", "Every game’s grade", graded)
        .caption("For the winner; the loser has the rest. Sort by surprise to find the upsets.")
        .column(words::when_column(), |row| words::when_cell(season, row.0))
        .column(Column::data("date"), |row| words::date_cell(season, row.1))
        .column(Column::text("game", "Game"), |row| lingo.game(season, row.1))
        .column(Column::new("grade", "Grade", Format::Fraction, GRADE_HELP), |row| row.2)
        .column(
            Column::new("expected", "Expected", Format::Fraction, EXPECTED_HELP).shown(Shown::Wide),
            |row| row.3,
        )
        .column(Column::new("surprise", "Surprise", PULL, "The grade minus what was expected."), |row| {
            row.2 - row.3
        })
        .build()
}
