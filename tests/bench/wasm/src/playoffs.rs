use pennant_core::demo::Schools;
use pennant_core::projection::{Plan, Preset, Task, link_franchises};
use pennant_core::ratings::forecast::Forecast;
use pennant_core::ratings::{Carry, Inputs, Model};
use pennant_core::season::Cutoff;
use pennant_core::settings::Settings;
use wasm_bindgen::UnwrapThrowExt;

use crate::{Run, league};

/// `seasons:N` plays out the file's last season from the end of week N, and `schools:N` the demo state's. A run
/// is the job that the page would do, block by block, and gives the number of seasons.
pub fn routine(name: &str, file: &[u8]) -> Option<Run> {
    let (mut league, week) = match name.split_once(':')? {
        ("seasons", week) => (league(file), week),
        ("schools", week) => (Schools::default().generate().league, week),
        _ => return None,
    };
    link_franchises(&mut league);
    let (seasons, settings) = (&league.seasons, &Settings::default());
    let step = |carry, index| Forecast.carry(&carry, &seasons[..index], settings);
    let carry = &(1..seasons.len()).fold(Carry::default(), step);
    let whole = seasons.last()?;
    let season = &whole.as_of(Cutoff::Week(week.parse().ok()?));
    let inputs = Inputs::new(carry, season, settings);
    let predictor =
        Forecast.fit(inputs, &Forecast.calibrate(inputs).unwrap_throw()).unwrap_throw().predictor?;
    let plan = Plan::new(season, &Preset::suggest(whole).preset.rules(whole), &[]);
    let task = Task::new(plan, season, &*predictor, settings);
    Some(Box::new(move || (0..task.blocks()).map(|block| task.run(block..block + 1).runs as f64).sum()))
}
