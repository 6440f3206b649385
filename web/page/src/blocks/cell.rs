//! One cell of a table.

use leptos::prelude::*;
use pennant_report::{Cell, Column, Format, ScoreEntry, Shown};
use wasm_bindgen::JsCast;
use web_sys::{Event, FocusEvent, HtmlInputElement, KeyboardEvent};

use super::{fields, text};
use crate::app::App;

/// Longer text may wrap.
const LONGEST_LINE: usize = 44;

/// The least and the greatest value that a column's bars span, zero included.
pub type Span = (f64, f64);

pub fn span_of(column: &Column) -> Span {
    column
        .cells
        .iter()
        .filter_map(Cell::number)
        .fold((0.0, 1e-9), |(least, most), value| (value.min(least), value.max(most)))
}

/// The classes that a column's header and cells share.
pub fn class_of(column: &Column) -> &'static str {
    match (column.shown, column.format) {
        (Shown::Bars, _) => "bars",
        (Shown::Heat, _) => "heat",
        (Shown::Wide, Format::Text) => "words wide",
        (Shown::Wide, _) => "wide",
        (_, Format::Text) if column.name == "team" => "words name",
        (_, Format::Text) if column.name == "when" => "words when",
        (_, Format::Text) => "words",
        _ => "",
    }
}

pub fn cell(app: App, column: &Column, row: usize, span: Span) -> AnyView {
    let is_sentence = matches!(column.cells[row], Cell::Text(_) | Cell::Rich(_))
        && column.display(row).len() > LONGEST_LINE;
    let class = format!("{}{}", class_of(column), if is_sentence { " sentence" } else { "" });
    let content = match (&column.cells[row], column.shown, column.format) {
        (Cell::Team(name), ..) => text::team(app, name),
        (Cell::Rich(words), ..) => text::text(app, words).into_any(),
        (Cell::Controls(controls), ..) => fields::controls(app, controls),
        (Cell::Score(entry), ..) => score(app, entry),
        (Cell::Number(value) | Cell::Worded(value, _), Shown::Bars, _) => {
            bar(*value, span, column.display(row))
        }
        (Cell::Number(value) | Cell::Worded(value, _), Shown::Heat, _) => {
            // The root keeps small chances visible.
            let heat = format!("{:.0}%", 55.0 * value.clamp(0.0, 1.0).sqrt());
            return view! { <td class=class style=("--heat", heat)>{column.display(row)}</td> }.into_any();
        }
        (Cell::Number(value), _, Format::Move(_)) => {
            view! { <span class={if *value > 0.0 { "up" } else { "down" }}>{column.display(row)}</span> }
                .into_any()
        }
        _ => return view! { <td class=class>{column.display(row)}</td> }.into_any(),
    };
    view! { <td class=class>{content}</td> }.into_any()
}

fn bar(value: f64, (least, most): Span, figure: String) -> AnyView {
    let percent = |length: f64| format!("{:.2}%", 100.0 * length / (most - least));
    let class = if value < 0.0 { "fill-contrast" } else { "fill-accent" };
    view! {
        <svg role="img" aria-label=figure.clone()>
            <title>{figure.clone()}</title>
            <rect class=class x=percent(value.min(0.0) - least) width=percent(value.abs()) y="28%" height="44%" />
            <rect class="fill-faint" x=percent(-least) width="1" height="100%" />
        </svg>
    }
    .into_any()
}

/// Sends both scores on Enter, or when the focus leaves the pair, so that one change is one step of undo.
fn score(app: App, entry: &ScoreEntry) -> AnyView {
    let action = entry.action.clone();
    let send = move |event: &Event| {
        let Some(form) = fields::form_of(event) else { return };
        let values = fields::values(&form);
        let is_half_typed = values.iter().filter(|value| value.trim().is_empty()).count() == 1;
        if event.type_() == "keydown" && fields::is_typing(&form) {
            // The focus is still here, so a refused score stays to be mended.
            app.act_then(action.clone(), values, move || _ = fields::stop_typing(&form));
        } else if !is_half_typed && fields::stop_typing(&form) {
            app.act(action.clone(), values);
        }
    };
    let on_key = {
        let send = send.clone();
        move |event: KeyboardEvent| {
            if event.key() == "Enter" {
                event.prevent_default();
                send(&event);
            }
        }
    };
    let on_leave = move |event: FocusEvent| {
        let next = event.related_target().and_then(|target| target.dyn_into().ok());
        if !fields::form_of(&event).is_some_and(|form| form.contains(next.as_ref())) {
            send(&event);
        }
    };
    let input = |side: usize| {
        let value = entry.score.map(|score| score[side].to_string()).unwrap_or_default();
        let class =
            if entry.score.is_some_and(|score| score[side] > score[1 - side]) { "winner" } else { "" };
        let select = |event: FocusEvent| event_target::<HtmlInputElement>(&event).select();
        view! { <input class=class inputmode="decimal" autocomplete="off" aria-label=entry.labels[side].clone() value=value on:focus=select /> }
    };
    view! {
        <form class="live score" on:input=fields::start_typing on:keydown=on_key on:focusout=on_leave>{input(0)}"–"{input(1)}</form>
    }
    .into_any()
}
