//! One open league: its sources, what the user has said of it, and what has been worked out so far.

use std::rc::Rc;

use pennant_core::season::League;
use pennant_report::protocol::{Extent, MAX_BYTES, Source};
use pennant_report::{Report, Table, View};

use crate::context::{Context, Memory, Visit};
use crate::load::{self, Loaded};
use crate::{Answer, Document, Host, TableKind, Unhurried, link, refuse, views};

/// The width that charts are drawn at where there is no screen.
const PAPER_WIDTH: f64 = 1120.0;

pub struct Work {
    pub(crate) sources: Vec<Source>,
    pub(crate) document: Document,
    pub(crate) loaded: Loaded,
    pub(crate) memory: Memory,
    /// The view that a link was shared from.
    pub(crate) shared_view: Option<View>,
}

impl Work {
    /// With no `document`, a link's own is taken, and files start with none.
    pub fn open(sources: Vec<Source>, document: Option<Document>, host: &dyn Host) -> Answer<Self> {
        if sources.iter().map(|source| source.bytes.len()).sum::<usize>() > MAX_BYTES {
            return refuse(pennant_report::protocol::TOO_LARGE);
        }
        let (document, shared_view, read) = match (document, sources.as_slice()) {
            (None, [source]) if source.is_link() => {
                let mut shared = link::decode(source)?;
                (std::mem::take(&mut shared.document), shared.view.take(), shared.into())
            }
            (document, _) => {
                let document = document.unwrap_or_default();
                let read = load::read(&sources, &document.recipe, host)?;
                (document, None, read)
            }
        };
        let loaded = load::amend(Rc::new(read), &document.recipe);
        Ok(Self { sources, document, loaded, memory: Memory::default(), shared_view })
    }

    /// Moves to another document. If the sources cannot be read under it, nothing changes.
    pub fn change(&mut self, document: Document, host: &dyn Host) -> Answer<()> {
        let (old, new) = (&self.document.recipe, &document.recipe);
        if old.reading != new.reading || old.amendments != new.amendments {
            let read = match old.reading == new.reading {
                true => self.loaded.read.clone(),
                false => Rc::new(load::read(&self.sources, new, host)?),
            };
            self.loaded = load::amend(read, new);
            self.memory = Memory::default();
        }
        self.document = document;
        Ok(())
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn league(&self) -> &League {
        &self.loaded.league
    }

    pub fn shared_view(&self) -> Option<&View> {
        self.shared_view.as_ref()
    }

    /// Everything that reading dropped, merged or guessed.
    pub fn notices(&self) -> &[String] {
        &self.loaded.read.notices
    }

    /// The whole of a view, for a screen with `width` pixels of room.
    pub fn report(&self, view: &View, width: f64) -> Report {
        views::report(&Visit::new(self, view, width, &Unhurried, true))
    }

    /// A table over the chosen seasons, and what the reader should know about it.
    pub fn table(&self, kind: &TableKind, view: &View) -> Answer<(Table, Vec<String>)> {
        self.in_context(view, &Unhurried, |context| Ok((kind.make(context)?, context.notes())))
    }

    /// The fragment, without its `#`, that opens this scenario and view.
    pub fn link(&self, view: &View, extent: Extent) -> Answer<String> {
        self.in_context(view, &Unhurried, |context| link::encode(context, extent))
    }

    pub(crate) fn in_context<T>(
        &self,
        view: &View,
        host: &dyn Host,
        ask: impl FnOnce(&Context<'_>) -> Answer<T>,
    ) -> Answer<T> {
        ask(&Visit::new(self, view, PAPER_WIDTH, host, true).context()?)
    }
}
