//! The Team view: why is my team there?

mod history;

use pennant_core::ratings::shared_ranks;
use pennant_core::season::{Season, TeamId};
use pennant_report::{Action, Block, Figure, Text, ordinal, text};

use super::filter::team_field;
use super::{accuracy, games, luck, matchup, models, or_notice, playoffs, ratings};
use crate::context::{Context, Rated};
use crate::{Answer, refuse, words};

pub fn view(context: &Context<'_>) -> Answer<Vec<Block>> {
    let season = context.season();
    let rated = context.rated(context.model());
    let best = || rated.as_ref().ok()?.ranking.order.first().copied();
    let Some(team) = context.chosen_team("team").or_else(best).or_else(|| season.members().next()) else {
        return refuse("This season has no teams.");
    };
    let chooser = team_field(&season, "Team", Some(team), None).on(Action::choose("team"));
    let mut blocks = vec![
        Block::lead(
            headline(context, rated.as_deref().ok(), team),
            rated.as_deref().map(|it| detail(&season, it, team)).unwrap_or_default(),
        ),
        Block::Controls(vec![chooser, ratings::model_control(context, false)]),
    ];
    if let Some(name) = context.view.get("team").filter(|_| context.chosen_team("team").is_none()) {
        blocks.push(Block::notice(format!("This season has no team called “{name}”.")));
    }
    if season.totals.is_empty() {
        blocks.extend(or_notice(rated.and_then(|rated| rating_sections(context, &rated, team))));
        blocks.push(Block::heading("Against any opponent"));
        blocks.extend(or_notice(matchup::section(context, Some(team))));
        blocks.extend(or_notice(accuracy::team_section(context, team)));
        blocks.extend(or_notice(playoffs::team_section(context, team)));
    }
    blocks.extend(or_notice(luck::team_section(context, team)));
    Ok(blocks)
}

fn rating_sections(context: &Context<'_>, rated: &Rated, team: TeamId) -> Answer<Vec<Block>> {
    let explanation = models::explain_team(context, rated, team)?;
    let charts = explanation.chart.into_iter().chain(history::chart(context, team));
    let mut blocks = vec![
        Block::Figures(figures(&context.season(), rated, team)),
        Block::Columns(charts.map(|chart| vec![chart.into()]).collect()),
        games::of_team(context, rated, team, explanation.columns).into(),
    ];
    blocks.extend(explanation.blocks);
    Ok(blocks)
}

fn headline(context: &Context<'_>, rated: Option<&Rated>, team: TeamId) -> String {
    let season = context.season();
    let name = words::called(&season.teams[team].name);
    let record = context.lingo().record(season.rated_records()[team]);
    match rated
        .and_then(|rated| Some((rated.ranking.ranks[team]?, rated.ranking.ranks.iter().flatten().count())))
    {
        Some((rank, ranked)) => {
            format!("{name}: rated {} of {}, at {record}", ordinal(rank), pennant_report::grouped(ranked))
        }
        None if season.teams[team].guest => format!("{name}: a guest here, at {record}"),
        None => format!("{name}: unranked, at {record}"),
    }
}

/// The best win, and the worst loss, by the opponent's rating.
fn detail(season: &Season, rated: &Rated, team: TeamId) -> Text {
    let results = season.rated().filter_map(|(game, score)| {
        let side = game.side_of(team)?;
        Some((rated.fit.ratings[side.opponent]?, game, side, side.points(score)))
    });
    let best = results.clone().filter(|(.., points)| points.0 > points.1).max_by(|a, b| a.0.total_cmp(&b.0));
    let worst = results.filter(|(.., points)| points.0 < points.1).min_by(|a, b| a.0.total_cmp(&b.0));
    let sentences = [("Strongest team beaten: ", best), ("Weakest team lost to: ", worst)]
        .into_iter()
        .filter_map(|(label, result)| {
            let (_, _, side, (scored, allowed)) = result?;
            let rank = rated.ranking.ranks[side.opponent].map(|rank| format!(" ({})", ordinal(rank)));
            Some(text![
                label,
                words::team(season, side.opponent),
                format!("{}, {scored}–{allowed}. ", rank.unwrap_or_default())
            ])
        });
    sentences.fold(Text::default(), Text::and)
}

fn figures(season: &Season, rated: &Rated, team: TeamId) -> Vec<Figure> {
    let (format, record) = (words::rating_format(rated.about.scale), season.rated_records()[team]);
    let mut figures = Vec::new();
    figures.extend(
        rated.fit.ratings[team].map(|rating| Figure::new("Rating", format.show(rating), rated.about.title)),
    );
    if record.games() > 0 {
        let [scored, allowed] =
            [record.points_for, record.points_against].map(|points| points / f64::from(record.games()));
        figures.push(Figure::new("Average score", format!("{scored:.1}–{allowed:.1}"), "for and against"));
    }
    let schedules = ratings::schedule_strengths(season, rated);
    let of_members: Vec<_> =
        schedules.iter().zip(season.teams.iter()).map(|(it, team)| it.filter(|_| !team.guest)).collect();
    let place = shared_ranks(&of_members)[team].map(|place| match place {
        1 => "the hardest".to_owned(),
        _ => format!("{} hardest", ordinal(place)),
    });
    figures.extend(
        schedules[team]
            .map(|strength| Figure::new("Schedule", format.show(strength), place.unwrap_or_default())),
    );
    for column in rated.fit.columns.iter().take(2) {
        figures.extend(
            column.values[team]
                .map(|value| Figure::new(column.title, words::figure_format(column).show(value), "")),
        );
    }
    figures
}
