//! Ready-made rules, and the choice among them for a season that comes with none.

use super::Tiebreak::*;
use super::{Bracket, Counted, Hosts, Level, Places, Points, Procedure, Round, Rules, Seeding, Tiebreaks};
use crate::maths::median;
use crate::order;
use crate::projection::Major;
use crate::season::{Finish, Season, Team};
use crate::settings::{Accepts, Setting};

pub const RULES: Setting = Setting {
    name: "rules",
    title: "League rules",
    help: "The rules behind the standings and the playoffs. By default, those that the season seems to follow.",
    accepts: Accepts::OneOf(&[
        "nfl",
        "nba",
        "mlb",
        "soccer",
        "uefa",
        "hockey",
        "schools",
        "divisions",
        "conferences",
        "plain",
    ]),
};

/// In the order of [`RULES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Nfl,
    Nba,
    Mlb,
    Soccer,
    Uefa,
    Hockey,
    Schools,
    Divisions,
    Conferences,
    Plain,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    pub preset: Preset,
    /// Why a recognised league does not get its own rules.
    pub note: Option<String>,
}

const NEUTRAL: Round = Round { best_of: 1, hosts: Hosts::Neutral };

impl Suggestion {
    pub fn rules(&self, season: &Season) -> Rules {
        let mut rules = self.preset.rules(season);
        // An old season's format is not known, but its totals say who was in which division.
        let is_old = |major: Major| !major.known_years().contains(&season.year);
        let stands_in = self.preset == Preset::Plain && self.note.is_some();
        if stands_in && !season.totals.is_empty() && Major::of(season).is_some_and(is_old) {
            (rules.places.tables, rules.places.pools) = (Level::Division, Level::Division);
        }
        rules
    }
}

impl Preset {
    pub const ALL: [Self; 10] = [
        Self::Nfl,
        Self::Nba,
        Self::Mlb,
        Self::Soccer,
        Self::Uefa,
        Self::Hockey,
        Self::Schools,
        Self::Divisions,
        Self::Conferences,
        Self::Plain,
    ];

    pub fn name(self) -> &'static str {
        let Accepts::OneOf(names) = RULES.accepts else { return "" };
        names[self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|preset| preset.name() == name)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Nfl => "NFL",
            Self::Nba => "NBA",
            Self::Mlb => "MLB",
            Self::Soccer => "English-style soccer",
            Self::Uefa => "UEFA-style groups",
            Self::Hockey => "Hockey points",
            Self::Schools => "High-school state",
            Self::Divisions => "Divisions and wild cards",
            Self::Conferences => "Conference tables",
            Self::Plain => "Plain table",
        }
    }

    /// The preset that a season seems to follow, judged by its names, scores and groups.
    pub fn suggest(season: &Season) -> Suggestion {
        let Some(major) = Major::of(season) else {
            return Suggestion { preset: Self::by_shape(season), note: None };
        };
        let preset = match major {
            Major::Nfl => Self::Nfl,
            Major::Nba => Self::Nba,
            Major::Mlb => Self::Mlb,
        };
        match preset.misfit(season) {
            None => Suggestion { preset, note: None },
            Some(why) => Suggestion {
                preset: Self::Plain,
                note: Some(format!(
                    "{why} Teams are ranked by record, with no playoffs, and you can set the rules yourself."
                )),
            },
        }
    }

    /// Why an American league's preset may be wrong for a season.
    pub fn misfit(self, season: &Season) -> Option<String> {
        let major = self.major()?;
        let (name, year, known) = (major.name(), major.year_of(season), major.known_years());
        if Major::of(season) != Some(major) {
            Some(format!("These teams are not the clubs of the {name}, so its divisions are not known."))
        } else if !known.contains(&year) {
            let (first, last) = known.into_inner();
            Some(format!(
                "The {name} tiebreaks and format of {year} are not known: only {first} to {last} are."
            ))
        } else {
            (!major.is_whole(season)).then(|| format!("This season covers only some of the {name} clubs."))
        }
    }

    fn major(self) -> Option<Major> {
        match self {
            Self::Nfl => Some(Major::Nfl),
            Self::Nba => Some(Major::Nba),
            Self::Mlb => Some(Major::Mlb),
            _ => None,
        }
    }

    fn by_shape(season: &Season) -> Self {
        let scores = || season.rated().map(|(_, score)| score);
        let is_low_scoring = median(scores().map(|score| score.home + score.away)).is_some_and(|x| x <= 7.0);
        let has_overtime = scores().any(|score| matches!(score.finish, Finish::Overtime | Finish::Shootout));
        let draws = scores().filter(|score| score.margin() == 0.0).count();
        let groups = |label| distinct(season, label);
        if is_low_scoring && 12 * draws > scores().count() {
            Self::Soccer
        } else if is_low_scoring && has_overtime {
            Self::Hockey
        } else if groups(|team| &team.conference) > 1 && groups(|team| &team.class) > 1 {
            Self::Schools
        } else if groups(|team| &team.division) > 1 && season.members().count() <= 48 {
            Self::Divisions
        } else if groups(|team| &team.conference) > 1 {
            Self::Conferences
        } else {
            Self::Plain
        }
    }

    /// The preset as it stood in a season, and sized for it.
    pub fn rules(self, season: &Season) -> Rules {
        let year = self.major().map_or(season.year, |major| major.year_of(season));
        let by_group = Places { tables: Level::Division, pools: Level::Division, ..Places::default() };
        let rules = match self {
            Self::Nfl => nfl(if year < 2020 { 2 } else { 3 }),
            Self::Nba => nba(year),
            Self::Mlb => mlb(year),
            Self::Soccer => soccer(season, by_group),
            Self::Uefa => Rules {
                tiebreaks: in_order(&[MiniTable, Difference, Scored, AwayScored, Wins], Procedure::Continue),
                ..soccer(season, Places { per_table: 2, ..by_group })
            },
            Self::Hockey => Rules {
                points: Some(Points { win: 2.0, draw: 1.0, overtime_loss: Some(1.0), ..Points::default() }),
                tiebreaks: in_order(&[RegulationWins, Wins, HeadToHead, Difference], Procedure::Continue),
                places: by_group,
                ..Rules::default()
            },
            Self::Schools => Rules {
                places: Places {
                    tables: Level::Conference,
                    pools: Level::Class,
                    per_table: 4,
                    seeding: Seeding::Crossed,
                    ..Places::default()
                },
                bracket: Some(Bracket { last: NEUTRAL, ..Bracket::default() }),
                ..conferences()
            },
            Self::Divisions => divisions(season),
            Self::Conferences => conferences(),
            Self::Plain => Rules {
                tiebreaks: in_order(&[HeadToHead, Difference, Scored], Procedure::Restart),
                places: Places { tables: Level::Class, pools: Level::Class, ..Places::default() },
                ..Rules::default()
            },
        };
        Rules { name: self.title().to_owned(), ..rules }
    }
}

fn distinct(season: &Season, label: fn(&Team) -> &Option<String>) -> usize {
    order::distinct(season.members().filter_map(|team| label(&season.teams[team]).as_ref())).len()
}

fn in_order(within: &[super::Tiebreak], procedure: Procedure) -> Tiebreaks {
    Tiebreaks { within: within.to_vec(), procedure, ..Tiebreaks::default() }
}

fn names(names: [&str; 4]) -> Vec<String> {
    names.map(str::to_owned).to_vec()
}

fn by_conference(per_table: u32, wild_cards: u32) -> Places {
    Places { tables: Level::Division, pools: Level::Conference, per_table, wild_cards, ..Places::default() }
}

fn nfl(wild_cards: u32) -> Rules {
    let strength = [StrengthOfVictory, StrengthOfSchedule, ConferenceScoringRank, LeagueScoringRank];
    let within = [HeadToHead, DivisionRecord, CommonGames, ConferenceRecord];
    let across = [BestOfEachTable, Sweep, ConferenceRecord, FourCommonGames];
    Rules {
        tiebreaks: Tiebreaks {
            within: [&within[..], &strength, &[CommonDifference, Difference]].concat(),
            across: [&across[..], &strength, &[ConferenceDifference, Difference]].concat(),
            several: Vec::new(),
            procedure: Procedure::OneAtATime,
        },
        places: by_conference(1, wild_cards),
        bracket: Some(Bracket {
            last: NEUTRAL,
            reseed: true,
            names: names(["Super Bowl", "Conference final", "Divisional round", "Wild card round"]),
            ..Bracket::default()
        }),
        ..Rules::default()
    }
}

fn nba(year: i32) -> Rules {
    let records = [SharedDivisionRecord, ConferenceRecord, AgainstOwnQualifiers];
    // Until 2015 a division title came first between two teams as well.
    let first =
        if (2009..=2015).contains(&year) { [TableWinner, HeadToHead] } else { [HeadToHead, TableWinner] };
    Rules {
        no_ties: true,
        tiebreaks: Tiebreaks {
            within: [&first[..], &records, &[AgainstOtherQualifiers, Difference]].concat(),
            several: [&[TableWinner, HeadToHead][..], &records, &[Difference]].concat(),
            ..Tiebreaks::default()
        },
        places: match year {
            ..=2006 => by_conference(1, 5),
            2007..=2015 => Places { seeding: Seeding::PlaceAndBest, ..by_conference(1, 5) },
            2016..=2020 => by_conference(0, 8),
            _ => by_conference(0, 10),
        },
        bracket: Some(Bracket {
            rounds: vec![Round::best_of(7)],
            last: Round::best_of(7),
            play_in: year > 2020,
            names: names(["Finals", "Conference finals", "Second round", "First round"]),
            ..Bracket::default()
        }),
        ..Rules::default()
    }
}

fn mlb(year: i32) -> Rules {
    let (places, opening) = match year {
        2020 => (by_conference(2, 2), 3),
        ..=2021 => (by_conference(1, 2), 1),
        _ => (by_conference(1, 3), 3),
    };
    let steps = [HeadToHead, DivisionRecord, ConferenceRecord, LateConferenceRecord];
    Rules {
        no_ties: true,
        tiebreaks: in_order(&steps, Procedure::OneAtATime),
        places,
        bracket: Some(Bracket {
            rounds: vec![
                Round { best_of: opening, hosts: Hosts::BetterSeed },
                Round::best_of(5),
                Round::best_of(7),
            ],
            last: Round::best_of(7),
            names: names(["World Series", "League series", "Division series", "Wild card round"]),
            ..Bracket::default()
        }),
        ..Rules::default()
    }
}

/// One table the size of a national league has a top four, and three who go down.
fn soccer(season: &Season, mut places: Places) -> Rules {
    let is_one_table =
        distinct(season, |team| &team.conference) + distinct(season, |team| &team.division) < 2;
    if places.per_table == 0 && is_one_table && (16..=24).contains(&season.members().count()) {
        (places.per_table, places.relegated) = (4, 3);
    }
    Rules {
        points: Some(Points { win: 3.0, draw: 1.0, ..Points::default() }),
        tiebreaks: in_order(&[Difference, Scored, HeadToHead], Procedure::Continue),
        places,
        ..Rules::default()
    }
}

/// The NFL's way, with wild cards until seven teams in sixteen qualify.
fn divisions(season: &Season) -> Rules {
    let pools = distinct(season, |team| &team.conference).max(1);
    let groups = season.members().map(|team| (&season.teams[team].conference, &season.teams[team].division));
    let tables = order::distinct(groups).len();
    let wild_cards = (season.members().count() * 7 / 16).saturating_sub(tables) / pools;
    let bracket = Bracket { last: NEUTRAL, reseed: true, ..Bracket::default() };
    Rules { bracket: Some(bracket), ..nfl(wild_cards as u32) }
}

fn conferences() -> Rules {
    let steps = [HeadToHead, CommonGames, OverallRecord, StrengthOfVictory, StrengthOfSchedule];
    Rules {
        ranked_by: Counted::Conference,
        tiebreaks: in_order(&steps, Procedure::Restart),
        places: Places { tables: Level::Conference, pools: Level::Conference, ..Places::default() },
        ..Rules::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::demo;
    use crate::projection::clubs::tests::clubs;

    #[test]
    fn each_preset_answers_to_its_name() {
        assert_eq!(Preset::ALL.map(|preset| Preset::named(preset.name())), Preset::ALL.map(Some));
        assert_eq!(Preset::named("schools"), Some(Preset::Schools));
    }

    #[test]
    fn seasons_suggest_their_rules() {
        let preset = |season: &Season| Preset::suggest(season).preset;
        let pro = &demo::Pro::default().generate().league.seasons[0];
        assert_eq!((preset(pro), Preset::Divisions.rules(pro).places.wild_cards), (Preset::Divisions, 3));
        assert_eq!(preset(&demo::Schools::default().generate().league.seasons[0]), Preset::Schools);
        assert_eq!(preset(&Season::of(&[("A", 1, "B", 1), ("B", 2, "C", 0)])), Preset::Soccer);
        assert_eq!(preset(&Season::of(&[("A", 21, "B", 21), ("B", 28, "C", 0)])), Preset::Plain);
        assert_eq!(preset(&clubs(Major::Nba, 2024, &[])), Preset::Nba);
    }

    #[test]
    fn an_unknown_format_is_owned_up_to() {
        let Suggestion { preset, note } = Preset::suggest(&clubs(Major::Mlb, 2009, &[]));
        assert_eq!(preset, Preset::Plain);
        assert!(note.unwrap().contains("of 2009 are not known"));
    }

    #[test]
    fn an_old_seasons_totals_keep_their_divisions() {
        let mut season = clubs(Major::Mlb, 1994, &[]);
        assert_eq!(Preset::suggest(&season).rules(&season).places.tables, Level::Class);
        season.totals.push(crate::season::Totals::default());
        assert_eq!(Preset::suggest(&season).rules(&season).places.tables, Level::Division);
        assert_eq!(Preset::Plain.rules(&season).places.tables, Level::Class);
    }
}
