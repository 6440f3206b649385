//! The plain rules that any model must beat, and the bookmakers, whom few do.

use crate::prediction::{Prediction, Sport};
use crate::ratings::{About, Constants, Fit, FitError, Inputs, Model, Reads, Scale};
use crate::season::{Line, Record};

pub const BASELINES: [&dyn Model; 2] = [&BetterRecord, &HomeTeam];

const BETTER_RECORD: About = About {
    name: "better_record",
    title: "Better record",
    summary: "Knows only each team’s win percentage this season, and who is at home.",
    credit: "",
    departure: "",
    meaning: "Win percentage.",
    scale: Scale::Index { average: 0.5, decimals: 3 },
    baseline: true,
    compares_parts: true,
    reads: Reads::Season,
    short_title: "",
    settings: &[],
};

struct BetterRecord;

impl Model for BetterRecord {
    fn about(&self) -> &'static About {
        &BETTER_RECORD
    }

    fn fit(&self, inputs: Inputs<'_>, _: &Constants) -> Result<Fit, FitError> {
        Ok(Fit::of(inputs.season.rated_records().iter().map(Record::win_percentage).collect()))
    }
}

struct HomeTeam;

impl Model for HomeTeam {
    fn about(&self) -> &'static About {
        &About {
            name: "home_team",
            title: "Home team",
            summary: "Knows only who is at home.",
            ..BETTER_RECORD
        }
    }

    fn fit(&self, inputs: Inputs<'_>, _: &Constants) -> Result<Fit, FitError> {
        Ok(Fit::of(vec![None; inputs.season.teams.len()]))
    }
}

/// What the bookmakers expected. Where they gave only odds or only a spread, the sport supplies the other.
pub fn line_prediction(line: Line, sport: Sport) -> Option<Prediction> {
    let spread = line.home_margin.map(f64::from);
    let Some((home_win, draw)) = line.chances else { return Some(sport.at_margin(spread?, 0.0)) };
    let odds = Prediction { home_win: home_win.into(), draw: draw.into(), home_margin: 0.0 };
    let home_margin = spread.unwrap_or_else(|| sport.at_chance(odds.home_win_if_decided()).home_margin);
    Some(Prediction { home_margin, ..odds })
}
