//! What a server allows. Each is a flag of `ur serve`.

use std::{net::IpAddr, num::NonZero, time::Duration};

use clap::{Parser, value_parser};

#[derive(Clone, Debug, Parser)]
#[command(about = None, long_about = None, next_help_heading = "Limits")]
pub struct Limits {
    /// Connections in all
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = value_parser!(u32).range(1..))]
    pub connections: u32,
    /// Connections from one address
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = value_parser!(u32).range(1..))]
    pub connections_per_address: u32,
    /// Open rooms and games under way that one address has begun
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(1..))]
    pub rooms_per_address: u32,
    /// HTTP requests and queries from one address, of which ten seconds' worth may come at once
    #[arg(long, value_name = "N", default_value = "100")]
    pub requests_per_second: NonZero<u32>,
    /// Refused messages on one connection, and those that are no part of a game; as above
    #[arg(long, value_name = "N", default_value = "20")]
    pub messages_per_second: NonZero<u32>,
    /// Passwords and room codes that one address may try
    #[arg(long, value_name = "N", default_value = "120")]
    pub guesses_per_minute: NonZero<u32>,
    /// New players from one address
    #[arg(long, value_name = "N", default_value = "1000")]
    pub names_per_hour: NonZero<u32>,
    /// Agents that one address may send to the arena
    #[arg(long, value_name = "N", default_value = "200")]
    pub uploads_per_hour: NonZero<u32>,
    /// The size of an agent file in the arena
    #[arg(long, value_name = "KB", default_value_t = 512, value_parser = value_parser!(u32).range(1..=16_384))]
    pub agent_size: u32,
    /// One player's agents in the arena
    #[arg(long, value_name = "N", default_value_t = 10)]
    pub agents_per_player: u32,
    /// The arena's agents in all; 0 closes it
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = value_parser!(u32).range(..=2_000))]
    pub agents: u32,
    /// How long an arena agent may search for each move
    #[arg(long, value_name = "MS", default_value_t = 100, value_parser = value_parser!(u64).range(1..=60_000))]
    pub bot_movetime: u64,
    /// How long a player without a clock has to come back
    #[arg(long, value_name = "SECONDS", default_value_t = 300, value_parser = value_parser!(u32).range(1..=604_800))]
    pub absence: u32,
    /// How long a client has to greet the server or to take a message; three times this in silence closes it
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = value_parser!(u32).range(1..=3_600))]
    pub patience: u32,
    /// How long a token lasts when it is not used
    #[arg(long, value_name = "DAYS", default_value_t = 730, value_parser = value_parser!(u32).range(2..))]
    pub token_days: u32,
    /// With less free disk than this, games go on but no new one begins
    #[arg(long, value_name = "MB", default_value_t = 32)]
    pub disk_reserve: u32,
    /// The address of a reverse proxy, whose X-Forwarded-For is believed
    #[arg(long, value_name = "ADDRESS")]
    pub proxy: Vec<IpAddr>,
    /// Another site whose pages may connect, such as https://example.org
    #[arg(long, value_name = "URL")]
    pub origin: Vec<String>,
}

impl Default for Limits {
    fn default() -> Self {
        Self::parse_from(["serve"])
    }
}

impl Limits {
    pub fn patience(&self) -> Duration {
        Duration::from_secs(self.patience.into())
    }

    pub fn absence(&self) -> Duration {
        Duration::from_secs(self.absence.into())
    }

    pub fn agent_bytes(&self) -> usize {
        (self.agent_size as usize) << 10
    }
}
