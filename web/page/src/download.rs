//! Hands the user a file, or text for the clipboard.

use gloo_file::{Blob, ObjectUrl};
use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use pennant_report::Chart;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, HtmlAnchorElement, HtmlCanvasElement, HtmlImageElement};

use crate::app::App;

const SVG: &str = "image/svg+xml";
/// Pixels for each of the chart's, so that it prints sharply.
const PNG_SCALE: f64 = 2.0;

fn element<T: JsCast>(tag: &str) -> T {
    document().create_element(tag).unwrap_throw().unchecked_into()
}

fn save(name: &str, blob: Blob) {
    let (link, url) = (element::<HtmlAnchorElement>("a"), ObjectUrl::from(blob));
    link.set_href(&url);
    link.set_download(name);
    link.click();
    // The browser reads the address some time after the click.
    Timeout::new(60_000, move || drop(url)).forget();
}

pub fn text(name: &str, text: &str) {
    let is_csv = name.ends_with(".csv");
    // Without the mark, Excel takes UTF-8 for a local encoding.
    let mark = if is_csv && !text.is_ascii() { "\u{feff}" } else { "" };
    let media_type = if is_csv { "text/csv" } else { "application/octet-stream" };
    save(name, Blob::new_with_options(format!("{mark}{text}").as_str(), Some(media_type)));
}

/// Says whether it was copied. A page served over plain http has no clipboard.
pub fn copy(text: &str) -> impl Future<Output = bool> + use<> {
    let clipboard = window().navigator().clipboard();
    let copied = (!clipboard.is_undefined()).then(|| JsFuture::from(clipboard.write_text(text)));
    async { if let Some(copied) = copied { copied.await.is_ok() } else { false } }
}

#[derive(Clone, Copy)]
pub enum Picture {
    Svg,
    Png,
}

pub async fn chart(app: App, chart: &Chart, kind: Picture) -> Result<(), String> {
    let chart = Chart { caption: format!("{} {}", chart.caption, app.source()), ..chart.clone() };
    let (svg, width, height) = chart.to_svg();
    let blob = Blob::new_with_options(svg.as_str(), Some(SVG));
    match kind {
        Picture::Svg => save(&format!("{}.svg", chart.id), blob),
        Picture::Png => {
            let png = rasterise(blob, width, height)
                .await
                .map_err(|_| "This browser could not make the picture. Download the SVG instead.")?;
            save(&format!("{}.png", chart.id), png);
        }
    }
    Ok(())
}

async fn rasterise(svg: Blob, width: f64, height: f64) -> Result<Blob, JsValue> {
    let (image, url) = (element::<HtmlImageElement>("img"), ObjectUrl::from(svg));
    image.set_src(&url);
    JsFuture::from(image.decode()).await?;
    let (canvas, width, height) =
        (element::<HtmlCanvasElement>("canvas"), PNG_SCALE * width, PNG_SCALE * height);
    canvas.set_width(width as u32);
    canvas.set_height(height as u32);
    let pen: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    pen.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width, height)?;
    let png = js_sys::Promise::new(&mut |resolve, reject| {
        drop(canvas.to_blob(&resolve).or_else(|error| reject.call1(&error, &error).map(drop)))
    });
    Ok(JsFuture::from(png).await?.dyn_into::<web_sys::Blob>()?.into())
}
