use pennant_core::ratings::points::Points;
use pennant_core::ratings::{Carry, Constants, Inputs, Model};
use pennant_core::season::Cutoff;
use pennant_core::settings::Settings;
use wasm_bindgen::UnwrapThrowExt;

use crate::{Run, league};

pub fn routine(name: &str, file: &[u8]) -> Option<Run> {
    (name == "points").then(|| {
        let season = league(file).seasons[0].as_of(Cutoff::Latest);
        let constants = Constants::from([("decay".to_owned(), 0.95)]);
        Box::new(move || {
            let (carry, settings): (Carry, Settings) = Default::default();
            let inputs = Inputs::new(&carry, &season, &settings);
            Points.fit(inputs, &constants).unwrap_throw().constant("home").unwrap_throw()
        }) as Run
    })
}
