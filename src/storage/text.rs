//! Reads a text file however an editor saved it.

use std::{io, path::Path};

use super::{backend::Storage, encoding};

/// The limit of a text file that has none of its own.
pub const MOST_MEGABYTES: u64 = 16;

/// The file's text with `\n` line ends. A file over 16 MB is refused.
pub fn read(storage: &dyn Storage, path: &Path) -> io::Result<String> {
    read_within(storage, path, MOST_MEGABYTES)
}

pub fn read_within(storage: &dyn Storage, path: &Path, megabytes: u64) -> io::Result<String> {
    let bytes = storage.read(path, (megabytes << 20) + 1)?;
    check_size(bytes.len() as u64, megabytes)?;
    Ok(decode(&bytes))
}

pub fn check_size(bytes: u64, megabytes: u64) -> io::Result<()> {
    let limit = match megabytes {
        _ if bytes <= megabytes << 20 => return Ok(()),
        ..1024 => format!("{megabytes} MB"),
        _ => format!("{} GB", megabytes >> 10),
    };
    let message = format!("the file is over the limit of {limit}");
    Err(io::Error::new(io::ErrorKind::FileTooLarge, message))
}

pub(super) fn decode(bytes: &[u8]) -> String {
    encoding::decode(bytes).replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_that_notepad_saves_reads_the_same() {
        let saved = "(é)\r\n";
        let marked = format!("\u{feff}{saved}");
        let utf16 =
            |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
        for bytes in [
            saved.into(),
            marked.clone().into_bytes(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(saved, u16::to_le_bytes),
            utf16(saved, u16::to_be_bytes),
            b"(\xE9)\r\n".to_vec(),
        ] {
            assert_eq!(decode(&bytes), "(é)\n", "{bytes:?}");
        }
    }
}
