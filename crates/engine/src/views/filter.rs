//! Choosing teams: one class or conference of them, or one alone.

use pennant_core::order::{Ordered, distinct};
use pennant_core::season::{Season, Team, TeamId};
use pennant_core::spelling::natural;
use pennant_import::squeezed;
use pennant_report::{Action, Choice, Control, Field, Input};

use crate::context::Context;
use crate::words;

/// Past this many teams a list is too long to scroll, and a name is typed.
const LONGEST_LIST: usize = 250;

/// The class and conference that the view is narrowed to.
pub struct Filter {
    class: Option<String>,
    conference: Option<String>,
    classes: Vec<String>,
    conferences: Vec<String>,
    /// Whether a conference needs its class to be told from a namesake.
    has_namesakes: bool,
}

fn in_natural_order(names: Vec<String>) -> Vec<String> {
    let mut names = distinct(names);
    names.order_by_key(|name| {
        let (stem, length, _) = natural(name);
        (stem.to_lowercase(), length)
    });
    names
}

impl Filter {
    pub fn new(context: &Context<'_>) -> Self {
        let season = context.season();
        let members = || season.members().map(|team| &season.teams[team]);
        let chosen = |name: &str, among: &[String]| {
            among.iter().find(|it| context.view.get(name) == Some(it)).cloned()
        };
        let classes = in_natural_order(members().filter_map(|team| team.class.clone()).collect());
        let pairs = distinct(members().filter_map(|team| Some((team.conference.as_ref()?, &team.class))));
        let has_namesakes = pairs.iter().zip(pairs.iter().skip(1)).any(|(a, b)| a.0 == b.0);

        let class = chosen("class", &classes);
        let mut filter = Self { class, conference: None, classes, conferences: Vec::new(), has_namesakes };
        let conferences =
            members().filter(|team| filter.admits(team)).filter_map(|team| filter.conference_of(team));
        filter.conferences = in_natural_order(conferences.collect());
        filter.conference = chosen("conference", &filter.conferences);
        filter
    }

    /// A team's conference, with its class where another class has one of the same name.
    pub fn conference_of(&self, team: &Team) -> Option<String> {
        let conference = team.conference.as_ref()?;
        Some(match team.class.as_ref().filter(|_| self.has_namesakes) {
            Some(class) => format!("{class} {conference}"),
            None => conference.clone(),
        })
    }

    pub fn admits(&self, team: &Team) -> bool {
        (self.class.is_none() || team.class == self.class)
            && (self.conference.is_none() || self.conference_of(team) == self.conference)
    }

    /// The chosen conference or class.
    pub fn name(&self) -> Option<&str> {
        self.conference.as_deref().or(self.class.as_deref())
    }

    pub fn conference_noun(&self) -> &'static str {
        words::conference_noun(&mut self.conferences.iter()).unwrap_or("Conference")
    }

    pub fn has_classes(&self) -> bool {
        self.classes.len() > 1
    }

    /// A list for each kind of group that the season has.
    pub fn controls(&self) -> Vec<Control> {
        let lists = [
            ("class", "Class", &self.class, &self.classes),
            ("conference", self.conference_noun(), &self.conference, &self.conferences),
        ];
        let control = |(name, label, chosen, names): (&str, &str, &Option<String>, &Vec<String>)| {
            let choices = [Choice::new("", "All")].into_iter().chain(names.iter().map(Choice::plain));
            Field::select(label, chosen.clone().unwrap_or_default(), choices).on(Action::choose(name))
        };
        lists.into_iter().filter(|list| list.3.len() > 1 || list.2.is_some()).map(control).collect()
    }
}

impl Context<'_> {
    /// The team that a view parameter names. A typed name needs no accents, and only enough to tell it apart.
    pub fn chosen_team(&self, parameter: &str) -> Option<TeamId> {
        let (season, whole) = (self.season(), self.view.get(parameter)?.trim());
        let loosely = || {
            let (typed, names) =
                (squeezed(whole), Vec::from_iter(season.teams.iter().map(|team| squeezed(&team.name))));
            let only = |fits: &dyn Fn(&String) -> bool| {
                let mut found = (0..names.len()).filter(|&team| !typed.is_empty() && fits(&names[team]));
                found.next().filter(|_| found.next().is_none())
            };
            // A team of another season is not the one whose name it begins.
            let is_absent = self.league().seasons.iter().any(|other| other.team_named(whole).is_some());
            only(&|name| *name == typed).or_else(|| only(&|name| !is_absent && name.starts_with(&typed)))
        };
        season.team_called(whole).or_else(|| *self.cached(("team", whole), loosely))
    }
}

/// A list of the teams, guests last. `none` labels the choice of no team; without it there is no such choice.
pub fn team_field(season: &Season, label: &str, chosen: Option<TeamId>, none: Option<&str>) -> Field {
    let value = chosen.map(|team| season.teams[team].name.as_str()).unwrap_or_default();
    if season.teams.len() > LONGEST_LIST {
        return typed_team_field(season, label, value);
    }
    let mut teams: Vec<&Team> = season.teams.iter().collect();
    teams.order_by_key(|team| (team.guest, team.name.to_lowercase()));
    let choices =
        teams.into_iter().map(|team| Choice::plain(&team.name).under(if team.guest { "Guests" } else { "" }));
    Field::select(label, value, none.map(|label| Choice::new("", label)).into_iter().chain(choices))
}

/// A field that suggests the teams' names, and takes any other.
pub fn typed_team_field(season: &Season, label: &str, value: &str) -> Field {
    let suggestions = season.teams.iter().map(|team| team.name.clone()).collect();
    Field::new(label, value, Input::Text { placeholder: "Type a team".into(), suggestions })
}
