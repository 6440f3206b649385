//! One model's predictions for one season, each from earlier days alone.
//!
//! The model is handed the season with every later result removed, so it cannot look ahead by mistake.

use std::ops::Range;
use std::rc::Rc;

use crate::prediction::{Prediction, Predictor, Sport, Trials, next_checkpoint};
use crate::ratings::{Carry, Constants, Fit, FitError, Inputs, Model, Start};
use crate::season::{AsOf, Game, Season};
use crate::settings::Settings;

/// More than the days of a year. A file with no dates has a round for each row, and those are taken in runs.
const MOST_FITS: usize = 400;

/// What a replay reads. It must be the same at every step.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub model: &'a dyn Model,
    pub season: &'a Season,
    pub carry: &'a Carry,
    pub settings: &'a Settings,
    /// The finished replay of `forecast`, which learns the sport for all the others; `None` for that one itself.
    pub forecast: Option<&'a Replay>,
}

/// It advances a day at a time, so that a long one can be interrupted.
#[derive(Clone, Default)]
pub struct Replay {
    /// By game, as far as it has come. On a day that the model cannot rate, they rest on the site alone.
    pub predictions: Vec<Prediction>,
    /// By game: the sport as it was known on the eve.
    pub sports: Vec<Sport>,
    days: Vec<Range<usize>>,
    constants: Constants,
    unknowns: Vec<f64>,
    /// The number of results at which the constants are next learned.
    due: usize,
    trials: Trials,
    /// The season as the model last saw it, until the replay ends.
    eve: Option<AsOf>,
    /// The latest fit, with the games that it knew.
    latest: Option<(Vec<usize>, Rc<dyn Predictor>, Sport)>,
    failure: Option<FitError>,
    has_rated: bool,
}

impl Replay {
    pub fn new(season: &Season) -> Self {
        Self { days: days(season).into_iter().rev().collect(), ..Self::default() }
    }

    pub fn is_finished(&self) -> bool {
        self.days.is_empty()
    }

    /// Why the model could rate no day of the season, if it could not.
    pub fn failure(&self) -> Option<&FitError> {
        self.failure.as_ref().filter(|_| !self.has_rated)
    }

    /// Predicts the next day's games.
    pub fn step(&mut self, subject: Subject<'_>) {
        let Some(day) = self.days.pop() else { return };
        let games = &subject.season.games;
        let is_known = |index: usize, game: &Game| index < day.start && comes_before(game, &games[day.start]);
        let has_result =
            |&index: &usize| is_known(index, &games[index]) && games[index].rated_score().is_some();
        let mut results = Vec::with_capacity(day.start);
        results.extend((0..day.start).filter(has_result));
        let (predictor, sport) = match self.latest.take() {
            Some((known, predictor, sport)) if known == results => (predictor, sport),
            _ => {
                let mut eve = self.eve.take().unwrap_or_else(|| subject.season.knowing(|_, _| false));
                eve.move_to(subject.season, is_known);
                let latest = self.refit(subject, &eve, results.len(), day.start);
                self.eve = Some(eve);
                latest
            }
        };
        self.predictions.extend(games[day.clone()].iter().map(|game| predictor.predict_game(game)));
        self.sports.resize(day.end, sport);
        self.latest = Some((results, predictor, sport));
        self.eve.take_if(|_| self.days.is_empty());
    }

    fn refit(
        &mut self,
        subject: Subject<'_>,
        eve: &AsOf,
        known: usize,
        next_game: usize,
    ) -> (Rc<dyn Predictor>, Sport) {
        let Subject { model, carry, settings, forecast, .. } = subject;
        let inputs = Inputs::new(carry, eve, settings);
        if known >= self.due {
            self.constants = model.calibrate(inputs).unwrap_or_default();
            self.due = next_checkpoint(known);
        }
        let fit = model.fit(Inputs { start: Start::After(&self.unknowns), ..inputs }, &self.constants);
        self.has_rated |= fit.is_ok() && known > 0;
        let fit = fit.unwrap_or_else(|error| {
            self.failure = Some(error);
            Fit::default()
        });
        if fit.predictor.is_none() {
            self.trials.catch_up(model, Inputs { start: Start::After(&[]), ..inputs }, &self.constants);
        }
        self.unknowns.clone_from(&fit.unknowns);
        let sport = forecast.map_or_else(|| Sport::new(&fit, eve), |forecast| forecast.sports[next_game]);
        (self.trials.scale(sport).predictor(model, &fit, eve), sport)
    }
}

/// The runs of games that are predicted together.
fn days(season: &Season) -> Vec<Range<usize>> {
    let sizes: Vec<usize> = season.rounds().map(<[Game]>::len).collect();
    let mut end = 0;
    let advance = |rounds: &[usize]| {
        let start = end;
        end += rounds.iter().sum::<usize>();
        start..end
    };
    sizes.chunks(sizes.len().div_ceil(MOST_FITS).max(1)).map(advance).collect()
}

/// Whether a game that is listed earlier was surely over by the day of the `later` one.
fn comes_before(game: &Game, later: &Game) -> bool {
    match (game.day, later.day) {
        (Some(day), Some(later)) => day < later,
        _ => game.week.is_none() || later.week.is_none() || game.period() < later.period(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backtest::BASELINES;
    use crate::demo::Pro;
    use crate::ratings::{MODELS, forecast::Forecast};
    use crate::season::{Day, Score, Status};

    fn replayed(subject: Subject<'_>) -> Replay {
        let mut replay = Replay::new(subject.season);
        while !replay.is_finished() {
            replay.step(subject);
        }
        replay
    }

    /// Every model's replay of the last season, with the others as history.
    fn replays(seasons: &[Season]) -> Vec<(&'static str, Replay)> {
        let settings = Settings::default();
        let carry = |model: &dyn Model| {
            (1..seasons.len())
                .fold(Carry::default(), |carry, end| model.carry(&carry, &seasons[..end], &settings))
        };
        let season = &seasons[seasons.len() - 1];
        let run = |model: &dyn Model, forecast: Option<&Replay>| {
            replayed(Subject { model, season, carry: &carry(model), settings: &settings, forecast })
        };
        let forecast = run(&Forecast, None);
        let replay = |&model: &&dyn Model| (model.about().name, run(model, Some(&forecast)));
        MODELS.iter().chain(&BASELINES).map(replay).collect()
    }

    #[test]
    fn a_result_changes_no_prediction_for_its_day_or_before() {
        for history in [0, 3] {
            let mut seasons =
                Pro { teams: 16, seasons: history + 1, weeks_played: 17, seed: 3 }.generate().league.seasons;
            // Half of each week's games move to the next day, so that days and weeks differ.
            for (index, game) in seasons[history].games.iter_mut().enumerate() {
                game.day = game.day.map(|day| Day(day.0 + i32::from(index % 8 >= 4)));
            }
            let real = replays(&seasons);
            assert!(real.iter().all(|(_, replay)| replay.failure().is_none()));
            for changed in [0, 13, 50, 101] {
                let mut seasons = seasons.clone();
                let games = &mut seasons[history].games;
                let home_won = games[changed].score().unwrap().margin() > 0.0;
                games[changed].status =
                    Status::Played(if home_won { Score::new(0.0, 70.0) } else { Score::new(70.0, 0.0) });
                games[changed].box_score = games[changed + 1].box_score.clone();
                let through = games.partition_point(|game| game.day <= games[changed].day);
                for ((name, real), (_, altered)) in real.iter().zip(replays(&seasons)) {
                    assert_eq!(real.predictions[..through], altered.predictions[..through], "{name}");
                    assert_ne!(real.predictions[through..], altered.predictions[through..], "{name}");
                }
            }
        }
    }

    #[test]
    fn an_undated_game_does_not_split_a_day() {
        let mut seasons = Pro { teams: 16, seasons: 1, ..Pro::default() }.generate().league.seasons;
        seasons[0].games[18].day = None;
        let real = replays(&seasons);
        seasons[0].games[16].status = Status::Played(Score::new(99.0, 0.0));
        for ((name, real), (_, altered)) in real.iter().zip(replays(&seasons)) {
            assert_eq!(real.predictions[..24], altered.predictions[..24], "{name}");
        }
    }

    #[test]
    fn a_model_that_lacks_its_columns_says_so() {
        let replays = replays(&[Season::of(&[("A", 1, "B", 0), ("B", 2, "A", 0)])]);
        let failed: Vec<_> =
            replays.iter().filter(|(_, replay)| replay.failure().is_some()).map(|(name, _)| *name).collect();
        assert_eq!(failed, ["efficiency"]);
    }

    #[test]
    fn odd_seasons_give_sound_chances() {
        let ties = Season::of(&[("A", 0, "B", 0), ("B", 0, "A", 0), ("A", 0, "B", 0)]);
        let typo =
            Season::of(&[("A", 1, "B", 0), ("B", 100_000, "C", 0), ("C", 2, "A", 1), ("D", 0, "A", 0)]);
        for seasons in [vec![Season::default()], vec![ties.clone()], vec![ties, typo.clone()], vec![typo]] {
            for (name, replay) in replays(&seasons) {
                for Prediction { home_win, draw, home_margin } in replay.predictions {
                    assert!(
                        home_win >= 0.0 && draw >= 0.0 && home_win + draw <= 1.0 && home_margin.is_finite(),
                        "{name}"
                    );
                }
            }
        }
    }
}
