//! Simulations, whose blocks spare workers can share. Tallies are merged in block order, whoever ran them, so the
//! number of workers changes only how soon the answer comes.

use std::cell::RefCell;
use std::hash::Hash;
use std::rc::Rc;

use pennant_core::projection::{Tally, Task};
use pennant_report::protocol::{self, Errand};

use super::Context;
use super::jobs::Job;
use crate::Host;
use crate::cache::hash_of;

pub struct Harvest {
    task: Task,
    /// Of one block at least.
    pub tally: Tally,
    /// Its blocks are those still to be merged.
    errand: Errand,
}

/// The simulation that the last report left unfinished, and what spare workers have brought for it.
#[derive(Default)]
pub struct Farm {
    current: RefCell<Option<Rc<RefCell<Job<Harvest>>>>>,
    /// Each is an errand, a block and its tally.
    deliveries: RefCell<Vec<(u64, u32, Vec<u8>)>>,
}

/// What a spare worker does with an errand's task.
pub fn run_block(task: &[u8], block: u32) -> Option<Vec<u8>> {
    Some(protocol::encode(&protocol::decode::<Task>(task)?.run(block..block + 1)))
}

impl Farm {
    pub fn deliver(&self, errand: u64, block: u32, tally: Vec<u8>) {
        let mut deliveries = self.deliveries.borrow_mut();
        deliveries.retain(|delivery| delivery.0 == errand);
        deliveries.push((errand, block, tally));
    }

    /// Works on the simulation for a slice of time, without the cost of a report. Gives the next block and the
    /// share that is done.
    pub fn carry_on(&self, host: &dyn Host) -> Option<(u32, f64)> {
        let current = self.current.borrow();
        let mut job = current.as_ref()?.borrow_mut();
        while !job.is_finished() && !host.out_of_time() {
            job.done = self.advance(&mut job.state);
        }
        Some((job.state.errand.blocks.start, job.done))
    }

    fn advance(&self, Harvest { task, tally, errand }: &mut Harvest) -> f64 {
        let Some(block) = errand.blocks.next() else { return 1.0 };
        let deliveries = self.deliveries.borrow();
        let delivered = deliveries.iter().find(|delivery| (delivery.0, delivery.1) == (errand.id, block));
        let more = delivered.and_then(|delivery| protocol::decode(&delivery.2));
        tally.merge(&more.unwrap_or_else(|| task.run(block..block + 1)));
        f64::from(block + 1) / f64::from(errand.blocks.end)
    }
}

impl Context<'_> {
    /// As [`Context::job`], for a simulation.
    pub fn farm(&self, label: &str, key: impl Hash, task: &Task) -> Rc<RefCell<Job<Harvest>>> {
        let farm = &self.visit.work.memory.farm;
        let start = || {
            let bytes = protocol::encode(task);
            // An errand is named by its content, so a late tally can never be taken for another task's.
            let errand = Errand { id: hash_of(&bytes), task: bytes.into(), blocks: 1..task.blocks() };
            // The first block cannot wait, so that every report has figures to show.
            Harvest { task: task.clone(), tally: task.run(0..1), errand }
        };
        let job = self.job(label, key, start, |harvest| farm.advance(harvest));
        if !job.borrow().is_finished() && self.visit.errand.borrow().is_none() {
            self.visit.errand.replace(Some(job.borrow().state.errand.clone()));
            farm.current.replace(Some(job.clone()));
        }
        job
    }
}
