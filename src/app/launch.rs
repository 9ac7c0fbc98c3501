//! What the command line decided.

use std::net::SocketAddr;

use bevy::prelude::*;

use crate::{
    games::{GameName, Rules},
    storage::DataFolder,
};

#[derive(Resource, Clone)]
pub struct Launch {
    pub folder: DataFolder,
    /// These overrule the remembered game and rules.
    pub game: Option<GameName>,
    pub rules: Option<Rules>,
    pub seed: u64,
    pub is_seed_chosen: bool,
    /// Where a server that is hosted from the window listens.
    pub listen: SocketAddr,
}
