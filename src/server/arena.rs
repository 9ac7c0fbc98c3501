//! Plays the uploaded agents against each other in spare time, and ranks them.

use std::{
    collections::HashMap,
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    time::{Duration, Instant},
};

use async_channel::{Receiver, Sender};
use bevy_tasks::block_on;

use super::{
    database::{
        arena::{self as stored, Duel},
        players::PlayerId,
    },
    gate::Gate,
    store::Store,
    threads::{self, Priority},
};
use crate::{
    agents::{
        AgentFile, Mind, Playable,
        ladder::{self, Rating},
        library,
    },
    ai::{Agent, fixture::Fixture},
    entropy::fresh_seed,
    games::{Rules, with_game},
    lab::{
        duel::{nth_pair, pair_count},
        ratings,
        tally::{Seen, Tally},
    },
    online::protocol::{Code, Refusal},
    rules::chance::Seed,
    storage::document::Document,
};

/// A match has as many games as take about this long, within the range.
const MATCH_MICROSECONDS: u64 = 4_000_000;
const MATCH_GAMES: [u64; 2] = [10, 2_000];
/// The ranking is brought up to date this often while there are matches to play.
const ROUND: Duration = Duration::from_secs(2);
const WHILE_BUSY: Duration = Duration::from_millis(500);
const AFTER_A_FAILURE: Duration = Duration::from_secs(5);

pub struct Arena(Sender<()>);

impl Arena {
    pub fn start(store: Store, gate: Arc<Gate>) -> io::Result<Self> {
        let (nudge, nudges) = async_channel::bounded(1);
        threads::spawn("arena", Priority::Spare, move || Organiser { store, nudges, gate }.run())?;
        Ok(Self(nudge))
    }

    /// Says that there may be new matches to play.
    pub fn nudge(&self) {
        let _ = self.0.try_send(());
    }

    pub fn stop(&self) {
        self.0.close();
    }
}

/// Reads an agent that has been sent in. It is data, and can hold no command.
pub fn admit(text: &str, rules: Rules) -> Result<AgentFile, Refusal> {
    let refuse = |why: String| Code::BadAgent.because(why);
    let file = AgentFile::parse(text)
        .map_err(|flaw| refuse(format!("that is not an agent file: {flaw}")))?;
    file.check_rules(rules).map_err(|unfit| refuse(format!("`{}` {unfit}", file.name)))?;
    match library::built_in_part(&file.mind, rules) {
        Some(part) => Err(refuse(format!(
            "the arena is for agents of your own, and `{}` has {part}",
            file.name
        ))),
        None => Ok(file),
    }
}

/// An agent's mind with its search held to `movetime`. `None` once it has been withdrawn.
pub async fn load(store: &Store, agent: PlayerId, movetime: u64) -> Option<Mind> {
    let text = store.read(move |db| Ok(stored::file(db, agent)?)).await.ok()??;
    Some(AgentFile::parse(&text).ok()?.mind.within(movetime))
}

struct Organiser {
    store: Store,
    nudges: Receiver<()>,
    gate: Arc<Gate>,
}

/// One rule set's agents after the built-in one, which is `None`, and the match of each pair of them.
struct Field {
    rules: Rules,
    players: Vec<Option<PlayerId>>,
    /// In the order of [`nth_pair`].
    tallies: Vec<Tally>,
}

impl Field {
    fn new(rules: Rules, agents: Vec<PlayerId>, duels: Vec<Duel>) -> Self {
        let players: Vec<_> = [None].into_iter().chain(agents.into_iter().map(Some)).collect();
        let played: HashMap<_, _> =
            duels.into_iter().map(|duel| ([duel.rival, Some(duel.agent)], duel.tally)).collect();
        let tally = |pair| {
            played.get(&nth_pair(pair).map(|index| players[index])).copied().map(seen_from_rival)
        };
        let tallies =
            (0..pair_count(players.len())).map(|pair| tally(pair).unwrap_or_default()).collect();
        Self { rules, players, tallies }
    }

    fn games_by_player(&self) -> Vec<u64> {
        let mut games = vec![0; self.players.len()];
        for (pair, tally) in (0..).zip(&self.tallies) {
            nth_pair(pair).into_iter().for_each(|player| games[player] += tally.games);
        }
        games
    }

    /// The pairs that have not met. A newcomer meets the built-in agent first, and so is soon ranked.
    fn unplayed(&self) -> Vec<usize> {
        let mut pairs: Vec<_> =
            (0..self.tallies.len()).filter(|&pair| self.tallies[pair].games == 0).collect();
        pairs.sort_by_key(|&pair| nth_pair(pair as u64)[0]);
        pairs
    }

    /// Bradley-Terry ratings, placed so that the built-in agent has its rating on the ladder.
    fn ranking(&self) -> Vec<(PlayerId, Rating, u64)> {
        let fitted = ratings::fit(self.players.len(), &self.tallies);
        let known = ladder::rating(self.rules, &library::strongest_genome(self.rules.game()).name);
        let shift = known.map_or(0.0, |known| known.points - fitted[0].points);
        let rows = self
            .players
            .iter()
            .zip(&fitted)
            .zip(self.games_by_player())
            .filter(|(_, games)| *games > 0);
        rows.filter_map(|((&player, rating), games)| {
            Some((player?, Rating { points: rating.points + shift, ..*rating }, games))
        })
        .collect()
    }
}

fn seen_from_rival(tally: Tally) -> Tally {
    Tally { wins: [tally.wins[1], tally.wins[0]], ..tally }
}

impl Organiser {
    fn run(self) {
        while !self.nudges.is_closed() {
            match catch_unwind(AssertUnwindSafe(|| block_on(self.round()))) {
                Ok(Ok(true)) => {}
                Ok(Ok(false)) => _ = self.nudges.recv_blocking(),
                _ => std::thread::sleep(AFTER_A_FAILURE),
            }
        }
    }

    /// Gives every rule set some time, and returns whether any had a match to play.
    async fn round(&self) -> Result<bool, Refusal> {
        let mut has_played = false;
        for rules in self.store.read(|db| Ok(stored::rule_sets(db)?)).await? {
            let (agents, duels) = self
                .store
                .read(move |db| Ok((stored::entrants(db, rules)?, stored::duels(db, rules)?)))
                .await?;
            let mut field = Field::new(rules, agents, duels);
            let duels = self.play_some(&mut field).await;
            if duels.is_empty() {
                continue;
            }
            has_played = true;
            let ranking = field.ranking();
            self.store
                .write(move |db| {
                    duels.iter().try_for_each(|duel| stored::add_duel(db, duel))?;
                    Ok(ranking.into_iter().try_for_each(|(agent, rating, games)| {
                        stored::rank(db, agent, rating, games)
                    })?)
                })
                .await?;
        }
        Ok(has_played)
    }

    async fn play_some(&self, field: &mut Field) -> Vec<Duel> {
        let (began, mut duels) = (Instant::now(), Vec::new());
        for pair in field.unplayed() {
            let [rival, Some(agent)] = nth_pair(pair as u64).map(|index| field.players[index])
            else {
                continue;
            };
            let rivals_mind = match rival {
                Some(rival) => load(&self.store, rival, self.gate.limits.bot_movetime).await,
                None => Some(library::strongest_genome(field.rules.game()).file.mind.clone()),
            };
            let minds =
                load(&self.store, agent, self.gate.limits.bot_movetime).await.zip(rivals_mind);
            let tally = minds.and_then(
                |minds| with_game!(field.rules, game => self.play(game, [&minds.0, &minds.1])),
            );
            if let Some(tally) = tally {
                field.tallies[pair] = seen_from_rival(tally);
                duels.push(Duel { agent, rival, tally });
            }
            if self.nudges.is_closed() || (began.elapsed() > ROUND && !duels.is_empty()) {
                break;
            }
        }
        duels
    }

    /// On fresh dice, and on this thread alone. `None` if the server stops first.
    fn play<G: Playable>(&self, game: G, minds: [&Mind; 2]) -> Option<Tally> {
        let bots = [G::bot(minds[0], None)?, G::bot(minds[1], None)?];
        let cost = bots.iter().map(Agent::microseconds_a_game).fold(1, u64::saturating_add);
        let games =
            (MATCH_MICROSECONDS / cost).clamp(MATCH_GAMES[0], MATCH_GAMES[1]).next_multiple_of(2);
        let (dice, mut tally, mut seen) = (Seed(fresh_seed()), Tally::default(), Seen::default());
        for index in (0..games).take_while(|_| !self.nudges.is_closed()) {
            let result = Fixture::new(bots.each_ref(), dice, index)
                .watched(&game, |_, _, _| self.give_way());
            seen.add(&mut tally, 0, &result);
        }
        (tally.games == games).then_some(tally)
    }

    /// A low priority is not enough, because a thread that is put off may hold a lock in the kernel.
    fn give_way(&self) {
        while self.gate.is_busy() && !self.nudges.is_closed() {
            std::thread::sleep(WHILE_BUSY);
        }
    }
}
