//! The Playoffs view: who gets in, and which games matter?

mod bracket;
pub mod goals;
mod history;
mod lead;
mod odds;
mod picks;
pub mod race;
pub mod rules;
mod team;

use pennant_core::projection::{FINISHED, Goal, Preset, RULES, RUNS, SEED, UNCERTAINTY};
use pennant_core::season::TeamId;
use pennant_core::settings::Setting;
use pennant_report::{Action, Block, Cell, Choice, Control, Field, Table, counted, grouped};
pub use picks::{pick_column, pick_controls};
pub use rules::rules_section;
use serde::{Deserialize, Serialize};
pub use team::team_section;

use self::race::{Projection, Race};
use super::filter::team_field;
use super::{games, or_notice};
use crate::command::{Command, Effect};
use crate::context::Context;
use crate::{Answer, Document, refuse};

pub const SETTINGS: &[&Setting] = &[&RULES, &RUNS, &SEED, &UNCERTAINTY, &FINISHED];

const NO_FIXTURES: &str = "This season seems to list results but not the games to come";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum PlayoffsCommand {
    Pick(picks::PickCommand),
    Rule(rules::RuleCommand),

    /// Says that no game is missing from the file.
    Finished,
}

impl From<PlayoffsCommand> for Action {
    fn from(command: PlayoffsCommand) -> Self {
        Command::Playoffs(command).into()
    }
}

impl PlayoffsCommand {
    pub fn apply(self, context: &Context<'_>, document: &mut Document, inputs: &[String]) -> Answer<Effect> {
        match self {
            Self::Pick(command) => command.apply(context, document),
            Self::Rule(command) => command.apply(context, document, inputs),
            Self::Finished => {
                Ok(document.scenario.settings.set(&FINISHED, "yes").map(|()| Effect::default())?)
            }
        }
    }
}

pub fn view(context: &Context<'_>) -> Answer<Vec<Block>> {
    let (season, race) = (context.season(), context.race());
    let rules = context.fold("rules", "League rules", || rules_section(context));
    context.require_games("Playoff odds need")?;
    if race.lacks_fixtures() {
        let detail = match context.starts_empty() {
            true => "Odds need the league’s fixtures. Make them here, or add them one by one under Games."
                .to_owned(),
            false => format!(
                "{NO_FIXTURES}. Drop a file that has the fixtures too, or add them here or under Games."
            ),
        };
        let mut offers = games::round_robin_offers(context);
        offers.extend((!season.games.is_empty()).then(finished_button));
        return Ok(vec![Block::lead("No games to come, so no odds", detail), Block::Controls(offers), rules]);
    }
    let (cup, cup_control) = choose_cup(context, &race);
    let followed = context.chosen_team("team").filter(|&team| !season.teams[team].guest);
    let mut controls: Vec<Control> = cup_control.into_iter().collect();
    controls.push(team_field(&season, "My team", followed, Some("None")).on(Action::choose("team")));
    controls.push(context.chance_model_control());

    let projection = match context.projection() {
        Ok(projection) => projection,
        Err(refusal) => {
            return Ok(vec![Block::lead("No odds from this model", refusal.0), Block::Controls(controls)]);
        }
    };
    let groups = &race.plan.groups;
    let is_shown = |team: TeamId| groups.home_of(team).is_some_and(|(_, pool)| pool.cup == cup);
    let teams = projection.in_order(season.members().filter(|&team| is_shown(team)));
    let cup_name = groups.cups.get(cup).map_or("", |cup| &cup.name);
    let mut blocks = vec![lead::lead(context, &projection, &teams, cup_name), Block::Controls(controls)];
    blocks.extend(cautions(context, &race).into_iter().map(Block::notice));
    blocks.extend((!race.is_whole).then(|| Block::Controls(vec![finished_button()])));

    let is_over = race.plan.games_to_come().len() == 0;
    let bracket = bracket::chart(context, &projection, cup).map(Block::from);
    let (early_bracket, late_bracket) = if is_over { (bracket, None) } else { (None, bracket) };
    let parts = parts(&projection, cup, &teams);
    blocks.extend(early_bracket);
    for (index, (name, teams)) in parts.iter().enumerate() {
        blocks.push(
            odds::table(
                context,
                &projection,
                &format!("odds-{}", index + 1),
                &goals::headed(name, "odds"),
                teams,
            )?
            .into(),
        );
    }
    blocks.extend(picks::section(context, &projection, is_shown));
    if let Some(team) = followed {
        blocks.extend(or_notice(team::section(context, &projection, team, goals::name(&season, team))));
    }
    if !is_over {
        blocks.push(Block::heading("Where they finish"));
        blocks.extend(late_bracket);
        let heat_map = |(index, (name, teams)): (usize, &(&str, Vec<TeamId>))| {
            vec![odds::heat_map(context, &projection, &format!("finishes-{}", index + 1), name, teams).into()]
        };
        let maps: Vec<Vec<Block>> = parts.iter().enumerate().map(heat_map).collect();
        blocks.extend(if maps.len() == 2 && race.plan.groups.pools[0].field <= 8 {
            vec![Block::Columns(maps)]
        } else {
            maps.concat()
        });
    }
    if !context.played_weeks().is_empty() {
        blocks
            .push(context.fold("history", "The odds week by week", || {
                Ok(history::section(context, &projection, cup))
            }));
    }
    let settings =
        [(&RUNS, grouped(projection.task.runs as usize)), (&UNCERTAINTY, "1".into()), (&SEED, "0".into())];
    blocks.push(Block::footnote(lead::method(context, &projection)));
    let finished = context.settings().text(&FINISHED).map(|_| (&FINISHED, "Judge by the file".to_owned()));
    let control = |(setting, default): (&Setting, String)| context.setting_control(setting, &default);
    blocks.push(Block::Controls(settings.into_iter().chain(finished).map(control).collect()));
    blocks.push(rules);
    Ok(blocks)
}

/// One title is shown at a time: the chosen class's, else the followed team's, else the first.
fn choose_cup(context: &Context<'_>, race: &Race) -> (usize, Option<Control>) {
    let cups = &race.plan.groups.cups;
    let named = cups.iter().position(|cup| context.view.get("class") == Some(&cup.name));
    let own = || Some(race.plan.groups.home_of(context.chosen_team("team")?)?.1.cup);
    let cup = named.or_else(own).unwrap_or(0);
    let choices = cups
        .iter()
        .map(|cup| Choice::new(&cup.name, if cup.name.is_empty() { "No class" } else { &cup.name }));
    (
        cup,
        (cups.len() > 1)
            .then(|| Field::select("Class", &cups[cup].name, choices).on(Action::choose("class"))),
    )
}

/// A cup's teams by pool where it has two, and otherwise all together.
fn parts<'a>(projection: &'a Projection, cup: usize, teams: &[TeamId]) -> Vec<(&'a str, Vec<TeamId>)> {
    let groups = &projection.race.plan.groups;
    let Some(cup) = groups.cups.get(cup) else { return Vec::new() };
    if cup.pools.len() != 2 {
        return vec![(&cup.name, teams.to_vec())];
    }
    let of_pool = |pool| {
        teams
            .iter()
            .copied()
            .filter(|&team| groups.home_of(team).is_some_and(|(it, _)| it.pool == pool))
            .collect()
    };
    cup.pools.clone().map(|pool| (groups.pools[pool].name.as_str(), of_pool(pool))).collect()
}

/// What a reader of the odds should know about the rules and the file.
fn cautions(context: &Context<'_>, race: &Race) -> Vec<String> {
    let official = context.official_race();
    let strays = official.standings.stray_games(&official.plan);
    let cautions = [
        context.rules().caution.clone(),
        // These presets fit a league's shape, and are no league's own.
        matches!(context.rules().preset, Some(Preset::Schools | Preset::Divisions | Preset::Conferences)).then(|| {
            format!("These odds assume a general format, which League rules can change.{}", rules::qualifying(context))
        }),
        (!race.is_whole).then(|| {
            "The data may not list the whole schedule. The odds end the season with its last game, and call nothing certain.".to_owned()
        }),
        (strays > 0 && race.plan.bracket.is_some()).then(|| {
            format!(
                "The bracket under these rules has no place for {} of the postseason.",
                counted(strays as usize, "game")
            )
        }),
    ];
    cautions.into_iter().flatten().collect()
}

fn finished_button() -> Control {
    Control::button("Take the schedule as complete", PlayoffsCommand::Finished).help(FINISHED.help)
}

/// Each team's chance of a goal so far, for comparing what-ifs.
pub fn chances(context: &Context<'_>, goal: Goal) -> Answer<Vec<Cell>> {
    let projection = context.projection()?;
    Ok((0..context.season().teams.len()).map(|team| projection.cell(team, goal)).collect())
}

pub fn odds_table(context: &Context<'_>) -> Answer<Table> {
    context.require_games("Playoff odds need")?;
    if context.race().lacks_fixtures() {
        return refuse(format!(
            "{NO_FIXTURES}, so there are no odds. Add the fixtures, or use --set finished=yes if the season is over."
        ));
    }
    let projection = context.projection()?;
    cautions(context, &projection.race).into_iter().for_each(|caution| context.note(caution));
    context.note(format!("Rules: {}. {}", context.rules().rules.name, lead::method(context, &projection)));
    odds::table(
        context,
        &projection,
        "odds",
        "Playoff odds",
        &projection.in_order(context.season().members()),
    )
}

/// Writes the rules and seed in force into a link's document, so that new defaults leave it alone.
pub fn pin_defaults(context: &Context<'_>, document: &mut Document) {
    let (in_force, settings) = (context.rules(), &mut document.scenario.settings);
    // A caution belongs to the suggestion, and would be lost if its preset were written down as a choice.
    if let Some(preset) = in_force.preset.filter(|_| in_force.caution.is_none()) {
        settings.set(&RULES, preset.name()).ok();
        document.recipe.rules = None;
    }
    if context.view.tab() == "playoffs"
        && let Ok(task) = context.task(&context.race())
    {
        settings.set(&RUNS, &task.runs.to_string()).ok();
        settings.set(&SEED, &settings.whole(&SEED).unwrap_or(0).to_string()).ok();
    }
}
