use bevy::{prelude::*, time::TimeUpdateStrategy};

use super::{Bare, FRAME, Heard, SEED};
use crate::{
    agents::library::HUMAN,
    ai::fixture::GameResult,
    app::{
        board::{BoardPiece, Die, Rosette},
        current::CurrentGame,
        intent::Intent,
        movement::Walk,
        picking::Picks,
        states::{Pause, Phase, Screen},
        turn::{Mover, Turn},
    },
    archive::settings::Pace,
    games::{
        Move,
        ur::{HAND, RuleSet, Ur},
    },
    rules::{
        Game,
        chance::{Chance, Draw, Seed, Stream},
        facts::Described,
        picture::{Pictured, Piece},
    },
    testing::ur_bot,
};

fn in_order(mut pieces: Vec<Piece>) -> Vec<Piece> {
    pieces.sort_by_key(|piece| (piece.spot, piece.seat));
    pieces
}

impl Bare {
    pub(super) fn all<C: Component>(&self) -> Vec<&C> {
        self.app.world().iter_entities().filter_map(|entity| entity.get::<C>()).collect()
    }

    fn pieces(&self) -> Vec<Piece> {
        in_order(self.all::<BoardPiece>().iter().map(|piece| piece.0).collect())
    }

    /// The position that the entities show, which must be the session's.
    #[track_caller]
    pub(super) fn shown(&self) -> String {
        let (session, text) = (self.session(), self.session().write_position());
        assert_eq!(self.pieces(), in_order(session.game().pieces(session.position())), "{text}");
        assert!(session.is_over() || self.get::<Turn>().seat == session.to_move(), "{text}");
        text
    }

    /// A click on a square of the mover's route in Ur.
    pub(super) fn on_square(&self, square: u8) -> Intent {
        let (rules, position) = self.current().ur().unwrap();
        Intent::Pick(rules.spot(position.turn(), square, 0))
    }

    /// Makes a move by its clicks.
    pub(super) fn make(&mut self, chosen: Move) {
        let clicks = self.current().rules().gesture(self.current().position(), chosen).clicks;
        clicks.iter().for_each(|spots| self.send(Intent::Pick(spots[0])));
    }

    pub(super) fn awaits_choice(&self) -> bool {
        self.phase() == Some(Phase::Choosing) && self.current().is_persons_turn()
    }

    pub(super) fn plays(&self) -> Vec<(u8, Move)> {
        self.session().plays().iter().map(|play| (play.roll, play.chosen)).collect()
    }

    /// One frame, in which a person whose turn it is rolls, or clicks on a marked spot at random.
    pub(super) fn act(&mut self, noise: &mut Stream) {
        let targets = self.get::<Picks>().targets();
        if self.awaits_choice() {
            let spots = targets[noise.below(targets.len())];
            self.send(Intent::Pick(spots[noise.below(spots.len())]));
        } else if self.phase() == Some(Phase::AwaitingRoll) && self.current().is_persons_turn() {
            self.send(Intent::Roll);
        } else {
            self.frames(1);
        }
    }

    /// Plays the game to its end beside the pure rules, with `meddle` before each frame.
    pub(super) fn play_out(&mut self, mut meddle: impl FnMut(&mut Self)) {
        let (rules, mut noise) = (self.current().rules(), Seed(1).stream());
        let (mut pure, mut checked) = (*self.current().position(), self.plays().len());
        while self.phase() != Some(Phase::Over) {
            meddle(self);
            self.act(&mut noise);
            if self.session().plays().len() > checked && self.all::<Walk>().is_empty() {
                for play in &self.session().plays()[checked..] {
                    assert!(rules.moves(&pure, play.roll).any(|legal| legal == play.chosen));
                    (pure, checked) = (rules.play(&pure, play.chosen), checked + 1);
                }
                assert_eq!(*self.current().position(), pure);
                self.shown();
            }
        }
        assert!(rules.outcome(&pure).is_some());
    }

    /// Plays on until the frame in which the game is in `phase`, with some rolls behind it.
    pub(super) fn reach(&mut self, phase: Phase) {
        let mut noise = Seed(1).stream();
        while self.plays().len() < 12 || self.phase() != Some(phase) {
            self.act(&mut noise);
        }
    }

    #[track_caller]
    pub(super) fn assert_rolls_are_the_seeds(&self) {
        let mut dice = Chance::of_game(Seed(SEED), 0).dice().stream();
        for (roll, _) in self.plays() {
            assert_eq!(roll, self.current().rules().roll(&mut dice));
        }
    }
}

pub(super) const PHASES: [Phase; 5] =
    [Phase::AwaitingRoll, Phase::Rolling, Phase::Choosing, Phase::Moving, Phase::Passing];

#[test]
fn the_entities_equal_the_pure_position_after_every_move() {
    let mut game = Bare::new();
    let lineups = [[HUMAN, HUMAN], [HUMAN, "greedy"], ["random", HUMAN], ["aggressive", "evolved"]];
    for set in RuleSet::ALL {
        for (players, counters) in lineups.into_iter().zip([1, 3, 5, 7]) {
            let pace = if counters < 5 { Pace::Normal } else { Pace::Instant };
            game.configure(|settings| settings.pace = pace);
            game.start(set.standard().with_counters(counters).unwrap(), players);
            game.play_out(|_| {});
        }
    }
}

#[test]
fn two_computers_play_the_very_game_that_the_lab_does() {
    let mut game = Bare::new();
    let (rules, names) = (RuleSet::Blitz.standard(), ["cautious", "bespoke"]);
    let players = names.map(ur_bot);
    let mut expected = Vec::new();
    GameResult::play(&rules, players.each_ref(), Seed(SEED), 0, |_, roll, chosen| {
        expected.push((roll, Move::Ur(chosen)));
    });
    game.start(rules, names);
    game.play_out(|_| {});
    assert_eq!(game.plays(), expected);
}

#[test]
fn the_dice_show_the_roll() {
    let mut game = Bare::new();
    game.start(Ur::default().with_counters(2).unwrap(), [HUMAN, "rush"]);
    game.play_out(|game| {
        let marked = game.all::<Die>().iter().filter(|die| die.face == 1).count();
        assert!(game.session().roll().is_none_or(|roll| usize::from(roll) == marked));
    });
}

#[test]
fn a_hail_of_keys_and_clicks_rolls_and_moves_once_a_turn() {
    let mut game = Bare::new();
    let mut noise = Seed(2).stream();
    game.start(Ur::default().with_counters(3).unwrap(), [HUMAN, "greedy"]);
    game.play_out(|game| {
        let mut spot = || [noise.below(8) as i8, noise.below(9) as i8 - 3];
        let hail = (0..6).flat_map(|_| {
            [
                Intent::Roll,
                Intent::Skip,
                Intent::Throw(4),
                Intent::Pick(spot()),
                Intent::Drop(spot(), spot()),
            ]
        });
        game.app.world_mut().write_message_batch(hail);
    });
    game.assert_rolls_are_the_seeds();
}

#[test]
fn a_click_during_the_roll_is_not_kept_for_later() {
    let mut game = Bare::new();
    game.start(Ur::default(), [HUMAN, HUMAN]);
    game.send(Intent::Roll);
    game.frames(1);
    while game.phase() == Some(Phase::Rolling) {
        game.send(game.on_square(HAND));
    }
    game.frames(50);
    assert_eq!((game.phase(), game.plays().len()), (Some(Phase::Choosing), 0));
}

#[test]
fn a_click_skips_what_is_in_motion_and_changes_nothing_else() {
    let [patient, hasty] = [false, true].map(|skips| {
        let (mut game, mut frames) = (Bare::new(), 0);
        game.start(Ur::default().with_counters(2).unwrap(), ["greedy", "random"]);
        game.play_out(|game| {
            frames += usize::from(
                game.get::<crate::app::save_queue::SaveQueue>().is_idle()
                    && game.phase() == Some(Phase::AwaitingRoll),
            );
            game.app.world_mut().write_message_batch(skips.then_some(Intent::Skip));
        });
        (game.plays(), frames)
    });
    assert_eq!(hasty.0, patient.0);
    assert!(2 * hasty.1 < patient.1, "{} frames against {}", hasty.1, patient.1);
}

#[test]
fn one_click_skips_all_of_the_computers_turn_and_none_of_the_players() {
    let mut game = Bare::new();
    game.start(Ur::default(), [HUMAN, "greedy"]);
    let mut noise = Seed(1).stream();
    for _ in 0..12 {
        game.app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        while game.get::<Turn>().seat == 0 || game.phase() != Some(Phase::Rolling) {
            game.act(&mut noise);
        }
        // With time standing still, only the skip can bring the turn back.
        game.app.insert_resource(TimeUpdateStrategy::ManualDuration(default()));
        game.send(Intent::Skip);
        game.until(|game| game.get::<Turn>().seat == 0);
        game.frames(5);
        game.send(Intent::Roll);
        game.frames(20);
        assert_eq!(game.phase(), Some(Phase::Rolling));
    }
}

#[test]
fn at_the_instant_pace_every_roll_that_is_shown_is_the_shown_players_own() {
    let mut game = Bare::new();
    game.configure(|settings| settings.pace = Pace::Instant);
    game.start(Ur::default(), [HUMAN, "greedy"]);
    let check = |mover: Mover, current: Res<CurrentGame>| {
        let session = current.session();
        let made = session.roll().map(|roll| (session.to_move(), roll));
        let made = made.or(session.plays().last().map(|play| (play.seat, play.roll)));
        assert!(
            mover.shown_roll(&current).is_none_or(|roll| made == Some((mover.turn.seat, roll)))
        );
    };
    game.play_out(|game| game.app.world_mut().run_system_cached(check).unwrap());
}

#[test]
fn a_move_keeps_its_author_when_the_seat_changes_hands() {
    let mut game = Bare::new();
    game.start(Ur::default(), [HUMAN, "greedy"]);
    game.reach_choice(1);
    let index = game.session().plays().iter().rposition(|play| play.seat == 1).unwrap();
    game.seat(1, "rush");
    let mut game = game.relaunch();
    game.continue_latest();
    assert_eq!((game.current().author(index), game.current().title(1)), ("Greedy", "Rush"));
}

#[test]
fn a_counter_that_cannot_move_says_why() {
    let mut game = Bare::new();
    game.start(Ur::default(), [HUMAN, HUMAN]);
    game.send(Intent::Roll);
    game.until(|game| game.phase() == Some(Phase::Choosing));
    game.send(game.on_square(5));
    assert_eq!(game.get::<Heard>().refusals, ["You have no counter there."]);
}

#[test]
fn a_new_game_leaves_nothing_of_the_last_in_any_phase() {
    let mut game = Bare::new();
    let (same, other) = (RuleSet::Aseb.standard(), RuleSet::Masters.standard());
    let phases = PHASES.into_iter().chain([Phase::Over]);
    for (phase, next) in phases.flat_map(|phase| [(phase, same), (phase, other)]) {
        game.start(RuleSet::Aseb.standard(), ["greedy", "random"]);
        game.reach(phase);
        let people = [0, 1].map(|side| Intent::Seat(side, game.player(HUMAN)));
        game.app.world_mut().write_message_batch(people);
        game.app.world_mut().write_message(Intent::ChooseRules(next.into()));
        game.send(Intent::NewGame);
        game.frames(40);
        assert_eq!(game.shown(), next.start().to_string(), "{phase:?}");
        assert_eq!((game.session().roll(), game.plays().len()), (None, 0));
        assert_eq!(game.phase(), Some(Phase::AwaitingRoll));
        let counts =
            (game.all::<Rosette>().len(), game.all::<Die>().len(), game.all::<Walk>().len());
        assert_eq!(counts, (next.rosettes().len(), next.dice().count().into(), 0));
    }
}

#[test]
fn either_side_can_change_hands_at_any_moment_without_touching_the_dice() {
    let mut game = Bare::new();
    let mut noise = Seed(3).stream();
    game.start(RuleSet::Blitz.standard(), [HUMAN, HUMAN]);
    game.play_out(|game| {
        if noise.below(6) == 0 {
            let player = game.player([HUMAN, "rush", "random"][noise.below(3)]);
            game.app.world_mut().write_message(Intent::Seat(noise.below(2), player));
        }
    });
    game.assert_rolls_are_the_seeds();
}

#[test]
fn a_computer_that_is_unseated_while_it_thinks_does_not_move() {
    let mut game = Bare::new();
    game.start(Ur::default(), ["greedy", "greedy"]);
    game.reach(Phase::Choosing);
    let before = game.plays();
    game.seat(game.get::<Turn>().seat, HUMAN);
    game.frames(50);
    assert_eq!((game.phase(), game.plays()), (Some(Phase::Choosing), before));
}

#[test]
fn a_pause_or_a_visit_to_the_simulation_holds_the_game_in_any_phase() {
    for phase in PHASES {
        let mut game = Bare::new();
        game.start(Ur::default(), ["greedy", "random"]);
        game.reach(phase);
        game.send(Intent::Pause);
        game.frames(1);
        let held = (game.phase(), game.pieces(), game.session().roll());
        game.frames(50);
        game.send(Intent::OpenSimulation);
        game.until(|game| game.screen() == Screen::Simulation);
        game.send(Intent::LeaveSimulation);
        game.frames(50);
        assert_eq!(*game.get::<State<Pause>>().get(), Pause::Paused);
        assert_eq!((game.phase(), game.pieces(), game.session().roll()), held);

        let rolls = game.plays().len();
        game.send(Intent::Resume);
        game.until(|game| game.plays().len() == rolls + 3 && game.all::<Walk>().is_empty());
        game.shown();
        game.assert_rolls_are_the_seeds();
    }
}

#[test]
fn frames_are_asked_for_only_while_the_game_moves_by_itself() {
    let mut game = Bare::new();
    game.start(Ur::default(), [HUMAN, "greedy"]);
    game.rest();
    assert_eq!(game.phase(), Some(Phase::AwaitingRoll));
    game.send(Intent::Roll);
    game.frames(2);
    assert!(game.get::<Heard>().is_busy);
    game.rest();
    assert_eq!(game.get::<Turn>().seat, 0);
}
