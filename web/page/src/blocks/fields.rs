//! Controls and forms.
//!
//! A report sets each field's default value, never its current one, and then resets the forms that the user is not
//! typing in. So a report that comes mid-word takes nothing away, and a refused value goes back to what is in force.

use std::hash::{DefaultHasher, Hash, Hasher};

use leptos::html;
use leptos::prelude::*;
use pennant_report::{Action, Choice, Control, Field, Form, Input, protocol};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, FocusEvent, HtmlElement, HtmlFormElement, HtmlInputElement, SubmitEvent};

use crate::app::App;

const TYPING: &str = "data-typing";

fn all_within(root: &Element, selector: &str) -> Vec<Element> {
    let found = root.query_selector_all(selector).ok();
    found
        .iter()
        .flat_map(|list| (0..list.length()).filter_map(|index| list.get(index)?.dyn_into().ok()))
        .collect()
}

pub fn reset_fields() {
    if let Some(body) = document().body() {
        all_within(&body, "form.live:not([data-typing])")
            .iter()
            .for_each(|form| form.unchecked_ref::<HtmlFormElement>().reset());
    }
}

/// The form whose listener is running.
pub fn form_of(event: &Event) -> Option<Element> {
    event.current_target()?.dyn_into().ok()
}

pub fn start_typing(event: Event) {
    form_of(&event).map(|form| form.set_attribute(TYPING, ""));
}

pub fn is_typing(form: &Element) -> bool {
    form.has_attribute(TYPING)
}

/// Says whether the user had been typing.
pub fn stop_typing(form: &Element) -> bool {
    let was_typing = is_typing(form);
    let _ = form.remove_attribute(TYPING);
    was_typing
}

pub fn values(form: &Element) -> Vec<String> {
    let value = |element: &Element| {
        // Lists and text areas have the same `value` property as inputs.
        let input = element.unchecked_ref::<HtmlInputElement>();
        if input.type_() == "checkbox" { input.checked().to_string() } else { input.value() }
    };
    all_within(form, "input, select, textarea").iter().map(value).collect()
}

/// A form's values, in place of the browser's own submission.
pub fn submitted_values(event: &SubmitEvent) -> Vec<String> {
    event.prevent_default();
    form_of(event).map(|form| values(&form)).unwrap_or_default()
}

fn hash_id(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("id-{:x}", hasher.finish())
}

pub fn form_id(form: &Form) -> String {
    hash_id((&form.submit, protocol::encode(&form.action)))
}

pub fn form(app: App, form: &Form) -> AnyView {
    let (action, node) = (form.action.clone(), NodeRef::<html::Form>::new());
    let submit = move |event: SubmitEvent| {
        let Some(form) = form_of(&event) else { return };
        app.act_then(action.clone(), submitted_values(&event), move || {
            stop_typing(&form);
        });
    };
    if form.takes_focus {
        node.on_load(|form| {
            drop(all_within(&form, "input").first().map(|first| first.unchecked_ref::<HtmlElement>().focus()))
        });
    }
    view! {
        <form class="live fields boxed" node_ref=node on:input=start_typing on:submit=submit>
            {form.fields.iter().map(field).collect_view()}
            <button class="primary">{form.submit.clone()}</button>
        </form>
    }
    .into_any()
}

pub fn controls(app: App, controls: &[Control]) -> AnyView {
    view! { <div class="fields">{controls.iter().map(|it| control(app, it)).collect_view()}</div> }.into_any()
}

pub fn control(app: App, Control { field: described, action }: &Control) -> AnyView {
    match &described.input {
        Input::Button => {
            let pressed = (!described.value.is_empty()).then(|| described.value == "true");
            button(app, &described.label, &described.help, pressed, action, Some(String::new()))
        }
        Input::Tabs(choices) => {
            let tab = |it: &Choice| {
                button(app, &it.label, "", Some(it.value == described.value), action, Some(it.value.clone()))
            };
            view! {
                <div class="field" role="group" aria-label=described.label.clone() title=described.help.clone()>
                    <span>{described.label.clone()}</span>
                    <div class="segments">{choices.iter().map(tab).collect_view()}</div>
                </div>
            }
            .into_any()
        }
        Input::Stepper(choices) => {
            let place = choices.iter().position(|choice| choice.value == described.value);
            let step = |label, help, by: isize| {
                let target = place.and_then(|place| choices.get(place.checked_add_signed(by)?));
                button(app, label, help, None, action, target.map(|choice| choice.value.clone()))
            };
            view! { <div class="stepper">{step("‹", "Earlier", -1)}{live(app, described, action)}{step("›", "Later", 1)}</div> }.into_any()
        }
        _ => live(app, described, action),
    }
}

/// With no `value` to send, it is disabled, though in a way that keeps the focus.
fn button(
    app: App,
    label: &str,
    help: &str,
    pressed: Option<bool>,
    action: &Action,
    value: Option<String>,
) -> AnyView {
    let (action, disabled) = (action.clone(), value.is_none().then_some("true"));
    let help = (!help.is_empty()).then(|| help.to_owned());
    let name = help.as_ref().map(|help| {
        if label.chars().any(char::is_alphanumeric) { format!("{label}: {help}") } else { help.clone() }
    });
    let press = move |_| value.iter().for_each(|value| app.act(action.clone(), vec![value.clone()]));
    view! {
        <button type="button" title=help aria-label=name aria-pressed=pressed.map(|it| it.to_string()) aria-disabled=disabled on:click=press>
            {label.to_owned()}
        </button>
    }
    .into_any()
}

/// A field in a form of its own, which acts as soon as it changes.
fn live(app: App, described: &Field, action: &Action) -> AnyView {
    let follows_drag = matches!((&described.input, action), (Input::Slider { .. }, Action::Choose(_)));
    let action = action.clone();
    let send = move |event: Event| {
        if let Some(form) = form_of(&event) {
            stop_typing(&form);
            app.act(action.clone(), values(&form));
        }
    };
    let on_input = {
        let send = send.clone();
        move |event: Event| if follows_drag { send(event) } else { start_typing(event) }
    };
    view! {
        <form class="live" on:input=on_input on:change=send on:submit=|event| event.prevent_default()>{field(described)}</form>
    }
    .into_any()
}

fn field(Field { label, help, value, input }: &Field) -> AnyView {
    let (name, value) = (label.clone(), value.clone());
    let entry = |kind: &'static str, mode: Option<&'static str>, placeholder: &str, list: Option<String>| {
        let (name, value, placeholder) = (name.clone(), value.clone(), placeholder.to_owned());
        view! { <input type=kind inputmode=mode aria-label=name value=value placeholder=placeholder list=list autocomplete="off" /> }.into_any()
    };
    let (mut class, mut suggested) = ("field", Vec::new());
    let element = match input {
        Input::Select(choices) | Input::Stepper(choices) | Input::Tabs(choices) => {
            select(name, &value, choices)
        }
        Input::Text { placeholder, suggestions } if !suggestions.is_empty() => {
            let id = hash_id((label, suggestions));
            let list = view! { <datalist id=id.clone()></datalist> };
            suggested = suggestions.clone();
            (entry("text", None, placeholder, Some(id)), list).into_any()
        }
        Input::Text { placeholder, .. } => entry("text", None, placeholder, None),
        Input::Number { placeholder } => entry("text", Some("decimal"), placeholder, None),
        Input::Date => entry("date", None, "", None),
        Input::Lines { placeholder } => {
            class = "field whole";
            view! { <textarea rows="6" aria-label=name placeholder=placeholder.clone() prop:defaultValue=value></textarea> }.into_any()
        }
        Input::Toggle | Input::Button => {
            class = "field toggle";
            view! { <input type="checkbox" checked=value == "true" /> }.into_any()
        }
        Input::Slider { min, max, step } => {
            let shown = value.clone();
            view! { <span class="slider"><input type="range" aria-label=name min=*min max=*max step=*step value=value /><output>{shown}</output></span> }.into_any()
        }
    };
    let suggest = move |event: FocusEvent| fill_list(&event_target(&event), &suggested);
    view! { <label class=class title=help.clone() on:focusin=suggest><span>{label.clone()}</span>{element}</label> }.into_any()
}

/// Suggestions go in only once the field has the focus, and as one string, since there may be thousands.
fn fill_list(input: &Element, suggestions: &[String]) {
    let option =
        |it: &String| format!("<option value=\"{}\">", html_escape::encode_double_quoted_attribute(it));
    if let Some(list) = input.next_element_sibling().filter(|_| !suggestions.is_empty()) {
        list.set_inner_html(&suggestions.iter().map(option).collect::<String>());
    }
}

fn select(name: String, value: &str, choices: &[Choice]) -> AnyView {
    use html_escape::{encode_double_quoted_attribute as attribute, encode_text};
    let option = |it: &Choice| {
        let selected = if it.value == value { " selected" } else { "" };
        format!("<option value=\"{}\"{selected}>{}</option>", attribute(&it.value), encode_text(&it.label))
    };
    let group =
        |group: &[Choice]| match (group[0].group.as_str(), group.iter().map(option).collect::<String>()) {
            ("", options) => options,
            (label, options) => format!("<optgroup label=\"{}\">{options}</optgroup>", attribute(label)),
        };
    let options: String = choices.chunk_by(|a, b| a.group == b.group).map(group).collect();
    view! { <select aria-label=name inner_html=options></select> }.into_any()
}
