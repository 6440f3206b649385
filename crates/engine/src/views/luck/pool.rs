//! The real results of a run of seasons, taken together.

use std::hash::Hash;
use std::ops::Range;
use std::rc::Rc;

use pennant_charts::{Cloud, Ink, Point};
use pennant_core::expectation::TeamSeason;
use pennant_core::maths::mean;
use pennant_report::{Action, Block, Field, counted};

use super::fortunes::real_teams;

use crate::context::Context;
use crate::views::frame::season_choices;
use crate::words::Lingo;
use crate::{Answer, refuse};

/// The view parameter that names the first season. The last is the one on screen.
const SINCE: &str = "since";

#[derive(Clone)]
pub struct Pool {
    /// The seasons' places in the league.
    pub range: Range<usize>,
    /// Oldest first.
    pub teams: Rc<Vec<TeamSeason>>,
    /// Each season's year and name.
    names: Rc<[(i32, String)]>,
    lingo: Lingo,
}

pub fn first_index(context: &Context<'_>) -> usize {
    let since = context.view.number(SINCE).unwrap_or(f64::MIN);
    context.league().seasons.partition_point(|season| f64::from(season.year) < since).min(context.index)
}

/// Whether the season on screen is under half as long as the one before. Its wild records would swamp the rest.
fn has_barely_begun(seasons: &[Context<'_>]) -> bool {
    let length =
        |season: &Context<'_>| mean(real_teams(&[*season]).iter().map(TeamSeason::games)).unwrap_or(0.0);
    matches!(seasons, [.., before, last] if 2.0 * length(last) < length(before))
}

impl Pool {
    pub fn new(context: &Context<'_>) -> Answer<Self> {
        let (context, first) = (context.real(), first_index(context));
        let pooled = context.cached(("pool", first), || {
            let seasons = context.seasons_so_far();
            let range = first..seasons.len() - usize::from(has_barely_begun(&seasons[first..]));
            (Rc::new(real_teams(&seasons[range.clone()])), range)
        });
        if pooled.0.is_empty() && first == 0 {
            return refuse("There are no real results to study yet.");
        }
        let league = context.league();
        let names =
            pooled.1.clone().map(|index| (league.seasons[index].year, league.season_name(index))).collect();
        Ok(Self { teams: pooled.0.clone(), range: pooled.1.clone(), names, lingo: context.lingo() })
    }

    pub fn season_name(&self, year: i32) -> &str {
        self.names.iter().find(|name| name.0 == year).map_or("", |name| &name.1)
    }

    /// `Idaho, 2016`.
    pub fn team_and_season(&self, team: &TeamSeason) -> String {
        let name = &team.team().name;
        if team.year == 0 { name.clone() } else { format!("{name}, {}", self.season_name(team.year)) }
    }

    /// Keeps a result that depends on these seasons.
    pub fn cached<T: 'static>(
        &self,
        context: &Context<'_>,
        name: impl Hash,
        make: impl FnOnce() -> T,
    ) -> Rc<T> {
        context.real().cached((name, &self.range), make)
    }

    /// Says what is pooled, with the list that changes it.
    pub fn scope(&self, context: &Context<'_>) -> Vec<Block> {
        let league = context.league();
        let [first, last] = [self.range.start, self.range.end - 1].map(|index| league.season_name(index));
        let mut scope = match self.range.len() {
            1 if first == "0" => format!("From {}.", counted(self.teams.len(), "team")),
            1 => format!("From {} in {first}.", counted(self.teams.len(), "team")),
            _ => format!("From {}, {first} to {last}.", counted(self.teams.len(), "team-season")),
        };
        if self.range.end <= context.index {
            scope += &format!(" {} has too few games to be counted with them.", context.season_name());
        }
        if context.league().seasons.len() == 1 {
            scope += " More seasons would make this surer.";
        }
        if context.is_edited() {
            scope += " The what-if is left out.";
        }
        let choices = season_choices(context, context.index + 1);
        let since = Field::select("First season", league.seasons[self.range.start].year.to_string(), choices)
            .help("The last is the season on screen.");
        let controls = (context.index > 0).then(|| Block::Controls(vec![since.on(Action::choose(SINCE))]));
        [Block::footnote(scope)].into_iter().chain(controls).collect()
    }

    /// A dot for each team-season that has a `place`, whose tooltip ends with `detail`.
    pub fn cloud(
        &self,
        place: impl Fn(&TeamSeason) -> Option<Point>,
        detail: impl Fn(Point) -> String + 'static,
    ) -> Cloud {
        let placed = self.teams.iter().enumerate().filter_map(|(index, team)| Some((index, place(team)?)));
        let (pool, placed): (_, Vec<_>) = (self.clone(), placed.collect());
        Cloud::new(placed.iter().map(|&(_, point)| point).collect(), Ink::Accent, move |index, dot| {
            let (team, point) = (&pool.teams[placed[index].0], placed[index].1);
            dot.tip(format!(
                "{}\n{}\n{}",
                pool.team_and_season(team),
                pool.lingo.record(team.record),
                detail(point)
            ))
        })
    }
}
