//! A team list that the user types or pastes.

use pennant_core::season::{League, TeamFacts};
use rustc_hash::FxHashMap;

use crate::cell::name;
use crate::notice::Log;
use crate::table::Table;
use crate::{Field, ImportError, Layout, Party, Reading, Role, teams};

/// A pasted list, matched with a league's teams.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TeamList {
    /// By the league's own spelling.
    pub known: Vec<(String, TeamFacts)>,
    pub unknown: Vec<String>,
}

/// The text of a file that starts a league: the list, under a header if it has none. With no header, a name
/// may be followed by a conference and a division.
pub fn team_list_file(list: &str) -> String {
    let table = Table::find(String::new(), list.to_owned(), &Reading::default());
    if table.sample.header.is_some() && table.plan.layout != Layout::Unknown {
        return list.to_owned();
    }
    // A comma in only a few lines is part of a name, as in “Oak, Ash & Thorn”.
    let lines = || list.lines().filter(|line| !line.trim().is_empty());
    let commas_are_rare = 2 * lines().filter(|line| line.contains(',')).count() < lines().count();
    let separator = ['\t', ';', '|'].into_iter().find(|&separator| list.contains(separator));
    let separator = separator.unwrap_or(if commas_are_rare { ';' } else { ',' });
    let labels: &[&str] = match table.sample.width {
        _ if table.plan.column(Role::Of(Party::Team, Field::Id)).is_some() => {
            &["Id", "Team", "Conference", "Division"]
        }
        4.. => &["Team", "Class", "Conference", "Division"],
        _ => &["Team", "Conference", "Division"],
    };
    format!("{}\n{list}", labels.join(&separator.to_string()))
}

pub fn read_team_list(list: &str, league: &League) -> Result<TeamList, ImportError> {
    let table = Table::find("The list".into(), team_list_file(list), &Reading::default());
    let is_list = matches!(table.plan.layout, Layout::Teams | Layout::Totals);
    let entries = if is_list { teams::read_entries(0, &table, &mut Log::default()) } else { Vec::new() };
    if entries.is_empty() {
        return Err(ImportError::new(
            "That is not a list of teams. Give one team a line, and after its name any groups, set apart by commas.",
        ));
    }
    let teams = league.seasons.iter().flat_map(|season| season.teams.iter());
    let names: FxHashMap<String, &String> = teams.map(|team| (name::key(&team.name), &team.name)).collect();
    let mut matched = TeamList::default();
    for entry in entries {
        let known = [&entry.team().name]
            .into_iter()
            .chain(&entry.aliases)
            .find_map(|name| names.get(&name::key(name)));
        let (guest, team) = (entry.description.guest, entry.description.team);
        let facts = TeamFacts {
            class: team.class,
            conference: team.conference,
            division: team.division,
            franchise: team.franchise,
            colour: team.colour,
            guest,
        };
        match known {
            Some(&name) => matched.known.push((name.clone(), facts)),
            None => matched.unknown.push(team.name),
        }
    }
    Ok(matched)
}
