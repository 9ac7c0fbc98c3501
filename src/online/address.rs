//! A server's address as people type or paste it.

use std::{fmt, str::FromStr};

use http::Uri;
use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::protocol::{SOCKET_PATH, room_code};
use crate::suggest::excerpt;

pub const USUAL_PORT: u16 = 4500;

/// In one spelling, such as `http://127.0.0.1:4500`, so that a token is found again by it.
#[derive(Clone, Debug, PartialEq, SerializeDisplay, DeserializeFromStr)]
pub struct Address(String);

/// An address, and the private room that a link to it leads into.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub server: Address,
    pub room: Option<String>,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("`{0}` is not a server's address, such as http://192.168.1.20:4500")]
pub struct NotAnAddress(String);

impl Address {
    pub fn socket(&self) -> String {
        format!("ws{}{SOCKET_PATH}", &self.0["http".len()..])
    }

    pub fn link_to(&self, code: &str) -> String {
        format!("{self}/?room={code}")
    }
}

impl FromStr for Link {
    type Err = NotAnAddress;

    fn from_str(typed: &str) -> Result<Self, NotAnAddress> {
        let text = typed.trim();
        let parse = || {
            let is_bare = !text.contains("://");
            let uri: Uri =
                if is_bare { format!("http://{text}") } else { text.into() }.parse().ok()?;
            let (scheme, implied) = match &*uri.scheme_str()?.to_lowercase() {
                "http" | "ws" => ("http", 80),
                "https" | "wss" => ("https", 443),
                _ => return None,
            };
            let (authority, host) =
                (uri.authority()?.as_str(), uri.host().filter(|host| !host.is_empty())?);
            let port = match authority.strip_prefix(host)? {
                "" if is_bare => USUAL_PORT,
                "" => implied,
                port => port.strip_prefix(':')?.parse().ok()?,
            };
            let host = if host.eq_ignore_ascii_case("localhost") {
                "127.0.0.1".into()
            } else {
                host.to_lowercase()
            };
            let port = if port == implied { String::new() } else { format!(":{port}") };
            let path = uri.path().trim_end_matches('/');
            let path = path.strip_suffix(SOCKET_PATH).unwrap_or(path);
            let mut parts = uri.query().into_iter().flat_map(|query| query.split('&'));
            let room = match parts.find_map(|part| part.strip_prefix("room=")) {
                Some(code) => Some(room_code(code.trim_end_matches('.'))?),
                None => None,
            };
            Some(Self { server: Address(format!("{scheme}://{host}{port}{path}")), room })
        };
        parse().ok_or_else(|| NotAnAddress(excerpt(text)))
    }
}

impl FromStr for Address {
    type Err = NotAnAddress;

    fn from_str(text: &str) -> Result<Self, NotAnAddress> {
        text.parse().map(|link: Link| link.server)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_has_one_spelling_however_it_is_typed() {
        for (typed, server, socket) in [
            (" LocalHost ", "http://127.0.0.1:4500", "ws://127.0.0.1:4500/ws"),
            ("ws://10.0.0.2:81/ws", "http://10.0.0.2:81", "ws://10.0.0.2:81/ws"),
            ("HTTPS://Example.org:443/ur/", "https://example.org/ur", "wss://example.org/ur/ws"),
            ("[::1]:9", "http://[::1]:9", "ws://[::1]:9/ws"),
        ] {
            let address: Address = typed.parse().unwrap();
            assert_eq!((&*address.to_string(), &*address.socket()), (server, socket));
        }
        for typed in ["", "ftp://a", "a b", "http://a:99999", "http://me@a", "a/?room=12"] {
            assert!(typed.parse::<Link>().is_err(), "{typed}");
        }
    }

    #[test]
    fn a_link_leads_back_to_its_room() {
        let server: Address = "https://example.org/ur".parse().unwrap();
        let link: Link = server.link_to("0042-1305").parse().unwrap();
        assert_eq!(link, Link { server, room: Some("0042-1305".into()) });
    }
}
