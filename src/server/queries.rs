//! Answers queries, and does the other slow work that a connection asks for.

use std::sync::Arc;

use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use unicode_normalization::UnicodeNormalization;

use super::{
    Shared, arena,
    database::{
        self, history,
        players::{self, PlayerId},
        ratings,
    },
    gate::{Act, Source},
};
use crate::{
    games::Rules,
    online::protocol::{Answer, Code, GameFilter, Query, Refusal, name_key},
};

const PASSWORD_LENGTHS: std::ops::RangeInclusive<usize> = 8..=200;

pub struct Asker {
    pub source: Source,
    /// With the token that they signed in by.
    pub player: Option<(PlayerId, String)>,
}

/// Keyboards differ in how they spell an accent.
fn spelled(password: &str) -> String {
    password.nfkc().collect()
}

/// The player whose name and password these are. `None` if no one has the name.
pub async fn verify(
    shared: &Shared,
    source: Source,
    name: String,
    password: &str,
) -> Result<Option<PlayerId>, Refusal> {
    shared.gate.admit_password(name_key(&name), source)?;
    let password = spelled(password);
    let check = move |db: &rusqlite::Connection| {
        let Some(account) = players::find(db, &name)? else { return Ok(None) };
        let hash = account.password.as_deref().and_then(|hash| PasswordHash::new(hash).ok());
        match hash.is_some_and(|hash| {
            Argon2::default().verify_password(password.as_bytes(), &hash).is_ok()
        }) {
            true => Ok(Some(account.id)),
            false => Err(Code::BadPassword
                .because(format!("that is not the password of `{}`", account.name))
                .into()),
        }
    };
    shared.store.read(check).await
}

pub async fn answer(shared: &Shared, asker: &Asker, query: Query) -> Result<Answer, Refusal> {
    let (store, player) = (&shared.store, asker.player.as_ref().map(|player| player.0));
    let signed_in =
        || asker.player.clone().ok_or_else(|| Code::Forbidden.because("a visitor can only look"));
    Ok(match query {
        Query::Player { name } => Answer::Player(
            store.read(move |db| Ok(history::profile(db, &players::by_name(db, &name)?)?)).await?,
        ),
        Query::Games(filter) => {
            let filter = GameFilter { rules: filter.rules.map(Rules::without_opening), ..filter };
            Answer::Games(store.read(move |db| history::page(db, &filter, player)).await?)
        }
        Query::Record { game } => {
            Answer::Record { record: store.read(move |db| history::record(db, &game)).await? }
        }
        Query::Leaderboard { rules } => Answer::Leaderboard(
            store.read(move |db| Ok(ratings::leaderboard(db, rules.without_opening())?)).await?,
        ),
        Query::Arena { rules } => Answer::Arena(
            store
                .read(move |db| Ok(database::arena::standings(db, rules.without_opening())?))
                .await?,
        ),
        Query::Download { rules, name } => {
            store
                .read(move |db| {
                    let (agent, _) = database::arena::find(db, rules.without_opening(), &name)?;
                    Ok(Answer::Download {
                        file: database::arena::file(db, agent.id)?.unwrap_or_default(),
                        name: agent.name,
                    })
                })
                .await?
        }
        Query::Upload { rules, file } => {
            upload(shared, asker.source, signed_in()?.0, rules.without_opening(), file).await?
        }
        Query::Withdraw { rules, name } => {
            let (player, _) = signed_in()?;
            store
                .write(move |db| match database::arena::find(db, rules.without_opening(), &name)? {
                    (agent, owner) if owner == player => {
                        database::arena::withdraw(db, agent.id)?;
                        Ok(Answer::Withdraw { name: agent.name })
                    }
                    (agent, _) => Err(Code::Forbidden
                        .because(format!("`{}` is not yours", agent.name))
                        .into()),
                })
                .await?
        }
        Query::SetPassword { password } => {
            set_password(shared, asker.source, signed_in()?, spelled(&password)).await?
        }
        Query::DeleteMe => {
            let (player, _) = signed_in()?;
            store.write(move |db| Ok(players::delete(db, player)?)).await?;
            Answer::DeleteMe
        }
    })
}

async fn upload(
    shared: &Shared,
    source: Source,
    owner: PlayerId,
    rules: Rules,
    text: String,
) -> Result<Answer, Refusal> {
    let gate = Arc::clone(&shared.gate);
    gate.check_disk().and_then(|()| gate.admit(Act::Upload, source))?;
    if text.len() > gate.limits.agent_bytes() {
        return Err(Code::TooLarge.because(format!(
            "the agent is over this arena's limit of {} kB",
            gate.limits.agent_size
        )));
    }
    let text = text.trim_start_matches('\u{feff}').to_owned();
    let (file, text) = shared.store.read(move |_| Ok((arena::admit(&text, rules)?, text))).await?;
    let name = shared
        .store
        .write(move |db| database::arena::enter(db, owner, rules, (&file, &text), &gate.limits))
        .await?;
    shared.arena.nudge();
    Ok(Answer::Upload { name, rules })
}

async fn set_password(
    shared: &Shared,
    source: Source,
    (player, token): (PlayerId, String),
    password: String,
) -> Result<Answer, Refusal> {
    shared.gate.admit(Act::Guess, source)?;
    if !PASSWORD_LENGTHS.contains(&password.chars().count()) {
        let [fewest, most] = [PASSWORD_LENGTHS.start(), PASSWORD_LENGTHS.end()];
        return Err(
            Code::BadPassword.because(format!("a password has {fewest} to {most} characters"))
        );
    }
    let hash = move |_: &rusqlite::Connection| {
        let hash = Argon2::default().hash_password(password.as_bytes());
        Ok(hash
            .map_err(|cause| {
                Code::Storage.because(format!("the password cannot be kept: {cause}"))
            })?
            .to_string())
    };
    let hash = shared.store.read(hash).await?;
    shared.store.write(move |db| Ok(players::set_password(db, player, &hash, &token)?)).await?;
    Ok(Answer::SetPassword)
}
