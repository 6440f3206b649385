//! A chart, with tooltips for the pointer and the arrow keys.

use std::sync::Arc;

use leptos::prelude::*;
use pennant_report::Chart;
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent, MouseEvent, PointerEvent};

use crate::app::App;
use crate::download::{self, Picture};

pub fn picture_buttons(download: impl Fn(Picture) + Copy + Send + 'static) -> AnyView {
    view! {
        <button type="button" on:click=move |_| download(Picture::Svg)>"Download SVG"</button>
        <button type="button" on:click=move |_| download(Picture::Png)>"Download PNG"</button>
    }
    .into_any()
}

fn spot_under(chart: &Chart, event: &MouseEvent) -> Option<usize> {
    let area = event.current_target()?.dyn_into::<Element>().ok()?.get_bounding_client_rect();
    let scale = chart.width / area.width();
    let (x, y) = (f64::from(event.client_x()) - area.left(), f64::from(event.client_y()) - area.top());
    chart.spot_near((x * scale) as f32, (y * scale) as f32)
}

pub fn chart(app: App, chart: Memo<Arc<Chart>>) -> AnyView {
    let (active, is_touch) = (RwSignal::new(None::<usize>), StoredValue::new(false));
    let spot = Memo::new(move |_| chart.read().spots.get(active.get()?).cloned());
    let follow = move || {
        spot.get_untracked()
            .and_then(|spot| spot.action)
            .into_iter()
            .for_each(|action| app.act(action, Vec::new()))
    };
    let point = move |event: PointerEvent| {
        is_touch.set_value(event.pointer_type() == "touch");
        active.set(spot_under(&chart.read_untracked(), &event));
    };
    let on_key = move |event: KeyboardEvent| {
        let count = chart.read_untracked().spots.len().max(1);
        match event.key().as_str() {
            "ArrowRight" => {
                active.update(|active| *active = Some(active.map_or(0, |index| (index + 1) % count)))
            }
            "ArrowLeft" => active.update(|active| *active = Some((active.unwrap_or(0) + count - 1) % count)),
            "Escape" => active.set(None),
            "Enter" => follow(),
            _ => return,
        }
        event.prevent_default();
    };
    let tooltip = move || {
        let (spot, chart) = (spot.get()?, chart.get());
        let (across, down) = (f64::from(spot.x) / chart.width, f64::from(spot.y) / chart.height);
        let (heading, rest) = spot.tip.split_once('\n').unwrap_or((&spot.tip, ""));
        Some(view! {
            <div class="spot" class:low={down < 0.3} style=("--across", across.to_string()) style=("--down", down.to_string())>
                <p><strong>{heading.to_owned()}</strong>{rest.to_owned()}</p>
            </div>
        })
    };
    let title = move || chart.read().title.clone();
    let save = move |kind| app.run(async move { download::chart(app, &chart.get_untracked(), kind).await });
    view! {
        <figure class="chart">
            <figcaption><div><strong>{title}</strong><span>{move || chart.read().caption.clone()}</span></div></figcaption>
            <div class="plot" class:clickable=move || spot.with(|spot| spot.as_ref().is_some_and(|spot| spot.action.is_some()))
                style:max-width=move || format!("{}px", chart.read().width)
                tabindex="0" role="group" aria-label=move || format!("{}. The arrow keys step through its points.", title())
                on:pointermove=point on:pointerdown=point on:keydown=on_key on:blur=move |_| active.set(None)
                on:pointerleave=move |_| if !is_touch.get_value() { active.set(None) }
                on:click=move |_| if !is_touch.get_value() { follow() }>
                <svg role="img" aria-label=title viewBox=move || chart.with(|chart| format!("0 0 {} {}", chart.width, chart.height))
                    inner_html=move || chart.read().marks.clone()></svg>
                <div aria-live="polite">{tooltip}</div>
            </div>
            <div class="tools"><div>{picture_buttons(save)}</div></div>
        </figure>
    }
    .into_any()
}
