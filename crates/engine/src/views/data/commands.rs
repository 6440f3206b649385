//! What the user can say in the Data view. All of it goes into the recipe.

use pennant_core::order::filled;
use pennant_core::season::{Cutoff, GameKey, League, Team, TeamFacts};
use pennant_import::{DateOrder, Field, HomeSide, Preview, Reading, Role};
use pennant_report::{Action, counted, listed};
use serde::{Deserialize, Serialize};

use crate::command::{Command, Effect, input};
use crate::context::Visit;
use crate::{Answer, Document, Refusal, Unhurried, Work, refuse};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum DataCommand {
    /// About the tables with one key.
    Table(String, TableCommand),
    Team(TeamCommand),
    /// Undoes the notices with an id or of a kind, or does them again.
    Undo(String, bool),
    /// Takes a season's last regular week or date, `none`, or nothing for the data's own.
    Postseason(i32),
    Uncorrect(GameKey),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum TableCommand {
    /// Takes the role of a column.
    Role(usize),
    /// Takes an order's name, unless it holds one.
    DateOrder(Option<DateOrder>),
    HomeSide,
    Year,
    /// The columns that have no role yet are not scores.
    NoScores,
    Skip,
    Reset,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum TeamCommand {
    /// Takes a team, its new name, and whether it is a club that moved.
    Rename,
    Merge(String, String),
    RestoreName(String),
    Guest(String),
    RankClass(String),
    Group(String, Group),
    /// Takes a list, and whether the teams not in it are guests.
    List,
    ForgetList,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Group {
    Class,
    Conference,
    Division,
}

impl From<DataCommand> for Action {
    fn from(command: DataCommand) -> Self {
        Command::Data(command).into()
    }
}

impl From<TeamCommand> for Action {
    fn from(command: TeamCommand) -> Self {
        DataCommand::Team(command).into()
    }
}

impl DataCommand {
    pub fn apply(self, visit: &Visit<'_>, document: &mut Document, inputs: &[String]) -> Answer<Effect> {
        let (recipe, value) = (&mut document.recipe, input(inputs, 0));
        match self {
            Self::Table(key, command) => {
                let Some(table) = visit.work.loaded.read.tables.iter().find(|table| table.key == key) else {
                    return refuse("That file is no longer open.");
                };
                command.apply(table, &mut recipe.reading, value)?;
                recipe.reading.tables.retain(|_, answers| !answers.is_empty());
                // The last answer to a question opens the season, and the user is still checking it.
                return Ok(Effect::default().go("view", "data"));
            }
            Self::Team(command) => {
                let effect = command.apply(visit.work, document, inputs)?;
                // The followed team stays followed under its new name.
                let (before, after) = (&visit.work.document.recipe.amendments, &document.recipe.amendments);
                let followed = visit.view.get("team").and_then(|shown| after.successor(before, shown));
                return Ok(followed.into_iter().fold(effect, |effect, name| effect.go("team", name)));
            }
            Self::Undo(id, true) => drop(recipe.reading.undone.insert(id)),
            Self::Undo(id, false) => drop(recipe.reading.undone.remove(&id)),
            Self::Postseason(year) => {
                let ends = &mut recipe.amendments.regular_season_ends;
                match value {
                    "" => ends.remove(&year),
                    "none" => ends.insert(year, Cutoff::Latest),
                    _ => ends.insert(year, value.parse().map_err(Refusal)?),
                };
            }
            Self::Uncorrect(game) => recipe.amendments.corrections.retain(|edit| edit.game != game),
        }
        Ok(Effect::default())
    }
}

impl TableCommand {
    fn apply(self, table: &Preview, reading: &mut Reading, value: &str) -> Answer<()> {
        let answers = reading.table(&table.key);
        match self {
            Self::Role(column) => table.assign(column, value.parse().map_err(Refusal)?, reading),
            Self::DateOrder(order) => {
                answers.date_order = order.or(DateOrder::ALL.into_iter().find(|order| order.name() == value))
            }
            Self::HomeSide => answers.home_side = HomeSide::ALL.into_iter().find(|side| side.name() == value),
            Self::Year if value.is_empty() => answers.year = None,
            Self::Year => match value.parse() {
                Ok(year @ 1700..=2200) => answers.year = Some(year),
                _ => return refuse(format!("“{value}” is not a year such as 2025.")),
            },
            Self::NoScores => {
                let is_spare = |role: Role| matches!(role, Role::Ignore | Role::Of(_, Field::Score));
                let spare = table.columns.iter().zip(1_usize..).filter(|(column, _)| is_spare(column.role));
                answers.columns.extend(spare.map(|(_, number)| (number.to_string(), Role::Ignore)));
            }
            Self::Skip => answers.skip = value == "true",
            Self::Reset => *answers = Default::default(),
        }
        Ok(())
    }
}

impl TeamCommand {
    fn apply(self, work: &Work, document: &mut Document, inputs: &[String]) -> Answer<Effect> {
        let (amendments, value) = (&mut document.recipe.amendments, input(inputs, 0));
        match self {
            Self::Rename if input(inputs, 2) == "true" => {
                let [old, new] = [0, 1].map(|index| team_called(work.league(), input(inputs, index)));
                let (old, new) = (old?, new?);
                let has_both = work
                    .league()
                    .seasons
                    .iter()
                    .find(|season| [old, new].iter().all(|team| season.team_named(&team.name).is_some()));
                if let Some(season) = has_both {
                    return refuse(format!(
                        "{} and {} both played in {}, so they are not one club that moved.",
                        old.name, new.name, season.year
                    ));
                }
                amendments.teams.entry(old.name.clone()).or_default().franchise =
                    Some(new.history_key().to_owned());
                return Ok(Effect::notice(format!("{} and {} now share one history.", old.name, new.name)));
            }
            Self::Rename => return rename(work, document, value, input(inputs, 1)),
            Self::Merge(old, new) => return rename(work, document, &old, &new),
            Self::RestoreName(name) => {
                let rekeying = amendments.restore_name(&name, &work.loaded.read.league);
                document.follow_names(&rekeying);
            }
            Self::Guest(team) => amendments.teams.entry(team).or_default().guest = Some(value == "true"),
            Self::RankClass(class) => drop(amendments.guest_classes.insert(class, value != "true")),
            Self::Group(team, group) => {
                let facts = amendments.teams.entry(team).or_default();
                *[&mut facts.class, &mut facts.conference, &mut facts.division][group as usize] =
                    Some(value.to_owned());
            }
            Self::List => return apply_list(work.league(), document, inputs),
            Self::ForgetList => amendments.members.clear(),
        }
        Ok(Effect::default())
    }
}

/// A team of any season, by its exact name or else whatever the case.
fn team_called<'a>(league: &'a League, name: &str) -> Answer<&'a Team> {
    let found =
        || league.seasons.iter().rev().filter_map(|season| Some(&season.teams[season.team_called(name)?]));
    let found = found().find(|team| team.name == name).or_else(|| found().next());
    found.ok_or_else(|| Refusal(format!("There is no team called “{name}”.")))
}

fn rename(work: &Work, document: &mut Document, old: &str, new: &str) -> Answer<Effect> {
    let (league, typed) = (work.league(), new.split_whitespace().collect::<Vec<_>>().join(" "));
    let old = &team_called(league, old)?.name;
    let other = team_called(league, &typed).ok().map(|team| &team.name).filter(|&name| name != old);
    let new = other.unwrap_or(&typed);
    if new.is_empty() || new == old {
        return refuse("Type a new name, or the name of the team to merge it into.");
    }
    if league.seasons.iter().any(|season| season.next_meeting(old, new).meeting > 0) {
        return refuse(format!(
            "{old} and {new} have a game against each other, so they cannot be one team."
        ));
    }
    let rekeying = document.recipe.amendments.rename(old, new, &work.loaded.read.league);
    document.follow_names(&rekeying);
    Ok(Effect::notice(format!(
        "{} {old} {} {new}.",
        if other.is_some() { "Merged" } else { "Renamed" },
        if other.is_some() { "into" } else { "to" }
    )))
}

fn apply_list(league: &League, document: &mut Document, inputs: &[String]) -> Answer<Effect> {
    let list = pennant_import::read_team_list(input(inputs, 0), league)?;
    let unknown = listed(list.unknown.iter().map(|name| format!("“{name}”")), 5);
    if list.known.is_empty() {
        return refuse(format!("None of those teams is in the data: {unknown}."));
    }
    let amendments = &mut document.recipe.amendments;
    if input(inputs, 1) == "true" {
        amendments.members = filled(list.known.iter().map(|(name, _)| name.clone()));
    }
    let mut notice = format!("Applied the list to {}.", counted(list.known.len(), "team"));
    for (name, said) in list.known.into_iter().filter(|(_, said)| *said != TeamFacts::default()) {
        let held = amendments.teams.remove(&name).unwrap_or_default();
        let facts = TeamFacts {
            class: said.class.or(held.class),
            conference: said.conference.or(held.conference),
            division: said.division.or(held.division),
            franchise: said.franchise.or(held.franchise),
            colour: said.colour.or(held.colour),
            guest: said.guest.or(held.guest),
        };
        amendments.teams.insert(name, facts);
    }
    if !list.unknown.is_empty() {
        notice += &format!(" The data has no {unknown}.");
    }
    Ok(Effect::notice(notice))
}

impl Work {
    /// Renames a team, or merges it into the team that has the new name.
    pub fn rename_team(&mut self, old: &str, new: &str) -> Answer<()> {
        let mut document = self.document.clone();
        rename(self, &mut document, old, new)?;
        self.change(document, &Unhurried)
    }
}
