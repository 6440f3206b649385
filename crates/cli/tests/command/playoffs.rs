//! Standings and odds.

use crate::run::{Row, case, find, number, printed, refusal, shared, shared_rows, table};

const NFL: &str = "data/nfl/nflverse_games_1999-2021.csv";

fn total(rows: &[Row], column: &str) -> f64 {
    (1e6 * rows.iter().map(|row| number(row, column)).sum::<f64>()).round() / 1e6
}

#[test]
fn a_three_way_tie_lists_all_three_and_says_what_decided() {
    let rows = table(&["standings", &case("three_way_tie.csv")]);
    let places: Vec<_> =
        rows.iter().map(|row| (number(row, "division_rank"), row["tiebreak"].as_str())).collect();
    assert_eq!(places, [(1.0, "lots"), (2.0, "lots"), (3.0, "lots")]);
}

#[test]
fn a_forfeit_counts_in_the_standings() {
    let rows = table(&["standings", &case("forfeit.csv")]);
    assert_eq!(["wins", "losses"].map(|column| number(find(&rows, "team", "Birch"), column)), [1.0, 1.0]);
}

#[test]
fn a_state_gets_region_tables_and_a_title_for_each_class() {
    let standings = table(&["standings", "--demo", "schools"]);
    let winners = standings.iter().filter(|row| row["division_rank"] == "1").count();
    let seeded = standings.iter().filter(|row| !row["seed"].is_empty()).count();
    assert_eq!((standings.len(), winners, seeded), (417, 48, 192));
    let odds = table(&["odds", "--demo", "schools", "--set", "runs=300"]);
    assert_eq!(
        ["playoffs", "division", "last_2", "title"].map(|column| total(&odds, column)),
        [192.0, 48.0, 12.0, 6.0]
    );
}

#[test]
fn a_link_gives_the_same_odds() {
    let options = ["--demo", "pro", "--set", "runs=2000"];
    let link = printed(&[&["link", "--view", "playoffs"], &options[..]].concat()).0;
    assert_eq!(table(&["odds", "--link", link.trim()]), table(&[&["odds"], &options[..]].concat()));
}

#[test]
fn results_with_no_fixtures_give_no_odds_until_the_season_is_called_over() {
    let file = case("two_islands.csv");
    assert!(refusal(&["odds", &file]).contains("not the games to come"));
    assert_eq!(total(&table(&["odds", &file, "--set", "finished=yes"]), "title"), 1.0);
}

/// `--regular` leaves out the postseason, so that only the tiebreaks can put a team in the field.
#[test]
#[ignore = "reads ../shared"]
fn every_nfl_division_rank_and_seed_is_reproduced() {
    let rows = table(&["standings", &shared(NFL), "--season", "2002..2021", "--regular"]);
    let published = shared_rows("data/nfl/standings_2002-2021.csv");
    assert_eq!((rows.len(), published.len()), (640, 640));
    for wanted in &published {
        let row = rows
            .iter()
            .find(|row| (&row["season"], &row["team"]) == (&wanted["season"], &wanted["team"]))
            .unwrap();
        let seed = wanted["seed"].trim_end_matches(".0");
        assert_eq!([&row["division_rank"], &row["seed"]], [&wanted["div_rank"], seed], "{wanted:?}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn an_unknown_format_gets_a_plain_table_and_says_so() {
    let (standings, notices) = printed(&["standings", &shared(NFL), "--season", "2000"]);
    assert!(notices.contains("format of 2000 are not known") && !standings.contains("AFC"));
}

#[test]
#[ignore = "reads ../shared"]
fn seasons_under_way_give_odds_with_no_set_up() {
    for (file, rules, places) in [
        ("nfl/pfr_2023_midseason.csv", "NFL", [14.0, 8.0, 1.0]),
        ("nba/bbref_2019-20_mostly_unplayed.csv", "NBA", [16.0, 6.0, 1.0]),
        ("soccer/fixturedownload_2023-24_partial.csv", "soccer", [4.0, 1.0, 1.0]),
    ] {
        let (odds, notices) = printed(&["odds", &shared(&format!("data/{file}")), "--set", "runs=2000"]);
        let odds = crate::run::rows(&odds);
        assert!(notices.contains(rules), "{notices}");
        assert_eq!(["playoffs", "division", "title"].map(|column| total(&odds, column)), places, "{file}");
    }
}

#[test]
fn season_totals_break_ties_by_wins_and_get_no_odds() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "Team,W,L,T,PF,PA\nAsh,4,2,4,50,20\nBirch,6,4,0,30,29\nCedar,1,5,4,10,41\n")
        .unwrap();
    let path = file.path().to_str().unwrap();
    assert_eq!(table(&["standings", path, "--set", "rules=hockey"])[0]["team"], "Birch");
    assert!(refusal(&["odds", path]).contains("season totals"));
}
