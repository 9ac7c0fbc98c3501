//! One game between two agents, as part of a series.

pub use super::seating::Seating;
use super::{
    agent::Agent,
    ongoing::Ongoing,
    playout::{self, Played, Trail},
    stepwise::Stepwise,
};
use crate::rules::{
    Game, MOST_SEATS, Outcome, Seat,
    chance::{Chance, Seed},
};

/// One game of a duel.
#[derive(Debug)]
pub struct GameResult<G: Game> {
    pub index: u64,
    pub seating: Seating,
    pub played: Played<G>,
    /// A hash of all its moves, if it was watched and has no dice.
    pub fingerprint: Option<u64>,
}

impl<G: Game> GameResult<G> {
    #[inline]
    pub fn play<P: Agent<G>>(
        game: &G,
        players: [&P; 2],
        series: Seed,
        index: u64,
        watch: impl FnMut(&G::Position, G::Roll, G::Move),
    ) -> Self {
        Fixture::new(players, series, index).watched(game, watch)
    }

    /// The result of a game that is over. `watch` is shown each move.
    pub fn of(
        ongoing: Ongoing<G>,
        index: u64,
        watch: impl FnMut(&G::Position, G::Roll, G::Move),
    ) -> Self {
        let seating = ongoing.seating;
        let (played, fingerprint) = ongoing.finish(watch);
        Self { index, seating, played, fingerprint }
    }

    /// Which of the two players had this seat.
    pub fn player_in(&self, seat: Seat) -> usize {
        self.seating.player_in(seat)
    }

    /// Which of the two players won.
    pub fn winner(&self) -> Option<usize> {
        match self.played.outcome {
            Outcome::Won(seat) => Some(self.player_in(seat)),
            Outcome::Drawn => None,
        }
    }

    /// Which of the two players forfeited, and why.
    pub fn forfeit(&self) -> Option<(usize, &str)> {
        let forfeit = self.played.forfeit.as_ref()?;
        Some((self.player_in(forfeit.seat), &forfeit.reason))
    }
}

/// A game to be played.
pub struct Fixture<'a, P> {
    pub players: [&'a P; 2],
    pub series: Seed,
    pub index: u64,
    pub seating: Seating,
}

impl<'a, P> Fixture<'a, P> {
    /// The first player has the first seat if `index` is even.
    pub fn new(players: [&'a P; 2], series: Seed, index: u64) -> Self {
        Self { players, series, index, seating: Seating::alternate(index) }
    }

    /// Plays it in the plain simulator.
    #[inline]
    pub fn play<G: Game>(&self, game: &G) -> GameResult<G>
    where
        P: Agent<G>,
    {
        self.showing(game, |_, _, _| {})
    }

    /// Plays it, showing `watch` each move, and takes its fingerprint.
    #[inline]
    pub fn watched<G: Game>(
        &self,
        game: &G,
        mut watch: impl FnMut(&G::Position, G::Roll, G::Move),
    ) -> GameResult<G>
    where
        P: Agent<G>,
    {
        let mut trail = Trail::new(game);
        let result = self.showing(game, |position, roll, chosen| {
            trail.add(game, position);
            watch(position, roll, chosen);
        });
        trail.add(game, &result.played.last);
        GameResult { fingerprint: trail.0, ..result }
    }

    #[inline]
    fn showing<G: Game>(
        &self,
        game: &G,
        watch: impl FnMut(&G::Position, G::Roll, G::Move),
    ) -> GameResult<G>
    where
        P: Agent<G>,
    {
        let Self { players, series, index, seating } = *self;
        if players.iter().any(|player| player.outsider().is_some()) {
            return GameResult::of(self.with_outsiders(game), index, watch);
        }
        let seats: [_; MOST_SEATS] = std::array::from_fn(|seat| players[seating.player_in(seat)]);
        GameResult {
            index,
            seating,
            played: playout::play(game, seats, Chance::of_game(series, index), watch),
            fingerprint: None,
        }
    }

    #[cold]
    fn with_outsiders<G: Game>(&self, game: &G) -> Ongoing<G>
    where
        P: Agent<G>,
    {
        let going = Stepwise::opened(game.clone(), Chance::of_game(self.series, self.index));
        let mut ongoing = Ongoing::new(going, self.seating);
        while let Some(player) = ongoing.mover() {
            ongoing.step(self.players[player]);
        }
        ongoing
    }
}

/// A player whose game may have a faster simulator than the plain one. It must play the same games.
pub trait Contestant<G: Game>: Agent<G> + Sized {
    fn play_all(game: &G, fixtures: &[Fixture<Self>]) -> Vec<GameResult<G>> {
        fixtures.iter().map(|fixture| fixture.play(game)).collect()
    }

    /// The same games with their fingerprints, for a figure that repeated games would inflate.
    fn measure_all(game: &G, fixtures: &[Fixture<Self>]) -> Vec<GameResult<G>> {
        match game.has_dice() {
            true => Self::play_all(game, fixtures),
            false => fixtures.iter().map(|fixture| fixture.watched(game, |_, _, _| {})).collect(),
        }
    }
}
