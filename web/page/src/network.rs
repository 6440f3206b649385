//! The schedule network, which the reader can pan, zoom, drag and select in.

use std::sync::Arc;

use leptos::prelude::*;
use pennant_report::Action;
use pennant_report::network::{Gesture, Network, Point, Scene};
use web_sys::{KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};

use crate::app::App;
use crate::blocks::{link, picture_buttons};
use crate::download;

const ZOOM_STEP: f32 = 1.6;
/// In pixels.
const PAN_STEP: f32 = 80.0;
const HELP: &str = "The arrow keys pan, plus and minus zoom, and zero shows everything.";

/// The picture, and what the reader is doing to it.
#[derive(Clone, Copy)]
struct Explorer {
    app: App,
    plot: NodeRef<leptos::html::Div>,
    scene: RwSignal<Scene>,
    gesture: StoredValue<Gesture>,
    hovered: RwSignal<Option<usize>>,
}

impl Explorer {
    fn change(self, change: impl FnOnce(&mut Scene)) {
        self.hovered.set(None);
        change(&mut self.scene.write());
    }

    fn width(self) -> Option<f32> {
        Some(self.plot.try_get_untracked()??.client_width() as f32).filter(|&width| width > 0.0)
    }

    fn position(self, event: &MouseEvent) -> Point {
        let corner = self.plot.get_untracked().map(|plot| plot.get_bounding_client_rect());
        let (left, top) = corner.map_or((0.0, 0.0), |area| (area.left(), area.top()));
        [(f64::from(event.client_x()) - left) as f32, (f64::from(event.client_y()) - top) as f32]
    }

    /// A finger is less exact than a mouse.
    fn node_under(self, event: &PointerEvent) -> Option<usize> {
        self.scene.read_untracked().node_near(self.position(event), if is_touch(event) { 14.0 } else { 4.0 })
    }

    /// Lights the team at once, and asks the engine for the rest.
    fn select(self, node: Option<usize>) {
        let name = node.map(|node| self.scene.read_untracked().network.nodes[node].name.clone());
        self.change(|scene| scene.select(node));
        self.app.act(Action::go(&[("team", &name.unwrap_or_default()), ("rival", "")]), Vec::new());
    }

    fn press(self, event: PointerEvent) {
        if event.button() != 0 {
            return;
        }
        // Until it is zoomed in, a finger on the picture is more likely to be scrolling the page.
        let held =
            self.node_under(&event).filter(|_| !is_touch(&event) || self.scene.read_untracked().is_zoomed());
        self.gesture.write_value().press(event.pointer_id(), self.position(&event), held);
        let _ = self.plot.get_untracked().map(|plot| plot.set_pointer_capture(event.pointer_id()));
    }

    fn point(self, event: PointerEvent) {
        let (at, mut gesture) = (self.position(&event), self.gesture.write_value());
        if gesture.is_active() {
            self.change(|scene| gesture.move_to(event.pointer_id(), at, scene));
        } else {
            self.hovered.set(self.node_under(&event));
        }
    }

    fn release(self, event: PointerEvent) {
        if self.gesture.write_value().release(event.pointer_id()) {
            let node = self.node_under(&event);
            if node.map(|node| node as u32) != self.scene.read_untracked().network.selected {
                self.select(node);
            }
            self.hovered.set(node.filter(|_| is_touch(&event)));
        }
    }

    /// A bare wheel scrolls the page. A pinch on a trackpad comes as a wheel with the control key.
    fn wheel(self, event: WheelEvent) {
        if event.ctrl_key() || event.meta_key() {
            event.prevent_default();
            let closer = 1.0 + event.delta_y().abs().min(30.0) as f32 / 100.0;
            let factor = if event.delta_y() < 0.0 { closer } else { 1.0 / closer };
            self.zoom(factor, Some(self.position(&event)));
        }
    }

    fn zoom(self, factor: f32, about: Option<Point>) {
        self.change(|scene| scene.zoom(factor, about));
    }

    fn key(self, event: KeyboardEvent) {
        let pan = |by: Point| self.change(|scene| scene.pan(by));
        match event.key().as_str() {
            _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return,
            "ArrowLeft" => pan([PAN_STEP, 0.0]),
            "ArrowRight" => pan([-PAN_STEP, 0.0]),
            "ArrowUp" => pan([0.0, PAN_STEP]),
            "ArrowDown" => pan([0.0, -PAN_STEP]),
            "+" | "=" => self.zoom(ZOOM_STEP, None),
            "-" => self.zoom(1.0 / ZOOM_STEP, None),
            "0" => self.change(Scene::reset),
            "Escape" => self.select(None),
            _ => return,
        }
        event.prevent_default();
    }

    fn tooltip(self) -> Option<AnyView> {
        let (index, scene) = (self.hovered.get()?, self.scene.read());
        let (node, [x, y], [width, height]) =
            (scene.network.nodes.get(index)?, scene.on_screen(index), scene.size());
        let [across, down] = [x / width, y / height].map(f64::from);
        let tooltip = view! {
            <div class="spot" class:low={down < 0.3} style=("--across", across.to_string()) style=("--down", down.to_string())>
                <p><strong>{node.name.clone()}</strong>{node.tip.clone()}</p>
            </div>
        };
        Some(tooltip.into_any())
    }

    fn zoom_buttons(self) -> AnyView {
        let button = |sign: &'static str, label: &'static str, act: fn(Self)| {
            view! { <button type="button" aria-label=label title=label on:click=move |_| act(self)>{sign}</button> }
        };
        let buttons = vec![
            button("+", "Zoom in", |it| it.zoom(ZOOM_STEP, None)),
            button("−", "Zoom out", |it| it.zoom(1.0 / ZOOM_STEP, None)),
            button("All", "Show all", |it| it.change(Scene::reset)),
        ];
        buttons.into_any()
    }

    /// The way to the selected team's page and out of the selection, or else a hint.
    fn selection(self, name: Option<String>) -> AnyView {
        let Some(name) = name else {
            return view! { <span class="hint">"Select a team to see its opponents."<span>" Ctrl and the wheel zoom."</span></span> }.into_any();
        };
        let page = link(self.app, &format!("More on {name}"), Action::show_team(&name), "link hint");
        view! { {page} <button type="button" on:click=move |_| self.select(None)>"Clear selection"</button> }
            .into_any()
    }
}

fn is_touch(event: &PointerEvent) -> bool {
    event.pointer_type() == "touch"
}

pub fn network(app: App, network: Memo<Arc<Network>>) -> AnyView {
    let (plot, scene, hovered) =
        (NodeRef::new(), RwSignal::new(Scene::new(Network::default(), 300.0)), RwSignal::new(None));
    let explorer = Explorer { app, plot, scene, gesture: StoredValue::default(), hovered };
    Effect::new(move |shown: Option<()>| {
        let latest = Network::clone(&network.get());
        explorer.change(|scene| match shown {
            None => *scene = Scene::new(latest, explorer.width().unwrap_or(300.0)),
            Some(()) => scene.update(latest),
        });
    });
    let resizing = window_event_listener(leptos::ev::resize, move |_| {
        // A phone's address bar changes the height as the page scrolls, which must not undo a zoom.
        if let Some(width) = explorer.width().filter(|&width| width != scene.read_untracked().size()[0]) {
            explorer.change(|scene| scene.resize(width));
        }
    });
    on_cleanup(move || resizing.remove());

    let selected = Memo::new(move |_| {
        let network = &scene.read().network;
        network.selected.map(|node| network.nodes[node as usize].name.clone())
    });
    let title = move || network.read().title.clone();
    let frame = move || {
        let [width, height] = scene.read().size().map(|side| side as u32);
        format!("0 0 {width} {height}")
    };
    let save = move |kind| {
        let chart = scene.read_untracked().to_chart();
        app.run(async move { download::chart(app, &chart, kind).await });
    };
    view! {
        <figure class="chart network">
            <figcaption><div><strong>{title}</strong><span>{move || network.read().caption.clone()}</span></div></figcaption>
            <div class="stage">
                <div class="plot" node_ref=plot class:zoomed=move || scene.read().is_zoomed() class:clickable=move || hovered.read().is_some()
                    tabindex="0" role="group" aria-label=move || format!("{}. {HELP}", title())
                    on:pointerdown=move |event| explorer.press(event)
                    on:pointermove=move |event| explorer.point(event)
                    on:pointerup=move |event| explorer.release(event)
                    on:pointercancel=move |event| _ = explorer.gesture.write_value().release(event.pointer_id())
                    on:pointerleave=move |event| if !is_touch(&event) { hovered.set(None) }
                    on:dblclick=move |event| explorer.zoom(ZOOM_STEP, Some(explorer.position(&event)))
                    on:wheel=move |event| explorer.wheel(event)
                    on:keydown=move |event| explorer.key(event)>
                    <svg role="img" aria-label=title viewBox=frame inner_html=move || scene.read().marks()></svg>
                    {move || explorer.tooltip()}
                </div>
                <div class="zoom">{explorer.zoom_buttons()}</div>
            </div>
            <div class="tools"><div>{move || explorer.selection(selected.get())}</div><div>{picture_buttons(save)}</div></div>
        </figure>
    }
    .into_any()
}
