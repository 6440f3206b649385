//! The page. It owns all lasting state, renders the engine's reports, and sends their actions back.

mod app;
mod blocks;
mod download;
mod files;
mod guide;
mod network;
mod share;
mod shell;
mod start;
mod storage;
mod worker;

/// Smaller and faster than the default.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

fn main() {
    leptos::mount::mount_to_body(|| shell::shell(app::App::start()));
}
