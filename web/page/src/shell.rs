//! What surrounds every view: the masthead, tabs and messages, and the window's events.

use std::sync::Arc;

use gloo_timers::callback::Timeout;
use leptos::ev;
use leptos::prelude::*;
use pennant_report::{Action, Report, Tab};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, HtmlInputElement};

use crate::app::{App, Message, Work, names_anything};
use crate::blocks::{self, Nodes, Screen};
use crate::{files, share, start};

const MORE_FILES: &str = "more-files";
const MESSAGE_MILLISECONDS: u32 = 8000;

pub fn shell(app: App) -> impl IntoView {
    listen(app);
    let is_open = Memo::new(move |_| app.screen.read().is_some());
    let frame = Memo::new(move |_| app.screen.get().map(|screen| screen.frame.clone()).unwrap_or_default());
    Effect::new(move || document().set_title(&page_title(&frame.read())));
    let home = move |event: ev::MouseEvent| {
        event.prevent_default();
        app.go_to_start();
    };
    view! {
        <header class="masthead">
            <div class="bar">
                <a class="brand" href="./" on:click=home>"Pennant"</a>
                <span class="league">{move || frame.read().title.clone()}</span>
                {move || is_open.get().then(|| actions(app))}
            </div>
            {move || is_open.get().then(|| tabs(app, frame))}
            {progress(app)}
        </header>
        // A link opens straight on its view, without a flash of the Start view.
        <main aria-busy=move || app.is_busy().to_string()>
            <div id="view" class="stack">
                {move || if is_open.get() { workspace(app, frame) } else { waiting_or_start(app) }}
            </div>
        </main>
        {message(app)}
    }
}

fn waiting_or_start(app: App) -> AnyView {
    let has_address = names_anything();
    let is_waiting = Memo::new(move |was: Option<&bool>| has_address && was != Some(&false) && app.is_busy());
    (move || {
        if is_waiting.get() {
            view! { <p class="footnote">"Opening…"</p> }.into_any()
        } else {
            start::start(app)
        }
    })
    .into_any()
}

fn page_title(frame: &Report) -> String {
    match frame.tabs.iter().find(|tab| tab.current) {
        Some(tab) => format!("{} · {} · Pennant", tab.title, frame.title),
        None => "Pennant: who is really good?".to_owned(),
    }
}

fn actions(app: App) -> impl IntoView {
    let has = move |test: fn(&Work) -> bool| app.work.with(|work| work.as_ref().is_some_and(test));
    view! {
        <div class="actions">
            <button type="button" hidden=move || !has(|work| work.sources.iter().any(|source| source.url.is_some() && !source.is_link())) on:click=move |_| app.refresh()>"Refresh"</button>
            <button type="button" disabled=move || !has(|work| !work.undo.is_empty()) on:click=move |_| app.undo(false)>"Undo"</button>
            <button type="button" hidden=move || !has(|work| !work.redo.is_empty()) on:click=move |_| app.undo(true)>"Redo"</button>
            <label class="button">"Open"{file_input("files", "Open a file", move |chosen| app.take(files::read(chosen)))}</label>
            {share::share(app)}
        </div>
    }
}

fn tabs(app: App, frame: Memo<Report>) -> impl IntoView {
    let tab = move |tab: Tab| {
        blocks::link(
            app,
            &tab.title,
            Action::go(&[("view", &tab.name)]),
            if tab.current { blocks::CURRENT_TAB } else { "tab" },
        )
    };
    view! { <nav aria-label="Views">{move || frame.get().tabs.into_iter().map(tab).collect_view()}</nav> }
}

fn workspace(app: App, frame: Memo<Report>) -> AnyView {
    let nodes = move |part: fn(&Screen) -> &Nodes| {
        Memo::new(move |_| {
            app.screen.get().map(|screen: Arc<Screen>| part(&screen).clone()).unwrap_or_default()
        })
    };
    let (what_if, controls) =
        (nodes(|screen| &screen.what_if), Memo::new(move |_| frame.read().controls.clone()));
    view! {
        <Show when=move || app.is_unsaved.get()>
            <p class="notice" role="alert">
                "This browser’s storage is full or blocked, so your work is not being saved. "
                "Everything else works. To keep it, press Share and download a scenario file."
            </p>
        </Show>
        <div class="scope" hidden=move || controls.read().is_empty()>{move || blocks::controls(app, &controls.read())}</div>
        <aside class="what-if" aria-label="What if" hidden=move || what_if.read().is_empty()>{blocks::blocks(app, what_if)}</aside>
        {blocks::blocks(app, nodes(|screen| &screen.blocks))}
    }
    .into_any()
}

fn progress(app: App) -> impl IntoView {
    let is_shown = Memo::new(move |_| app.progress.read().is_some());
    let label = move || app.progress.get().map(|progress| progress.label);
    let done = move || app.progress.get().map(|progress| progress.done);
    move || {
        is_shown.get().then(|| view! { <div class="progress"><progress value=done aria-label=label></progress><span>{label}</span></div> })
    }
}

fn message(app: App) -> impl IntoView {
    // An error, or an offer, stays until it is dismissed or replaced.
    Effect::new(move |_: Option<Option<Timeout>>| {
        let is_passing =
            app.message.get().is_some_and(|message| !message.is_error && message.offer.is_none());
        is_passing.then(|| Timeout::new(MESSAGE_MILLISECONDS, move || app.message.set(None)))
    });
    let show = move |Message { text, is_error, offer }| {
        let offer = offer.map(
            |(label, accept)| view! { <button type="button" on:click=move |_| accept(app)>{label}</button> },
        );
        view! {
            <div class="message" class:error=is_error role=is_error.then_some("alert")>
                <p>{text}</p>
                {offer}
                <button type="button" on:click=move |_| app.message.set(None)>"Dismiss"</button>
            </div>
        }
    };
    view! { <aside aria-label="Messages" aria-live="polite">{move || app.message.get().map(show)}</aside> }
}

pub fn file_input(
    id: &'static str,
    label: &'static str,
    take: impl Fn(Vec<gloo_file::File>) + 'static,
) -> impl IntoView {
    let change = move |event: Event| {
        let input = event_target::<HtmlInputElement>(&event);
        let chosen = files::listed(input.files());
        // So that choosing the same file next week counts as a change.
        input.set_value("");
        if !chosen.is_empty() {
            take(chosen);
        }
    };
    view! { <input id=id type="file" multiple aria-label=label on:change=change /> }
}

/// Opens the browser's file chooser, for files to be read with the open ones.
pub fn choose_more_files(app: App) {
    let Some(body) = document().body() else { return };
    document().get_element_by_id(MORE_FILES).inspect(|earlier| earlier.remove());
    leptos::mount::mount_to(body, move || {
        file_input(MORE_FILES, "Add files", move |chosen| app.add_files(chosen)).attr("hidden", true)
    })
    .forget();
    document().get_element_by_id(MORE_FILES).inspect(|input| input.unchecked_ref::<HtmlElement>().click());
}

fn is_in_field(event: &Event) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    target.is_some_and(|target| {
        target.matches("textarea, input:not([type=file], .score input), [data-typing] input").unwrap_or(false)
    })
}

fn listen(app: App) {
    window_event_listener(ev::popstate, move |_| app.follow_address());
    window_event_listener(ev::beforeunload, move |event| {
        if app.has_only_copy() {
            event.prevent_default();
        }
    });
    window_event_listener(ev::resize, move |_| app.resized());
    window_event_listener(ev::beforeprint, move |_| app.is_printing.set(true));
    window_event_listener(ev::afterprint, move |_| app.is_printing.set(false));
    window_event_listener(ev::dragover, |event| event.prevent_default());
    window_event_listener(ev::drop, move |event| {
        let dropped = files::listed(event.data_transfer().and_then(|transfer| transfer.files()));
        if !dropped.is_empty() {
            event.prevent_default();
            app.take(files::read(dropped));
        }
    });
    window_event_listener(ev::paste, move |event| {
        let text =
            event.clipboard_data().and_then(|data| data.get_data("text/plain").ok()).unwrap_or_default();
        if !is_in_field(&event) && (text.trim().contains('\n') || text.contains("#link=")) {
            app.take(async { Ok(vec![files::pasted(text)]) });
        }
    });
    window_event_listener(ev::keydown, move |event| {
        if (event.ctrl_key() || event.meta_key())
            && event.key().eq_ignore_ascii_case("z")
            && !is_in_field(&event)
        {
            event.prevent_default();
            app.undo(event.shift_key());
        }
    });
}
