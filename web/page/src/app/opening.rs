//! Opening files, links, demos and saved work, and taking in next week's file.

use std::sync::Arc;

use leptos::prelude::*;
use pennant_report::View;
use pennant_report::protocol::{Opened, Reply, Request, Source};
use pennant_report::saved::SavedWork;

use super::saving::new_id;
use super::{App, Message, Origin, Work};
use crate::{files, storage};

const NOT_HERE: &str = "This address names work that is saved in another browser, or was deleted. \
    To pass work on, its owner presses Share and sends that link.";

/// How many earlier works a new file is tried against.
const MOST_CANDIDATES: usize = 4;

impl App {
    async fn ask_to_open(self, request: Request) -> Result<Opened, String> {
        match self.ask(&request).await? {
            Reply::Opened(opened) => Ok(opened),
            _ => Err("That could not be opened.".into()),
        }
    }

    async fn make_source(self, request: Request) -> Result<Source, String> {
        match self.ask(&request).await? {
            Reply::Source(source) => Ok(source),
            _ => Err("That league could not be made.".into()),
        }
    }

    /// Makes `sources` the open work: `saved` work, or new work with an id of its own, so that nothing is overwritten.
    async fn open(
        self,
        sources: Vec<Source>,
        saved: Option<SavedWork>,
        origin: Option<Origin>,
    ) -> Result<(), String> {
        let document = saved.as_ref().map(|saved| saved.document.clone()).unwrap_or_default();
        let opened = self.ask_to_open(Request::Open { sources: sources.clone(), document }).await?;
        let sources = Arc::new(sources);
        let saved_sources = saved.is_some().then(|| sources.clone());
        let record = saved.unwrap_or_else(|| SavedWork {
            id: new_id(),
            title: opened.title,
            document: opened.document,
            signature: opened.signature,
            file_names: sources.iter().map(|source| source.name.clone()).collect(),
            ..SavedWork::default()
        });
        let origin = origin.unwrap_or_else(|| Origin::Saved(record.id.clone()));
        self.work.set(Some(Work {
            record,
            sources,
            origin,
            saved_sources,
            undo: Vec::new(),
            redo: Vec::new(),
        }));
        self.view.set(opened.view.unwrap_or_default());
        self.invitation.set(None);
        self.message.set(None);
        Ok(())
    }

    /// Shows work that has just been opened, as a new step of the history.
    fn present(self) {
        self.write_address(true);
        window().scroll_to_with_x_and_y(0.0, 0.0);
        self.changed();
    }

    pub(super) async fn open_origin(
        self,
        origin: Origin,
        view: View,
        is_new_step: bool,
    ) -> Result<(), String> {
        let (sources, saved) = match &origin {
            Origin::Link(link) => {
                (vec![Source { name: "Shared link".into(), bytes: link.clone().into(), url: None }], None)
            }
            Origin::Demo(demo) => (vec![self.make_source(Request::Demo(*demo)).await?], None),
            Origin::Hosted(url) => (vec![files::fetch(url).await?], None),
            Origin::Saved(id) => {
                storage::load(id).await.map(|(saved, sources)| (sources, Some(saved))).ok_or(NOT_HERE)?
            }
        };
        self.open(sources, saved, Some(origin)).await?;
        if view != View::default() {
            self.view.set(view);
        }
        self.write_address(is_new_step);
        window().scroll_to_with_x_and_y(0.0, 0.0);
        self.show();
        Ok(())
    }

    pub fn visit(self, origin: Origin) {
        self.run(self.open_origin(origin, View::default(), true));
    }

    pub fn start_league(self, title: String, teams: String) {
        self.run(async move {
            self.open(vec![self.make_source(Request::NewLeague { title, teams }).await?], None, None).await?;
            self.view.update(|view| view.set("view", "games"));
            self.present();
            Ok(())
        });
    }

    /// Opens what the user dropped, pasted or named. Next week's file carries on the work that it belongs to.
    pub fn take(self, sources: impl Future<Output = Result<Vec<Source>, String>> + 'static) {
        self.run(async move {
            let sources = sources.await?;
            let open = self.work.with_untracked(|work| work.as_ref().map(|work| work.record.id.clone()));
            if open.is_some() && self.update(sources.clone(), false).await.is_ok() {
                return Ok(());
            }
            self.confirm_leaving()?;
            self.open(sources.clone(), None, None).await?;
            if sources.iter().any(Source::is_link) {
                self.present();
                return Ok(());
            }
            self.carry_on_or_present(sources).await
        });
    }

    /// With `sources` open as new work, moves them into earlier work if they are its next file.
    async fn carry_on_or_present(self, sources: Vec<Source>) -> Result<(), String> {
        let new = self.work.get_untracked().map(|work| work.record).unwrap_or_default();
        let mut earlier = storage::list().await.unwrap_or_default();
        earlier.retain(|saved| saved.is_changed && saved.resembles(&new));
        for candidate in earlier.iter().take(MOST_CANDIDATES) {
            let Some((saved, old)) = storage::load(&candidate.id).await else { continue };
            // Work begun from someone else's link is not where one's own file belongs.
            let is_same_file = old.iter().map(|old| &old.bytes).eq(sources.iter().map(|new| &new.bytes));
            if is_same_file || old.iter().any(Source::is_link) {
                continue;
            }
            if self.open(old, Some(saved), None).await.is_ok()
                && self.update(sources.clone(), false).await.is_ok()
            {
                self.write_address(true);
                return Ok(());
            }
            self.open(sources.clone(), None, None).await?;
        }
        self.present();
        if let Some(SavedWork { id, title, .. }) =
            earlier.into_iter().next().filter(|_| !new.signature.is_empty())
        {
            let text = format!("This opened afresh. Your earlier changes to “{title}” are still saved.");
            self.offer(text, "Go to them", move |app| app.visit(Origin::Saved(id.clone())));
        }
        Ok(())
    }

    fn offer(self, text: String, label: &'static str, accept: impl Fn(App) + Send + Sync + 'static) {
        self.message.set(Some(Message { text, is_error: false, offer: Some((label, Arc::new(accept))) }));
    }

    async fn update(self, sources: Vec<Source>, keep_all: bool) -> Result<(), String> {
        let opened = self.ask_to_open(Request::Update { sources: sources.clone(), keep_all }).await?;
        self.change_work(|work| {
            work.begin_step();
            work.sources = Arc::new(
                opened.kept.iter().map(|&index| work.sources[index].clone()).chain(sources.clone()).collect(),
            );
            work.record = SavedWork {
                title: opened.title,
                document: opened.document,
                signature: opened.signature,
                ..work.record.clone()
            };
        });
        self.offer(
            format!("{} Everything that you had set is kept.", opened.notice),
            "Open it by itself instead",
            move |app| {
                app.undo(false);
                let sources = sources.clone();
                // After the undo, and after the save that the undo starts.
                app.run(async move {
                    app.run(async move { app.open(sources, None, None).await.map(|()| app.present()) });
                    Ok(())
                });
            },
        );
        self.changed();
        Ok(())
    }

    pub fn add_files(self, files: Vec<gloo_file::File>) {
        self.run(async move { self.update(files::read(files).await?, true).await });
    }

    /// Fetches again every source that came from a web address.
    pub fn refresh(self) {
        self.run(async move {
            let mut fresh = Vec::new();
            let sources = self
                .work
                .with_untracked(|work| work.as_ref().map(|work| work.sources.clone()))
                .unwrap_or_default();
            for url in sources.iter().filter_map(|source| source.url.as_ref()) {
                fresh.push(files::fetch(url).await?);
            }
            self.update(fresh, false).await
        });
    }
}
