//! From sources and a recipe to seasons.

use std::rc::Rc;

use pennant_core::projection::link_franchises;
use pennant_core::season::League;
use pennant_import::{File, Import, ImportError, Importer, Notice, Preview, Question, Reading};
use pennant_report::protocol::Source;

use crate::link::{self, Carries, Shared};
use crate::{Answer, Host, Recipe, Work, refuse};

/// Rows between two reports of progress: a few milliseconds' worth.
const BATCH: usize = 10_000;

// The page, which cannot see the importer, refuses a larger file without reading it.
const _: () = assert!(pennant_import::MAX_BYTES == pennant_report::protocol::MAX_BYTES);

/// The sources as they were read, before the user's amendments.
#[derive(Default)]
pub struct Read {
    pub league: League,
    /// What seasons that a link left out hand on to its first.
    pub carries: Carries,
    /// Whether this is a link whose sender had box scores or betting lines that it does not carry.
    pub statistics_left_out: bool,
    pub notices: Vec<String>,
    /// The same notices, row by row.
    pub details: Vec<Notice>,
    /// How each file or sheet was read; with a question, the one in doubt.
    pub tables: Vec<Preview>,
    pub question: Option<(Question, String)>,
}

impl From<Shared> for Read {
    fn from(Shared { league, carries, statistics_left_out, .. }: Shared) -> Self {
        Self { league, carries, statistics_left_out, ..Self::default() }
    }
}

pub struct Loaded {
    pub read: Rc<Read>,
    pub league: League,
}

impl Loaded {
    /// What the user must answer before there is a season to show. Only the Data view opens meanwhile.
    pub fn question(&self) -> Option<String> {
        self.read.question.as_ref().map(|(_, wording)| wording.clone())
    }
}

impl Work {
    /// What the files leave in doubt, and the question in words.
    pub fn question(&self) -> Option<&(Question, String)> {
        self.loaded.read.question.as_ref()
    }
}

/// Called again only when the sources or `recipe.reading` change.
pub fn read(sources: &[Source], recipe: &Recipe, host: &dyn Host) -> Answer<Read> {
    match sources {
        [source] if source.is_link() => Ok(link::decode(source)?.into()),
        _ if sources.iter().any(Source::is_link) => {
            refuse("A scenario file opens by itself, without other files.")
        }
        _ => {
            let files: Vec<File<'_>> =
                sources.iter().map(|source| File { name: &source.name, bytes: &source.bytes }).collect();
            match import(&files, &recipe.reading, host) {
                Ok(Import { league, notices: details, tables }) => {
                    let notices = details.iter().map(ToString::to_string).collect();
                    Ok(Read { league, notices, details, tables, ..Read::default() })
                }
                Err(ImportError { message, question: Some(question), tables }) => {
                    let league = League { title: pennant_import::title(&files), seasons: Vec::new() };
                    Ok(Read { league, tables, question: Some((question, message)), ..Read::default() })
                }
                Err(error) => Err(error.into()),
            }
        }
    }
}

fn import(files: &[File<'_>], reading: &Reading, host: &dyn Host) -> Result<Import, ImportError> {
    let mut importer = Importer::new(files, reading)?;
    while importer.advance(BATCH) {
        // The rest goes on sorting out the rows once they are read.
        host.working("Reading games", 0.8 * importer.progress());
    }
    importer.finish()
}

pub fn amend(read: Rc<Read>, recipe: &Recipe) -> Loaded {
    let mut league = read.league.clone();
    recipe.amendments.apply(&mut league);
    link_franchises(&mut league);
    Loaded { read, league }
}

/// The source of a league that has `teams`, one a line, and no games yet.
pub fn new_league(title: &str, teams: &str) -> Answer<Source> {
    if pennant_import::read_team_list(teams, &League::default())?.unknown.len() < 2 {
        return refuse("A league needs at least two teams. Type one a line.");
    }
    let title = Some(title.trim()).filter(|title| !title.is_empty()).unwrap_or("My league");
    // A slash would be taken for a folder, as in “2025/26”.
    let name = format!("{}.csv", title.replace(['/', '\\'], "–"));
    Ok(Source { name, bytes: pennant_import::team_list_file(teams).into_bytes(), url: None })
}
