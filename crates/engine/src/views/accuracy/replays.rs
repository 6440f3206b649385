//! Runs replays as a job, a day at a time.

use std::cell::RefCell;
use std::hash::Hash;
use std::rc::Rc;

use pennant_core::backtest::{Replay, Subject};
use pennant_core::prediction::Prediction;
use pennant_core::ratings::Model;
use pennant_core::ratings::forecast::Forecast;

use crate::Answer;
use crate::context::Context;

/// What has been made of the finished seasons, and the replays so far of the next.
#[derive(Default)]
struct Run<T> {
    made: T,
    /// Takes the place of `made` at the end.
    finished: Option<Rc<T>>,
    season: usize,
    replays: Vec<Replay>,
}

/// Replays each of the `seasons` by `forecast` and then by the `others`, and hands `take` the replays in that
/// order. Gives what it has made of them all, or `None` while there is more to do.
pub fn replay<T: Default + 'static>(
    context: &Context<'_>,
    key: impl Hash,
    seasons: &[Context<'_>],
    others: &[&dyn Model],
    take: &dyn Fn(&mut T, &Context<'_>, &[Replay]),
) -> Option<Rc<T>> {
    let job = context.job("Replaying the games", key, Run::<T>::default, |run| {
        let Some(moment) = seasons.get(run.season) else {
            run.finished = Some(Rc::new(std::mem::take(&mut run.made)));
            return 1.0;
        };
        let share = advance(moment, others, &mut run.replays);
        let done = (run.season as f64 + share) / seasons.len() as f64;
        if share >= 1.0 {
            take(&mut run.made, moment, &std::mem::take(&mut run.replays));
            run.season += 1;
        }
        done.min(0.999)
    });
    job.borrow().state.finished.clone()
}

/// Replays one more day of one season. Says how much of the season is done, over all the models.
fn advance(moment: &Context<'_>, others: &[&dyn Model], replays: &mut Vec<Replay>) -> f64 {
    let season = moment.season();
    // Several views start with the forecast's replay, which is the dearest.
    let forecast = moment.cached("forecast replay", RefCell::<Option<Replay>>::default);
    if replays.last().is_none_or(Replay::is_finished) {
        let kept = forecast.borrow().as_ref().filter(|_| replays.is_empty()).cloned();
        replays.push(kept.unwrap_or_else(|| Replay::new(&season)));
    }
    let Some((replay, earlier)) = replays.split_last_mut() else { return 1.0 };
    let model = earlier.len().checked_sub(1).map_or(&Forecast as &dyn Model, |index| others[index]);
    let (carry, settings) = (moment.carry(model), moment.settings());
    replay.step(Subject { model, season: &season, carry: &carry, settings, forecast: earlier.first() });
    if earlier.is_empty() && replay.is_finished() {
        forecast.borrow_mut().get_or_insert_with(|| replay.clone());
    }
    let share = (replay.predictions.len() + 1) as f64 / (season.games.len() + 1) as f64;
    (earlier.len() as f64 + share) / (others.len() + 1) as f64
}

/// One model's prediction for each game of the season, from earlier days alone. `None` until it is ready.
pub fn predictions(context: &Context<'_>, model: &dyn Model) -> Answer<Option<Vec<Prediction>>> {
    let name = model.about().name;
    let others = if name == Forecast.about().name { &[][..] } else { &[model] };
    let keep = |kept: &mut Replay, _: &Context<'_>, replays: &[Replay]| *kept = replays[others.len()].clone();
    let Some(replay) = replay(context, name, &[*context], others, &keep) else { return Ok(None) };
    match replay.failure() {
        Some(error) => Err(context.explained(model, error.clone().into())),
        None => Ok(Some(replay.predictions.clone())),
    }
}
