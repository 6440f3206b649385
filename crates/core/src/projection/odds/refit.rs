//! Rates each simulated season afresh, where a rating chooses the wild cards.

use serde::{Deserialize, Serialize};

use crate::projection::table::sheet::Sheet;
use crate::projection::table::worth::Verdict;
use crate::ratings::extended::Extended;
use crate::ratings::{About, Carry, Constants, Inputs, MODELS, Model, Reads, model_named};
use crate::season::{AsOf, Cutoff, Day, Game, Score, Season, Stage, Status, Team};
use crate::settings::Settings;

/// The regular season as a rating model reads it, in plain data.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Refit {
    model: String,
    settings: Settings,
    constants: Constants,
    /// Each team's class, and whether it is a guest.
    teams: Vec<(Option<String>, bool)>,
    /// In the season's order.
    games: Vec<Row>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Row {
    teams: [u32; 2],
    day: Option<Day>,
    week: Option<u16>,
    neutral: bool,
    /// `None` for a game that the rating leaves out or that is still to come.
    score: Option<[f64; 2]>,
}

impl Refit {
    /// The models that can choose wild cards.
    pub fn models() -> impl Iterator<Item = &'static About> {
        MODELS.iter().map(|model| model.about()).filter(|about| about.reads == Reads::Season)
    }

    /// A model that cannot choose wild cards gives way to Extended Standings.
    pub fn new(model: &str, season: &AsOf, settings: &Settings) -> Self {
        let model = Self::models().find(|about| about.name == model).unwrap_or(Extended.about());
        let row = |game: &Game| Row {
            teams: [game.home as u32, game.away as u32],
            day: game.day,
            week: game.week,
            neutral: game.neutral,
            score: game.rated_score().filter(|_| game.stage == Stage::Regular).map(|it| [it.home, it.away]),
        };
        let mut refit = Self {
            model: model.name.to_owned(),
            settings: settings.only(model.settings),
            constants: Constants::new(),
            teams: season.teams.iter().map(|team| (team.class.clone(), team.guest)).collect(),
            games: season.games.iter().map(row).collect(),
        };
        let rater = Rater::new(&refit);
        let constants = rater.with_inputs(|model, inputs| model.calibrate(inputs).ok());
        refit.constants = constants.unwrap_or_default();
        refit
    }

    /// The ratings from the games played so far.
    pub fn ratings(&self) -> Vec<Option<f64>> {
        Rater::new(self).ratings()
    }
}

pub struct Rater<'a> {
    refit: &'a Refit,
    season: Season,
}

impl<'a> Rater<'a> {
    pub fn new(refit: &'a Refit) -> Self {
        let team = |(class, guest): &(Option<String>, bool)| Team {
            class: class.clone(),
            guest: *guest,
            ..Team::default()
        };
        let game = |row: &Row| Game {
            day: row.day,
            week: row.week,
            neutral: row.neutral,
            status: row
                .score
                .map_or(Status::Scheduled, |[home, away]| Status::Played(Score::new(home, away))),
            ..Game::new(row.teams[0] as usize, row.teams[1] as usize)
        };
        let (teams, games) = (refit.teams.iter().map(team).collect(), refit.games.iter().map(game).collect());
        Self { refit, season: Season { teams, games, ..Season::default() } }
    }

    /// The ratings once a run's games have their made-up scores.
    pub fn rate(&mut self, sheet: &Sheet<'_>) -> Vec<Option<f64>> {
        for (game, index) in sheet.plan.games_to_come().enumerate() {
            let scores = sheet.known_scores(game).filter(|_| sheet.verdicts[game] != Verdict::Unplayed);
            let status = scores.map(|[home, away]| Status::Played(Score::new(home / 100.0, away / 100.0)));
            self.season.games[index].status = status.unwrap_or_default();
        }
        self.ratings()
    }

    /// Should the model fail, every team is left level and the tiebreaks decide.
    fn ratings(&self) -> Vec<Option<f64>> {
        let fit = self.with_inputs(|model, inputs| {
            let ratings = model.fit(inputs, &self.refit.constants).ok()?.ratings;
            Some(ratings.into_iter().map(|rating| Some(model.about().scale.strength(rating?))).collect())
        });
        fit.unwrap_or_else(|| vec![None; self.season.teams.len()])
    }

    fn with_inputs<T>(&self, read: impl FnOnce(&dyn Model, Inputs<'_>) -> Option<T>) -> Option<T> {
        let season = self.season.as_of(Cutoff::Latest);
        read(model_named(&self.refit.model)?, Inputs::new(&Carry::default(), &season, &self.refit.settings))
    }
}
