//! Asks for the current view's report until it is final. One request is out at a time, so a newer replaces an older.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use pennant_report::Block;
use pennant_report::protocol::{Reply, Request};

use super::App;
use crate::blocks::{self, Screen};

const MOST_STEPS: usize = 60;
const REDRAW_MILLISECONDS: f64 = 600.0;

thread_local! {
    /// The latest report, until it is wholly drawn.
    static WANTED: RefCell<Option<Screen>> = RefCell::default();
    static IS_SHOWING: Cell<bool> = const { Cell::new(false) };
    /// Whether anything has changed since the last request went out.
    static IS_STALE: Cell<bool> = const { Cell::new(false) };
    static SHOWN_WIDTH: Cell<i32> = const { Cell::new(0) };
}

fn width() -> i32 {
    document().get_element_by_id("view").map_or(0, |view| view.client_width())
}

impl App {
    pub(super) fn show(self) {
        IS_STALE.set(true);
        if !IS_SHOWING.replace(true) {
            self.while_busy(async move {
                while self.show_once().await {}
                IS_SHOWING.set(false);
            });
        }
    }

    /// Charts are drawn at their real size.
    pub fn resized(self) {
        if self.work.with_untracked(Option::is_some) && width() != SHOWN_WIDTH.get() {
            self.show();
        }
    }

    /// Says whether there is more to show.
    async fn show_once(self) -> bool {
        let has_changed = IS_STALE.replace(false);
        // Measuring forces a layout, so it is done once for each change.
        if has_changed {
            SHOWN_WIDTH.set(width());
        }
        // The first screen is the dearest to draw, so it is worth a moment to draw it only once.
        let patient = !has_changed || self.screen.with_untracked(Option::is_none);
        let view = self.view.get_untracked().for_engine();
        let reply = self.ask(&Request::Show { view, width: SHOWN_WIDTH.get().into(), patient }).await;
        if IS_STALE.get() || self.work.with_untracked(Option::is_none) {
            return IS_STALE.get();
        }
        let mut report = match reply {
            Ok(Reply::Report(report)) => report,
            failure => {
                let mut report =
                    self.screen.get_untracked().map(|screen| screen.frame.clone()).unwrap_or_default();
                report.blocks.extend(failure.err().map(Block::notice));
                report
            }
        };
        let progress = report.progress.take();
        let is_simulating = report.errand.is_some();
        self.share_out(report.errand.take());
        self.progress.set(progress.clone());
        if WANTED.replace(Some(Screen::new(report))).is_none() {
            self.while_busy(self.draw());
        }
        if is_simulating {
            self.simulate().await;
        }
        progress.is_some()
    }

    /// Lets the simulation run for a while with only its progress shown, since drawing would take its time.
    async fn simulate(self) {
        let redraw = js_sys::Date::now() + REDRAW_MILLISECONDS;
        while !IS_STALE.get() && js_sys::Date::now() < redraw {
            let Ok(Reply::Simulated { next_block, done }) = self.ask(&Request::Simulate).await else { break };
            self.leave_to_engine(next_block);
            self.progress.update(|progress| progress.iter_mut().for_each(|progress| progress.done = done));
        }
    }

    /// Draws the latest report a piece at a time, while the engine works on the next.
    async fn draw(self) {
        // A piece that differs even from itself, as one with a NaN would, must not keep this going.
        for _ in 0..MOST_STEPS {
            let shown = self.screen.get_untracked();
            let step =
                WANTED.with_borrow(|wanted| wanted.as_ref().map(|wanted| wanted.step_from(shown.as_deref())));
            let Some((screen, is_last)) = step.filter(|_| self.work.with_untracked(Option::is_some)) else {
                break;
            };
            self.screen.set(Some(Arc::new(screen)));
            if is_last {
                WANTED.take();
                break;
            }
            TimeoutFuture::new(0).await;
        }
        if let Some(screen) = WANTED.take().filter(|_| self.work.with_untracked(Option::is_some)) {
            self.screen.set(Some(Arc::new(screen)));
        }
        TimeoutFuture::new(0).await;
        if !IS_STALE.get() {
            blocks::reset_fields();
        }
    }
}
