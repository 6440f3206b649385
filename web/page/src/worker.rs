//! A worker that runs an engine, answers each message once, in order, and whose death is noticed.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use futures_channel::oneshot;
use gloo_events::EventListener;
use js_sys::{Array, Uint8Array};
use leptos::prelude::document;
use pennant_report::Progress;
use pennant_report::protocol::{self, Reply, Request};
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = ["navigator", "locks"], js_name = request, catch)]
    fn request_lock(name: &str, granted: &JsValue) -> Result<JsValue, JsValue>;
}

#[derive(Default)]
struct Mailbox {
    is_ready: bool,
    is_dead: bool,
    unsent: Vec<Vec<u8>>,
    waiting: VecDeque<oneshot::Sender<Vec<u8>>>,
}

impl Mailbox {
    /// Dropping the senders wakes everyone who waits.
    fn close(&mut self) {
        *self = Self { is_dead: true, ..Self::default() };
    }
}

/// Dropping it stops the worker, whatever it is doing.
pub struct Worker {
    handle: web_sys::Worker,
    mailbox: Rc<RefCell<Mailbox>>,
    _listeners: [EventListener; 2],
}

fn post(handle: &web_sys::Worker, bytes: &[u8]) {
    let array = Uint8Array::from(bytes);
    handle.post_message_with_transfer(&array, &Array::of1(&array.buffer())).unwrap_throw();
}

impl Worker {
    /// The script lies in this release's own folder, so a page never meets another release's worker.
    pub fn start(on_progress: impl Fn(Progress) + 'static) -> Self {
        let folder = document()
            .document_element()
            .and_then(|root| root.get_attribute("data-release"))
            .unwrap_or_default();
        let lock = format!("worker-{}", js_sys::Math::random().to_bits());
        let options = web_sys::WorkerOptions::new();
        options.set_name(&lock);
        let handle =
            web_sys::Worker::new_with_options(&format!("{folder}engine.js"), &options).unwrap_throw();
        let mailbox = Rc::<RefCell<Mailbox>>::default();

        let on_message = {
            let (handle, mailbox) = (handle.clone(), mailbox.clone());
            move |event: &Event| {
                let (data, mut open) = (event.unchecked_ref::<MessageEvent>().data(), mailbox.borrow_mut());
                if let Some(pair) = data.dyn_ref::<Array>() {
                    on_progress(Progress {
                        label: pair.get(0).as_string().unwrap_or_default(),
                        done: pair.get(1).as_f64().unwrap_or(0.0),
                    });
                } else if !std::mem::replace(&mut open.is_ready, true) {
                    open.unsent.drain(..).for_each(|bytes| post(&handle, &bytes));
                    // The worker holds this lock for life. One that is killed sends no event, but its lock comes free.
                    let mailbox = mailbox.clone();
                    let _ = request_lock(&lock, &Closure::once_into_js(move || mailbox.borrow_mut().close()));
                } else if let Some(waiting) = open.waiting.pop_front() {
                    let _ = waiting.send(Uint8Array::new(&data).to_vec());
                }
            }
        };
        let on_error = {
            let mailbox = mailbox.clone();
            move |_: &Event| mailbox.borrow_mut().close()
        };
        let _listeners = [
            EventListener::new(&handle, "message", on_message),
            EventListener::new(&handle, "error", on_error),
        ];
        Self { handle, mailbox, _listeners }
    }

    /// The answer, or `None` if the worker has died.
    pub fn ask(&self, request: &Request) -> impl Future<Output = Option<Reply>> + use<> {
        let (bytes, (sender, receiver)) = (protocol::encode(request), oneshot::channel());
        let mut mailbox = self.mailbox.borrow_mut();
        if !mailbox.is_dead {
            mailbox.waiting.push_back(sender);
            if mailbox.is_ready { post(&self.handle, &bytes) } else { mailbox.unsent.push(bytes) }
        }
        async { protocol::decode(&receiver.await.ok()?) }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.handle.terminate();
        self.mailbox.borrow_mut().close();
    }
}
