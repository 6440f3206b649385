//! The worker that runs the engine. It answers each request once, in order.

use js_sys::{Array, Date, Uint8Array};
use pennant_engine::{Engine, Host};
use pennant_report::protocol::{self, Reply, Request};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

/// Milliseconds of work before a first report goes out, and between later ones.
const FIRST_SLICE: f64 = 20.0;
const LATER_SLICE: f64 = 50.0;

/// Smaller and faster than the default.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

struct Clock {
    deadline: f64,
}

impl Host for Clock {
    fn out_of_time(&self) -> bool {
        Date::now() > self.deadline
    }

    fn working(&self, label: &str, done: f64) {
        scope().post_message(&Array::of2(&label.into(), &done.into())).unwrap_throw();
    }
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(bytes: &[u8]) {
    let array = Uint8Array::from(bytes);
    scope().post_message_with_transfer(&array, &Array::of1(&array.buffer())).unwrap_throw();
}

fn answer(engine: &mut Engine, request: Request) -> Reply {
    let slice = match request {
        Request::Show { patient: false, .. } | Request::Simulate => FIRST_SLICE,
        Request::Show { patient: true, .. } => LATER_SLICE,
        _ => f64::INFINITY,
    };
    engine.answer(request, &Clock { deadline: Date::now() + slice })
}

fn main() {
    let mut engine = Engine::default();
    let on_message = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let request = protocol::decode(&event.data().unchecked_into::<Uint8Array>().to_vec());
        post(&protocol::encode(&answer(&mut engine, request.unwrap_throw())));
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    // The page holds its requests until this first message.
    post(&[]);
}
