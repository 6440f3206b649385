//! What is particular to one model on the Ratings and Team views.

mod efficiency;
mod extended;
mod points;

use pennant_core::ratings::Model;
use pennant_core::ratings::efficiency::Efficiency;
use pennant_core::ratings::extended::Extended;
use pennant_core::ratings::points::Points;
use pennant_core::season::TeamId;
use pennant_report::{Block, Chart, Column};

use crate::Answer;
use crate::context::{Context, Rated};

/// Why a model rates a team as it does.
#[derive(Default)]
pub struct Explanation {
    /// Half the width, to stand beside the rating history.
    pub chart: Option<Chart>,
    /// Further columns for the team's games, each with its figures by the game's index in the season.
    pub columns: Vec<(Column, Vec<(usize, f64)>)>,
    /// Anything else, for under the games.
    pub blocks: Vec<Block>,
}

/// A model that has more to show than its ratings.
struct Particulars {
    model: &'static dyn Model,
    explain_team: fn(&Context<'_>, &Rated, TeamId) -> Answer<Explanation>,
    /// What goes under the table of ratings.
    ratings_section: fn(&Context<'_>, &Rated) -> Answer<Vec<Block>>,
}

const PARTICULARS: &[Particulars] = &[
    Particulars {
        model: &Points,
        explain_team: |context, rated, team| Ok(points::explain_team(context, rated, team)),
        ratings_section: |_, _| Ok(Vec::new()),
    },
    Particulars {
        model: &Extended,
        explain_team: extended::explain_team,
        ratings_section: extended::ratings_section,
    },
    Particulars {
        model: &Efficiency,
        explain_team: efficiency::explain_team,
        ratings_section: efficiency::ratings_section,
    },
];

fn particulars(rated: &Rated) -> Option<&'static Particulars> {
    PARTICULARS.iter().find(|it| it.model.about().name == rated.about.name)
}

pub fn explain_team(context: &Context<'_>, rated: &Rated, team: TeamId) -> Answer<Explanation> {
    particulars(rated)
        .map_or_else(|| Ok(Explanation::default()), |it| (it.explain_team)(context, rated, team))
}

pub fn ratings_section(context: &Context<'_>, rated: &Rated) -> Answer<Vec<Block>> {
    particulars(rated).map_or(Ok(Vec::new()), |it| (it.ratings_section)(context, rated))
}
