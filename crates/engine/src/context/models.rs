//! Runs the rating models: history first, then constants from the real results, then the fit.

use std::cell::RefCell;
use std::rc::Rc;

use pennant_core::ratings::{About, Carry, Constants, Fit, Inputs, Model, Ranking, model_named};

use super::Context;
use crate::cache::hash_of;
use crate::{Answer, Refusal};

/// A model's verdict on a season.
pub struct Rated {
    pub about: &'static About,
    pub fit: Fit,
    pub ranking: Ranking,
}

impl Context<'_> {
    /// The model that the view parameter names, or else the `default`.
    pub fn chosen_model(&self, parameter: &str, default: &'static dyn Model) -> &'static dyn Model {
        self.view.get(parameter).and_then(model_named).unwrap_or(default)
    }

    /// The model behind the ratings on screen.
    pub fn model(&self) -> &'static dyn Model {
        self.chosen_model("model", &pennant_core::ratings::points::Points)
    }

    /// What earlier seasons hand on to this one. Each carry is made from the one before; a link supplies the first.
    pub fn carry(&self, model: &dyn Model) -> Rc<Carry> {
        let (work, name) = (self.visit.work, model.about().name);
        let settings = self.settings().only(model.about().settings);
        let first = || vec![Rc::new(work.loaded.read.carries.get(name).cloned().unwrap_or_default())];
        let carries = work.memory.results.get(hash_of((name, &settings)), || RefCell::new(first()));
        let mut carries = carries.borrow_mut();
        for index in carries.len()..=self.index {
            let next = model.carry(&carries[index - 1], &self.league().seasons[..index], &settings);
            carries.push(Rc::new(next));
        }
        carries[self.index].clone()
    }

    /// Learned from the real results, so that what moves under a what-if is the what-if's doing.
    pub fn constants(&self, model: &dyn Model) -> Answer<Rc<Constants>> {
        self.real().run_model(model, |inputs| Ok(model.calibrate(inputs)?))
    }

    pub fn rated(&self, model: &dyn Model) -> Answer<Rc<Rated>> {
        self.run_model(model, |inputs| {
            let (about, fit) = (model.about(), model.fit(inputs, &*self.constants(model)?)?);
            Ok(Rated { about, ranking: Ranking::new(about, &fit, inputs.season), fit })
        })
        .map_err(|refusal| self.explained(model, refusal))
    }

    fn run_model<T: 'static>(
        &self,
        model: &dyn Model,
        run: impl FnOnce(Inputs<'_>) -> Answer<T>,
    ) -> Answer<Rc<T>> {
        let settings = self.settings().only(model.about().settings);
        let key = hash_of((self.season_key(), model.about().name, &settings));
        let run = || run(Inputs::new(&self.carry(model), &self.season(), &settings)).map(Rc::new);
        Result::<Rc<T>, Refusal>::clone(&self.visit.work.memory.results.get(key, run))
    }
}
