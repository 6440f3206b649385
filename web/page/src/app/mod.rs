//! The page's state, and everything that can happen to it.

mod address;
mod engine;
mod opening;
mod pool;
mod saving;
mod showing;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::pin::Pin;
use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use pennant_report::protocol::{Document, Reply, Request, Source};
use pennant_report::saved::SavedWork;
use pennant_report::{Action, Progress, View};

pub use address::{Origin, names_anything};

use crate::blocks::Screen;
use crate::download;

/// What was open at one moment: a step of undo.
#[derive(Clone)]
pub struct Snapshot {
    sources: Arc<Vec<Source>>,
    document: Document,
}

#[derive(Clone)]
pub struct Work {
    pub record: SavedWork,
    pub sources: Arc<Vec<Source>>,
    /// What the address names: a link or demo until the first change, and then the saved work.
    origin: Origin,
    /// The sources that storage has.
    saved_sources: Option<Arc<Vec<Source>>>,
    pub undo: Vec<Snapshot>,
    pub redo: Vec<Snapshot>,
}

#[derive(Clone)]
pub struct Message {
    pub text: String,
    pub is_error: bool,
    pub offer: Option<Offer>,
}

/// A button's label, and what it does.
type Offer = (&'static str, Arc<dyn Fn(App) + Send + Sync>);

/// A handle on the state. Its signals live as long as the page.
#[derive(Clone, Copy)]
pub struct App {
    pub work: RwSignal<Option<Work>>,
    /// `None` on the Start view.
    pub screen: RwSignal<Option<Arc<Screen>>>,
    pub view: RwSignal<View>,
    pub progress: RwSignal<Option<Progress>>,
    pub message: RwSignal<Option<Message>>,
    /// A hosted scenario file that the address names, which waits for the reader's consent.
    pub invitation: RwSignal<Option<String>>,
    pub recent: RwSignal<Vec<SavedWork>>,
    pub is_unsaved: RwSignal<bool>,
    pub is_printing: RwSignal<bool>,
    /// How many tasks and reports are under way.
    pending: RwSignal<usize>,
}

type Task = Pin<Box<dyn Future<Output = Result<(), String>>>>;

thread_local! {
    static TASKS: RefCell<VecDeque<Task>> = RefCell::default();
}

impl App {
    pub fn start() -> Self {
        let app = Self {
            work: RwSignal::default(),
            screen: RwSignal::default(),
            view: RwSignal::default(),
            progress: RwSignal::default(),
            message: RwSignal::default(),
            invitation: RwSignal::default(),
            recent: RwSignal::default(),
            is_unsaved: RwSignal::default(),
            is_printing: RwSignal::default(),
            pending: RwSignal::default(),
        };
        app.follow_address();
        // Once the Start view is up, so that the engine is ready by the first drop.
        if !names_anything() {
            request_animation_frame(move || drop(app.engine().ask(&Request::WarmUp)));
        }
        app
    }

    /// What the figures on screen are of, for whatever leaves the page.
    pub fn source(self) -> String {
        self.screen.get_untracked().map(|screen| screen.frame.source.clone()).unwrap_or_default()
    }

    pub fn is_busy(self) -> bool {
        self.pending.get() > 0
    }

    /// The page counts as busy until `work` ends.
    pub fn while_busy(self, work: impl Future<Output = ()> + 'static) {
        self.pending.update(|pending| *pending += 1);
        spawn_local(async move {
            work.await;
            self.pending.update(|pending| *pending -= 1);
        });
    }

    /// Runs tasks one after another, so that each sees what the last one left. An error is shown to the user.
    pub fn run(self, task: impl Future<Output = Result<(), String>> + 'static) {
        let is_first = TASKS.with_borrow_mut(|tasks| {
            tasks.push_back(Box::pin(task));
            tasks.len() == 1
        });
        if is_first {
            self.while_busy(self.work_through_tasks());
        }
    }

    async fn work_through_tasks(self) {
        // A finished stand-in keeps the running task's place in the queue.
        let take = |tasks: &mut VecDeque<Task>| {
            Some(std::mem::replace(tasks.front_mut()?, Box::pin(async { Ok(()) })))
        };
        while let Some(task) = TASKS.with_borrow_mut(take) {
            if let Err(text) = task.await {
                self.message.set(Some(Message { text, is_error: true, offer: None }));
                self.progress.set(None);
                crate::blocks::reset_fields();
            }
            TASKS.with_borrow_mut(VecDeque::pop_front);
        }
    }

    pub fn tell(self, text: impl Into<String>) {
        let text = text.into();
        self.message.set((!text.is_empty()).then_some(Message { text, is_error: false, offer: None }));
    }

    /// Carries out a link's, control's or form's action. `accepted` runs unless the engine refuses it.
    pub fn act_then(self, action: Action, inputs: Vec<String>, accepted: impl FnOnce() + 'static) {
        match action {
            Action::Command(command) => {
                return self.run(async move {
                    self.command(command, inputs).await?;
                    accepted();
                    Ok(())
                });
            }
            Action::Go(changes) => self.go(&changes),
            Action::Choose(name) => self.go(&[(name, inputs.concat())]),
            Action::Download { name, text } => download::text(&name, &text),
            Action::AddFiles => crate::shell::choose_more_files(self),
        }
        accepted();
    }

    pub fn act(self, action: Action, inputs: Vec<String>) {
        self.act_then(action, inputs, || {});
    }

    async fn command(self, command: Vec<u8>, inputs: Vec<String>) -> Result<(), String> {
        let request = Request::Act { command: command.into(), inputs, view: self.view.get_untracked() };
        let Reply::Changed(changed) = self.ask(&request).await? else { return Ok(()) };
        self.change_work(|work| {
            if work.record.document != changed.document {
                work.begin_step();
                (work.record.document, work.record.signature) = (changed.document, changed.signature);
            }
        });
        self.tell(changed.notice);
        self.view.update(|view| *view = view.with(&changed.go));
        self.changed();
        Ok(())
    }

    /// Steps back, or with `forward` steps forward again.
    pub fn undo(self, forward: bool) {
        self.run(async move {
            let Some(work) = self.work.get_untracked() else { return Ok(()) };
            let Some(target) = (if forward { &work.redo } else { &work.undo }).last().cloned() else {
                return Ok(());
            };
            let document = target.document.clone();
            let request = match Arc::ptr_eq(&target.sources, &work.sources) {
                true => Request::Restore(document),
                false => Request::Open { sources: target.sources.to_vec(), document },
            };
            self.ask(&request).await?;
            self.change_work(|work| {
                let present = work.snapshot();
                let (from, to) =
                    if forward { (&mut work.redo, &mut work.undo) } else { (&mut work.undo, &mut work.redo) };
                from.pop();
                to.push(present);
                (work.sources, work.record.document) = (target.sources, target.document);
            });
            self.message.set(None);
            self.changed();
            Ok(())
        });
    }

    fn change_work(self, change: impl FnOnce(&mut Work)) {
        self.work.update(|work| work.as_mut().map_or((), change));
    }

    /// Shows and saves the work as it now is.
    fn changed(self) {
        self.show();
        self.save();
    }
}

impl Work {
    fn snapshot(&self) -> Snapshot {
        Snapshot { sources: self.sources.clone(), document: self.record.document.clone() }
    }

    /// Remembers the present for undo, before a change.
    fn begin_step(&mut self) {
        self.undo.push(self.snapshot());
        self.redo.clear();
        self.record.is_changed = true;
    }
}
