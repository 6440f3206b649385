//! The sentences at the head and the foot of the Playoffs view.

use pennant_core::order::Ordered;
use pennant_core::projection::{Goal, Method};
use pennant_core::season::TeamId;
use pennant_report::{Block, Format, Text, counted, grouped, listed, text};

use super::goals::wording;
use super::race::Projection;
use crate::context::Context;
use crate::views::ratings::is_early;
use crate::words;

const MOST_NAMED: usize = 4;
/// A smaller change than this is not news.
const NOTABLE: f64 = 0.005;
/// A team is on the bubble while its chance is at least this far from both 0 and 1.
const BUBBLE: f64 = 0.15;

/// `teams` are those on screen, which play for the title called `cup`.
pub fn lead(context: &Context<'_>, projection: &Projection, teams: &[TeamId], cup: &str) -> Block {
    let Projection { race, odds, proofs, .. } = projection;
    let (season, plan) = (context.season(), &race.plan);
    let likeliest = teams
        .iter()
        .copied()
        .rev()
        .max_by(|a, b| odds.chance(*a, Goal::Title).total_cmp(&odds.chance(*b, Goal::Title)));
    let Some(favourite) = likeliest else { return Block::lead("No teams to rank", "") };
    let home = plan.groups.home_of(favourite).map_or("", |(table, _)| &table.name);
    let title = format!("the {} title", if plan.bracket.is_some() { cup } else { home }).replace("  ", " ");
    let name = words::team(&season, favourite);
    let favoured = match season.played().next() {
        None if race.picks.is_empty() => "No games yet. On earlier seasons, the favourite",
        _ if is_early(&season) && plan.games_to_come().len() > season.played().count() => "Early favourite",
        _ => "Favourite",
    };
    let headline = match proofs.of(favourite, Goal::Title) {
        Some(true) if race.picks.is_empty() => text![name, format!(" won {title}")],
        Some(true) => text!["With your picks, ", title, " goes to ", name],
        _ if !context.knows_margins() && race.picks.is_empty() => {
            let detail =
                "With nothing to rate the teams on, these odds reflect only the schedule and the rules.";
            return Block::lead("No results yet, so there is no favourite", detail);
        }
        _ => text![
            format!("{favoured} for {title}: "),
            name,
            format!(", at {}", projection.shown(favourite, Goal::Title))
        ],
    };

    let own = |team: TeamId| {
        let goal = projection.main_goal();
        let chance = format!(": {} chance of {}.", projection.shown(team, goal), wording(plan, goal).doing);
        text![words::team(&season, team), chance]
    };
    let opening = movers(context, projection)
        .or_else(|| context.chosen_team("team").filter(|it| teams.contains(it)).map(own));
    let mut detail = opening.map(|sentence| sentence.and(" ")).unwrap_or_default();
    let mut add = |label: String, teams: Vec<Text>| {
        if !teams.is_empty() {
            detail = text![std::mem::take(&mut detail), label, listed(teams, MOST_NAMED), ". "];
        }
    };
    let with_chance = |goal| {
        move |&team: &TeamId| {
            text![words::team(&context.season(), team), format!(" ({})", projection.shown(team, goal))]
        }
    };
    let by_doubt = |goal: Goal, least: f64| {
        let doubt = |team: &TeamId| 0.5 - (odds.chance(*team, goal) - 0.5).abs();
        let mut close: Vec<TeamId> = teams.iter().copied().filter(|team| doubt(team) >= least).collect();
        close.order_by(|a, b| doubt(b).total_cmp(&doubt(a)));
        close.truncate(MOST_NAMED);
        close.order_by(|a, b| odds.chance(*b, goal).total_cmp(&odds.chance(*a, goal)));
        close
    };
    if Goal::Playoffs.is_offered(plan) && teams.iter().any(|&team| proofs.of(team, Goal::Playoffs).is_none())
    {
        let clinched = teams.iter().filter(|&&team| proofs.of(team, Goal::Playoffs) == Some(true));
        add(
            "Already sure of a place: ".into(),
            clinched.map(|&team| words::team(&season, team).into()).collect(),
        );
        let label = format!("Closest calls for {}: ", wording(plan, Goal::Playoffs).doing);
        add(label, by_doubt(Goal::Playoffs, BUBBLE).iter().map(with_chance(Goal::Playoffs)).collect());
    } else {
        let mut rivals = by_doubt(Goal::Title, NOTABLE);
        rivals.retain(|&team| team != favourite);
        add("Also in it: ".into(), rivals.iter().map(with_chance(Goal::Title)).collect());
    }
    if Goal::Relegation.is_offered(plan) {
        let down = teams.iter().rev().filter(|&&team| odds.chance(team, Goal::Relegation) > BUBBLE);
        add("Relegation: ".into(), down.map(with_chance(Goal::Relegation)).collect());
    }
    Block::lead(headline, detail)
}

/// Whose odds the what-if moves most, with the followed team first.
pub fn movers(context: &Context<'_>, projection: &Projection) -> Option<Text> {
    let (season, before, goal) = (context.season(), context.odds_before()?, projection.main_goal());
    let change = |team: TeamId| projection.odds.chance(team, goal) - before.chance(team, goal);
    let followed = context.chosen_team("team");
    let mut teams: Vec<TeamId> = season.members().filter(|&team| change(team).abs() >= NOTABLE).collect();
    teams.order_by_key(|&team| (Some(team) != followed, (-1e6 * change(team).abs()) as i64));
    let moved = |&team: &TeamId| {
        let shift = Format::Move(1).show(100.0 * change(team));
        text![words::team(&season, team), format!(" {} ({shift})", projection.shown(team, goal))]
    };
    let doing = wording(&projection.race.plan, goal).doing;
    Some(match teams.is_empty() {
        true => format!("This what-if hardly moves anyone’s chance of {doing}.").into(),
        false => text![
            format!("This what-if moves the chance of {doing}: "),
            Text::list(teams.iter().take(3).map(moved)),
            "."
        ],
    })
}

/// How the odds were reached, and how far to trust their last digit.
pub fn method(context: &Context<'_>, projection: &Projection) -> String {
    let (odds, plan) = (&projection.odds, &projection.race.plan);
    let error = format!("{:.1} points", 100.0 * odds.sampling_error(0.5));
    let how = match odds.method {
        Method::Simulation => format!(
            "The rest of the season was played {}, with each team’s strength drawn from the doubt about it. Sampling moves a \
             chance by up to {error}.",
            counted(odds.runs() as usize, "time")
        ),
        Method::Enumeration { series: Some(_), .. } => {
            "Every way that the season can end was counted exactly.".to_owned()
        }
        Method::Enumeration { outcomes, .. } => {
            let sampled = [
                plan.bracket.is_some().then_some("the playoff rounds"),
                (odds.left_to_chance() > 0.0).then_some("ties that come down to future scores or to lots"),
                plan.needs_rating().then_some("the scores behind the ratings"),
            ];
            let sampled = Text::list(sampled.into_iter().flatten());
            let counted = match outcomes {
                1 => "The regular season has no game left to decide.".to_owned(),
                _ => format!(
                    "All {} outcomes of the games left were counted exactly.",
                    grouped(outcomes as usize)
                ),
            };
            if sampled.is_empty() {
                counted
            } else {
                format!("{counted} Only {sampled} were simulated, to within {error}.")
            }
        }
    };
    let refit =
        if plan.needs_rating() { " Each run rates the teams afresh to choose the wild cards." } else { "" };
    let model = context.chance_model().about().title;
    format!(
        "Game chances are from the {model} model. {how}{refit} A chance reads 0% or 100% only when it is proven."
    )
}
