//! Spare workers, which share long simulations with the engine.

use std::cell::RefCell;

use leptos::prelude::window;
use leptos::task::spawn_local;
use pennant_report::protocol::{Errand, Reply, Request};

use super::App;
use crate::worker::Worker;

const MOST_SPARES: usize = 3;

#[derive(Default)]
struct Pool {
    /// Its blocks are those that nobody has taken yet.
    errand: Option<Errand>,
    idle: Vec<Worker>,
    started: usize,
}

thread_local! {
    static POOL: RefCell<Pool> = RefCell::default();
}

impl Pool {
    fn set_errand(&mut self, mut errand: Option<Errand>) {
        if let Some((new, old)) =
            errand.as_mut().zip(self.errand.as_ref()).filter(|(new, old)| new.id == old.id)
        {
            new.blocks.end = old.blocks.end;
        }
        self.errand = errand;
    }

    /// The idle workers, and as many new ones as there are cores for beside the engine's.
    fn hire(&mut self) -> Vec<Worker> {
        let wanted =
            (window().navigator().hardware_concurrency() as usize).saturating_sub(1).min(MOST_SPARES);
        self.idle.extend((self.started..wanted).map(|_| Worker::start(drop)));
        self.started = wanted;
        std::mem::take(&mut self.idle)
    }

    fn next_block(&mut self) -> Option<(u64, u32, Request)> {
        let errand = self.errand.as_mut()?;
        let block = errand.blocks.next_back()?;
        Some((errand.id, block, Request::Run { task: errand.task.clone(), block }))
    }
}

impl App {
    /// Sets the spare workers on the latest report's errand, or rests them where it has none.
    pub(super) fn share_out(self, errand: Option<Errand>) {
        let is_needed = errand.is_some();
        POOL.with_borrow_mut(|pool| pool.set_errand(errand));
        if is_needed {
            POOL.with_borrow_mut(Pool::hire)
                .into_iter()
                .for_each(|worker| spawn_local(self.keep_busy(worker)));
        }
    }

    /// Keeps the spare workers off the blocks that the engine has come to.
    pub(super) fn leave_to_engine(self, next_block: u32) {
        POOL.with_borrow_mut(|pool| {
            pool.errand.iter_mut().for_each(|errand| errand.blocks.start = next_block)
        });
    }

    /// A spare that dies is not missed: the engine runs any block that it has no tally for.
    async fn keep_busy(self, worker: Worker) {
        while let Some((errand, block, request)) = POOL.with_borrow_mut(Pool::next_block) {
            let Some(Reply::Tally(tally)) = worker.ask(&request).await else { return };
            drop(self.engine().ask(&Request::Absorb { errand, block, tally }));
        }
        POOL.with_borrow_mut(|pool| pool.idle.push(worker));
    }
}
