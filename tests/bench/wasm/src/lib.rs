//! Pennant's inner routines as wasm, built as the site is, for timing against their peers.

mod importing;
mod network;
mod playoffs;
mod points;

use pennant_core::season::League;
use pennant_import::{File, Reading};
use wasm_bindgen::prelude::*;

/// As in the engine.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// Does the timed work once. It returns a figure of its result, such as a count, so that none of it is skipped.
type Run = Box<dyn FnMut() -> f64>;

#[wasm_bindgen]
pub struct Routine(Run);

#[wasm_bindgen]
impl Routine {
    /// Does everything that is not to be timed.
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, file: Vec<u8>) -> Self {
        let areas = [importing::routine, network::routine, playoffs::routine, points::routine];
        Self(areas.into_iter().find_map(|routine| routine(name, &file)).expect_throw("no such routine"))
    }

    pub fn run(&mut self) -> f64 {
        self.0()
    }
}

fn league(bytes: &[u8]) -> League {
    pennant_import::read(&[File { name: "games.csv", bytes }], &Reading::default()).unwrap_throw().league
}
