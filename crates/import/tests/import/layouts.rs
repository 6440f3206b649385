//! Layouts from other sites, sports and languages, and as people type them.

use super::*;

const TWO_GAMES: [&str; 2] = ["2025-09-05 Oak 21-7 Elm", "2025-09-19 Ash 10-13 Oak"];

pub const TWO_GAME_FILES: [&str; 39] = [
    "Date,Visitor,PTS,Home,PTS.1,Unnamed: 5\n2025-09-05,Elm,7,Oak,21,\n2025-09-19,Oak,13,Ash,10,",
    "G,Date,Visitor,Pts...4,Home,Pts...6\n1,2025-09-05,Elm,7,Oak,21\n2,2025-09-19,Oak,13,Ash,10",
    "Date,Home.Team,Home.Goals,Home.Score,Away.Team,Away.Goals,Away.Score\n2025-09-05,Oak,3,21,Elm,1,7\n2025-09-19,Ash,1,10,Oak,2,13",
    "date,home_name,home_display_name,home_score,away_name,away_display_name,away_score\n2025-09-05,Owls,Oak,21,Owls,Elm,7\n2025-09-19,Owls,Ash,10,Owls,Oak,13",
    "date_game,team_id,pts,elo_i,opp_id,opp_pts,game_location,game_result\n9/5/2025,Oak,21,1300,Elm,7,H,W\n9/19/2025,Oak,13,1310,Ash,10,A,W",
    "Date,Season,home,visitor,FT,hgoal,vgoal,division,tier,result\n2025-09-05,2025,Oak,Elm,21-7,21,7,1,1,H\n2025-09-19,2025,Ash,Oak,10-13,10,13,1,1,A",
    "date,team1,team2,prob1,proj_score1,proj_score2,score1,score2,xg1\n2025-09-05,Oak,Elm,0.5,1.4,1.1,21,7,2\n2025-09-19,Ash,Oak,0.4,1.2,1.3,10,13,1",
    "GAME_DATE_EST,HOME_TEAM_ID,VISITOR_TEAM_ID,PTS_home,FG_PCT_home,PTS_away,HOME_TEAM_WINS\n2025-09-05,Oak,Elm,21,0.4,7,1\n2025-09-19,Ash,Oak,10,0.5,13,0",
    "schedule_date,schedule_week,schedule_playoff,team_home,score_home,score_away,team_away,stadium_neutral\n9/5/2025,1,FALSE,Oak,21,7,Elm,FALSE\n9/19/2025,3,FALSE,Ash,10,13,Oak,FALSE",
    "Nr.;Datum;Zeit;Heim;Gast;Tore;Punkte\n1;Fr. 05.09.2025;19:30;Oak;Elm;21:7;2:0\n2;Fr. 19.09.2025;20:00;Ash;Oak;10:13;0:2",
    "Date\tHome Team\t\t\t\tAway Team\tVenue\n05/09/25 14:00\tOak\t21\t-\t7\tElm\tPark\n19/09/25 14:00\tAsh\t10\t-\t13\tOak\tLane",
    "Date,Home,Away,HT,FT\n2025-09-05,Oak,Elm,14-0,21-7\n2025-09-19,Ash,Oak,3-3,10-13",
    "Fecha,Local,Goles local,Goles visitante,Visitante\n5/9/2025,Oak,21,7,Elm\n19/9/2025,Ash,10,13,Oak",
    "Date;Domicile;Score;;Extérieur\nven. 5 sept. 2025;Oak;21;7;Elm\nven. 19 sept. 2025;Ash;10;13;Oak",
    "Дата|Хозяева|Гости|Счёт\n05.09.2025|Oak|Elm|21:7\n19.09.2025|Ash|Oak|10:13",
    "日付,ホーム,スコア,アウェイ\n2025年9月5日,Oak,21-7,Elm\n2025年9月19日,Ash,10-13,Oak",
    "Dagur,Heimalið,Útilið,Úrslit\n5.9.2025,Oak,Elm,21-7\n19.9.2025,Ash,Oak,10-13",
    "| Date | Home | Away | Score |\n|---|---|---|---|\n| 2025-09-05 | Oak | Elm | 21-7 |\n| 2025-09-19 | Ash | Oak | 10-13 |",
    ",Away,,Home,\nDate,Team,Pts,Team,Pts\n2025-09-05,Elm,7,Oak,21\n2025-09-19,Oak,13,Ash,10",
    "Year,Month,Day,Road Team,Road Score,Home Team,Home Score\n2025,9,5,Elm,7,Oak,21\n2025,9,19,Oak,13,Ash,10",
    "Date,Team,Opponent,Result\n9/5/25,Oak,vs. Elm,W 21-7\n9/19/25,Ash,vs Oak,\"L, 13-10\"",
    "Date,School,Opponent,W/L,Score\n9/5/25,Elm,at Oak,L,21-7\n9/19/25,Ash,Oak,L,13-10",
    "Date,Winner,Loser,Score,Host\n2025-09-05,Oak,Elm,21-7,Oak\n2025-09-19,Oak,Ash,10-13,Ash",
    "Date,Home,Away,Winner,Home Pts,Away Pts\n45905,Oak,Elm,Oak,21.0,7.0\n45919,Ash,Oak,Oak,10.0,13.0",
    "Date,Game,Score\n2025-09-05,Elm @ Oak,7-21\n2025-09-19,Oak @ Ash,13-10",
    "Date,Matchup,WL,PTS\n2025-09-05,Oak vs. Elm,W,21\n2025-09-05,Elm @ Oak,L,7\n2025-09-19,Oak @ Ash,W,13\n2025-09-19,Ash vs. Oak,L,10",
    "Date,Game,Score\n2025-09-05,Oak vs Elm,21-7\n2025-09-05,Elm @ Oak,7-21\n2025-09-19,Oak @ Ash,13-10",
    "date,team,opponent,site,points\n2025-09-05,Elm,Oak,A,7\n2025-09-05,Oak,Elm,H,21\n2025-09-19,Oak,Ash,A,13\n2025-09-19,Ash,Oak,H,10",
    "Date,Team,Opponent,Team Score\n2025-09-19,Ash,Oak,10\n2025-09-05,Elm,at Oak,7\n2025-09-05,Oak,Elm,21\n2025-09-19,Oak,at Ash,13",
    "Datum;Begegnung;Ergebnis\n05.09.25;Oak - Elm;21:7\n19.09.25;Ash - Oak;10:13",
    "date,team,opponent,venue,gf,ga\n2025-09-05,Oak,Elm,Home,21,7\n2025-09-19,Oak,Ash,Away,13,10",
    "Date,Team,H/V,Opp,F,A\n2025-09-05,Oak,H,Elm,21,7\n2025-09-19,Oak,V,Ash,13,10",
    "Home,Score,Away\nFriday 5 September 2025\nOak,21-7,Elm\nFriday 19 September 2025\nAsh,10-13,Oak",
    "Friday 5 September 2025\nOak 21, Elm 7\n\nFriday 19 September 2025\nAsh 10, Oak 13",
    "Friday 5 September 2025\n\"Oak 21, Elm 7\"\nFriday 19 September 2025\n\"Ash 10, Oak 13\"",
    "2025-09-05 @Oak   21  Elm    7\n2025-09-19  Oak   13 @Ash   10",
    "20250905,Oak,21,Elm,7\n20250919,Ash,10,Oak,13",
    "sep=;\ndate;home;away;home_score;away_score\n2025-09-05;Oak;Elm;21;7\n2025-09-19;Ash;Oak;10;13\nTotal;;;31;20",
    "date, home, away, venue, hs, as\n2025-09-05, Oak, Elm, \"Park, North\", 21, 7\n2025-09-19, Ash, Oak, \"Lane\", 10, 13",
];

#[test]
fn many_files_hold_the_same_two_games() {
    let wrong = |text: &&str| {
        let found = try_text(text, &Reading::default())
            .map_or_else(|error| vec![error.message], |import| games(&import));
        (found != TWO_GAMES).then(|| format!("{text}\n{found:?}\n"))
    };
    assert_eq!(TWO_GAME_FILES.iter().filter_map(wrong).collect::<String>(), "");
}

#[test]
fn a_teams_own_schedule_is_named_for_its_file() {
    let oak = b"Date,,Opponent,,Tm,Opp\nSep 5 2025,,Elm,W,21,7\nSep 19 2025,@,Ash,W,13,10";
    let elm = b"Date,,Opponent,,Tm,Opp\nSep 5 2025,@,Oak,L,7,21";
    assert_eq!(
        games(&try_files(&[("Oak.csv", oak), ("Elm.csv", elm)], &Reading::default()).unwrap()),
        TWO_GAMES
    );
}

#[test]
fn winners_with_no_site_played_at_neutral_ones() {
    assert_eq!(
        games(&text("Winner,Loser\nOak,Elm\nAsh,Oak")),
        ["Oak 1-0 Elm neutral", "Ash 1-0 Oak neutral"]
    );
    assert_eq!(
        games(&text("White,Black,Result\nOak,Elm,1/2-1/2\nAsh,Oak,0-1")),
        ["Oak 0.5-0.5 Elm", "Ash 0-1 Oak"]
    );
}

#[test]
fn a_date_written_once_holds_for_the_rows_below() {
    let import = text(
        "Date,Home,Away,Score\n2025-09-05,Oak,Elm,2-1\n,Ash,Fir,0-0\n2025-09-12,Elm,Ash,1-1\n,Fir,Oak,3-0",
    );
    assert_eq!(games(&import)[3], "2025-09-12 Fir 3-0 Oak");
    assert_eq!(notices(&import), [(NoticeKind::DateFromAbove, vec![3, 5])]);
}

#[test]
fn dates_with_no_year_run_on_into_the_next() {
    let file = b"Day,Date,Home,Away,Score\nSat,Dec 28,Oak,Elm,2-1\nSat,Jan 4,Elm,Oak,0-0";
    let import = try_files(&[("results 2025.csv", file)], &Reading::default()).unwrap();
    assert_eq!(games(&import), ["2024-12-28 Oak 2-1 Elm", "2025-01-04 Elm 0-0 Oak"]);
}

#[test]
fn weekly_files_join_and_settle_their_dates_together() {
    let weeks: [(&str, &[u8]); 3] = [
        ("week 1.csv", b"Date,Home,Away,Score\n5/9/2025,Oak,Elm,21-7\n19/9/2025,Ash,Oak,"),
        ("week 2.csv", b"Date,Home,Away,Score\n"),
        ("week 3.csv", b"Date,Home,Away,Score\n19/9/2025,Ash,Oak,10-13"),
    ];
    let import = try_files(&weeks, &Reading::default()).unwrap();
    assert_eq!((games(&import), import.league.title), (TWO_GAMES.map(String::from).to_vec(), "Week".into()));
}

#[test]
fn a_kick_off_in_the_result_column_is_not_a_score() {
    let import = text("Home,Result,Away\nOak,2:1,Elm\nElm,19:30,Ash\nAsh,P-P,Oak");
    assert_eq!(games(&import), ["Oak 2-1 Elm", "Elm scheduled Ash", "Ash scheduled Oak"]);
    assert_eq!(games(&text("Heim,Gast,Ergebnis\nOak,Elm,28:31\nElm,Ash,19:30"))[1], "Elm 19-30 Ash");
}

#[test]
fn games_with_no_score_are_cancelled_only_once_the_season_is_over() {
    let over = "date,home,away,hg,ag\n2025-09-05,Oak,Elm,,\n2025-09-12,Elm,Ash,1,0";
    assert_eq!(games(&text(over))[0], "2025-09-05 Oak cancelled Elm");
    assert_eq!(games(&text(&format!("{over}\n2025-09-19,Ash,Oak,,")))[0], "2025-09-05 Oak scheduled Elm");
}

#[test]
fn undated_rows_are_never_repeats_but_may_be_two_sides() {
    assert_eq!(games(&text("Home,Away,Score\nOak,Elm,21-17\nOak,Elm,21-17")).len(), 2);
    assert_eq!(games(&text("Week,Team,Opp,PF,PA\n1,Oak,Elm,21,7\n1,Elm,Oak,7,21")), ["Oak 21-7 Elm neutral"]);
}

#[test]
fn a_name_misspelt_on_one_side_is_pointed_out() {
    let rows = "2025-09-05,Oak,Elm,21,7\n2025-09-05,Elm,Oak,7,21\n2025-09-12,Oak,Birch,28,3\n2025-09-12,Birch.,Oak,3,28";
    let import = text(&format!("Date,Team,Opponent,PF,PA\n{rows}"));
    assert_eq!(notices(&import)[0], (NoticeKind::HalfMatch, vec![5]));
    assert_eq!(pennant_import::lookalikes(&import.league).len(), 1);
}

#[test]
fn a_remark_does_not_outweigh_a_score() {
    let rows =
        "Oak,Elm,2-1,Live stream\nElm,Ash,1-1,Replaces the cancelled game\nAsh,Oak,1-0,Match abandoned";
    assert_eq!(
        games(&text(&format!("Home,Away,Score,Notes\n{rows}"))),
        ["Oak 2-1 Elm", "Elm 1-1 Ash", "Ash cancelled Oak"]
    );
}

#[test]
fn standings_are_not_taken_for_games() {
    for file in [
        "Team,W,L,OTL,GF,GA,Home,Away\nOak,5,1,1,30,12,3-0-1,2-1-0\nElm,2,4,1,12,30,2-1-0,0-3-1",
        "Team,Mascot,W,L\nOak,Owls,5,2\nElm,Elks,2,5",
    ] {
        let season = &text(file).league.seasons[0];
        assert_eq!(
            (season.games.len(), season.regular_records()[1].to_string()),
            (0, "5-2".into()),
            "{file}"
        );
    }
}

#[test]
fn a_team_list_names_ids_and_members() {
    let files: [(&str, &[u8]); 2] = [
        ("games.csv", b"home_id,away_id,home_score,away_score\n1,2,3,0\n2,9,1,1"),
        ("teams.csv", b"id,school,division,conference,color\n1,Oak,6A,East,#f00\n2,Elm,6A,West,#00f"),
    ];
    let import = try_files(&files, &Reading::default()).unwrap();
    let teams = &import.league.seasons[0].teams;
    assert_eq!(
        teams.iter().map(|team| (team.name.as_str(), team.guest)).collect::<Vec<_>>(),
        [("9", true), ("Elm", false), ("Oak", false)]
    );
    assert_eq!(
        (teams[2].class.as_deref(), teams[2].conference.as_deref(), teams[2].colour),
        (Some("6A"), Some("East"), Some([255, 0, 0]))
    );
}

#[test]
fn a_list_of_teams_starts_a_league() {
    for list in [
        "Oak\nElm\nAsh",
        "Oak, East\nElm, East\nAsh, West",
        "Team\nOak\nElm\nAsh",
        "Name\tClass\nOak\t1A\nElm\t2A\nAsh\t1A",
    ] {
        let import = text(&pennant_import::team_list_file(list));
        assert_eq!(
            (names(&import), import.league.seasons[0].members().count()),
            (vec!["Ash", "Elm", "Oak"], 3),
            "{list}"
        );
    }
    let league = text("Home,Away,Score\nOak,Elm,2-1").league;
    let list = pennant_import::read_team_list("OAK, East\nFir, West", &league).unwrap();
    assert_eq!(
        (list.known[0].0.as_str(), list.known[0].1.conference.as_deref(), list.unknown),
        ("Oak", Some("East"), vec!["Fir".to_owned()])
    );
}

#[test]
fn a_log_of_wins_from_both_sides_counts_each_game_once() {
    let log = "Date,Matchup,Result,Pts\n2025-09-05,Oak vs. Elm,W,3\n2025-09-05,Elm @ Oak,L,0";
    assert_eq!(games(&try_text(log, &Reading::default()).unwrap()), ["2025-09-05 Oak 1-0 Elm"]);
}

#[test]
fn one_score_a_row_is_queried_unless_the_opponents_rows_are_there() {
    let log = "date,team,opponent,points\n2025-09-05,Oak,Elm,21\n2025-09-12,Elm,Oak,7\n2025-09-19,Oak,Ash,13\n2025-09-26,Ash,Oak,10";
    assert!(try_text(log, &Reading::default()).unwrap_err().question.is_some());
}

#[test]
fn a_p_for_each_side_is_a_postponement() {
    let import = text(
        "Date,Home,Away,Home goals,Away goals\n2025-09-05,Oak,Elm,P,P\n2025-09-12,Ash,Oak,2,1\n2025-09-19,Elm,Ash,0,1",
    );
    assert_eq!(import.league.seasons[0].games[0].status, pennant_core::season::Status::Scheduled);
}
