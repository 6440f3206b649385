//! Links and scenario files, which are the same text, and the saved form of a document.
//!
//! Tags are part of the format: never reuse one. `docs/links.md` describes it.

mod carries;
mod container;
mod games;
mod teams;

use std::sync::Arc;

use base64::Engine as _;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use pennant_core::order::filled;
use pennant_core::projection::{FINISHED, link_franchises};
use pennant_core::ratings::MODELS;
use pennant_core::season::{League, MAX_GAMES, Outcome, Pick, Season};
use pennant_report::View;
use pennant_report::protocol::{self, Extent, LINK_PREFIX, Source};

pub use carries::Carries;
use container::{Allowance, Decoded, LinkError, Reader, Writer};

use crate::context::Context;
use crate::{Answer, Document, Recipe, Seasons, views};

const TITLE: u8 = 1;
const DOCUMENT: u8 = 2;
const VIEW: u8 = 3;
const SEASON: u8 = 4;
/// Within a season: its year, its number of games, and its flags.
const SEASON_HEAD: u8 = 5;
/// Within a season: the scenario's pick for each game.
const PICKS: u8 = 6;
/// Present where the sender's box scores or betting lines were left out.
const LEFT_OUT: u8 = 7;

const OUTCOMES: [Outcome; 3] = [Outcome::First, Outcome::Second, Outcome::Tie];
/// Chat apps take a final `-` or `_` for punctuation and leave it off.
const LAST_CHARACTER: char = 'z';

/// A season's year, its number of games, whether its days are numbers, and whether its league is a known one.
type SeasonHead = (i32, usize, bool, bool);

/// All that a link holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shared {
    pub league: League,
    pub carries: Carries,
    pub document: Document,
    pub view: Option<View>,
    pub statistics_left_out: bool,
}

/// A shared link, or its fragment, as a source.
pub fn link_source(link: &str) -> Answer<Source> {
    let fragment = link.split_once('#').map_or(link, |(_, fragment)| fragment);
    let source = Source { name: "Shared link".into(), bytes: fragment.into(), url: None };
    Ok(source.is_link().then_some(source).ok_or(LinkError::Damaged)?)
}

/// A whole league, such as a generated one, as a source.
pub fn league_source(league: &League) -> Source {
    let shared = Shared { league: league.clone(), ..Shared::default() };
    Source { name: league.title.clone(), bytes: shared.encode().into_bytes(), url: None }
}

pub fn write_document(document: &Document) -> Vec<u8> {
    let mut writer = Writer::default();
    put_document(&mut writer, document);
    writer.seal()
}

pub fn read_document(bytes: &[u8]) -> Answer<Document> {
    Ok(take_document(&Reader::unseal(bytes, &Allowance::default())?)?)
}

fn put_document(writer: &mut Writer, document: &Document) {
    if *document != Document::default() {
        writer.bytes(DOCUMENT, &serde_json::to_vec(document).unwrap_or_default());
    }
}

fn take_document(reader: &Reader<'_>) -> Decoded<Document> {
    if !reader.has(DOCUMENT) {
        return Ok(Document::default());
    }
    serde_json::from_slice(&reader.bytes(DOCUMENT)?).ok().filter(Document::is_sound).ok_or(LinkError::Damaged)
}

/// The fragment that shows another reader just what `context` shows.
pub fn encode(context: &Context<'_>, extent: Extent) -> Answer<String> {
    let (league, document) = (context.league(), context.document());
    let chosen = context.chosen_seasons();
    let has_statistics = extent.statistics || extent.everything || views::needs_statistics(context);
    let range = match extent.everything {
        true => 0..league.seasons.len(),
        // Efficiency learns from all the earlier box scores at once, and cannot go on from a carry.
        false if has_statistics && chosen.len() > 1 || views::needs_earlier_seasons(context) => {
            0..chosen[chosen.len() - 1].index + 1
        }
        false => chosen[0].index..chosen[chosen.len() - 1].index + 1,
    };
    let first = context.seasons_so_far()[range.start];
    let carries: Carries =
        filled(MODELS.iter().map(|&model| (model.about().name.to_owned(), (*first.carry(model)).clone())));

    let mut seasons = league.seasons[range.clone()].to_vec();
    let mut statistics_left_out = context.visit.work.loaded.read.statistics_left_out;
    if !has_statistics {
        for game in seasons.iter_mut().flat_map(|season| &mut season.games) {
            statistics_left_out |= game.box_score.take().is_some() | game.line.take().is_some();
        }
    }

    // The seasons are already corrected, and the defaults in force are spelt out so that new ones change nothing.
    let mut scenario = context.scenario.clone();
    let is_carried = |year: i32| seasons.iter().any(|season| season.year == year);
    scenario.edits.retain(|edit| is_carried(edit.game.year));
    scenario.typed_ahead.retain(|game| is_carried(game.year));
    scenario.picks.retain(|pick| is_carried(pick.game.year));
    if seasons.len() == 1 {
        scenario.seasons = Seasons::Latest;
    }
    // The later seasons, which show the last of these to be over, are left out.
    if range.end < league.seasons.len() {
        scenario.settings.set(&FINISHED, "yes")?;
    }
    let named = document
        .named
        .iter()
        .filter(|_| extent.everything || context.view.tab() == "scenarios")
        .cloned()
        .collect();
    let mut document = Document {
        recipe: Recipe { rules: document.recipe.rules.clone(), ..Recipe::default() },
        scenario,
        named,
    };
    views::playoffs::pin_defaults(context, &mut document);
    let mut view = context.view.clone();
    view.set("view", context.view.tab());
    view.set("model", context.view.get("model").unwrap_or(context.model().about().name));
    view.set("chances", context.chance_model().about().name);
    view.take(crate::edits::RECORDING);

    let league = League { title: league.title.clone(), seasons };
    Ok(Shared { league, carries, document, view: Some(view), statistics_left_out }.encode())
}

pub fn decode(source: &Source) -> Answer<Shared> {
    let text = source.link().and_then(|text| text.strip_suffix(&[LAST_CHARACTER as u8]));
    let bytes = text.and_then(|text| BASE64.decode(text).ok()).ok_or(LinkError::Damaged)?;
    Ok(Shared::read(&Reader::unseal(&bytes, &Allowance::default())?)?)
}

impl Shared {
    fn encode(mut self) -> String {
        let mut writer = Writer::default();
        writer.bytes(TITLE, self.league.title.as_bytes());
        for season in &self.league.seasons {
            writer.group(SEASON, &write_season(season, &mut self.document.scenario.picks));
        }
        if let Some(first) = self.league.seasons.first() {
            carries::write(&mut writer, &self.carries, first);
        }
        put_document(&mut writer, &self.document);
        writer.bytes(VIEW, self.view.map(|view| view.to_query()).unwrap_or_default().as_bytes());
        writer.numbers(LEFT_OUT, [self.statistics_left_out.into()]);
        format!("{LINK_PREFIX}{}{LAST_CHARACTER}", BASE64.encode(writer.seal()))
    }

    fn read(reader: &Reader<'_>) -> Decoded<Self> {
        let mut document = take_document(reader)?;
        let mut league = League { title: reader.text(TITLE)?, seasons: Vec::new() };
        let mut room = MAX_GAMES;
        for group in reader.groups(SEASON) {
            let season = read_season(&group?, room, &mut document.scenario.picks)?;
            room -= season.games.len();
            league.seasons.push(season);
        }
        let is_in_order = league.seasons.is_sorted_by(|a, b| a.year < b.year);
        let first = league.seasons.first().filter(|_| is_in_order).ok_or(LinkError::Damaged)?;
        let carries = carries::read(reader, first)?;
        let view =
            reader.has(VIEW).then(|| reader.text(VIEW)).transpose()?.map(|query| View::from_query(&query));
        Ok(Self { league, carries, document, view, statistics_left_out: reader.has(LEFT_OUT) })
    }
}

/// The season with the divisions and franchises of its league, where that is a known one.
fn recognised(season: Season) -> Season {
    let mut league = League { title: String::new(), seasons: vec![season] };
    link_franchises(&mut league);
    league.seasons.remove(0)
}

/// Takes out of `picks` those that it writes.
fn write_season(season: &Season, picks: &mut Vec<Pick>) -> Writer {
    let mut bare = season.clone();
    for team in Arc::make_mut(&mut bare.teams) {
        (team.franchise, team.conference, team.division) = (None, None, None);
    }
    let is_known = bare != *season && recognised(bare.clone()) == *season;

    let mut writer = Writer::default();
    let head: SeasonHead = (season.year, season.games.len(), season.day_numbers, is_known);
    writer.bytes(SEASON_HEAD, &protocol::encode(&head));
    teams::write(&mut writer, if is_known { &bare } else { season });
    games::write(&mut writer, &season.games, season.teams.len());
    games::write_statistics(&mut writer, &season.games);

    let mut column = vec![0; season.games.len()];
    let mut places = season.locate(picks.iter().map(|pick| &pick.game)).into_iter();
    picks.retain(|pick| {
        places.next().flatten().map(|index| column[index] = pick.outcome as u32 + 1).is_none()
    });
    writer.numbers(PICKS, column);
    writer
}

fn read_season(reader: &Reader<'_>, room: usize, picks: &mut Vec<Pick>) -> Decoded<Season> {
    let head = protocol::decode::<SeasonHead>(&reader.bytes(SEASON_HEAD)?);
    let (year, count, day_numbers, is_known) =
        head.filter(|head| (0..10_000).contains(&head.0)).ok_or(LinkError::Damaged)?;
    if count > room {
        return Err(LinkError::TooLarge);
    }
    let (teams, totals) = teams::read(reader)?;
    let games = games::read(reader, count, teams.len())?;
    let season = Season { year, teams: teams.into(), games, totals, day_numbers };
    for (game, code) in season.games.iter().zip(reader.numbers(PICKS, count)?) {
        let outcome = (code as usize).checked_sub(1).and_then(|index| OUTCOMES.get(index));
        picks.extend(outcome.map(|&outcome| Pick { game: season.key_of(game), outcome }));
    }
    Ok(if is_known { recognised(season) } else { season })
}
