//! Links that hold a whole game or a small agent, so that sharing one needs no server.

use std::io::Read;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{
    Compression,
    read::{ZlibDecoder, ZlibEncoder},
};

/// What follows the page's address. A browser never sends it to the page's host.
const MARK: &str = "#shared=";
const VERSION: &str = "1";
/// Messengers and mail programs cut longer links.
const LONGEST_LINK: usize = 8_000;
const MOST_BYTES: u64 = 1 << 20;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum LinkError {
    #[error("it is too large for a link; save it as a file instead")]
    TooLong,
    #[error("the link is damaged, or has been cut short")]
    Damaged,
    #[error("the link is newer than this program reads; update ur")]
    Newer,
}

/// A link to `page` that holds the text of a file.
pub fn link(page: &str, text: &str) -> Result<String, LinkError> {
    let mut packed = Vec::new();
    let read = ZlibEncoder::new(text.as_bytes(), Compression::best()).read_to_end(&mut packed);
    let link = format!("{page}{MARK}{VERSION}.{}", URL_SAFE_NO_PAD.encode(packed));
    (read.is_ok() && link.len() <= LONGEST_LINK).then_some(link).ok_or(LinkError::TooLong)
}

/// The text in a link; `None` for anything that is no such link.
pub fn text_of(link: &str) -> Option<Result<String, LinkError>> {
    let (page, held) = link.trim().split_once(MARK)?;
    (!page.contains(char::is_whitespace)).then(|| unpack(held))
}

fn unpack(held: &str) -> Result<String, LinkError> {
    // Mail breaks a long link into lines, and a sentence may end after it.
    let held: String = held.split_whitespace().collect();
    let packed = match held.trim_end_matches(['.', '>', ')']).split_once('.') {
        Some((VERSION, packed)) => {
            URL_SAFE_NO_PAD.decode(packed).map_err(|_| LinkError::Damaged)?
        }
        Some((version, _)) if version.parse::<u32>().is_ok() => return Err(LinkError::Newer),
        _ => return Err(LinkError::Damaged),
    };
    let text = std::io::read_to_string(ZlibDecoder::new(&packed[..]).take(MOST_BYTES));
    text.ok().filter(|text| (text.len() as u64) < MOST_BYTES).ok_or(LinkError::Damaged)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{agents::library, games::GameName, storage::document::Document};

    #[test]
    fn a_link_gives_its_text_back_even_when_mail_has_wrapped_it() {
        let text = library::built_in(GameName::Ur, "sage").unwrap().file.to_text();
        let link = link("https://example.org/ur/", &text).unwrap();
        let wrapped = format!(" {}\r\n{}.\n", &link[..70], &link[70..]);
        assert_eq!([text_of(&link), text_of(&wrapped)], [Some(Ok(text.clone())), Some(Ok(text))]);
    }

    #[test]
    fn a_link_that_is_cut_too_large_or_newer_is_refused() {
        let whole = link("", &"1. 3A1 ".repeat(40)).unwrap();
        for cut in 1..12 {
            assert_eq!(
                text_of(&whole[..whole.len() - cut]),
                Some(Err(LinkError::Damaged)),
                "{cut}"
            );
        }
        assert_eq!(
            text_of(&link("", &" ".repeat(2 << 20)).unwrap()),
            Some(Err(LinkError::Damaged))
        );
        assert_eq!(text_of("#shared=2.AAAA"), Some(Err(LinkError::Newer)));
        assert_eq!(text_of("[Event \"see #shared=1.AAAA\"]"), None);
        let network = library::built_in(GameName::Ur, "td").unwrap().file.to_text();
        assert_eq!(link("", &network), Err(LinkError::TooLong));
    }
}
