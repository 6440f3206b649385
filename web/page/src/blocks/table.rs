//! A table that sorts, searches and downloads. A long one draws only the rows in sight.

use std::ops::Range;
use std::sync::Arc;

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use pennant_report::protocol::{Reply, Request};
use pennant_report::{Column, Mark, Order, Shown, Table, counted};
use web_sys::{Element, Event};

use super::cell::{cell, class_of, span_of};
use super::picture_buttons;
use crate::app::App;
use crate::download::{self, Picture};

/// Up to this many rows are all drawn, so that the browser's own search finds them.
const DRAWN_WHOLE: usize = 150;
/// Past this many rows a table has a search field; past the next, it scrolls in a box of its own.
const SEARCHABLE: usize = 20;
const BOXED: usize = 36;

/// The rows drawn at once, and how many the window moves by.
const WINDOW: usize = 40;
const STRIDE: usize = 4;
/// A new table is drawn this many rows at a time, so that the page never stalls.
const BATCH: usize = 14;

/// A table with the reader's sort and search, which live in the view.
#[derive(Clone, Copy)]
struct Arranged {
    app: App,
    table: Memo<Arc<Table>>,
    order: Memo<Option<Order>>,
    rows: Memo<Vec<usize>>,
}

fn on_page(table: &Table) -> impl Iterator<Item = (usize, &Column)> {
    table.columns.iter().enumerate().filter(|(_, column)| column.shown != Shown::Data)
}

/// Shaded chances are redrawn at every pick and as a simulation sharpens, so only those in sight are drawn.
fn most_drawn(table: &Table) -> usize {
    if table.columns.iter().any(|column| column.shown == Shown::Heat) { WINDOW } else { DRAWN_WHOLE }
}

/// In lower case and without accents, so that “jose” finds José.
fn plain(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let apart = String::from(js_sys::JsString::from(text).normalize("NFD"));
    apart.replace(|character| ('\u{300}'..='\u{36f}').contains(&character), "").to_lowercase()
}

pub fn table(app: App, table: Memo<Arc<Table>>) -> AnyView {
    let parameter = move |kind: &str| format!("{kind}.{}", table.read_untracked().id);
    let search =
        Memo::new(move |_| app.view.with(|view| view.get(&parameter("find")).unwrap_or_default().to_owned()));
    let order = Memo::new(move |_| {
        let sort = app.view.with(|view| view.get(&parameter("sort")).map(str::to_owned))?;
        let (name, descending) = sort.strip_prefix('-').map_or((sort.as_str(), false), |name| (name, true));
        Some(Order {
            column: table.read().columns.iter().position(|column| column.name == name)?,
            descending,
        })
    });
    let rows = Memo::new(move |_| table.read().arrange(order.get(), &search.read(), plain));
    let arranged = Arranged { app, table, order, rows };

    let (scrolled, scroller) = (RwSignal::new(0), NodeRef::<leptos::html::Div>::new());
    // The rows are all of one height, which is the style sheet's to choose.
    let on_scroll = move |event: Event| {
        let element = event_target::<Element>(&event);
        let share = f64::from(element.scroll_top()) / f64::from(element.scroll_height());
        scrolled.set((share * rows.read_untracked().len() as f64) as usize);
    };
    Effect::watch(
        move || (order.get(), search.get()),
        move |_, _, _| scroller.get_untracked().inspect(|it| it.set_scroll_top(0)),
        false,
    );
    let window = Memo::new(move |_| match rows.read().len() {
        count if count <= most_drawn(&table.read()) || app.is_printing.get() => 0..count,
        count => {
            let first = ((scrolled.get() / STRIDE).saturating_sub(1) * STRIDE).min(count - WINDOW);
            first..first + WINDOW
        }
    });
    let drawn = RwSignal::new(BATCH);
    app.while_busy(async move {
        while window.try_with_untracked(Range::len) > drawn.try_get_untracked() {
            TimeoutFuture::new(0).await;
            drawn.try_update(|drawn| *drawn += BATCH);
        }
        drawn.try_set(usize::MAX);
    });
    let in_sight = move || {
        Vec::from_iter(
            rows.read().iter().copied().skip(window.read().start).take(window.read().len().min(drawn.get())),
        )
    };
    let gap = |rows: usize| rows.to_string();
    let span = Memo::new(move |_| {
        table
            .read()
            .columns
            .iter()
            .find(|column| column.shown == Shown::Bars)
            .map(span_of)
            .unwrap_or_default()
    });
    let title = move || table.read().title.clone();
    let search_field = move || {
        view! {
            <input type="search" placeholder="Search" aria-label=move || format!("Search {}", title()) prop:value=search
                on:input=move |event| app.go(&[(parameter("find"), event_target_value(&event))]) />
        }
    };
    let is_searchable = Memo::new(move |_| table.read().rows() > SEARCHABLE || !search.read().is_empty());

    view! {
        <figure class="table">
            <figcaption>
                <div><strong>{title}</strong><span>{move || table.read().caption.clone()}</span></div>
                {move || is_searchable.get().then(search_field)}
            </figcaption>
            <div class="scroller" class:boxed-rows=move || { table.read().rows() > BOXED } class:windowed=move || { window.read().len() < rows.read().len() }
                node_ref=scroller on:scroll=on_scroll tabindex="0" role="group" aria-label=title>
                <table aria-label=title data-id=move || table.read().id.clone()>
                    <thead><tr>{move || on_page(&table.read()).map(|(index, column)| arranged.header(index, column)).collect_view()}</tr></thead>
                    <tbody style=("--above", move || gap(window.read().start)) style=("--below", move || gap(rows.read().len().saturating_sub(window.read().end)))>
                        <For each=in_sight key=|row| *row
                            children=move |row| arranged.row(row, span) />
                    </tbody>
                </table>
            </div>
            {move || (rows.read().is_empty() && !search.read().is_empty()).then(|| view! { <p class="footnote">"No row matches the search."</p> })}
            {arranged.tools()}
        </figure>
    }
    .into_any()
}

impl Arranged {
    /// A click sorts one way, a second the other, and a third restores the table's own order.
    fn header(self, index: usize, column: &Column) -> AnyView {
        let class = class_of(column);
        if column.title.is_empty() {
            return view! { <td class=class></td> }.into_any();
        }
        let descending = self.order.get().filter(|order| order.column == index).map(|order| order.descending);
        let next = match descending {
            None => Some(column.sorts_down_first()),
            Some(now) => (now == column.sorts_down_first()).then_some(!now),
        };
        let sort =
            next.map(|down| format!("{}{}", if down { "-" } else { "" }, column.name)).unwrap_or_default();
        let change = [(format!("sort.{}", self.table.read_untracked().id), sort)];
        view! {
            <th class=class scope="col" aria-sort=descending.map(|down| if down { "descending" } else { "ascending" })>
                <button type="button" title=column.help.clone() on:click=move |_| self.app.go(&change)>{column.title.clone()}</button>
            </th>
        }
        .into_any()
    }

    fn row(self, row: usize, span: Memo<(f64, f64)>) -> impl IntoView {
        let class = move || match self.table.read().marks.get(row) {
            Some(Mark::Highlight) => "highlight",
            Some(Mark::Muted) => "muted",
            Some(Mark::Cut) if self.order.read().is_none() => "cut",
            _ => "",
        };
        // A row can outlive its place in a shorter table for a moment.
        let cells = move || {
            let table = self.table.get();
            on_page(&table)
                .filter(|_| row < table.rows())
                .map(|(_, column)| cell(self.app, column, row, span.get()))
                .collect_view()
        };
        view! { <tr class=class>{cells}</tr> }
    }

    fn download_csv(self) {
        let table = self.table.read_untracked();
        let is_what_if = self.app.screen.get_untracked().is_some_and(|screen| !screen.what_if.is_empty());
        let name = format!("{}{}.csv", table.id, if is_what_if { "-what-if" } else { "" });
        download::text(&name, &table.to_csv(&self.rows.read_untracked()));
    }

    fn copy(self, kind: &'static str, render: fn(&Table, &[usize], &str) -> String) {
        let copied = download::copy(&render(
            &self.table.read_untracked(),
            &self.rows.read_untracked(),
            &self.app.source(),
        ));
        let done = format!("Copied {} as {kind}.", counted(self.rows.read_untracked().len(), "row"));
        self.app.run(async move {
            copied
                .await
                .then_some(())
                .ok_or("The browser would not let this page copy. Download the CSV instead.")?;
            self.app.tell(done);
            Ok(())
        });
    }

    fn download_bars(self, kind: Picture) {
        let Some(bars) = self.table.read_untracked().bar_chart(&self.rows.read_untracked()) else { return };
        self.app.run(async move {
            let Reply::Chart(chart) = self.app.ask(&Request::Draw(bars)).await? else { return Ok(()) };
            download::chart(self.app, &chart, kind).await
        });
    }

    fn tools(self) -> impl IntoView {
        let table = self.table;
        let glossary = Memo::new(move |_| {
            let entry = |(_, column): (usize, &Column)| {
                (!column.help.is_empty()).then(|| (column.title.clone(), column.help.clone()))
            };
            on_page(&table.read()).filter_map(entry).collect::<Vec<_>>()
        });
        let entries = move || {
            glossary
                .get()
                .into_iter()
                .map(|(title, help)| view! { <dt>{title}</dt><dd>{help}</dd> })
                .collect_view()
        };
        let has_bars =
            Memo::new(move |_| table.read().columns.iter().any(|column| column.shown == Shown::Bars));
        view! {
            <div class="tools">
                <details hidden=move || glossary.read().is_empty()><summary>"What the columns mean"</summary><dl>{entries}</dl></details>
                <div>
                    <button type="button" on:click=move |_| self.download_csv()>"Download CSV"</button>
                    <button type="button" on:click=move |_| self.copy("HTML", Table::to_html)>"Copy HTML"</button>
                    <button type="button" on:click=move |_| self.copy("Markdown", Table::to_markdown)>"Copy Markdown"</button>
                    {move || has_bars.get().then(|| picture_buttons(move |kind| self.download_bars(kind)))}
                </div>
            </div>
        }
    }
}
