//! NumPy's `.npz`: a zip file of arrays. They grow side by side, each in a temporary file, so memory
//! does not grow with them.

use std::{
    fs::File,
    io::{self, BufWriter, Seek, Write},
};

use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

pub struct Array(BufWriter<ZipWriter<File>>);

impl Array {
    /// `kind` is NumPy's code for its items, such as `<f4`.
    pub fn new(name: &str, kind: &str, shape: &[u64]) -> io::Result<Self> {
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
        let mut zip = ZipWriter::new(tempfile::tempfile()?);
        zip.start_file(format!("{name}.npy"), options.compression_level(Some(1)).large_file(true))?;
        let shape: String = shape.iter().map(|length| format!("{length},")).collect();
        // Padded so that the items begin at byte 128.
        let header = format!(
            "{:117}\n",
            format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({shape})}}")
        );
        zip.write_all(
            &[b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes()]
                .concat(),
        )?;
        Ok(Self(BufWriter::with_capacity(1 << 16, zip)))
    }

    pub fn add(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes)
    }
}

pub fn write(to: impl Write + Seek, arrays: Vec<Array>) -> io::Result<()> {
    let mut all = ZipWriter::new(to);
    for Array(array) in arrays {
        let file = array.into_inner().map_err(io::IntoInnerError::into_error)?.finish()?;
        all.raw_copy_file(ZipArchive::new(file)?.by_index_raw(0)?)?;
    }
    all.finish()?;
    Ok(())
}
