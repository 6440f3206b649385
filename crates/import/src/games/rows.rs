//! Reads one row of a table of games.

use std::rc::Rc;

use pennant_core::season::{Finish, Score, Stage, Status};

use super::Draft;
use super::result::{Outcome, ResultReader};
use super::statistics::StatisticsReader;
use crate::cell::date::{self, Written};
use crate::cell::marks::{self, Marks, Site, State};
use crate::cell::words::words;
use crate::cell::{Memo, count, is_blank, name, score};
use crate::notice::{Log, NoticeKind, Place};
use crate::roles::heading::{Heading, Topic};
use crate::roles::{Field, Found, Party, Plan};
use crate::table::{Record, Table};
use crate::teams::{MentionColumns, Mentions};
use crate::{Role, SHEET_MARK};

pub struct RowReader {
    table: usize,
    names: [Option<usize>; 2],
    matchup: Option<usize>,
    /// In a log with one score a row.
    own_score: Option<usize>,
    /// The team of a schedule that lists only its opponents.
    owner: Rc<str>,
    /// Whether `@` before a name marks the host. Beside a home column it can only be part of the name.
    names_carry_sites: bool,
    /// What a blank cell and a `v` mean in the site column.
    blank_site: Option<Site>,
    vee: Site,
    /// An `N` in the neutral column stands for neutral if the other cells are blank, and else for no.
    n_is_neutral: bool,
    /// The columns that say something of the game as a whole.
    details: Vec<(usize, Role)>,
    mention_columns: MentionColumns,
    result: ResultReader,
    statistics: StatisticsReader,
    above: Headings,
    memos: Memos,
}

/// What the headings between the rows have said so far.
#[derive(Default)]
struct Headings {
    date: Option<Written>,
    week: Option<u16>,
    stage: Option<Stage>,
}

struct Memos {
    date: Memo<(Option<Written>, Option<u8>)>,
    weekday: Memo<Option<u8>>,
    season: Memo<Option<i32>>,
    round: Memo<(Option<u16>, Option<Stage>)>,
    stage: Memo<Option<Stage>>,
    site: Memo<Option<Site>>,
    ticked: Memo<bool>,
    marks: Memo<Marks>,
}

impl RowReader {
    pub fn new(index: usize, table: &Table, log: &mut Log) -> Self {
        let plan = &table.plan;
        let names = plan.sided(Field::Name);
        let matchup = plan.column(Role::Matchup).filter(|_| names.contains(&None));
        let owner = crate::stem(table.name.rsplit(SHEET_MARK).next().unwrap_or_default());
        if names[0].is_none() && matchup.is_none() {
            log.remark(
                NoticeKind::Guess,
                index,
                format!("only opponents are listed, so the team is named for the file: “{owner}”"),
            );
        }
        let sites: Vec<Site> = table.sampled(Role::Site).filter_map(marks::site).collect();
        let marks_site =
            |row: &Record| names.iter().flatten().any(|&column| name::with_site(row.get(column)).0.is_some());
        let names_carry_sites = plan.pair()[0] != Party::Home && table.sample.body.iter().any(marks_site);
        let marks_visits =
            table.sampled(Role::Matchup).filter_map(name::matchup).any(|(_, site)| site.is_some());
        let is_detail = |(_, role): &(usize, Role)| !matches!(role, Role::Ignore | Role::Of(..));

        let mut above = Headings::default();
        table.sample.preamble.iter().filter_map(Record::lone_cell).for_each(|cell| above.read(cell));
        above.stage = None;
        Self {
            table: index,
            names,
            matchup,
            own_score: plan.sided(Field::Score)[0].filter(|_| plan.scores == Found::OwnOnly),
            owner: owner.into(),
            names_carry_sites,
            blank_site: blank_site(plan, &sites, names_carry_sites)
                .or(matchup.filter(|_| marks_visits).map(|_| Site::Home)),
            vee: if sites.contains(&Site::Home) && !sites.contains(&Site::Away) {
                Site::Away
            } else {
                Site::Home
            },
            n_is_neutral: table.sampled(Role::Neutral).all(|cell| matches!(cell, "" | "N"))
                && table.sampled(Role::Neutral).any(str::is_empty),
            details: plan.roles.iter().copied().enumerate().filter(is_detail).collect(),
            mention_columns: MentionColumns::of(table),
            result: ResultReader::new(index, table, log),
            statistics: StatisticsReader::new(plan),
            above,
            memos: Memos {
                date: Memo::new(|cell| (date::read_surely(cell), date::weekday(cell))),
                weekday: Memo::new(date::weekday),
                season: Memo::new(date::season),
                round: Memo::new(marks::round),
                stage: Memo::new(marks::stage),
                site: Memo::new(marks::site),
                ticked: Memo::new(marks::is_ticked),
                marks: Memo::new(marks::read),
            },
        }
    }

    pub fn read(
        &mut self,
        record: &Record,
        tables: &[Table],
        mentions: &mut Mentions,
        log: &mut Log,
    ) -> Option<Draft> {
        let (table, place) = (&tables[self.table], Place { table: self.table, at: record.at });
        let mut note = |kind| log.described(kind, place, &|| table.summary(record));
        let owner = Rc::clone(&self.owner);
        let (names, site) = self.teams(record, &owner);

        let outcome = self.result.read(record, names);
        let is_scored = matches!(outcome, Outcome::Score(..));
        let lacks_team =
            names.iter().any(|name| name.is_empty() || (!is_scored && name::is_placeholder(name)));
        if lacks_team || (!is_scored && (record.lone_cell().is_some() || table.repeats_header(record))) {
            if let Some(cell) = record.lone_cell() {
                self.above.read(cell);
            }
            if record.filled().next().is_some() {
                note(if is_scored && names != ["", ""] {
                    NoticeKind::MissingTeam
                } else {
                    NoticeKind::PassedOver
                });
            }
            return None;
        }
        let (mut score, marks) = match outcome {
            Outcome::Score(score, marks) => (Some(score), marks),
            Outcome::None(marks) => (None, marks),
            Outcome::Unreadable(kind) if note(kind) => return None,
            Outcome::Unreadable(_) => (None, Marks { state: Some(State::Scheduled), ..Marks::default() }),
        };
        if let Some(score) = &mut score
            && table.plan.pair()[0] == Party::Winner
            && score[0] < score[1]
            && !note(NoticeKind::WinnerLost)
        {
            score.reverse();
        }

        let mentions =
            [0, 1].map(|side| mentions.intern(names[side], record, &self.mention_columns, side, place));
        let mut draft = Draft {
            site: site.or(self.blank_site),
            marks,
            stage_above: self.above.stage,
            own_score: self.own_score.and_then(|column| Some(score::one(record.get(column))?.0)),
            ..Draft::new(place, mentions)
        };
        if !self.read_details(record, names, &mut draft) {
            note(NoticeKind::BadDate);
        }
        // A forfeit often has a winner and no score.
        let is_forfeit = draft.marks.finish == Some(Finish::Forfeit);
        let score =
            score.or_else(|| self.result.by_winner(record, names, draft.marks).filter(|_| is_forfeit));
        if let Some([first, second]) = score {
            let finish = draft.marks.finish.unwrap_or_default();
            draft.game.status = Status::Played(Score { finish, ..Score::new(first, second) });
        }
        if score.is_some() || draft.own_score.is_some() {
            draft.game.box_score = self.statistics.box_score(record);
        }
        draft.game.line = self.statistics.line(record);
        Some(draft)
    }

    /// The two names, and where the first played if they say.
    fn teams<'a>(&self, record: &'a Record, owner: &'a str) -> ([&'a str; 2], Option<Site>) {
        if let Some(column) = self.matchup {
            return name::matchup(record.get(column)).unwrap_or_default();
        }
        let names = self.names.map(|column| column.map_or(owner, |column| record.get(column)));
        if !self.names_carry_sites {
            return (names, None);
        }
        let [(first_site, first), (second_site, second)] = names.map(name::with_site);
        let opposite = second_site.map(|site| if site == Site::Home { Site::Away } else { Site::Home });
        ([first, second], first_site.or(opposite))
    }

    /// Returns whether the date, if there is one, could be read.
    fn read_details(&mut self, record: &Record, names: [&str; 2], draft: &mut Draft) -> bool {
        let memos = &mut self.memos;
        let (mut year, mut month, mut day, mut is_dated) = (None, None, None, true);
        let mut marks = draft.marks;
        let ending = |finish| Marks { finish: Some(finish), ..Marks::default() };
        (draft.date, draft.game.week) = (self.above.date, self.above.week);
        for &(column, role) in &self.details {
            let cell = record.get(column);
            if role == Role::Date {
                draft.date = None;
            }
            if is_blank(cell) {
                continue;
            }
            match role {
                Role::Date => {
                    let (date, weekday) = memos.date.get(cell);
                    (draft.date, draft.weekday, is_dated) = (date, draft.weekday.or(weekday), date.is_some());
                }
                Role::Year => year = date::year_in(cell),
                Role::Month => month = date::month(cell),
                Role::DayOfMonth => day = count(cell).and_then(|day| day.try_into().ok()),
                Role::Weekday => draft.weekday = memos.weekday.get(cell),
                Role::Season => draft.year = memos.season.get(cell),
                Role::Meeting => draft.meeting = count(cell),
                Role::Week => {
                    let (week, stage) = memos.round.get(cell);
                    draft.game.week = week;
                    set_stage(draft, stage);
                }
                Role::Stage => set_stage(draft, memos.stage.get(cell)),
                Role::Playoff => set_stage(draft, memos.ticked.get(cell).then_some(Stage::Postseason)),
                Role::Site if cell == names[0] => draft.site = Some(Site::Home),
                Role::Site if cell == names[1] => draft.site = Some(Site::Away),
                Role::Site => {
                    draft.site = memos
                        .site
                        .get(cell)
                        .map(|site| if site == Site::Vee { self.vee } else { site })
                        .or(draft.site)
                }
                Role::AtHome => {
                    draft.site = Some(if memos.ticked.get(cell) { Site::Home } else { Site::Away })
                }
                Role::Neutral => {
                    draft.game.neutral = memos.ticked.get(cell) || (self.n_is_neutral && cell == "N")
                }
                Role::Status => marks = marks.and(memos.marks.get(cell)),
                Role::Completed if !memos.ticked.get(cell) => {
                    marks = marks.and(Marks { state: Some(State::Scheduled), ..Marks::default() })
                }
                Role::Overtime if memos.ticked.get(cell) => {
                    marks = marks.and(ending(memos.marks.get(cell).finish.unwrap_or(Finish::Overtime)))
                }
                Role::Shootout if memos.ticked.get(cell) => marks = marks.and(ending(Finish::Shootout)),
                Role::Forfeit if memos.ticked.get(cell) => marks = marks.and(ending(Finish::Forfeit)),
                Role::Forfeit => marks = marks.and(ending(Finish::Regulation)),
                _ => {}
            }
        }
        if let (Some(month), Some(day)) = (month, day) {
            draft.date = Some(Written::Clear { year, month, day });
        }
        draft.marks = marks;
        draft.game.neutral |= draft.site == Some(Site::Neutral);
        is_dated
    }
}

fn set_stage(draft: &mut Draft, stage: Option<Stage>) {
    draft.game.stage = stage.filter(|&stage| stage != Stage::Regular).unwrap_or(draft.game.stage);
}

/// Where only visits are marked, the rest are home games; and the other way round.
fn blank_site(plan: &Plan, sites: &[Site], names_carry_sites: bool) -> Option<Site> {
    let marks_only_hosts = sites.contains(&Site::Home) && !sites.contains(&Site::Away);
    match (plan.column(Role::Site).or(plan.column(Role::AtHome)), names_carry_sites) {
        (Some(_), _) if marks_only_hosts || plan.column(Role::AtHome).is_some() => Some(Site::Away),
        (Some(_), _) => Some(Site::Home),
        // Where either name may be marked as the host, an unmarked game has none.
        (None, true) => Some(if plan.pair()[0] == Party::Team { Site::Home } else { Site::Neutral }),
        (None, false) => None,
    }
}

impl Headings {
    fn read(&mut self, cell: &str) {
        let names_a_week =
            words(cell).iter().any(|word| Heading::read(word).topic == Topic::Game(Role::Week));
        match (date::read(cell), marks::round(cell)) {
            (Some(date), _) => self.date = Some(date),
            (None, (Some(week), _)) if names_a_week => self.week = Some(week),
            (None, (None, Some(stage))) if cell.len() < 25 && marks::stage(cell).is_some() => {
                (self.week, self.stage) = (None, Some(stage))
            }
            _ => {}
        }
    }
}
