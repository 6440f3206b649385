//! Win probabilities from any model, and the words for them.

use std::rc::Rc;

use pennant_core::prediction::{LearnedScale, Prediction, Predictor, Sport, Trials};
use pennant_core::ratings::forecast::Forecast;
use pennant_core::ratings::{Inputs, Model, Reads};
use pennant_report::{Action, Cell, Control, Field, Format};

use crate::context::Context;
use crate::views::ratings::model_choices;
use crate::{Answer, Refusal};

/// The view parameter that names the model behind the chances.
const PARAMETER: &str = "chances";
/// A chance of a draw that is worth a column of its own.
pub const NOTABLE_DRAW: f64 = 0.02;

impl Context<'_> {
    /// The model behind the probabilities on screen.
    pub fn chance_model(&self) -> &'static dyn Model {
        self.chosen_model(PARAMETER, &Forecast)
    }

    /// A list that chooses [`Context::chance_model`].
    pub fn chance_model_control(&self) -> Control {
        let about = self.chance_model().about();
        Field::select("Chances by", about.name, model_choices())
            .help(about.summary)
            .on(Action::choose(PARAMETER))
    }

    pub fn predictor(&self, model: &dyn Model) -> Answer<Rc<dyn Predictor>> {
        let rated = self.rated(model)?;
        if let Some(own) = rated.fit.predictor.as_ref().filter(|own| own.knows_sport()) {
            return Ok(own.clone());
        }
        // With no real result, only the what-if's scores can show what kind of sport this is.
        let teacher = Some(self.real()).filter(Self::knows_margins).unwrap_or(*self);
        Ok(teacher.scale(model, rated.fit.predictor.is_none())?.predictor(model, &rated.fit, &self.season()))
    }

    /// Adds why a model has no statistics, where a link left them out.
    pub fn explained(&self, model: &dyn Model, refusal: Refusal) -> Refusal {
        if reads_statistics(model) { Refusal(self.lacking_statistics(&refusal.0)) } else { refusal }
    }

    fn scale(&self, model: &dyn Model, needs_trials: bool) -> Answer<LearnedScale> {
        let learn = || {
            let (season, mut trials) = (self.season(), Trials::default());
            if needs_trials {
                let carry = self.carry(model);
                let inputs = Inputs::new(&carry, &season, self.settings());
                trials.catch_up(model, inputs, &*self.constants(model)?);
            }
            Ok(trials.scale(Sport::new(&self.rated(&Forecast)?.fit, &season)))
        };
        Answer::clone(&self.cached(("scale", model.about().name), learn))
    }

    /// Whether any result, in this season or an earlier one, has shown how large the sport's margins are.
    pub fn knows_margins(&self) -> bool {
        self.rated(&Forecast).is_ok_and(|rated| rated.fit.ratings.iter().any(Option::is_some))
    }
}

/// Whether a model reads box scores.
pub fn reads_statistics(model: &dyn Model) -> bool {
    model.about().reads == Reads::Statistics
}

pub fn may_be_drawn(prediction: &Prediction) -> bool {
    prediction.draw >= NOTABLE_DRAW
}

/// A game's chance in whole percents, and never certain.
pub fn percent(chance: f64) -> String {
    match chance {
        ..0.01 => "<1%".to_owned(),
        ..=0.99 => Format::Percent(0).show(chance),
        _ => ">99%".to_owned(),
    }
}

pub fn percent_cell(chance: f64) -> Cell {
    Cell::Worded(chance, percent(chance))
}

/// `Texas by 3.5`, where the first team is expected to lead by `margin`.
pub fn spread([first, second]: [&str; 2], margin: f64) -> String {
    if margin.abs() < 0.05 {
        return "Level".to_owned();
    }
    let favourite = if margin > 0.0 { first } else { second };
    format!("{favourite} by {}", Format::Decimal(1).show(margin.abs()))
}
