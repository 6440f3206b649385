//! The rules in force, and what follows from them: tables, proofs and odds, each worked out once.

use std::rc::Rc;

use pennant_core::projection::{
    FINISHED, Method, Odds, Plan, Preset, Proofs, Refit, Rules, Standings, Suggestion, Task,
    is_schedule_whole,
};
use pennant_core::season::Pick;

use crate::Answer;
use crate::context::Context;

/// The share of the usual work behind the odds that show while an enumeration is on its way.
const PREVIEW: f64 = 0.04;

pub struct InForce {
    pub rules: Rules,
    /// `None` for the user's own rules.
    pub preset: Option<Preset>,
    /// Why the rules may not be the league's real ones.
    pub caution: Option<String>,
}

/// The season under its rules, with some picks.
pub struct Race {
    pub picks: Vec<Pick>,
    pub plan: Plan,
    pub standings: Standings,
    /// No game seems to be missing from the file.
    pub is_whole: bool,
    refit: Option<Refit>,
}

impl Race {
    /// There is nothing to play out, and no reason to think that the season is over.
    pub fn lacks_fixtures(&self) -> bool {
        !self.is_whole && self.plan.games_to_come().len() == 0
    }
}

pub struct Projection {
    pub race: Rc<Race>,
    pub task: Rc<Task>,
    pub odds: Odds,
    pub proofs: Rc<Proofs>,
}

impl Context<'_> {
    /// The preset that the `rules` setting names, else the user's own rules, else what the season suggests.
    pub fn rules(&self) -> Rc<InForce> {
        self.real().cached("rules", || {
            let season = self.recorded();
            let suggestion = match self.document().preset().and_then(Preset::named) {
                Some(preset) => Suggestion { preset, note: preset.misfit(season) },
                None => match &self.document().recipe.rules {
                    Some(rules) => return InForce { rules: rules.clone(), preset: None, caution: None },
                    None => self.suggested_rules(),
                },
            };
            InForce {
                rules: suggestion.rules(season),
                preset: Some(suggestion.preset),
                caution: suggestion.note,
            }
        })
    }

    /// Before its first result, only last season's scores can tell a season's sport.
    pub fn suggested_rules(&self) -> Suggestion {
        let earlier =
            self.league().seasons[..self.index].last().filter(|_| self.recorded().played().next().is_none());
        let by_scores =
            earlier.map(Preset::suggest).filter(|it| matches!(it.preset, Preset::Soccer | Preset::Hockey));
        by_scores.unwrap_or_else(|| Preset::suggest(self.recorded()))
    }

    /// With the what-if's picks as results.
    pub fn race(&self) -> Rc<Race> {
        self.race_with(self.picks().into_iter().cloned().collect())
    }

    /// With no picks.
    pub fn official_race(&self) -> Rc<Race> {
        self.race_with(Vec::new())
    }

    fn race_with(&self, picks: Vec<Pick>) -> Rc<Race> {
        self.cached(("race", picks.clone()), || {
            let (season, in_force) = (self.season(), self.rules());
            let plan = Plan::new(&season, &in_force.rules, &picks);
            let model = plan.places.wild_cards_by.as_ref().filter(|_| plan.needs_rating());
            let refit = model.map(|model| Refit::new(model, &season, self.settings()));
            let standings = Standings::new(&plan, &refit.as_ref().map(Refit::ratings).unwrap_or_default());
            let is_whole = self.index + 1 < self.league().seasons.len()
                || self.settings().text(&FINISHED).is_some()
                || is_schedule_whole(self.recorded(), &in_force.rules, &plan.groups)
                || self.is_edited() && is_schedule_whole(&self.whole_season(), &in_force.rules, &plan.groups);
            Race { picks, plan, standings, is_whole, refit }
        })
    }

    pub fn proofs(&self, race: &Race) -> Rc<Proofs> {
        self.cached(("proofs", &race.picks), || match race.is_whole {
            true => Proofs::new(&race.plan, &race.standings),
            false => Proofs::none(&race.plan),
        })
    }

    pub fn task(&self, race: &Race) -> Answer<Rc<Task>> {
        let model = self.chance_model();
        let predictor = self.predictor(model)?;
        Ok(self.cached(("task", model.about().name, &race.picks), || {
            let task = Task::new(race.plan.clone(), &self.season(), &*predictor, self.settings());
            race.refit.clone().into_iter().fold(task, Task::with_refit)
        }))
    }

    /// The odds so far. They sharpen with each report until the job is done.
    pub fn odds(&self, race: &Race) -> Answer<Odds> {
        let (task, key) = (self.task(race)?, (self.chance_model().about().name, &race.picks));
        let job = self.farm("Playing out the season", key, &task);
        let job = job.borrow();
        // Part of a simulation is a smaller simulation, but part of an enumeration is just lopsided.
        Ok(match job.is_finished() || task.method == Method::Simulation {
            true => Odds::new(&task, job.state.tally.clone()),
            false => (*self.cached(("preview", key), || rough_odds(&task, PREVIEW))).clone(),
        })
    }

    pub fn projection(&self) -> Answer<Projection> {
        let race = self.race();
        let (task, proofs) = (self.task(&race)?, self.proofs(&race));
        Ok(Projection { odds: self.odds(&race)?, race, task, proofs })
    }

    /// The odds with no picks or edits, where there are any to leave out.
    pub fn odds_before(&self) -> Option<Odds> {
        let real = self.real();
        (self.is_edited() || !self.picks().is_empty()).then(|| real.odds(&real.race()).ok())?
    }
}

/// A simulation with a `share` of the usual work, run to its end.
pub fn rough_odds(task: &Task, share: f64) -> Odds {
    let rough = task.clone().with_runs(task.runs_for_share(share));
    Odds::new(&rough, rough.run(0..rough.blocks()))
}
