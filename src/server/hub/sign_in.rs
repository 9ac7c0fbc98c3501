//! Lets a connection in, and shows it out if its player is changed.

use tokio::sync::{mpsc, oneshot};

use super::{
    Hub,
    peers::{Peer, PeerId},
};
use crate::{
    online::protocol::{Code, Hello, Message, PlayerName, Refusal, VERSION, Welcome},
    server::{
        database::{
            Failure, Outcome, games,
            players::{self, Account, Kind, PlayerId},
        },
        gate::{Act, Source},
    },
    suggest::excerpt,
};

const TOKEN_LENGTHS: std::ops::RangeInclusive<usize> = 32..=128;

pub struct Arrival {
    pub peer: PeerId,
    pub source: Source,
    pub hello: Hello,
    /// The player whose password came with it.
    pub verified: Option<PlayerId>,
    pub sender: mpsc::Sender<String>,
    pub reply: oneshot::Sender<Result<Option<PlayerId>, Refusal>>,
}

impl Hub {
    pub(super) fn admit(
        &mut self,
        Arrival { peer: id, source, hello, verified, sender, reply }: Arrival,
    ) -> rusqlite::Result<()> {
        let account = match Failure::split(self.identify(&hello, verified, source))? {
            Ok(account) => account,
            Err(refusal) => {
                let _ = reply.send(Err(refusal));
                return Ok(());
            }
        };
        let mut peer = Peer::new(source, sender, self.gate.messages());
        (peer.player, peer.client, peer.wants_moves) =
            (account.clone().zip(hello.token), hello.client, hello.moves);
        if let Some(earlier) = self.peers.forerunner(&peer) {
            self.part_with(earlier, None)?;
        }
        let (player, mut games) = (peer.player_id(), Vec::new());
        if let Some(player) = player {
            games = games::under_way_for(&self.db, player)?;
            let began_by = peer.client.as_ref().filter(|_| hello.again);
            games.retain(|game| {
                self.games.get(game).is_some_and(|live| live.awaits(player, began_by))
            });
        }
        self.peers.add(id, peer);
        let welcome = Welcome {
            version: VERSION,
            has_password: account.as_ref().is_some_and(|account| account.password.is_some()),
            name: account.map(|account| account.name),
            games,
            solved: self.bots.solved(),
            upload_limit: self.gate.limits.agent_bytes(),
        };
        self.peers.send(id, &Message::Welcome(welcome));
        self.after_commit.push(Box::new(move || _ = reply.send(Ok(player))));
        Ok(())
    }

    /// `None` for a visitor.
    fn identify(
        &self,
        hello: &Hello,
        verified: Option<PlayerId>,
        source: Source,
    ) -> Outcome<Option<Account>> {
        let token = match &hello.token {
            None if hello.name.is_none() => return Ok(None),
            Some(token) if TOKEN_LENGTHS.contains(&token.len()) => token,
            _ => {
                return Err(Code::BadToken
                    .because("a player needs a token, which is 32 to 128 random characters")
                    .into());
            }
        };
        let (db, known) = (&self.db, players::of_token(&self.db, token)?);
        let mut account = match (verified, known, &hello.name) {
            (Some(player), ..) => players::by_id(db, player)?,
            (None, Some((player, days)), _) if days >= self.gate.limits.token_days.into() => {
                let refusal = match players::by_id(db, player)?.password {
                    Some(_) => {
                        Code::PasswordNeeded.because("your token has expired; give your password")
                    }
                    None => Code::BadToken.because(
                        "your token has expired, and the name has no password; choose another",
                    ),
                };
                return Err(refusal.into());
            }
            (None, Some((player, _)), _) => players::by_id(db, player)?,
            (None, None, Some(name)) if !hello.again => self.register(name, source)?,
            (None, None, _) => {
                return Err(Code::BadToken.because("this server does not know your token").into());
            }
        };
        account.check_standing()?;
        if hello.bot && !account.is_bot() && games::has_played(db, account.id)? {
            let cause =
                format!("`{}` has played as a person, so a bot needs another name", account.name);
            return Err(Code::Conflict.because(cause).into());
        }
        // Most sign-ins write nothing, and so succeed on a full disk.
        if known != Some((account.id, 0)) {
            players::keep_token(db, token, account.id)?;
        }
        if hello.bot && !account.is_bot() {
            players::mark_as_bot(db, account.id)?;
            account.kind = Kind::Bot;
        }
        Ok(Some(account))
    }

    fn register(&self, typed: &str, source: Source) -> Outcome<Account> {
        let name: PlayerName = typed.parse().map_err(|why| {
            Code::BadName.because(format!("`{}` is refused: {why}", excerpt(typed)))
        })?;
        players::check_free(&self.db, &name, None)?;
        self.gate.admit(Act::NewName, source)?;
        Ok(players::add(&self.db, &name, Kind::Person)?)
    }

    /// The operator's commands write to the database from another process.
    pub(super) fn check_players(&mut self) -> rusqlite::Result<()> {
        let revision = players::revision(&self.db)?;
        if std::mem::replace(&mut self.revision, revision) == revision {
            return Ok(());
        }
        let mut partings = Vec::new();
        for (id, peer) in self.peers.iter() {
            let Some((known, token)) = &peer.player else { continue };
            let account = players::by_id(&self.db, known.id)?;
            if let Err(refusal) = account.check_standing() {
                partings.push((id, refusal));
            } else if account.password != known.password
                && players::of_token(&self.db, token)?.is_none()
            {
                partings.push((
                    id,
                    Code::BadToken.because("the password has been changed on another device"),
                ));
            } else if account.name != known.name {
                partings.push((
                    id,
                    Code::Reconnect.because(format!("your name is now `{}`", account.name)),
                ));
            }
        }
        partings.into_iter().try_for_each(|(id, refusal)| self.part_with(id, Some(refusal)))?;
        self.games.values_mut().try_for_each(|live| live.refresh_names(&self.db))
    }
}
