//! A league's rules are true of it: they outlast renames, new files and what-ifs.

use pennant_report::protocol::{Demo, Request};

use crate::page::*;

const DECEMBER: &str = "2025-12-05,Alder,Birch,3,1\n2025-12-12,Birch,Cedar,2,0\n";
const JANUARY: &str = "2026-01-02,Cedar,Alder,0,1\n2026-01-09,Cedar,Birch,1,2\n2026-01-16,Alder,Cedar,5,4\n";
const RULES: &str = "view=standings&open.rules=true";

fn with_deduction() -> Page {
    let mut page = Page::open(source(format!("{HEADER}{DECEMBER}")));
    page.go(RULES).operate("Start from", &["soccer"]).operate("Add a deduction", &["Alder", "20", ""]);
    page
}

fn add(page: &mut Page, rows: &str) {
    page.opened(Request::Update { sources: vec![source(format!("{HEADER}{rows}"))], keep_all: false })
        .unwrap();
}

fn last_in_table(page: &mut Page) -> [String; 2] {
    let table = page.go(RULES).table("standings-1");
    ["team", "points"].map(|name| table.column(name).unwrap().display(table.rows() - 1))
}

#[test]
fn a_deduction_follows_a_winter_season_into_the_new_year() {
    let mut page = with_deduction();
    add(&mut page, &format!("{DECEMBER}{JANUARY}"));
    assert_eq!(last_in_table(&mut page), ["Alder", "−11"]);
}

#[test]
fn a_deduction_follows_a_renamed_team() {
    let mut page = with_deduction();
    page.go("view=data&open.rename=true").operate("Rename", &["Alder", "Aspen"]);
    assert_eq!(last_in_table(&mut page), ["Aspen", "−17"]);
}

#[test]
fn opening_a_kept_what_if_leaves_the_rules_alone() {
    let mut page = Page::demo(Demo::Pro);
    page.go(RULES).operate("Start from", &["nba"]);
    page.pick(1);
    page.go("view=scenarios")
        .operate("Keep this what-if", &["Upset"])
        .operate("Back to the real results", &[]);
    page.go(RULES).operate("Start from", &["soccer"]);
    page.go("view=scenarios").operate("Open", &[]);
    assert!(page.go(RULES).table("standings-1").column("points").is_some());
}

#[test]
fn new_results_reopen_a_season_that_was_called_finished() {
    let mut page = Page::open(source(format!("{HEADER}{DECEMBER}")));
    let unfinished = page.headline("view=playoffs");
    page.operate("Take the schedule as complete", &[]);
    assert_ne!(page.headline("view=playoffs"), unfinished);
    add(&mut page, &format!("{DECEMBER}2025-12-19,Birch,Alder,1,0\n"));
    assert_eq!(page.headline("view=playoffs"), unfinished);
}
