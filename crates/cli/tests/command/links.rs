//! Links, through the command line.

use crate::run::*;

#[test]
fn a_link_keeps_the_cut_off_the_model_and_the_settings() {
    let options = ["--demo", "pro", "--through", "8", "--model", "points", "--set", "decay=0.9"];
    let run = |kind| printed(&[&[kind], options.as_slice()].concat()).0;
    let fragment = run("link");
    for link in [fragment.trim(), &format!("https://example.org/pennant/{}", fragment.trim())] {
        assert_eq!(printed(&["ratings", "--link", link]).0, run("ratings"));
    }
    assert!(refusal(&["ratings", "--link", &fragment[..500]]).contains("cut short or altered"));
}

#[test]
fn names_stay_as_typed_in_a_link() {
    let file = case("names_stay_text.csv");
    let (link, _) = printed(&["link", &file]);
    assert_eq!(table(&["games", "--link", link.trim()]), table(&["games", &file]));
}

#[test]
fn a_link_over_several_seasons_keeps_what_earlier_ones_taught() {
    let options = ["--demo", "pro", "--season", "2024..2025", "--model", "efficiency"];
    let run = |kind| printed(&[&[kind], options.as_slice()].concat()).0;
    assert_eq!(printed(&["ratings", "--link", run("link").trim()]).0, run("ratings"));
}

#[test]
fn a_link_to_an_old_season_does_not_call_a_later_one_finished() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let rows = "season,home,away,home_score,away_score\n\
                2024,Ash,Birch,2,1\n2024,Birch,Cedar,3,0\n2025,Ash,Birch,0,1\n2025,Cedar,Birch,2,2\n";
    std::fs::write(&file, rows).unwrap();
    let link = |more: &[&str]| {
        printed(&[&["link", file.path().to_str().unwrap(), "--season", "2024"], more].concat()).0
    };
    assert_eq!(table(&["odds", "--link", link(&[]).trim()]).len(), 3);
    let refused = refusal(&["odds", "--link", link(&["--everything"]).trim(), "--season", "2025"]);
    assert!(refused.contains("no odds"), "{refused}");
}
