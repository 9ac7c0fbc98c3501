//! Brings games, agents and whole data folders in, and sends ours out.

use std::{io, path::Path, sync::Arc};

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task},
};

use super::{
    ga::{Control, adoption},
    history::Archive,
    intent::{Intent, Source},
    launch::Launch,
    preferences::Preferences,
    save_queue::{SaveNotice, SaveQueue},
    signals::{Busy, Notice, take_finished},
    states::Step,
};
use crate::{
    agents::AgentFile,
    archive::{
        backup,
        collection::Collection,
        export::{ExportError, export},
        history::{Entry, import_file},
        reading::{GameError, Reading},
        share,
    },
    games::{
        Rules,
        ur::{
            Ur,
            record::{RecordError, RulesFrom},
        },
    },
    storage::{
        DataFolder, Disk,
        atomic::{self, WriteError},
        document::Document,
        kind::Kind,
        text,
    },
    wording::counted,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Import>();
    app.add_systems(Update, (take_requests, keep_imported).chain().in_set(Step::Setup));
}

#[derive(Resource, Default)]
pub struct Import {
    /// A record that waits for the user to pick among these rules.
    pub ambiguous: Option<(Source, Vec<Ur>)>,
    /// Several games that wait for [`Intent::PickImported`].
    pub listing: Option<Listing>,
    task: Option<Task<Result<Found, Refused>>>,
}

pub struct Listing {
    /// For each game in order, a line that tells it from the others, or else why it cannot be read.
    pub titles: Vec<Result<String, String>>,
    collection: Arc<Collection>,
}

enum Found {
    Game(Box<Reading>),
    Games(Listing),
    Agent(Box<AgentFile>),
    /// The agent of a link or of the clipboard, which is played at once.
    Opponent(Box<AgentFile>),
    Backup(Box<backup::Imported>),
}

/// The source is `None` for a game that was picked from a list.
type Refused = (Option<Source>, anyhow::Error);

fn find(source: &Source, rules: Option<Rules>, folder: &DataFolder) -> anyhow::Result<Found> {
    let collection = match source {
        Source::File(path) => match Kind::at(path) {
            Ok(Some(kind)) if kind == Kind::Backup || backup::is_export(path) => {
                return Ok(Found::Backup(backup::import(folder, path)?.into()));
            }
            Ok(Some(Kind::Agent)) => {
                let text = text::read(&Disk, path)?;
                return Ok(Found::Agent(AgentFile::parse(&text)?.into()));
            }
            _ => Collection::read(&Disk, path, rules),
        },
        Source::Text(text) => {
            let linked = share::text_of(text).transpose()?;
            let text = linked.as_ref().unwrap_or(text);
            if Kind::of(Path::new(""), text.as_bytes())? == Some(Kind::Agent) {
                return Ok(Found::Opponent(AgentFile::parse(text)?.into()));
            }
            Collection::parse(text, rules)
        }
    }?;
    if collection.count() == 1 {
        let mut reading = collection.game(0)?;
        reading.notes.extend(collection.notes);
        return Ok(Found::Game(reading.into()));
    }
    let title = |reading: Result<Reading, GameError>| {
        reading.map(|reading| reading.game.headline()).map_err(|fault| fault.to_string())
    };
    let titles = collection.games().map(title).collect();
    Ok(Found::Games(Listing { titles, collection: collection.into() }))
}

fn take_requests(
    mut intents: MessageReader<Intent>,
    mut import: ResMut<Import>,
    mut saves: ResMut<SaveQueue>,
    (preferences, launch): (Res<Preferences>, Res<Launch>),
) {
    for intent in intents.read() {
        match intent {
            Intent::Import(source, rules) => {
                // A bare list of moves is taken to be of the game that is open. Ur's records tell their own rules.
                let (source, rules) = (
                    source.clone(),
                    rules.or(Some(preferences.rules()).filter(|rules| rules.ur().is_none())),
                );
                let folder = launch.folder.clone();
                let read = async move {
                    find(&source, rules, &folder).map_err(|fault| (Some(source), fault))
                };
                *import = Import { task: Some(IoTaskPool::get().spawn(read)), ..default() };
            }
            &Intent::PickImported(index) => {
                let is_sound =
                    |listing: &mut Listing| matches!(listing.titles.get(index), Some(Ok(_)));
                let Some(Listing { collection, .. }) = import.listing.take_if(is_sound) else {
                    continue;
                };
                let read = async move {
                    Ok(Found::Game(
                        collection.game(index).map_err(|fault| (None, fault.into()))?.into(),
                    ))
                };
                import.task = Some(IoTaskPool::get().spawn(read));
            }
            Intent::CancelImport => *import = default(),
            Intent::ExportAgent(path, agent) => {
                let (notice, text) =
                    (SaveNotice::Asked(format!("Saved as {}", path.display())), agent.to_text());
                saves.order(path.clone(), notice, move |path| atomic::replace(path, &text));
            }
            Intent::ExportAll(path) => {
                let notice = SaveNotice::Asked(format!("Saved as {}", path.display()));
                let folder = launch.folder.clone();
                saves.order_with_remark(path.clone(), notice, move |path| {
                    Ok(Some(format!(", with {}.", counted(backup::export(&folder, path)?, "file"))))
                });
            }
            Intent::Export(path, form, game) => {
                let notice = SaveNotice::Asked(format!("Saved as {}", path.display()));
                let (form, game) = (*form, game.clone());
                saves.order_with_remark(path.clone(), notice, move |path| {
                    match export(path, &form.write(&game), game.rules()) {
                        Ok(earlier) => Ok(earlier.map(|kept| {
                            format!(". The record that was there is kept as {}", kept.display())
                        })),
                        Err(ExportError::Write(cause)) => Err(cause),
                        Err(refused) => Err(WriteError::at(path)(io::Error::other(refused))),
                    }
                });
            }
            _ => {}
        }
    }
}

/// An imported game joins the past games, and opens.
fn keep_imported(
    mut commands: Commands,
    mut import: ResMut<Import>,
    (launch, preferences): (Res<Launch>, Res<Preferences>),
    mut archive: ResMut<Archive>,
    mut saves: ResMut<SaveQueue>,
) {
    if import.task.is_some() {
        commands.write_message(Busy);
    }
    let mut tell = |notes: &[String]| {
        if !notes.is_empty() {
            commands.write_message(Notice::Done(format!("Of this record: {}.", notes.join("; "))));
        }
    };
    match take_finished(&mut import.task) {
        None => {}
        Some(Err((Some(source), ref flaw)))
            if let Some(GameError::Ur(RecordError::Ambiguous(fits))) = flaw.downcast_ref() =>
        {
            import.ambiguous = Some((source, fits.clone()))
        }
        Some(Err((source, flaw))) => {
            let place = if let Some(Source::File(path)) = source {
                format!("{}: ", path.display())
            } else {
                String::new()
            };
            commands.write_message(Notice::problem(format!("Not imported: {place}{flaw}")));
        }
        Some(Ok(Found::Agent(agent))) => {
            commands.write_message(Control::Adopt(adoption::Request::Save(agent)));
        }
        Some(Ok(Found::Opponent(agent))) => {
            let chosen = preferences.rules_of(agent.game().unwrap_or(preferences.game));
            let rules = if agent.plays(chosen) { chosen } else { chosen.usual() };
            commands.write_message(Control::Adopt(adoption::Request::Play(agent, rules)));
        }
        Some(Ok(Found::Backup(imported))) => {
            info!(imported.added, imported.known, "all the data of an export is imported");
            commands.write_message(Notice::Done(imported.in_words()));
            commands.write_message(Intent::LookInFolder);
            if let Some(settings) = imported.settings {
                commands.write_message(Intent::Configure(Box::new(settings)));
            }
        }
        Some(Ok(Found::Games(listing))) => {
            tell(&listing.collection.notes);
            import.listing = Some(listing);
        }
        Some(Ok(Found::Game(reading))) => {
            let Reading { game, from, notes } = *reading;
            tell(&notes);
            if from == RulesFrom::UsualCounters {
                let (set, counters) = (game.rules().rule_set_name(), game.rules().number());
                commands.write_message(Notice::Done(format!("The record names no rules. It is read as {set}, with the usual {counters} counters.")));
            }
            let ((path, text), folder) =
                (import_file(&launch.folder, &game), launch.folder.clone());
            archive.change(|history| history.put_game(Entry::new(&path, game)));
            commands.write_message(Intent::OpenReplay(path.clone()));
            saves.order(
                path,
                SaveNotice::Unasked("The imported game cannot be kept"),
                move |path| folder.storage().replace(path, &text),
            );
        }
    }
}
