//! A secretary starts a league from a list of teams.

use pennant_report::Cell;
use pennant_report::protocol::{Reply, Request};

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

#[test]
fn a_result_from_a_made_up_round_is_played_now() {
    let rows = "2025-09-06,Alder,Birch,2,1\n2025-09-06,Cedar,Dale,3,1\n";
    let mut page = Page::open(source(format!("{HEADER}{rows}")));
    page.go("view=playoffs").operate("Add the rest of a double round robin (10 games in 5 rounds)", &[]);
    let last = page.go("view=games&week=6").table("games");
    let Cell::Score(entry) = last
        .columns
        .iter()
        .map(|column| &column.cells[0])
        .find(|cell| matches!(cell, Cell::Score(_)))
        .unwrap()
    else {
        unreachable!()
    };
    page.go("view=games&record=true&week=6").operate(&entry.labels[0], &["5", "0"]);
    let rows = |page: &mut Page, week| page.go(&format!("view=games&week={week}")).table("games").rows();
    assert_eq!([2, 6].map(|week| rows(&mut page, week)), [3, 1]);
}

#[test]
fn a_leagues_own_download_carries_its_work_on() {
    let mut page = page();
    page.operate("Add game", &["Alder Falls", "2", "Birch", "1"])
        .operate("Add game", &["Cedar", "0", "Elm", "3"]);
    let rows = "2026-09-05,Alder Falls,Birch,2,1\n2026-09-05,Cedar,Elm,0,3\n2026-09-12,Elm,Birch,1,0\n";
    page.opened(Request::Update { sources: vec![source(format!("{HEADER}{rows}"))], keep_all: false })
        .unwrap();
    assert_eq!(page.rating_cell("Elm", "record"), "2-0");
}

#[test]
fn a_comma_in_one_name_is_part_of_it() {
    let request =
        Request::NewLeague { title: String::new(), teams: "Birch\nOak, Ash & Thorn\nCedar\nElm".into() };
    let Ok(Reply::Source(list)) = Page::default().ask(request) else { panic!("no league") };
    let table = Page::open(list).go("view=standings").table("standings-1");
    assert!(
        table.rows() == 4 && table.column("team").unwrap().cells.contains(&Cell::team("Oak, Ash & Thorn"))
    );
}
