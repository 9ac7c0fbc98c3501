//! The view in a browser. `web/src/main.js` loads the stored files, and then calls [`start`].

mod cover;
pub mod files;
mod input;
pub mod page;
mod status;

use std::{io, net::Ipv4Addr};

use bevy::{
    log::tracing_subscriber::{self, filter::Targets, fmt, prelude::*},
    prelude::*,
};
use serde::Deserialize;
use tracing::level_filters::LevelFilter;
use wasm_bindgen::prelude::*;

use super::{
    TITLE,
    ui::{
        pages::{OnlinePage, Page, Pages},
        touch::IsTouched,
    },
};
use crate::{
    app::{
        Intent, Launch, Screen, Source,
        online::{Connecting, OnlineIntent, SignIn},
    },
    entropy::fresh_seed,
    online::{address::Address, identity::Identity},
    storage::{DataFolder, fs},
};

/// What the page knows as it opens.
#[derive(Resource, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Opening {
    /// These three are from the address's query.
    room: Option<String>,
    seed: Option<String>,
    log: Option<String>,
    /// The address's fragment, which may hold a game or an agent.
    fragment: String,
    /// In logical pixels. Bevy would otherwise begin at a size of its own, and the art be drawn twice.
    size: [u32; 2],
    has_touch_screen: bool,
    /// Whether it is a server of ur that has served the page.
    is_server: bool,
    /// Whether this tab was on a server before it was reloaded.
    was_online: bool,
}

#[wasm_bindgen]
pub fn start(opening: &str) -> Result<(), JsError> {
    std::panic::set_hook(Box::new(|panic| page::fail(&panic.to_string())));
    let opening: Opening = serde_json::from_str(opening)?;
    log_to_console(opening.log.as_ref().and_then(|level| level.parse().ok()));
    fs::LISTENER.get_or_init(|| files::store);
    let seed = opening.seed.as_ref().and_then(|seed| seed.parse().ok());
    let launch = Launch {
        folder: DataFolder::locate(),
        game: None,
        rules: None,
        seed: seed.unwrap_or_else(fresh_seed),
        is_seed_chosen: seed.is_some(),
        listen: (Ipv4Addr::LOCALHOST, 0).into(),
    };
    let window = Window {
        title: TITLE.into(),
        canvas: Some("#game".into()),
        resolution: opening.size.map(|side| side.max(1)).into(),
        fit_canvas_to_parent: true,
        // The browser keeps its own keys, such as those that reload and paste.
        prevent_default_event_handling: false,
        ..default()
    };
    let mut app = super::assemble(launch, super::engine(window));
    app.insert_resource(IsTouched(opening.has_touch_screen)).insert_resource(opening);
    app.add_plugins((cover::plugin, input::plugin, status::plugin));
    app.add_systems(OnExit(Screen::Loading), follow_link);
    super::run_systems_in_turn(&mut app);
    app.run();
    Ok(())
}

/// Is given each event whole.
struct Console;

impl io::Write for Console {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        page::log(String::from_utf8_lossy(line).trim_end());
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn log_to_console(level: Option<LevelFilter>) {
    let ours = Targets::new().with_target("ur", level.unwrap_or(LevelFilter::WARN));
    let lines = fmt::layer().without_time().with_ansi(false).with_writer(|| Console);
    tracing_subscriber::registry().with(lines).with(ours.with_default(LevelFilter::ERROR)).init();
}

/// Does what the page's address asks for: opens a game or an agent, or goes into a room.
fn follow_link(
    mut intents: MessageWriter<Intent>,
    (opening, launch): (Res<Opening>, Res<Launch>),
    (mut connecting, mut pages): (ResMut<Connecting>, ResMut<Pages>),
) {
    if crate::archive::share::text_of(&opening.fragment).is_some() {
        intents.write(Intent::Import(Source::Text(opening.fragment.clone()), None));
    }
    let own_server = page::address()
        .parse::<Address>()
        .ok()
        .filter(|_| opening.is_server || opening.room.is_some());
    if let Some(server) = own_server.as_ref().filter(|_| connecting.address.is_empty()) {
        connecting.address = server.to_string();
    }
    let (server, name) = match own_server.zip(opening.room.as_ref()) {
        Some((server, room)) => {
            let known = Identity::all(&launch.folder)
                .into_iter()
                .find(|known| known.server == server && !known.bot);
            let name = known.map_or_else(|| Identity::made_up_name("guest"), |known| known.name);
            (server.link_to(room), name.to_string())
        }
        None if opening.was_online => (connecting.address.clone(), connecting.name.clone()),
        None => return,
    };
    connecting.name.clone_from(&name);
    pages.push(Page::Online(OnlinePage::Lobby));
    intents
        .write(OnlineIntent::Connect(SignIn { server: Some(server), name, password: None }).into());
}
