//! The Ratings view: who is best?

mod table;

pub use table::schedule_strengths;

use pennant_core::order::Ordered;
use pennant_core::ratings::forecast::Forecast;
use pennant_core::ratings::{MODELS, Model, Scale, shared_ranks};
use pennant_core::season::{Cutoff, Finish, Season, TeamId};
use pennant_report::{
    Action, Block, Choice, Column, Control, Field, Format, Span, Table, Text, counted, listed, ordinal, text,
};

use super::filter::Filter;
use super::{compare, matchup, models};
use crate::context::{Context, Rated};
use crate::{Answer, words};

/// The choice of model that shows them all side by side.
const ALL: &str = "all";
/// With fewer games a team than this, results alone say little.
pub const TOO_FEW_GAMES: f64 = 3.0;

pub fn is_comparing(context: &Context<'_>) -> bool {
    context.view.get("model") == Some(ALL)
}

pub fn view(context: &Context<'_>) -> Answer<Vec<Block>> {
    let filter = Filter::new(context);
    let mut controls = vec![model_control(context, true)];
    controls.extend(filter.controls());
    if is_comparing(context) {
        return compare::view(context, &filter, Block::Controls(controls));
    }
    let (model, season) = (context.model(), context.season());
    let rated = match rated(context) {
        Ok(rated) => rated,
        Err(refusal) => {
            let lead = Block::lead(format!("No ratings by {}", model.about().title), refusal.0);
            return Ok(vec![lead, Block::Controls(controls), nothing_to_rate(&season)]);
        }
    };
    let teams: Vec<TeamId> =
        rated.ranking.order.iter().copied().filter(|&team| filter.admits(&season.teams[team])).collect();

    let mut blocks = vec![lead(context, &rated, &teams, &filter), Block::Controls(controls)];
    blocks.extend(super::data::doubts(context));
    blocks.extend(cautions(context, &rated).into_iter().map(Block::Notice));
    blocks.push(table::ratings(context, &rated, &teams, &filter, true).into());
    blocks.push(explanation(model));
    if !model.about().settings.is_empty() {
        let in_force = |name| rated.fit.constants.iter().find(|constant| constant.name == name);
        let default = |name| {
            in_force(name).map_or("Automatic".into(), |it| Format::Decimal(it.decimals).show(it.value))
        };
        let settings = model.about().settings.iter();
        blocks.push(Block::Controls(
            settings.map(|setting| context.setting_control(setting, &default(setting.name))).collect(),
        ));
    }
    blocks.extend(super::or_notice(models::ratings_section(context, &rated)));
    blocks.push(
        context
            .fold("matchup", "Match up any two teams", || matchup::section(context, teams.first().copied())),
    );
    blocks.push(
        context.fold("places", "Who deserves a playoff place?", || compare::places(context, &rated, &filter)),
    );
    Ok(blocks)
}

fn rated(context: &Context<'_>) -> Answer<std::rc::Rc<Rated>> {
    context.require_games("Ratings need")?;
    context.rated(context.model())
}

fn nothing_to_rate(season: &Season) -> Block {
    let (label, action) = match season.totals.is_empty() {
        true => ("See how the file was read", Action::go(&[("view", "data")])),
        false => ("See who was lucky", Action::go(&[("view", "luck")])),
    };
    Block::paragraph(Span::link(label, action))
}

/// A list of the models for the view parameter `model`, with the baselines under More.
pub fn model_control(context: &Context<'_>, offers_all: bool) -> Control {
    let mut choices = model_choices();
    let mut chosen = context.model().about().name;
    if offers_all {
        choices.insert(
            choices.partition_point(|choice| choice.group.is_empty()),
            Choice::new(ALL, "All, side by side"),
        );
        chosen = if is_comparing(context) { ALL } else { chosen };
    }
    Field::select("Model", chosen, choices).help(context.model().about().summary).on(Action::choose("model"))
}

pub fn model_choices() -> Vec<Choice> {
    let choice = |model: &&dyn Model| {
        Choice::new(model.about().name, model.about().title).under(if model.about().baseline {
            "More"
        } else {
            ""
        })
    };
    let mut choices: Vec<Choice> = MODELS.iter().map(choice).collect();
    choices.order_by_key(|choice| !choice.group.is_empty());
    choices
}

pub fn explanation(model: &dyn Model) -> Block {
    let about = model.about();
    let lines = [about.summary, about.credit, about.departure].join(" ");
    Block::footnote(text![Span::strong(format!("{}. ", about.title)), lines.trim_end()])
}

fn lead(context: &Context<'_>, rated: &Rated, teams: &[TeamId], filter: &Filter) -> Block {
    let season = context.season();
    let ranked: Vec<TeamId> =
        teams.iter().copied().filter(|&team| rated.ranking.ranks[team].is_some()).collect();
    let Some(&best) = ranked.first() else {
        let games = Span::link("Games", Action::go(&[("view", "games")]));
        return Block::lead("No results to rate yet", text!["Type some in under ", games, "."]);
    };
    let among = filter.name().map(|name| format!(" in {name}")).unwrap_or_default();
    let level =
        ranked.iter().take_while(|&&team| rated.ranking.ranks[team] == rated.ranking.ranks[best]).count();
    let headline = match (level, ranked.get(1)) {
        _ if is_early(&season) => {
            let leaders = listed(ranked[..level].iter().map(|&team| words::team(&season, team)), 2);
            match season.rated().next() {
                None => text![
                    format!("No games yet. On earlier seasons, the top rating{among} goes to "),
                    leaders
                ],
                _ => text![format!("Too early to say who is best{among}. Top so far: "), leaders],
            }
        }
        _ if 2 * ranked.len() <= teams.iter().filter(|&&team| rated.fit.ratings[team].is_some()).count() => {
            text![
                "Too many teams never met to say who is best. Top of the largest part: ",
                words::team(&season, best)
            ]
        }
        (2.., _) => text![
            format!("Level at the top{among}: "),
            listed(ranked[..level].iter().map(|&team| words::team(&season, team)), 3)
        ],
        (_, Some(&second)) => {
            let gap = rated.fit.ratings[best]
                .zip(rated.fit.ratings[second])
                .map_or(0.0, |(best, second)| best - second);
            let by = match rated.about.scale {
                Scale::Points if gap >= 0.05 => match context.lingo().scoring("points").as_str() {
                    // Where scores are low, "points" would be taken for those of the league table.
                    "points" if is_low_scoring(&season) => format!(", {gap:.1} a game better than "),
                    "points" => format!(", {gap:.1} points clear of "),
                    units => format!(", {gap:.1} {units} a game better than "),
                },
                Scale::Points => ", by a hair over ".to_owned(),
                _ => ", ahead of ".to_owned(),
            };
            text![
                format!("The best team{among} is "),
                words::team(&season, best),
                by,
                words::team(&season, second)
            ]
        }
        _ => text![format!("The best team{among} is "), words::team(&season, best)],
    };

    let rated_teams = season.members().filter(|&team| rated.fit.ratings[team].is_some()).count();
    let scope = format!(
        "{} rated on {} {}",
        counted(rated_teams, "team"),
        counted(season.rated().count(), "game"),
        words::through(&season, context.cutoff)
    );
    let mut detail = text![surprise(context, rated, &ranked).unwrap_or_default(), scope.trim_end()];
    // A week that was worked out from the dates need not be the league's own round.
    let last_day = season
        .rated()
        .filter_map(|(game, _)| game.day)
        .max()
        .filter(|_| matches!(context.cutoff, Cutoff::Week(_)));
    detail = text![
        detail,
        last_day.map(|day| format!(" ({})", words::day(&season, day))).unwrap_or_default(),
        "."
    ];
    let forfeits = season.played().filter(|(_, score)| score.finish == Finish::Forfeit).count();
    if forfeits > 0 {
        detail = detail.and(format!(" That leaves out {}.", counted(forfeits, "forfeit")));
    }
    if (1..=3).contains(&rated.fit.constants.len()) {
        for constant in &rated.fit.constants {
            detail = text![
                detail,
                format!(" {}: {}.", constant.title, Format::Decimal(constant.decimals).show(constant.value))
            ];
        }
    }
    Block::lead(headline, detail)
}

/// Whether the teams have played too few games for their results to say who is best.
pub fn is_early(season: &Season) -> bool {
    season.typical_games_played() < TOO_FEW_GAMES
}

fn is_low_scoring(season: &Season) -> bool {
    pennant_core::maths::mean(season.rated().map(|(_, score)| score.home + score.away)) < Some(15.0)
}

/// The team near the top whose record most belies its rating.
fn surprise(context: &Context<'_>, rated: &Rated, ranked: &[TeamId]) -> Option<Text> {
    let season = &context.season();
    let records = season.rated_records();
    let by_record =
        shared_ranks(&ranked.iter().map(|&team| records[team].win_percentage()).collect::<Vec<_>>());
    let top = (0..ranked.len()).take(10.min(ranked.len() / 3));
    let (gap, place) =
        top.filter_map(|place| Some((by_record[place]?.checked_sub(place + 1)?, place))).max()?;
    let (team, rank) = (ranked[place], rated.ranking.ranks[ranked[place]]?);
    let sentence = format!(", {} despite going {}. ", ordinal(rank), context.lingo().record(records[team]));
    (gap >= 4 && !is_early(season)).then(|| text!["The surprise is ", words::team(season, team), sentence])
}

/// What a reader should know before trusting the table.
fn cautions(context: &Context<'_>, rated: &Rated) -> Vec<Text> {
    let season = context.season();
    let mut cautions = Vec::new();
    let members_of = |part: &[TeamId]| -> Vec<Span> {
        let members = part.iter().filter(|&&team| !season.teams[team].guest);
        members.map(|&team| words::team(&season, team)).collect()
    };
    let parts: Vec<Vec<Span>> = rated
        .ranking
        .parts
        .teams
        .iter()
        .map(|part| members_of(part))
        .filter(|part| !part.is_empty())
        .collect();
    if let [main, others @ ..] = parts.as_slice()
        && !others.is_empty()
    {
        let rest = if main.len() > 3 {
            "the rest of the league, even through other teams".into()
        } else {
            Text::list(main.clone())
        };
        let meaning = match rated.about.compares_parts {
            true => ". Ranks across these parts rest on the model’s assumptions, not on games.",
            false => ". Each part is rated by itself, and only the largest is ranked.",
        };
        cautions.push(text![listed(others.concat(), 4), " never met ", rest, meaning]);
    }
    if is_early(&season) && rated.about.name != Forecast.about().name && context.knows_margins() {
        let forecast = Span::link("Forecast", Action::go(&[("model", Forecast.about().name)]));
        cautions.push(text![
            "There are too few games for this model to mean much. ",
            forecast,
            " is built for an early season."
        ]);
    }
    cautions.extend(rated.fit.notes.iter().map(|note| Text::from(note.as_str())));
    cautions
}

pub fn table(context: &Context<'_>) -> Answer<Table> {
    let rated = rated(context)?;
    cautions(context, &rated).into_iter().for_each(|caution| context.note(caution));
    Ok(table::ratings(context, &rated, &rated.ranking.order, &Filter::new(context), false))
}

pub fn constants_table(context: &Context<'_>) -> Answer<Table> {
    let rated = rated(context)?;
    rated.fit.notes.iter().for_each(|note| context.note(note));
    let table = Table::of("fit", "Constants", &rated.fit.constants)
        .column(Column::data("name"), |constant| constant.name.as_str())
        .column(Column::data("value"), |constant| constant.value);
    Ok(table.build())
}
