//! Sentences, with their links. Everything goes in as a text node, never as markup.

use leptos::prelude::*;
use pennant_report::{Action, Span, Text};
use web_sys::MouseEvent;

use crate::app::App;

/// The class of the link to the view on screen.
pub const CURRENT_TAB: &str = "tab current";

pub fn text(app: App, text: &Text) -> Vec<AnyView> {
    let span = |span: &Span| match span {
        Span::Plain(words) => plain(words),
        Span::Strong(words) => view! { <strong>{words.clone()}</strong> }.into_any(),
        Span::Team(name) => team(app, name),
        Span::Link(words, action) => link(app, words, action.clone(), "link"),
    };
    text.0.iter().map(span).collect()
}

/// A browser would break a line inside a record or a score, such as `6-6`.
fn plain(words: &str) -> AnyView {
    let is_figures = |word: &&str| {
        word.contains(['-', '–'])
            && word.contains(|it: char| it.is_ascii_digit())
            && !word.contains(char::is_alphabetic)
    };
    match words.split(' ').find(is_figures).and_then(|word| Some((word, words.split_once(word)?))) {
        Some((word, (before, after))) => {
            (before.to_owned(), view! { <span class="unbroken">{word.to_owned()}</span> }, plain(after))
                .into_any()
        }
        None => words.to_owned().into_any(),
    }
}

pub fn team(app: App, name: &str) -> AnyView {
    link(app, name, Action::show_team(name), "team")
}

pub fn link(app: App, words: &str, action: Action, class: &'static str) -> AnyView {
    let href = if let Action::Go(changes) = &action { app.href(changes) } else { "#".to_owned() };
    // Only an address that names its work can open in another tab.
    let stands_alone = href.starts_with("#work=") || href.starts_with("#demo=");
    let follow = move |event: MouseEvent| {
        if !(stands_alone && (event.ctrl_key() || event.meta_key() || event.shift_key())) {
            event.prevent_default();
            app.act(action.clone(), Vec::new());
        }
    };
    view! { <a class=class aria-current=(class == CURRENT_TAB).then_some("page") href=href on:click=follow>{words.to_owned()}</a> }.into_any()
}
