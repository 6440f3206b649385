//! From what the user drops, chooses or names to sources.

use gloo_timers::callback::Timeout;
use pennant_report::protocol::{MAX_BYTES, Reply, Request, Source, TOO_LARGE};
use web_sys::FileList;

use crate::worker::Worker;

const WORKBOOK_SIGNATURES: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];
const WORKBOOK_MILLISECONDS: u32 = 20_000;

pub fn listed(files: Option<FileList>) -> Vec<gloo_file::File> {
    files.map(|files| gloo_file::FileList::from(files).to_vec()).unwrap_or_default()
}

pub async fn read(files: Vec<gloo_file::File>) -> Result<Vec<Source>, String> {
    if files.iter().map(|file| file.size()).sum::<u64>() > MAX_BYTES as u64 {
        return Err(TOO_LARGE.to_owned());
    }
    let mut sources = Vec::new();
    for file in files {
        let bytes = gloo_file::futures::read_as_bytes(&file).await;
        let bytes = bytes.map_err(|_| {
            format!("“{}” could not be read. If it is a folder, drop the files inside it.", file.name())
        })?;
        sources.push(unpacked(Source { name: file.name(), bytes, url: None }).await?);
    }
    Ok(sources)
}

pub fn pasted(text: String) -> Source {
    Source { name: "Pasted cells".into(), bytes: text.into_bytes(), url: None }
}

pub async fn fetch(address: &str) -> Result<Source, String> {
    let url = web_sys::Url::new(address.trim())
        .ok()
        .filter(|url| ["http:", "https:"].contains(&url.protocol().as_str()));
    let url =
        url.ok_or_else(|| format!("“{address}” is not a web address. It should start with https://."))?;
    let (host, href) = (url.host(), url.href());
    let unreachable = |_| {
        format!(
            "{host} could not be reached, or does not allow other sites to read its files. Download the file, and drop it here."
        )
    };
    let request = gloo_net::http::Request::get(&href)
        .cache(web_sys::RequestCache::NoCache)
        .credentials(web_sys::RequestCredentials::Omit);
    let response = request.send().await.map_err(unreachable)?;
    if !response.ok() {
        return Err(format!("{host} answered with error {}. Check the address.", response.status()));
    }
    if response.headers().get("content-length").and_then(|length| length.parse().ok())
        > Some(MAX_BYTES as u64)
    {
        return Err(TOO_LARGE.to_owned());
    }
    let name = url.pathname().rsplit('/').find(|part| !part.is_empty()).unwrap_or(&host).to_owned();
    unpacked(Source { name, bytes: response.binary().await.map_err(unreachable)?, url: Some(href) }).await
}

/// A workbook's sheets as text, from a worker of its own that can be stopped.
async fn unpacked(source: Source) -> Result<Source, String> {
    if !WORKBOOK_SIGNATURES.iter().any(|signature| source.bytes.starts_with(signature)) {
        return Ok(source);
    }
    let (worker, name) = (Worker::start(drop), source.name.clone());
    let answer = worker.ask(&Request::Unpack(source));
    let _deadline = Timeout::new(WORKBOOK_MILLISECONDS, move || drop(worker));
    match answer.await {
        Some(Reply::Source(sheets)) => Ok(sheets),
        Some(Reply::Refused(reason)) => Err(reason),
        _ => Err(format!(
            "The workbook “{name}” could not be opened here. Save its sheet as CSV, and drop that."
        )),
    }
}
