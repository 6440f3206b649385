//! Drives the engine as the page does: by requests, and by the actions that its reports offer.

mod links;
mod new_league;
mod odd_leagues;
mod page;
mod rules;
mod updates;
mod what_ifs;
mod wording;
