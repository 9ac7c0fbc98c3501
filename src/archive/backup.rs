//! All of a user's data as one ZIP file, which moves it between desktops and browsers.
//!
//! It leaves out what belongs to one machine: the tables, the engines, a server's database and the log.

use std::{
    collections::BTreeMap,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use zip::{ZipArchive, ZipWriter, result::ZipError, write::SimpleFileOptions};

use super::settings::Settings;
use crate::{
    agents::library::{EXTENSION, user_files},
    storage::{
        DataFolder,
        atomic::{Draft, WriteError},
        checksum,
        document::{Document, Flaw, Format},
        fs::{self, File},
        kind::{BACKUP_INDEX, Kind},
        names::variations,
        text::check_size,
    },
    suggest::excerpt,
    wording::counted,
};

const FOLDERS: [&str; 7] = ["agents", "games", "methods", "online", "runs", "trainings", "trials"];
const SETTINGS: &str = "settings.ron";
/// Besides the slash, what parts or ends a path on some system.
const SEPARATORS: [char; 3] = ['\\', ':', '\0'];
/// Of all the files together, unpacked.
const MOST_MEGABYTES: u64 = 1 << 10;
/// It also ends a loop of links.
const DEEPEST: usize = 8;

#[derive(Serialize, Deserialize)]
struct Index {
    format: Format<1>,
    /// When each file was last written, by which imported games are put in order.
    files: BTreeMap<String, Timestamp>,
}

impl Document for Index {
    type Format = Format<1>;
}

#[derive(Debug, thiserror::Error)]
pub enum BackupError {
    #[error("it is not an export of ur's data")]
    OtherKind,
    #[error("it is a folder; if it is an unpacked export, compress it to a ZIP file again")]
    Folder,
    #[error("its {BACKUP_INDEX}, {0}")]
    Index(#[from] Flaw),
    #[error("it holds `{0}`, which is no part of a data folder")]
    Stray(String),
    #[error("it is damaged: {0}")]
    Damaged(#[from] ZipError),
    #[error(transparent)]
    Read(#[from] io::Error),
    #[error(transparent)]
    Write(#[from] WriteError),
}

/// What an import has done, in files.
#[derive(Debug, Default, PartialEq)]
pub struct Imported {
    pub added: u64,
    /// Of those, the ones that have a numbered name, because another file had theirs.
    pub renamed: u64,
    pub known: u64,
    pub settings: Option<Settings>,
}

impl Imported {
    pub fn in_words(&self) -> String {
        let mut words = format!("Added {}", counted(self.added, "file"));
        words.extend((self.renamed > 0).then(|| format!(", {} under a new name", self.renamed)));
        words.extend((self.known > 0).then(|| format!("; {} had come before", self.known)));
        words + if self.settings.is_some() { ". The settings are taken over." } else { "." }
    }
}

/// Each file of a folder and of those under it, with its name in the ZIP file.
fn walk(path: PathBuf, name: String, found: &mut BTreeMap<String, PathBuf>) {
    if fs::is_file(&path) {
        found.insert(name, path);
    } else if name.matches('/').count() < DEEPEST {
        for entry in fs::entries(&path) {
            let own = entry.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if !own.starts_with('.') {
                walk(entry, format!("{name}/{}", own.replace(SEPARATORS, "-")), found);
            }
        }
    }
}

/// Whether it is neither hidden nor a way out of its folder, on any system.
fn is_plain(name: &str) -> bool {
    !(name.is_empty() || name.starts_with('.') || name.contains(SEPARATORS))
}

/// Returns how many files it holds.
pub fn export(folder: &DataFolder, path: &Path) -> Result<u64, WriteError> {
    let mut files = BTreeMap::new();
    for name in FOLDERS.into_iter().chain([SETTINGS]) {
        walk(folder.root().join(name), name.into(), &mut files);
    }
    for agent in
        user_files(folder).into_iter().filter(|file| !file.path.starts_with(folder.agents()))
    {
        files.insert(format!("agents/{}{}", agent.name, EXTENSION), agent.path);
    }
    files.retain(|_, file| !matches!(Kind::at(file), Ok(Some(Kind::Backup))));
    let mut draft = Draft::of_kind(path, Kind::Backup)?;
    pack(&files, &mut draft).map_err(WriteError::at(path))?;
    draft.commit().map(|()| files.len() as u64)
}

fn pack(files: &BTreeMap<String, PathBuf>, draft: &mut Draft) -> io::Result<()> {
    let facts = || files.iter().filter_map(|(name, path)| Some((name, fs::describe(path)?)));
    check_size(facts().map(|(_, file)| file.bytes).sum(), MOST_MEGABYTES)?;
    let times = facts().map(|(name, file)| (name.clone(), file.modified));
    let index = Index { format: Format, files: times.collect() };
    let (mut zip, options) = (ZipWriter::new(draft), SimpleFileOptions::DEFAULT);
    let options = options.compression_method(zip::CompressionMethod::Deflated);
    zip.start_file(BACKUP_INDEX, options)?;
    zip.write_all(index.to_text().as_bytes())?;
    // By name, a run's checkpoint comes before its rows, which may have grown meanwhile but never shrunk.
    for name in index.files.keys() {
        zip.start_file(name, options)?;
        io::copy(&mut File::open(&files[name])?, &mut zip)?;
    }
    Ok(zip.finish().map(drop)?)
}

/// Parts a name round the word that a copy has its number after. Files that share the first two parts
/// belong together: a run's folder, or a training's agent, curve and checkpoint.
fn parts_of(name: &str) -> (&str, &str, &str) {
    let (start, end) = match name.strip_prefix("runs/").and_then(|run| run.find('/')) {
        Some(length) => ("runs/".len(), "runs/".len() + length),
        None => {
            let start = name.rfind('/').map_or(0, |slash| slash + 1);
            (start, name[start..].find('.').map_or(name.len(), |dot| start + dot))
        }
    };
    (&name[..start], &name[start..end], &name[end..])
}

/// A file in the ZIP file.
struct Packed<'a> {
    name: &'a str,
    modified: Timestamp,
    bytes: u64,
    checksum: u32,
}

impl Packed<'_> {
    fn is_at(&self, path: &Path) -> bool {
        let checksum = || File::open(path).and_then(checksum::of).map(|found| found.finalize());
        fs::describe(path).is_some_and(|file| file.bytes == self.bytes)
            && checksum().is_ok_and(|found| found == self.checksum)
    }
}

/// What stands before each name. Some browsers unpack a download, and people then compress its folder.
fn wrapping(zip: &ZipArchive<File>) -> Option<String> {
    let folders = zip.file_names().filter_map(|name| name.strip_suffix(BACKUP_INDEX));
    let folders = folders.filter(|folder| folder.is_empty() || folder.ends_with('/'));
    folders.min_by_key(|folder| folder.len()).map(String::from)
}

pub fn is_export(path: &Path) -> bool {
    let zip = File::open(path).ok().and_then(|file| ZipArchive::new(file).ok());
    zip.is_some_and(|zip| wrapping(&zip).is_some())
}

/// Adds what the folder lacks. It replaces nothing but the settings, whose old file is kept beside them.
pub fn import(folder: &DataFolder, path: &Path) -> Result<Imported, BackupError> {
    if fs::is_dir(path) {
        return Err(BackupError::Folder);
    }
    let mut zip = match ZipArchive::new(File::open(path)?) {
        Err(_) if Kind::at(path)? != Some(Kind::Backup) => return Err(BackupError::OtherKind),
        zip => zip?,
    };
    let wrapping = wrapping(&zip).ok_or(BackupError::OtherKind)?;
    let wrapped = |name: &str| format!("{wrapping}{name}");
    let index = zip.by_name(&wrapped(BACKUP_INDEX))?;
    let index = Index::parse(&io::read_to_string(index.take(Index::MOST_MEGABYTES << 20))?)?;
    let (mut groups, mut total) = (BTreeMap::<_, Vec<_>>::new(), 0u64);
    for (name, &modified) in &index.files {
        let is_ours =
            name.split_once('/').map_or(name == SETTINGS, |(top, _)| FOLDERS.contains(&top));
        if !(is_ours && name.split('/').all(is_plain)) {
            return Err(BackupError::Stray(excerpt(name)));
        }
        let (file, (place, stem, _)) = (zip.by_name(&wrapped(name))?, parts_of(name));
        total = total.saturating_add(file.size());
        check_size(total, MOST_MEGABYTES)?;
        let packed = Packed { name, modified, bytes: file.size(), checksum: file.crc32() };
        // A damaged file is found before anything is added.
        let unpacked =
            io::copy(&mut file.take(packed.bytes + 1), &mut io::sink()).map_err(ZipError::Io)?;
        if unpacked != packed.bytes {
            return Err(ZipError::InvalidArchive("a file is not of its stated size".into()).into());
        }
        groups.entry((place, stem)).or_default().push(packed);
    }
    folder.make_online_private();
    let mut imported = Imported::default();
    for ((place, stem), files) in groups {
        if files[0].name == SETTINGS {
            let text = io::read_to_string(
                zip.by_name(&wrapped(SETTINGS))?.take(Settings::MOST_MEGABYTES << 20),
            );
            imported.settings = take_settings(folder, &text.unwrap_or_default())?;
            continue;
        }
        let path_of = |stem: &str, file: &Packed| {
            folder.root().join([place, stem, parts_of(file.name).2].concat())
        };
        let fits = |stem: &String| {
            files
                .iter()
                .all(|file| !fs::exists(&path_of(stem, file)) || file.is_at(&path_of(stem, file)))
        };
        let own = variations(stem).find(fits).unwrap_or_default();
        for (file, path) in files.iter().map(|file| (file, path_of(&own, file))) {
            if fs::exists(&path) {
                imported.known += 1;
                continue;
            }
            let mut draft = Draft::new(&path)?;
            io::copy(&mut zip.by_name(&wrapped(file.name))?, &mut draft)
                .map_err(WriteError::at(&path))?;
            draft.commit()?;
            let _ = fs::set_modified(&path, file.modified);
            imported.added += 1;
            imported.renamed += u64::from(own != stem);
        }
    }
    Ok(imported)
}

/// Those that depend on the screen stay as they are. Returns the settings, if that has changed them.
fn take_settings(folder: &DataFolder, text: &str) -> Result<Option<Settings>, WriteError> {
    let (storage, path) = (folder.storage(), folder.settings());
    let (own, Ok(mut taken)) =
        (Settings::load(storage, &path).unwrap_or_default(), Settings::parse(text))
    else {
        return Ok(None);
    };
    (taken.window, taken.full_screen, taken.text_scale) =
        (own.window, own.full_screen, own.text_scale);
    if taken == own {
        return Ok(None);
    }
    if fs::is_file(&path) {
        storage
            .set_aside(&path, &mut (1..).map(|copy: u32| format!("settings.earlier-{copy}.ron")))?;
    }
    storage.replace(&path, &taken.to_text()).map(|()| Some(taken))
}
