//! Finds the rows that tell of one game: repeats, the two teams' own rows, and a fixture and its result.

use std::sync::Arc;

use pennant_core::season::{Score, Stage, Status, TeamId};

use rustc_hash::FxHashMap;

use super::{Draft, status};
use crate::cell::is_blank;
use crate::notice::{Log, NoticeKind};
use crate::roles::Party;
use crate::table::{Record, Table};

/// A row is compared with at most this many earlier meetings, so that the time stays in step with the file.
const REACH: usize = 64;
const REPEAT_REACH: usize = 8;

/// Returns, for each table, whether it lists games from both sides.
pub fn merge(drafts: &mut Vec<Draft>, tables: &[Table], log: &mut Log) -> Vec<bool> {
    let mut two_sided = vec![false; tables.len()];
    let mut is_gone = Vec::with_capacity(drafts.len());
    for season in drafts.chunk_by_mut(|a, b| a.year == b.year) {
        let start = is_gone.len();
        is_gone.resize(start + season.len(), false);
        for (kind, row, into) in find(season, tables) {
            two_sided[season[row].place.table] |= kind == NoticeKind::OtherSide;
            if log.row(kind, tables, season[row].place)
                && !matches!(kind, NoticeKind::SameDay | NoticeKind::HalfMatch)
            {
                let other = season[row].clone();
                absorb(&mut season[into], other);
                is_gone[start + row] = true;
            }
        }
    }
    let mut is_gone = is_gone.into_iter();
    drafts.retain(|_| is_gone.next() != Some(true));
    two_sided
}

/// What to do with a row, the row, and the row that it goes into.
type Finding = (NoticeKind, usize, usize);

fn find(season: &[Draft], tables: &[Table]) -> Vec<Finding> {
    let has_own_view = |draft: &Draft| match tables[draft.place.table].plan.pair()[0] {
        Party::Team => true,
        Party::First => draft.site.is_some() || draft.own_score.is_some(),
        _ => false,
    };
    // Undated rows are never repeats, but may still be the two sides of one game.
    let key = |(row, draft): (usize, &Draft)| {
        let when =
            draft.game.day.map(|day| day.0).or_else(|| {
                has_own_view(draft).then(|| i32::MIN + i32::from(draft.game.week.unwrap_or(0)))
            })?;
        let (one, other) = draft.game.pair();
        Some((when, one as u32, other as u32, row as u32))
    };
    let mut keys: Vec<_> = season.iter().enumerate().filter_map(key).collect();
    keys.sort_unstable();

    let is_high_scoring = status::is_high_scoring(season);
    let mut findings = Vec::new();
    for keys in keys.chunk_by(|a, b| (a.0, a.1, a.2) == (b.0, b.1, b.2)).filter(|keys| keys.len() > 1) {
        let row = |key: &(i32, u32, u32, u32)| {
            let draft = &season[key.3 as usize];
            Row {
                index: key.3 as usize,
                draft,
                has_own_view: has_own_view(draft),
                cells: None,
                into: None,
                has_other_side: false,
                joined_by: None,
            }
        };
        Meetings { rows: keys.iter().map(row).collect(), tables, is_high_scoring }.compare(&mut findings);
    }

    if findings.iter().any(|finding| finding.0 == NoticeKind::OtherSide) {
        findings.extend(half_matches(season, &findings));
    }

    // Without dates, mirrored rows are one game only in a table that is mirrored throughout.
    let is_undated = |row: usize| season[row].game.day.is_none();
    let undated = (0..season.len()).filter(|&row| is_undated(row)).count();
    if 4 * findings
        .iter()
        .filter(|finding| finding.0 == NoticeKind::OtherSide && is_undated(finding.1))
        .count()
        < undated
    {
        findings.retain(|finding| !is_undated(finding.1));
    }
    findings
}

/// The rows that would be another's other side, but for one team's name. It is probably misspelt.
fn half_matches(season: &[Draft], findings: &[Finding]) -> Vec<Finding> {
    let mut is_single = vec![true; season.len()];
    findings.iter().for_each(|&(_, row, into)| (is_single[row], is_single[into]) = (false, false));
    let singles = || (0..season.len()).filter(|&row| is_single[row]);
    let key = |row: usize, team: TeamId| {
        let (scored, allowed) = scores(&season[row], team)?;
        Some((season[row].game.day?, team, scored.to_bits(), allowed.to_bits()))
    };
    let own_rows: FxHashMap<_, usize> =
        singles().filter_map(|row| Some((key(row, season[row].game.home)?, row))).collect();
    singles()
        .filter_map(|row| {
            Some((NoticeKind::HalfMatch, row, *own_rows.get(&key(row, season[row].game.away)?)?))
        })
        .collect()
}

struct Row<'a> {
    index: usize,
    draft: &'a Draft,
    has_own_view: bool,
    cells: Option<Record>,
    /// The row that it is merged into.
    into: Option<usize>,
    has_other_side: bool,
    /// The last table from which a row was merged into it.
    joined_by: Option<usize>,
}

/// The rows of two teams on one day.
struct Meetings<'a> {
    rows: Vec<Row<'a>>,
    tables: &'a [Table],
    is_high_scoring: bool,
}

impl Meetings<'_> {
    fn compare(&mut self, findings: &mut Vec<Finding>) {
        for judge in [Self::exact_match, Self::loose_match] {
            for row in 1..self.rows.len() {
                if self.rows[row].into.is_some() {
                    continue;
                }
                let Some((kind, earlier)) = judge(self, row) else { continue };
                let into = self.rows[earlier].into.unwrap_or(earlier);
                findings.push((kind, self.rows[row].index, self.rows[into].index));
                if kind != NoticeKind::SameDay {
                    self.rows[row].into = Some(into);
                    self.rows[into].has_other_side |= kind != NoticeKind::Duplicate;
                    self.rows[into].joined_by = Some(self.rows[row].draft.place.table);
                }
            }
        }
    }

    /// The earlier rows that no `meeting` column tells from this one.
    fn earlier(&self, row: usize, reach: usize) -> impl Iterator<Item = usize> + '_ {
        let meeting = self.rows[row].draft.meeting;
        (row.saturating_sub(reach)..row).filter(move |&other| {
            meeting.zip(self.rows[other].draft.meeting).is_none_or(|(ours, theirs)| ours == theirs)
        })
    }

    fn exact_match(&mut self, row: usize) -> Option<(NoticeKind, usize)> {
        let ours = self.rows[row].draft;
        let is_dated = ours.game.day.is_some();
        let agrees = |other: &Row| scores(other.draft, ours.game.home) == scores(ours, ours.game.home);

        let is_alike = |other: &Row| {
            is_dated
                && agrees(other)
                && other.draft.place.table == ours.place.table
                && other.draft.game.home == ours.game.home
        };
        let alike: Vec<usize> =
            self.earlier(row, REPEAT_REACH).filter(|&other| is_alike(&self.rows[other])).collect();
        if let Some(other) =
            alike.into_iter().find(|&other| self.is_high_scoring || !self.cells_differ(row, other))
        {
            return Some((NoticeKind::Duplicate, other));
        }
        let open = || {
            self.earlier(row, REACH)
                .filter(|&other| self.rows[other].into.is_none() && agrees(&self.rows[other]))
        };
        let other_side =
            open().find(|&other| self.are_mirrored(row, other)).map(|other| (NoticeKind::OtherSide, other));
        other_side.or_else(|| {
            let repeat =
                open().find(|&other| is_dated && (self.is_high_scoring || self.are_in_two_files(row, other)));
            repeat.map(|other| (NoticeKind::Duplicate, other))
        })
    }

    /// Among the rows that are left, those whose scores differ or are missing on one side.
    fn loose_match(&mut self, row: usize) -> Option<(NoticeKind, usize)> {
        let ours = &self.rows[row];
        if ours.has_other_side || ours.draft.game.day.is_none() {
            return None;
        }
        let is_scored = |row: usize| self.rows[row].draft.game.score().is_some();
        self.earlier(row, REACH).filter(|&other| self.rows[other].into.is_none()).find_map(|other| {
            let kind = match (is_scored(row) && is_scored(other), self.are_mirrored(row, other)) {
                (true, true) => NoticeKind::SidesDisagree,
                (false, true) => NoticeKind::OtherSide,
                (false, false) if self.is_high_scoring || self.are_in_two_files(row, other) => {
                    NoticeKind::Duplicate
                }
                (true, false) if self.is_high_scoring || self.are_in_two_files(row, other) => {
                    NoticeKind::SameDay
                }
                _ => return None,
            };
            Some((kind, other))
        })
    }

    fn are_mirrored(&self, row: usize, other: usize) -> bool {
        let (ours, theirs) = (&self.rows[row], &self.rows[other]);
        let both_claim_one_site = ours.draft.game.day.is_none()
            && ours.draft.site.is_some()
            && ours.draft.site == theirs.draft.site
            && !ours.draft.game.neutral;
        ours.has_own_view
            && theirs.has_own_view
            && !theirs.has_other_side
            && ours.draft.game.home == theirs.draft.game.away
            && !both_claim_one_site
    }

    /// Files that overlap number their rows differently, so each row of one matches one row of the other.
    fn are_in_two_files(&self, row: usize, other: usize) -> bool {
        let table = self.rows[row].draft.place.table;
        self.rows[other].draft.place.table != table && self.rows[other].joined_by != Some(table)
    }

    /// Whether some cell that both rows fill differs, as a doubleheader's time or number does.
    fn cells_differ(&mut self, row: usize, other: usize) -> bool {
        for row in [row, other] {
            let place = self.rows[row].draft.place;
            self.rows[row].cells.get_or_insert_with(|| self.tables[place.table].record_at(place.at));
        }
        let (Some(ours), Some(theirs)) = (&self.rows[row].cells, &self.rows[other].cells) else {
            return false;
        };
        let plan = &self.tables[self.rows[row].draft.place.table].plan;
        let is_compared = |column: usize| !plan.roles.get(column).is_some_and(|role| role.is_team_or_score());
        let mut cells = ours.cells().zip(theirs.cells()).enumerate();
        cells.any(|(column, (a, b))| {
            !a.eq_ignore_ascii_case(b) && is_compared(column) && !is_blank(a) && !is_blank(b)
        })
    }
}

/// A team's score and its opponent's.
fn scores(draft: &Draft, team: TeamId) -> Option<(f64, f64)> {
    Some(draft.game.side_of(team)?.points(draft.game.score()?))
}

/// Fills a game's gaps from another row of it.
fn absorb(kept: &mut Draft, mut other: Draft) {
    if other.game.home != kept.game.home {
        other.swap_sides();
        if let (Some(ours), Some(theirs)) = (kept.own_score, other.own_score) {
            let finish = kept.marks.finish.unwrap_or_default();
            kept.game.status = Status::Played(Score { finish, ..Score::new(ours, theirs) });
        }
    }
    match (&mut kept.game.status, other.game.status) {
        (Status::Played(ours), Status::Played(theirs)) if theirs.finish as u8 > ours.finish as u8 => {
            ours.finish = theirs.finish
        }
        (Status::Played(_), _) => {}
        (_, Status::Played(_)) => (kept.game.status, kept.marks) = (other.game.status, other.marks),
        _ => kept.marks = kept.marks.and(other.marks),
    }
    let game = &mut kept.game;
    game.neutral |= other.game.neutral;
    game.week = game.week.or(other.game.week);
    game.line = game.line.or(other.game.line);
    if game.stage == Stage::Regular {
        game.stage = other.game.stage;
    }
    if let Some(theirs) = other.game.box_score {
        let ours = Arc::make_mut(game.box_score.get_or_insert_default());
        for (figure, other) in
            ours.home.iter_mut().chain(&mut ours.away).zip(theirs.home.iter().chain(&theirs.away))
        {
            *figure = figure.or(*other);
        }
    }
    kept.site = kept.site.or(other.site);
    kept.merged_mentions = Some(other.mentions);
}
