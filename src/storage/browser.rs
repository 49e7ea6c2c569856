//! What the game needs of a browser, through `web/platform.js`. `desktop.rs` has the same items.
//!
//! A path is a key in `localStorage`, so the player's levels and progress survive a reload.

use std::io;
use std::path::{Path, PathBuf};

use wasm_bindgen::prelude::*;

use super::Incoming;
use crate::level::{Diagnostics, Source};

#[expect(missing_docs, reason = "`platform.js` describes these")]
mod js {
    use wasm_bindgen::prelude::*;

    /// Takes a file's name and size, and its bytes unless it is too large or unreadable.
    pub type FileHandler = Closure<dyn Fn(String, f64, Option<Vec<u8>>)>;

    #[wasm_bindgen(raw_module = "./platform.js")]
    extern "C" {
        #[wasm_bindgen(js_name = getItem)]
        pub fn get_item(key: &str) -> Option<String>;
        /// Returns the reason if it fails.
        #[wasm_bindgen(js_name = setItem)]
        pub fn set_item(key: &str, text: &str) -> Option<String>;
        #[wasm_bindgen(js_name = removeItem)]
        pub fn remove_item(key: &str);
        pub fn keys() -> Vec<String>;
        #[wasm_bindgen(js_name = copyText)]
        pub fn copy_text(text: &str);
        pub fn download(name: &str, bytes: &[u8]);
        #[wasm_bindgen(js_name = pickFile)]
        pub fn pick_file();
        pub fn listen(max_bytes: f64, on_file: &FileHandler, on_link: &Closure<dyn Fn(String)>);
        #[wasm_bindgen(js_name = pageAddress)]
        pub fn page_address() -> String;
        #[wasm_bindgen(js_name = forgetLink)]
        pub fn forget_link();
        #[wasm_bindgen(js_name = isMac)]
        pub fn is_mac() -> bool;
        #[wasm_bindgen(js_name = wantsLog)]
        pub fn wants_log() -> bool;
        #[wasm_bindgen(js_name = playSound)]
        pub fn play_sound(samples: &[f32], sample_rate: u32);
        #[wasm_bindgen(js_name = showGame)]
        pub fn show_game();
        #[wasm_bindgen(js_name = showFailure)]
        pub fn show_failure(text: &str);
    }
}

pub use js::{
    copy_text, download, forget_link, is_mac, pick_file, play_sound, show_failure, show_game,
    wants_log,
};

fn key(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

/// The prefix of the game's keys. Other pages on the same host share the store.
pub fn data_folder() -> Option<PathBuf> {
    Some("braincell".into())
}

/// Reads the text that is stored under `path`.
pub fn read(path: &Path) -> Result<Source, Diagnostics> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match js::get_item(&key(path)) {
        Some(text) => Ok(Source::new(name, text)),
        None => Err(Diagnostics::plain(format!("{name} is not in this browser"))),
    }
}

/// Whether anything is stored under `path`.
pub fn exists(path: &Path) -> bool {
    js::get_item(&key(path)).is_some()
}

/// Stores a text file under `path`, or leaves what was there.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let source = Source::decode(key(path), bytes).map_err(io::Error::other)?;
    match js::set_item(&key(path), source.text()) {
        Some(reason) => Err(io::Error::other(reason)),
        None => Ok(()),
    }
}

/// Downloads a file that is for the player, and says so.
pub fn export(path: &Path, bytes: &[u8]) -> io::Result<String> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    download(&name, bytes);
    Ok(format!("Downloaded {name}"))
}

/// The store has no folders to create.
pub fn create_parent(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Moves what is stored under `from`.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let text = js::get_item(&key(from)).ok_or(io::ErrorKind::NotFound)?;
    write(to, text.as_bytes())?;
    remove(from)
}

/// Deletes what is stored under `path`.
pub fn remove(path: &Path) -> io::Result<()> {
    js::remove_item(&key(path));
    Ok(())
}

/// The paths that are stored in `folder`, sorted.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = js::keys().into_iter().map(PathBuf::from).collect();
    paths.retain(|path| path.parent() == Some(folder));
    paths.sort();
    paths
}

/// Tabs cannot lock the store, so this holds nothing.
pub struct Lock;

/// Always succeeds.
pub fn lock(_: &Path) -> io::Result<Option<Lock>> {
    Ok(Some(Lock))
}

/// No text editor can reach the store, so this watches nothing.
pub struct Watch;

/// Never calls back.
pub fn watch(_: &Path, _on_change: impl Fn() + Send + 'static) -> Watch {
    Watch
}

/// Calls `receive` with each file that is picked or dropped, and each link that is opened.
pub fn listen(receive: impl Fn(Incoming) + Clone + 'static) {
    let receive_file = receive.clone();
    let on_file = js::FileHandler::new(move |name: String, size: f64, bytes: Option<Vec<u8>>| {
        let source = Source::check_size(&name, size as u64).and_then(|()| match bytes {
            Some(bytes) => Source::decode(&name, &bytes),
            None => Err(Diagnostics::plain(format!("cannot read {name}"))),
        });
        receive_file(Incoming::File(source));
    });
    let on_link = Closure::new(move |text| receive(Incoming::Link(text)));
    js::listen(Source::MAX_BYTES as f64, &on_file, &on_link);
    // The page calls them for as long as it lives.
    on_file.forget();
    on_link.forget();
}

/// The link that opens `code` on this page.
pub fn shareable(code: String) -> String {
    format!("{}#{code}", js::page_address())
}

/// How a file is named to the player.
pub fn describe(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    format!("{} (in this browser)", name.display())
}

/// Keys are the same from anywhere.
pub fn absolute(path: &Path) -> PathBuf {
    path.to_owned()
}
