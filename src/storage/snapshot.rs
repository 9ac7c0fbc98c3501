//! Large files that only this program reads: a mark, a version, a checksum, and then CBOR.

use std::{
    io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom, Write},
    path::Path,
};

use serde::{Serialize, de::DeserializeOwned};

use super::{
    atomic::{Draft, WriteError},
    checksum,
    document::{Format, ReadError},
    fs::File,
    kind::{Kind, SNAPSHOT_MARK as MARK},
    text::check_size,
};

const VERSION: u32 = 1;
const HEADER_BYTES: usize = 16;
const MOST_MEGABYTES: u64 = 1024;

pub fn write(path: &Path, value: &impl Serialize) -> Result<(), WriteError> {
    let (failed, mut body) = (WriteError::at(path), Vec::new());
    ciborium::into_writer(value, &mut body).map_err(|error| failed(io::Error::other(error)))?;
    check_size((HEADER_BYTES + body.len()) as u64, MOST_MEGABYTES).map_err(&failed)?;
    let mut draft = Draft::of_kind(path, Kind::Snapshot)?;
    for part in
        [MARK.as_slice(), &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body]
    {
        draft.write_all(part).map_err(&failed)?;
    }
    draft.commit()
}

/// `None` where there is no such file.
pub fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, ReadError> {
    let value = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        file => file.and_then(decode),
    };
    value.map(Some).map_err(|cause| ReadError::Unreadable(path.into(), cause))
}

fn damaged() -> io::Error {
    io::Error::other("the file is damaged")
}

/// The error for a snapshot whose value makes no sense.
pub fn damaged_at(path: &Path) -> ReadError {
    ReadError::Unreadable(path.into(), damaged())
}

/// Reads the file twice, so that only a sound one takes any memory.
fn decode<T: DeserializeOwned>(mut file: impl Read + Seek) -> io::Result<T> {
    let length = file.seek(SeekFrom::End(0))?;
    let mut header = [0; HEADER_BYTES];
    file.rewind()?;
    if file.read_exact(&mut header).is_err() || !header.starts_with(MARK) {
        return Err(damaged());
    }
    let word = |index: usize| u32::from_le_bytes(header.as_chunks().0[index]);
    Format::<VERSION>::try_from(word(2)).map_err(io::Error::other)?;
    check_size(length, MOST_MEGABYTES)?;
    if checksum::of((&mut file).take(length))?.finalize() != word(3) {
        return Err(damaged());
    }
    file.seek(SeekFrom::Start(HEADER_BYTES as u64))?;
    ciborium::from_reader(BufReader::new(file)).map_err(|_| damaged())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_changed_or_missing_byte_is_noticed() {
        let folder = tempfile::tempdir().unwrap();
        let (path, value) = (folder.path().join("state"), vec![0.1, -1e-300, 3.0]);
        write(&path, &value).unwrap();
        assert_eq!(read(&path).unwrap(), Some(value));
        let whole = std::fs::read(&path).unwrap();
        for place in 0..whole.len() {
            let mut changed = whole.clone();
            changed[place] ^= 2;
            assert!(
                decode::<Vec<f64>>(io::Cursor::new(changed)).is_err()
                    && decode::<Vec<f64>>(io::Cursor::new(&whole[..place])).is_err()
            );
        }
    }
}
