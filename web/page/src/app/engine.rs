//! The line to the engine's worker, which is started again if it dies.

use std::cell::RefCell;
use std::rc::Rc;

use leptos::prelude::*;
use pennant_report::protocol::{Reply, Request};

use super::App;
use crate::worker::Worker;

thread_local! {
    static ENGINE: RefCell<Option<Rc<Worker>>> = RefCell::default();
}

impl App {
    /// The worker. A new one is first given the open work.
    pub(super) fn engine(self) -> Rc<Worker> {
        let start =
            || {
                let worker = Worker::start(move |progress| self.progress.set(Some(progress)));
                if let Some(work) = self.work.get_untracked() {
                    drop(worker.ask(&Request::Open {
                        sources: work.sources.to_vec(),
                        document: work.record.document,
                    }));
                }
                Rc::new(worker)
            };
        ENGINE.with_borrow_mut(|engine| engine.get_or_insert_with(start).clone())
    }

    /// The engine's reply, or why there is none. A request that kills a second worker is given up.
    pub async fn ask(self, request: &Request) -> Result<Reply, String> {
        for is_retry in [false, true] {
            let worker = self.engine();
            match worker.ask(request).await {
                Some(Reply::Refused(reason)) => return Err(reason),
                Some(reply) => {
                    if is_retry {
                        // After whatever the caller has to say, which would replace it.
                        let say = move || {
                            self.tell("The calculations stopped, and were started again. Nothing was lost.")
                        };
                        self.run(async move {
                            say();
                            Ok(())
                        });
                    }
                    return Ok(reply);
                }
                None => drop(
                    ENGINE.with_borrow_mut(|engine| engine.take_if(|engine| Rc::ptr_eq(engine, &worker))),
                ),
            }
        }
        Err("The calculations stopped twice on this, so it was left undone. Your work is safe. If it keeps happening, reload the page.".into())
    }
}
