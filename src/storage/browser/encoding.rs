//! Bytes as text, by the browser's own decoder, so that the page need carry no tables of letters.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type TextDecoder;
    #[wasm_bindgen(constructor)]
    fn new(encoding: &str) -> TextDecoder;
    #[wasm_bindgen(method)]
    fn decode(this: &TextDecoder, bytes: &[u8]) -> String;
}

pub fn decode(bytes: &[u8]) -> String {
    let encoding = match bytes {
        [0xFE, 0xFF, ..] | [0, 1..=127, ..] => "utf-16be",
        [0xFF, 0xFE, ..] | [1..=127, 0, ..] => "utf-16le",
        _ if str::from_utf8(bytes).is_ok() => "utf-8",
        _ => return from_windows_1252(bytes),
    };
    TextDecoder::new(encoding).decode(bytes)
}

pub fn from_windows_1252(bytes: &[u8]) -> String {
    TextDecoder::new("windows-1252").decode(bytes)
}
