//! A secretary starts a league from a list of teams.

use crate::page::*;

fn page() -> Page {
    let mut page = Page::open(source("Team\nAlder Falls\nBirch\nCedar\nDogwood\nElm"));
    page.go("view=games");
    page
}

#[test]
fn the_games_view_makes_fixtures_in_rounds_and_a_result_keeps_its_round() {
    let mut page = page();
    page.operate("Make a double round robin (20 games in 10 rounds)", &[]);
    let round = page.go("view=games&week=3").table("games");
    let [home, away] = ["home", "away"].map(|side| round.column(side).unwrap().display(0));
    page.operate("Add game", &[&home, "2", &away, "1"]);
    assert_eq!(page.headline("view=games&week=3"), "1 game played, and 19 to come");
    assert_eq!((round.rows(), page.table("games").column("score").unwrap().display(0)), (2, "2–1".into()));
}

#[test]
fn a_mistyped_team_is_queried_and_a_new_one_is_let_in() {
    let mut page = page();
    let refusal = page.try_operate("Add game", &["Alder Fals", "2", "Birch", "1"]).unwrap_err();
    assert!(refusal.contains("Did you mean “Alder Falls”?"), "{refusal}");
    page.operate("Add game", &["Alder Halls", "2", "Birch", "1", "", "", "", "", "false", "true"]);
    page.operate("Add game", &["Hazel", "2", "Birch", "1"]);
    assert_eq!(["Alder Halls", "Hazel"].map(|team| page.rating_cell(team, "record")), ["1-0", "1-0"]);
}

#[test]
fn nobody_is_favourite_before_any_result() {
    let mut page = page();
    page.operate("Make a single round robin (10 games in 5 rounds)", &[]);
    assert_eq!(page.headline("view=playoffs"), "No results yet, so there is no favourite");
}
