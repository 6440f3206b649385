use pennant_report::protocol::{Opened, Request};

use crate::page::*;

const PLAYED: &str = "2025-12-05,Alder,Birch,21,7\n2025-12-12,Birch,Cedar,14,10\n";

fn update(page: &mut Page, rows: &str) -> Result<Opened, String> {
    page.opened(Request::Update { sources: vec![source(format!("{HEADER}{rows}"))], keep_all: false })
}

#[test]
fn a_newer_copy_keeps_corrections_and_retires_what_it_settles() {
    let mut page =
        Page::open(source(format!("{HEADER}{PLAYED}2025-12-19,Cedar,Alder,,\n2025-12-26,Cedar,Birch,,\n")));
    page.pick(2);
    page.go("view=games&record=true&week=1").operate("Birch score against Alder", &["30", "21"]);
    let opened =
        update(&mut page, &format!("{PLAYED}2025-12-19,Cedar,Alder,3,24\n2025-12-26,Cedar,Birch,,\n"))
            .unwrap();
    assert!(opened.kept.is_empty() && opened.notice.contains("Alder v Cedar"), "{}", opened.notice);
    assert_eq!(page.rating_cell("Alder", "record"), "1-1");
    assert!(page.banner().contains("1 pick."), "{}", page.banner());
}

#[test]
fn a_typed_game_is_never_counted_twice() {
    for mode in ["false", "true"] {
        let mut page = Page::open(source(format!("{HEADER}{PLAYED}")));
        page.go(&format!("view=games&open.add=true&record={mode}"))
            .operate("Add game", &["Cedar", "2", "Alder", "1"]);
        assert_eq!(update(&mut page, "2025-12-19,Cedar,Alder,3,24\n").unwrap().kept, [0]);
        assert_eq!([page.rating_cell("Alder", "record"), page.banner()], ["2-0", ""]);
    }
}

#[test]
fn a_result_added_for_a_listed_fixture_takes_its_place() {
    let mut page = Page::open(source(format!("{HEADER}{PLAYED}2025-12-19,Cedar,Alder,,\n")));
    page.go("view=games&record=true").operate("Add game", &["Cedar", "2", "Alder", "1"]);
    update(&mut page, &format!("{PLAYED}2025-12-19,Cedar,Alder,3,24\n")).unwrap();
    assert_eq!(page.rating_cell("Alder", "record"), "2-0");
}

#[test]
fn a_recorded_game_that_the_files_lack_outlives_its_rematch() {
    let mut page = Page::open(source(format!("{HEADER}{PLAYED}")));
    page.go("view=games&record=true").operate("Add game", &["Cedar", "2", "Alder", "1", "2025-11-01"]);
    update(&mut page, "2025-12-19,Cedar,Alder,3,24\n").unwrap();
    assert_eq!(page.rating_cell("Alder", "record"), "2-1");
}

#[test]
fn an_older_file_replaces_nothing() {
    let older = format!("{PLAYED}2025-12-19,Cedar,Alder,3,24\n");
    let mut page = Page::open(source(format!("{HEADER}{older}2025-12-26,Cedar,Birch,5,2\n")));
    assert!(update(&mut page, &older).unwrap_err().contains("fewer results"));
}

#[test]
fn a_what_if_follows_a_winter_season_into_the_new_year() {
    let mut page = Page::open(source(format!("{HEADER}{PLAYED}")));
    page.go("view=games").operate("Birch score against Alder", &["30", "21"]);
    update(
        &mut page,
        &format!(
            "{PLAYED}2026-01-02,Cedar,Alder,3,24\n2026-01-09,Cedar,Birch,1,2\n2026-01-16,Alder,Cedar,5,4\n"
        ),
    )
    .unwrap();
    assert!(page.banner().contains("Birch 30–21 Alder"), "{}", page.banner());
}

#[test]
fn the_same_schools_in_another_sport_are_not_mixed_in() {
    let mut page = Page::open(source(format!("{HEADER}{PLAYED}")));
    assert!(update(&mut page, "2025-12-05,Alder,Birch,61,70\n2025-12-12,Birch,Cedar,55,48\n").is_err());
    assert_eq!(page.rating_cell("Alder", "record"), "1-0");
}
