//! A server that runs inside the window. A browser cannot listen, and so has none.

use anyhow::Result;

use crate::app::launch::Launch;
#[cfg(not(target_family = "wasm"))]
pub use crate::server::Server;

#[cfg(not(target_family = "wasm"))]
pub fn start(launch: &Launch) -> Result<Server> {
    use crate::server::{Config, Limits, web::beside_the_program};

    let (listen, folder) = (launch.listen, launch.folder.clone());
    let (database, web) = (folder.server(), beside_the_program());
    Ok(Server::start(Config { listen, database, folder, web, limits: Limits::default() })?)
}

#[cfg(target_family = "wasm")]
pub enum Server {}

#[cfg(target_family = "wasm")]
impl Server {
    pub fn url(&self) -> String {
        match *self {}
    }

    pub fn url_here(&self) -> String {
        match *self {}
    }
}

#[cfg(target_family = "wasm")]
pub fn start(_: &Launch) -> Result<Server> {
    anyhow::bail!("a browser cannot be a server")
}
