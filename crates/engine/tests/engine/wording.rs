//! The words suit the sport, and claim no more than the games support.

use pennant_report::Block;
use pennant_report::protocol::Demo;

use crate::page::*;

/// Alder wins two, draws one and loses none, with every score multiplied by `scale`.
fn league(header: &str, scale: u32) -> Page {
    let games = [("Alder", "Birch", 2, 0), ("Birch", "Alder", 1, 1), ("Birch", "Alder", 0, 3)];
    let row = |(day, (one, other, scored, allowed)): (u32, (_, _, u32, u32))| {
        format!("2025-09-0{day},{one},{other},{},{}\n", scored * scale, allowed * scale)
    };
    let rows: String = (1..).zip(games).map(row).collect();
    Page::open(source(format!("{header}{rows}2025-09-09,Alder,Birch,,")))
}

fn first_side(page: &mut Page) -> String {
    let table = page.go("view=games&week=all").table("games");
    table.columns.into_iter().map(|column| column.name).find(|name| name == "home" || name == "away").unwrap()
}

const VISITOR_FIRST: &str = "date,away,home,away_score,home_score\n";

#[test]
fn soccer_has_goals_and_draws_and_the_home_side_first() {
    let mut page = league(VISITOR_FIRST, 1);
    assert_eq!([page.rating_cell("Alder", "record"), first_side(&mut page)], ["2-1-0", "home"]);
    assert!(page.go("").table("ratings").caption.starts_with("Goals better"));
    assert!(page.headline("view=team").ends_with("at 2-1-0"));
    for view in ["games", "playoffs", "team", "luck"] {
        let words = format!("{:?}", page.go(&format!("view={view}")).report().blocks);
        assert!(!words.contains("\"Tie") && !words.contains(" tie "), "{view}");
    }
}

#[test]
fn other_sports_have_points_and_ties_and_follow_their_file() {
    let mut page = league(VISITOR_FIRST, 14);
    assert_eq!([page.rating_cell("Alder", "record"), first_side(&mut page)], ["2-0-1", "away"]);
    assert!(page.go("").table("ratings").caption.starts_with("Points better"));
    assert_eq!(first_side(&mut league(HEADER, 14)), "home");
}

#[test]
fn headlines_wait_for_enough_games() {
    let mut page = Page::demo(Demo::Pro);
    assert!(page.headline("").starts_with("The best team is"));
    page.operate("Through", &["1"]);
    for (query, opening) in [
        ("", "Too early"),
        ("model=all", "Too early"),
        ("view=luck", "Too early"),
        ("view=playoffs", "Early favourite"),
    ] {
        assert!(page.headline(query).starts_with(opening), "{query}");
    }
    page.operate("Through", &["0"]);
    for query in ["model=forecast", "view=playoffs"] {
        assert!(page.headline(query).starts_with("No games yet. On earlier seasons"), "{query}");
    }
}

#[test]
fn nobody_is_called_best_of_two_halves_that_never_met() {
    let rows = (1..=3).map(|day| format!("2025-09-0{day},Alder,Birch,21,7\n2025-09-0{day},Cedar,Elm,70,0\n"));
    let mut page = Page::open(source(HEADER.to_owned() + &rows.collect::<String>()));
    assert!(page.headline("").starts_with("Too many teams never met"));
}

#[test]
fn a_numbered_team_is_called_a_team() {
    let mut page = Page::open(source(format!("{HEADER}2025-09-05,1181,1242,70,60")));
    assert!(page.headline("").ends_with("Top so far: Team 1181"));
    assert!(page.headline("view=team").starts_with("Team 1181: rated 1st"));
}

#[test]
fn models_that_score_the_same_are_level() {
    let table = league(HEADER, 14).go("view=accuracy&measure=accuracy").table("backtest");
    let [scores, verdicts] = ["accuracy", "verdict"].map(|name| table.column(name).unwrap());
    let level = (0..table.rows()).filter(|&row| verdicts.display(row) == "Level").count();
    assert_eq!(level + 1, scores.cells.iter().filter(|score| **score == scores.cells[0]).count());
    assert!(level > 0);
}

#[test]
fn a_state_has_one_searchable_table_under_that_of_the_team_sought() {
    let mut page = Page::demo(Demo::Schools);
    let school = page.go("view=standings").table("standings").column("team").unwrap().display(300);
    page.view.set("team", &school);
    let own = page.table("standings-own");
    assert!((0..own.rows()).any(|row| own.column("team").unwrap().display(row) == school));
    let Block::Controls(controls) = &page.report().blocks[1] else { panic!("no controls") };
    assert!(controls.iter().any(|control| control.field.label == "Region"));
}

#[test]
fn a_typed_name_needs_no_accents_and_only_its_start() {
    let mut page = Page::open(source(format!(
        "{HEADER}2025-09-05,San José,Texas,3,1\n2025-09-12,Texas Tech,Texas,2,0\n"
    )));
    for (typed, meant) in [("san jose", "San José:"), ("Texas T", "Texas Tech:"), ("texas", "Texas:")] {
        assert!(page.headline(&format!("view=team&team={typed}")).starts_with(meant), "{typed}");
    }
}

#[test]
fn the_ratings_own_up_to_a_lost_row_and_a_likely_slip() {
    let rows = "2025-09-05,Dogwood,Birch,3,1\n2025-09-12,Cedar,Dogwood,2,0\n2025-09-19,Dogwood,Elm,1,0\n\
                2025-09-26,Dogwod,Birch,4,2\n2025-09-26,Cedar,Elm,two,0\n";
    let blocks = Page::open(source(format!("{HEADER}{rows}"))).report().blocks;
    let said = format!("{blocks:?}");
    assert!(said.contains("leave out 1 row") && said.contains("“Dogwod” may be a slip"), "{said}");
}

#[test]
fn a_download_names_its_moment_and_any_what_if() {
    let mut page =
        Page::open(source(format!("{HEADER}2025-09-05,Alder,Birch,3,1\n2025-09-12,Birch,Alder,,\n")));
    assert_eq!(page.report().source, "Games, 2025, results to Sep 5.");
    page.pick(1);
    assert_eq!(page.report().source, "Games, 2025, results to Sep 5. What if: 1 pick.");
}
