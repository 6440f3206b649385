//! The importer from the outside: bytes in, seasons and notices out.

mod answers;
mod bad_input;
mod cases;
mod generated;
mod layouts;
mod lists;
mod real_files;

use pennant_core::season::{Game, Season};
use pennant_import::{File, Import, ImportError, NoticeKind, Reading, read};

fn try_files(files: &[(&str, &[u8])], reading: &Reading) -> Result<Import, ImportError> {
    read(&files.iter().map(|&(name, bytes)| File { name, bytes }).collect::<Vec<_>>(), reading)
}

/// A game in a few words, home side first: `2025-09-05 Alder 21-7 Birch neutral`.
fn describe(season: &Season, game: &Game) -> String {
    let middle =
        game.score().map_or(game.status.name().to_owned(), |score| format!("{}-{}", score.home, score.away));
    let finish = game
        .score()
        .map(|score| format!("{:?}", score.finish).to_lowercase())
        .filter(|finish| finish != "regulation");
    let words = [
        game.day.map(|day| day.to_string()),
        Some(format!("{} {middle} {}", season.teams[game.home].name, season.teams[game.away].name)),
        finish,
        game.neutral.then(|| "neutral".to_owned()),
        Some(game.stage.name().to_owned()).filter(|stage| stage != "regular"),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn games(import: &Import) -> Vec<String> {
    import
        .league
        .seasons
        .iter()
        .flat_map(|season| season.games.iter().map(|game| describe(season, game)))
        .collect()
}

fn try_text(text: &str, reading: &Reading) -> Result<Import, ImportError> {
    try_files(&[("results.csv", text.as_bytes())], reading)
}

#[track_caller]
fn text(text: &str) -> Import {
    try_text(text, &Reading::default()).unwrap()
}

fn names(import: &Import) -> Vec<&str> {
    import.league.seasons[0].teams.iter().map(|team| team.name.as_str()).collect()
}

/// Each notice about rows, with their lines.
fn notices(import: &Import) -> Vec<(NoticeKind, Vec<usize>)> {
    let about_rows = import.notices.iter().filter(|notice| !notice.rows.is_empty());
    about_rows.map(|notice| (notice.kind, notice.rows.iter().map(|row| row.line).collect())).collect()
}
