//! Chooses the moves of the seats that the server plays. A bot is shown a position and a roll, and
//! never the secret of the dice.

use std::{
    collections::HashMap,
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use async_channel::Sender;
use bevy_tasks::block_on;
use rusqlite::Connection;

use super::{
    arena,
    database::{
        self, Outcome,
        players::{self, Account, Kind, PlayerId},
    },
    hub::Input,
    store::Store,
    threads::{self, Priority},
};
use crate::{
    agents::{
        Mind, Playable,
        library::{self, CHAMPION},
    },
    ai::Agent,
    entropy::fresh_seed,
    games::{Move, Position, Rules, ur::solve::Solution, with_game},
    online::protocol::{Code, GameId, OWN_BOT},
    rules::{Game, Seat, chance::Seed, notation::Notation},
    suggest::by_name,
};

const MOST_THREADS: usize = 4;
/// Of the arena's agents, on each thread.
const MOST_REMEMBERED: usize = 16;

pub struct Turn {
    pub game: GameId,
    pub number: u32,
    pub seat: Seat,
    /// Whoever began in that seat. The lowest rung plays on for a person.
    pub player: Account,
    pub rules: Rules,
    pub position: Position,
    pub roll: u8,
}

pub struct Bots {
    turns: Sender<Turn>,
    solutions: Arc<[Solution]>,
}

impl Bots {
    pub fn start(store: Store, solutions: Vec<Solution>, movetime: u64) -> io::Result<Self> {
        let ((turns, waiting), solutions) =
            (async_channel::unbounded::<Turn>(), Arc::from(solutions));
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        for _ in 0..cores.min(MOST_THREADS) {
            let (waiting, store, solutions) =
                (waiting.clone(), store.clone(), Arc::clone(&solutions));
            let mut thinker = Thinker { store, solutions, movetime, minds: HashMap::new() };
            threads::spawn("bots", Priority::Low, move || {
                while let Some(turn) = waiting.recv_blocking().ok().filter(|_| !waiting.is_closed())
                {
                    thinker.play(turn);
                }
            })?;
        }
        Ok(Self { turns, solutions })
    }

    pub fn ask(&self, turn: Turn) {
        let _ = self.turns.try_send(turn);
    }

    pub fn solved(&self) -> Vec<Rules> {
        self.solutions.iter().map(|solution| solution.rules().into()).collect()
    }

    /// A rung of the ladder, or with its owner's name an agent in the arena.
    pub fn find(&self, db: &Connection, rules: Rules, name: &str) -> Outcome<Account> {
        let name = name.strip_suffix(OWN_BOT).unwrap_or(name);
        if name.contains('@') {
            return Ok(database::arena::find(db, rules, name)?.0);
        }
        let rung = by_name("bot", name, rules.facts().ladder, |rung| rung)
            .map_err(|why| Code::NotFound.because(why))?;
        let agent = library::built_in(rules.game(), rung).filter(|agent| agent.file.plays(rules));
        let agent =
            agent.ok_or_else(|| Code::Conflict.because(format!("`{rung}` cannot play {rules}")))?;
        if agent.file.mind.needs_table() && solution_for(&self.solutions, rules).is_none() {
            let cure = format!(
                "`{rung}` needs a table that this server lacks; its operator can run `ur solve --rules {rules}`"
            );
            return Err(Code::NotFound.because(cure).into());
        }
        Ok(players::own_bot(db, rung)?)
    }
}

fn solution_for(solutions: &[Solution], rules: Rules) -> Option<&Solution> {
    solutions.iter().find(|solution| rules.ur().is_some_and(|rules| solution.serves(rules)))
}

struct Thinker {
    store: Store,
    solutions: Arc<[Solution]>,
    movetime: u64,
    minds: HashMap<PlayerId, Mind>,
}

impl Thinker {
    fn play(&mut self, turn: Turn) {
        let chosen = catch_unwind(AssertUnwindSafe(|| self.choose(&turn))).ok().flatten();
        let Turn { game, number, seat, rules, position, roll, .. } = turn;
        // A game must go on, whatever has become of the agent.
        if let Some(chosen) = chosen.or_else(|| rules.moves(&position, roll).next()) {
            self.store.tell(Input::BotMove {
                game,
                number,
                seat,
                name: rules.write_move(&position, roll, chosen),
            });
        }
    }

    fn choose(&mut self, turn: &Turn) -> Option<Move> {
        let Account { id, kind, .. } = turn.player;
        if kind == Kind::Arena && !self.minds.contains_key(&id) {
            if self.minds.len() >= MOST_REMEMBERED {
                self.minds.clear();
            }
            self.minds.extend(
                block_on(arena::load(&self.store, id, self.movetime)).map(|mind| (id, mind)),
            );
        }
        let (rules, solution) = (turn.rules, solution_for(&self.solutions, turn.rules));
        let with = |mind: &Mind| with_game!(rules, game => choose_in(game, mind, solution, turn));
        let built_in = |name: &str| with(&library::built_in(rules.game(), name)?.file.mind);
        match turn.player.name.strip_suffix(OWN_BOT) {
            Some(rung) => built_in(rung).or_else(|| built_in(CHAMPION)),
            None => {
                self.minds.get(&id).and_then(with).or_else(|| built_in(rules.facts().ladder[0]))
            }
        }
    }
}

/// On this thread alone, so that a search keeps its low priority.
fn choose_in<G: Playable>(
    game: G,
    mind: &Mind,
    solution: Option<&Solution>,
    turn: &Turn,
) -> Option<Move> {
    let position = game.own_position(&turn.position);
    let moves = game.moves(position, game.own_roll(turn.roll));
    let chosen =
        G::bot(mind, solution)?.choose(&game, position, moves, &mut Seed(fresh_seed()).stream())?;
    Some(game.any_move(chosen))
}
