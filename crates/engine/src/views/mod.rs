//! The views. Each is a function from a [`Context`] to blocks, listed in [`PAGES`].

pub mod accuracy;
mod compare;
pub mod data;
mod filter;
mod frame;
pub mod games;
pub mod luck;
mod matchup;
mod models;
pub mod network;
pub mod playoffs;
pub mod ratings;
pub mod scenarios;
pub mod standings;
mod team;
mod what_if;

use pennant_report::{Block, Report, Tab};

use crate::context::{Context, Visit};
use crate::{Answer, chances};

struct Page {
    /// As in the address, and after `--view`.
    name: &'static str,
    title: &'static str,
    view: fn(&Context<'_>) -> Answer<Vec<Block>>,
    /// Whether, as it now stands, it shows anything made from box scores or betting lines.
    needs_statistics: fn(&Context<'_>) -> bool,
    /// Whether it shows anything made from earlier seasons' games, which no carry can stand in for.
    needs_earlier_seasons: fn(&Context<'_>) -> bool,
}

const fn page(name: &'static str, title: &'static str, view: fn(&Context<'_>) -> Answer<Vec<Block>>) -> Page {
    Page { name, title, view, needs_statistics: |_| false, needs_earlier_seasons: |_| false }
}

const DATA: Page = page("data", "Data", |context| Ok(data::view(context.visit)));

const PAGES: &[Page] = &[
    Page { needs_statistics: ratings::is_comparing, ..page("ratings", "Ratings", ratings::view) },
    page("standings", "Standings", standings::view),
    Page { needs_statistics: |_| true, ..page("team", "Team", team::view) },
    Page {
        needs_statistics: |_| true,
        needs_earlier_seasons: luck::needs_earlier_seasons,
        ..page("luck", "Luck", luck::view)
    },
    page("games", "Games", games::view),
    page("playoffs", "Playoffs", playoffs::view),
    page("network", "Network", network::view),
    Page {
        needs_statistics: |_| true,
        needs_earlier_seasons: accuracy::needs_earlier_seasons,
        ..page("accuracy", "Accuracy", accuracy::view)
    },
    page("scenarios", "What-ifs", scenarios::view),
    DATA,
];

pub fn tab_names() -> impl Iterator<Item = &'static str> {
    PAGES.iter().map(|page| page.name)
}

fn current(visit: &Visit<'_>) -> &'static Page {
    PAGES.iter().find(|page| page.name == visit.view.tab()).unwrap_or(&PAGES[0])
}

pub fn report(visit: &Visit<'_>) -> Report {
    let tab = |page: &Page, current: bool| Tab { name: page.name.into(), title: page.title.into(), current };
    let title = visit.work.league().title.clone();
    let Ok(context) = visit.context() else {
        return Report {
            title,
            tabs: vec![tab(&DATA, true)],
            blocks: data::view(visit),
            ..Report::default()
        };
    };
    let (page, what_if) = (current(visit), what_if::summary(&context));
    Report {
        title,
        tabs: PAGES.iter().map(|other| tab(other, other.name == page.name)).collect(),
        source: frame::source(&context, what_if.as_ref()),
        controls: frame::controls(&context),
        blocks: or_notice((page.view)(&context)),
        what_if: what_if.map(|summary| what_if::banner(&context, summary)).unwrap_or_default(),
        progress: visit.progress.take(),
        errand: visit.errand.take(),
    }
}

/// The blocks, or a notice of why there are none.
pub fn or_notice(blocks: Answer<Vec<Block>>) -> Vec<Block> {
    blocks.unwrap_or_else(|refusal| vec![Block::notice(refusal.0)])
}

pub fn needs_statistics(context: &Context<'_>) -> bool {
    [context.model(), context.chance_model()].into_iter().any(chances::reads_statistics)
        || (current(context.visit).needs_statistics)(context)
}

pub fn needs_earlier_seasons(context: &Context<'_>) -> bool {
    (current(context.visit).needs_earlier_seasons)(context)
}

impl Context<'_> {
    /// Adds to a message about missing statistics that the link left them out, where it did.
    pub fn lacking_statistics(&self, message: &str) -> String {
        match self.visit.work.loaded.read.statistics_left_out {
            true => format!(
                "{message} This link was shared without its statistics: ask for one that includes them."
            ),
            false => message.to_owned(),
        }
    }
}
