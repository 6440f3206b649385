//! The messages between the page and its workers. Both ends come from one build, so they carry no version.

use std::ops::Range;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::{BarChart, Chart, Report, View};

/// What a link's fragment, and so a scenario file, starts with.
pub const LINK_PREFIX: &str = "link=";
/// The most bytes that are read at once.
pub const MAX_BYTES: usize = 100_000_000;
pub const TOO_LARGE: &str = "That is more than the limit of 100 MB. Try fewer seasons at a time.";

/// A file as it was dropped. It is never changed.
#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    /// Where it can be fetched again.
    pub url: Option<String>,
}

impl Source {
    /// The text after `link=`, where this is a link's fragment, or a whole address that was saved as a file.
    pub fn link(&self) -> Option<&[u8]> {
        let text = self.bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&self.bytes).trim_ascii();
        let is_address = text.starts_with(b"#") || text.starts_with(b"http");
        let fragment = if is_address { text.splitn(2, |&byte| byte == b'#').nth(1)? } else { text };
        fragment.strip_prefix(LINK_PREFIX.as_bytes())?.split(|&byte| byte == b'&').next()
    }

    pub fn is_link(&self) -> bool {
        self.link().is_some()
    }
}

/// The recipe and scenarios, in a form that only the engine reads. Empty for new work.
pub type Document = ByteBuf;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    /// Opens other work. If it is refused, what was open stays open.
    Open {
        sources: Vec<Source>,
        document: Document,
    },
    /// Brings files into the open work. Unless `keep_all`, they must be next week's: a newer copy, or a sequel.
    Update {
        sources: Vec<Source>,
        keep_all: bool,
    },
    /// Works through a throwaway league, since a browser compiles wasm well only once it has run.
    WarmUp,
    /// Turns a workbook into text. A damaged one can hang or kill the worker, so this goes to a spare.
    Unpack(Source),
    /// Makes the source of a fictional league.
    Demo(Demo),
    /// Makes the source of a league that has teams, one a line, and no games yet.
    NewLeague {
        title: String,
        teams: String,
    },
    /// Goes back, or forward, to another document.
    Restore(Document),
    Act {
        command: ByteBuf,
        inputs: Vec<String>,
        view: View,
    },
    /// `width` is the room for content, in pixels. `patient` allows a longer slice of work before the reply.
    Show {
        view: View,
        width: f64,
        patient: bool,
    },
    Share {
        view: View,
        extent: Extent,
    },
    Draw(BarChart),
    /// Carries the last report's errand on for a slice of time.
    Simulate,
    /// Asks a spare worker to run one block of an errand.
    Run {
        task: ByteBuf,
        block: u32,
    },
    /// Hands the engine what a spare worker found.
    Absorb {
        errand: u64,
        block: u32,
        tally: ByteBuf,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Reply {
    Opened(Opened),
    Source(Source),
    Changed(Changed),
    Report(Report),
    /// A link's fragment, without the `#`.
    Link(String),
    Chart(Chart),
    /// The errand is not yet finished.
    Simulated {
        next_block: u32,
        done: f64,
    },
    Tally(ByteBuf),
    Done,
    /// Says why, in words for the user. Nothing has changed.
    Refused(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Opened {
    pub title: String,
    pub document: Document,
    /// The view that a link opens on.
    pub view: Option<View>,
    /// Works that share most of these numbers are of one league and season.
    pub signature: Vec<u32>,
    /// After an update, which of the earlier sources are still read. The new ones follow them.
    pub kept: Vec<usize>,
    /// What the user should be told, or nothing.
    pub notice: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Changed {
    pub document: Document,
    /// As in [`Opened`]. Answering a question about a file can change it.
    pub signature: Vec<u32>,
    /// View parameters to set.
    pub go: Vec<(String, String)>,
    pub notice: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Demo {
    Pro,
    Schools,
}

/// How much a link carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Extent {
    /// Box scores and betting lines, even if the shared view has no use for them.
    pub statistics: bool,
    /// Every season, and the named scenarios.
    pub everything: bool,
}

/// A job in blocks that any worker can run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Errand {
    pub id: u64,
    pub task: ByteBuf,
    /// The engine works up from the first block, so spare workers work down from the last.
    pub blocks: Range<u32>,
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("messages hold nothing that postcard refuses")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}
