//! What the page does for the game. Each function is documented in its module under `web/src`.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    pub fn address() -> String;
    #[wasm_bindgen(js_name = takePlay)]
    pub fn take_play() -> bool;
    #[wasm_bindgen(js_name = showGame)]
    pub fn show_game();
    pub fn announce(title: &str, words: &str);
    #[wasm_bindgen(js_name = rememberOnline)]
    pub fn remember_online(is_online: bool, is_in_a_game: bool);
    pub fn fail(cause: &str);
    pub fn log(line: &str);
}

#[wasm_bindgen(raw_module = "./transfer.js")]
extern "C" {
    #[wasm_bindgen(js_name = copyText)]
    pub fn copy_text(text: &str);
    #[wasm_bindgen(js_name = askForText)]
    pub fn ask_for_text();
    #[wasm_bindgen(js_name = askForFile)]
    pub fn ask_for_file();
    #[wasm_bindgen(js_name = offerDownload)]
    pub fn offer_download(name: &str, bytes: Vec<u8>);
}

#[wasm_bindgen(raw_module = "./typing.js")]
extern "C" {
    #[wasm_bindgen(js_name = setTyping)]
    pub fn set_typing(is_typing: bool);
}

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    #[wasm_bindgen(js_name = storeWrite)]
    pub fn store_write(path: &str, from: usize, bytes: Vec<u8>, modified: f64);
    #[wasm_bindgen(js_name = storeRemoval)]
    pub fn store_removal(path: &str);
    #[wasm_bindgen(js_name = askToPersist)]
    pub fn ask_to_persist();
    #[wasm_bindgen(js_name = storageInWords)]
    pub fn storage_in_words() -> String;
}

#[wasm_bindgen(raw_module = "./tabs.js")]
extern "C" {
    #[wasm_bindgen(js_name = setClaim)]
    pub fn set_claim(path: &str, is_held: bool);
}
