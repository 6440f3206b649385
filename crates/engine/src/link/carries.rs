//! What the seasons that a link leaves out hand on, as sections. Tags are part of the format: never reuse one.

use std::collections::BTreeMap;

use pennant_core::order::filled;
use pennant_core::ratings::Carry;
use pennant_core::season::Season;
use pennant_report::protocol;

use super::container::{Decoded, LinkError, Reader, Writer, from_optional, optional};

const HEADS: u8 = 70;
const FIGURES: u8 = 71;
/// More figures a team than any model keeps.
const MOST_FIGURES: usize = 64;

/// By the name of the model.
pub type Carries = BTreeMap<String, Carry>;

/// A carry's name, constants and steps.
type Head = (String, BTreeMap<String, f32>, Vec<f32>);

pub fn write(writer: &mut Writer, carries: &Carries, season: &Season) {
    let used = || carries.iter().filter(|(_, carry)| **carry != Carry::default());
    let heads: Vec<Head> =
        used().map(|(name, carry)| (name.clone(), carry.constants.clone(), carry.steps.clone())).collect();
    if heads.is_empty() {
        return;
    }
    writer.bytes(HEADS, &protocol::encode(&heads));
    let mut figures = Vec::new();
    for (_, carry) in used() {
        for index in 0..carry.steps.len() {
            let figure = |key: &str| carry.teams.get(key)?.get(index).copied();
            figures.extend(season.teams.iter().map(|team| optional(figure(team.history_key()))));
        }
    }
    writer.numbers(FIGURES, figures);
}

pub fn read(reader: &Reader<'_>, season: &Season) -> Decoded<Carries> {
    if !reader.has(HEADS) {
        return Ok(Carries::new());
    }
    let heads: Vec<Head> = protocol::decode(&reader.bytes(HEADS)?).ok_or(LinkError::Damaged)?;
    let columns: usize = heads.iter().map(|head| head.2.len()).sum();
    let is_finite =
        |(_, constants, steps): &Head| constants.values().chain(steps).all(|value| value.is_finite());
    if columns > MOST_FIGURES || !heads.iter().all(is_finite) {
        return Err(LinkError::Damaged);
    }
    let mut figures = reader.numbers(FIGURES, columns * season.teams.len())?.into_iter().map(from_optional);
    let carry = |(name, constants, steps): Head| {
        let mut rows = vec![Vec::new(); season.teams.len()];
        for _ in &steps {
            rows.iter_mut().for_each(|row| row.extend(figures.next().flatten()));
        }
        let rows = season.teams.iter().zip(rows).filter(|(_, row)| !row.is_empty());
        (
            name,
            Carry {
                constants,
                steps,
                teams: filled(rows.map(|(team, row)| (team.history_key().to_owned(), row))),
            },
        )
    };
    Ok(filled(heads.into_iter().map(carry)))
}
