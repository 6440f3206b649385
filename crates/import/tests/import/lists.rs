//! Slips in team lists and season totals.

use pennant_import::NoticeKind;

use super::*;

const GAMES: &[u8] =
    b"date,home,away,home_score,away_score\n2025-09-05,Oak,Elm,21,7\n2025-09-12,Ash,Oak,10,13\n";
const TOTALS: &[u8] =
    b"team,wins,losses,points_for,points_against\nOak,5,1,100,50\nElm,4,2,80,60\nAsh,1,5,20,90\n";

fn read_noting(files: &[(&str, &[u8])], kind: NoticeKind) -> pennant_core::season::Season {
    let mut import = try_files(files, &Reading::default()).unwrap();
    assert!(import.notices.iter().any(|notice| notice.kind == kind), "{:?}", import.notices);
    import.league.seasons.remove(0)
}

#[test]
fn a_team_listed_twice_is_one_team() {
    let list = b"team,conference\nOak,\nElm,East\nAsh,West\nOak,East\n";
    let season = read_noting(&[("games.csv", GAMES), ("teams.csv", list)], NoticeKind::RepeatedTeam);
    assert_eq!(season.teams.len(), 3);
    assert_eq!(season.teams[season.team_named("Oak").unwrap()].conference.as_deref(), Some("East"));
}

#[test]
fn a_game_between_two_names_of_one_team_is_reported() {
    let games = [GAMES, b"2025-09-19,OKS,Oak,2,1\n"].concat();
    let list = b"id,team\nOKS,Oak\nELS,Elm\nAHS,Ash\n";
    assert_eq!(
        read_noting(&[("games.csv", &games), ("teams.csv", list)], NoticeKind::SelfGame).games.len(),
        2
    );
}

#[test]
fn a_missing_total_is_not_taken_for_zero() {
    let totals = [TOTALS, b"Fir,2,4,,70\n"].concat();
    assert_eq!(read_noting(&[("totals.csv", &totals)], NoticeKind::BadTotal).totals.len(), 3);
}

#[test]
fn totals_that_a_later_file_replaces_are_reported() {
    assert_eq!(
        read_noting(&[("a.csv", TOTALS), ("b.csv", TOTALS)], NoticeKind::RepeatedTeam).totals.len(),
        3
    );
}
