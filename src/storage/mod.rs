//! The data folder, and safe reading and writing of files.

#[cfg_attr(target_family = "wasm", path = "browser/atomic.rs")]
pub mod atomic;
mod backend;
pub mod checksum;
mod decimal_comma;
pub mod document;
#[cfg_attr(target_family = "wasm", path = "browser/encoding.rs")]
pub mod encoding;
mod error;
mod folder;
#[cfg_attr(target_family = "wasm", path = "browser/fs.rs")]
pub mod fs;
pub mod kind;
pub mod label;
#[cfg_attr(target_family = "wasm", path = "browser/lock.rs")]
pub mod lock;
#[cfg(not(target_family = "wasm"))]
pub mod log;
#[cfg(any(target_family = "wasm", test))]
#[path = "browser/memory.rs"]
pub mod memory;
pub mod names;
pub mod sheet;
pub mod snapshot;
pub mod text;
pub mod transient;

pub use self::{
    backend::{Claim, Disk, Storage, StoredFile, sorted_files},
    folder::DataFolder,
};
