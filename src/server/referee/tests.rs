use std::time::{Duration, Instant};

use super::{Referee, TO_GET_READY, whole_second};
use crate::{
    archive::{collection::parse_game, form::Form},
    games::Rules,
    online::{
        game::OnlineGame,
        protocol::{Code, Command, Event, GameId, Offer, Reason, Seated, Start, Title, Verdict},
    },
    rules::{
        Game, Outcome, Seat,
        chance::{Draw, Seed},
        dice_seed::DiceSeed,
    },
    session::record::Fairness,
    testing::every_game,
};

const ABSENCE: Duration = Duration::from_secs(300);
const SECOND: Duration = Duration::from_secs(1);

struct Table {
    referee: Referee,
    now: Instant,
}

impl Table {
    /// `hosted` are the seats of the server's own bots.
    fn unsealed(rules: &str, clock: &str, hosted: &[Seat]) -> Self {
        let (rules, secret, now): (Rules, DiceSeed, _) =
            (rules.parse().unwrap(), Seed(7).into(), Instant::now());
        let player = |seat| Seated {
            name: Title::trimmed(&format!("p{seat}")),
            bot: false,
            hosted: hosted.contains(&seat),
            rating: None,
        };
        let (players, hash) =
            ((0..rules.seats()).map(player).collect(), rules.has_dice().then(|| secret.hash()));
        let start = Start {
            rules,
            clock: clock.parse().unwrap(),
            rated: true,
            time: whole_second(),
            players,
            hash,
        };
        Self { referee: Referee::begin(GameId::fresh(), start, secret, ABSENCE, now).unwrap(), now }
    }

    fn new(rules: &str, clock: &str, hosted: &[Seat]) -> Self {
        let mut table = Self::unsealed(rules, clock, hosted);
        let seats: Vec<_> =
            table.game().seats().filter(|&seat| table.game().owes_hash(seat)).collect();
        seats.iter().for_each(|&seat| {
            table.obey(seat, Command::Commit { hash: value(seat).hash() }).unwrap()
        });
        seats
            .iter()
            .for_each(|&seat| table.obey(seat, Command::Reveal { value: value(seat) }).unwrap());
        table
    }

    fn game(&self) -> &OnlineGame {
        &self.referee.game
    }

    fn obey(&mut self, seat: Seat, command: Command) -> Result<(), Code> {
        self.referee.obey(seat, command, self.now).map_err(|refusal| refusal.code)
    }

    fn wait(&mut self, time: Duration) {
        self.now += time;
        self.referee.pass_time(self.now);
    }

    fn play(&mut self) {
        let (game, moves) = (self.game(), self.game().session.moves());
        let name = game.write_move(moves[Seed(game.last.into()).stream().below(moves.len())]);
        self.referee.play(game.mover().unwrap(), game.turn.unwrap(), &name, self.now).unwrap();
    }

    fn get_under_way(mut self) -> Self {
        while !self.game().has_everyone_moved() {
            self.play();
        }
        self
    }

    fn offer(&mut self, seat: Seat, offer: Offer) -> Result<u32, Code> {
        self.obey(seat, Command::Offer { after: self.game().turn.unwrap(), offer })
            .map(|()| self.game().last)
    }

    fn ending(&self) -> Option<(Reason, Vec<Verdict>)> {
        self.game().end.as_ref().map(|end| (end.reason, end.results.clone()))
    }

    fn clocks(&self) -> Vec<u64> {
        self.referee.moment(None, self.now).clocks.unwrap().into()
    }
}

fn value(seat: Seat) -> DiceSeed {
    Seed(100 + seat as u64).into()
}

#[test]
fn every_game_is_rebuilt_from_its_events_and_its_record_is_checked() {
    for rules in every_game() {
        let mut table = Table::new(&rules.to_string(), "60+1", &[]);
        while table.ending().is_none() {
            table.play();
        }
        let sent: Vec<Event> =
            serde_json::from_str(&serde_json::to_string(&table.referee.events).unwrap()).unwrap();
        let copy = OnlineGame::of_events(table.game().id.clone(), &sent).unwrap();
        assert_eq!((&copy.session, copy.check_dice()), (&table.game().session, Ok(())));
        let (read, _) = parse_game(&Form::Json.write(&copy.saved(None)), None).unwrap();
        assert_eq!(read.session.plays(), copy.session.plays());
        assert_eq!(read.record().check_dice().unwrap() == Fairness::Verified, rules.has_dice());
    }
}

#[test]
fn no_number_is_taken_before_every_hash_and_each_changes_the_dice() {
    let mut table = Table::unsealed("finkel", "none", &[]);
    table.obey(0, Command::Commit { hash: value(0).hash() }).unwrap();
    assert_eq!(table.obey(0, Command::Reveal { value: value(0) }), Err(Code::Stale));
    assert_eq!(table.obey(0, Command::Commit { hash: value(5).hash() }), Err(Code::Stale));
    table.obey(1, Command::Commit { hash: value(1).hash() }).unwrap();
    assert_eq!(table.obey(1, Command::Reveal { value: value(5) }), Err(Code::Illegal));
    table.obey(0, Command::Reveal { value: value(0) }).unwrap();
    assert_eq!(table.game().turn, None);
    table.wait(TO_GET_READY);
    assert_eq!(table.ending(), Some((Reason::Void, vec![])));

    // As `printf %s "SECRET NUMBER NUMBER" | sha256sum` gives it.
    let [secret, one, other] = [0, 1, 2].map(|byte| DiceSeed([byte; 16]));
    assert_eq!(secret.mixed_with(&[one, other]).to_string(), "165e23e9d9822de95f62c9b5cc4c7bee");
}

#[test]
fn a_clock_runs_for_the_mover_gains_its_increment_and_ends_the_game() {
    let mut table = Table::new("connect4", "10+2", &[]);
    table.wait(3 * SECOND);
    table.play();
    table.wait(SECOND);
    assert_eq!(table.clocks(), [9_000, 9_000]);
    table.play();
    table.wait(Duration::from_millis(8_999));
    assert_eq!(table.ending(), None);
    table.now += Duration::from_millis(1);
    let late = Command::Move { after: table.game().turn.unwrap(), name: "4".into() };
    assert_eq!(table.obey(0, late), Err(Code::Stale));
    assert_eq!(table.ending(), Some((Reason::Time, vec![Verdict::Loss, Verdict::Win])));
    assert!(table.referee.is_rated() && table.clocks() == [0, 11_000]);
}

#[test]
fn the_clocks_stay_as_they_were_when_a_player_resigned() {
    let mut table = Table::new("connect4", "10+0", &[]);
    table.wait(3 * SECOND);
    table.obey(1, Command::Resign).unwrap();
    table.wait(SECOND);
    assert_eq!(table.clocks(), [7_000, 10_000]);
    assert!(
        table.ending() == Some((Reason::Resignation, vec![Verdict::Win, Verdict::Loss]))
            && !table.referee.is_rated()
    );
}

#[test]
fn clocks_stand_still_through_a_restart_until_the_mover_is_back() {
    let Table { referee, now } = Table::new("connect4", "10+0", &[]).get_under_way();
    let now = now + 1_000 * SECOND;
    let referee =
        Referee::restore(referee.game.id, referee.events, referee.secret, ABSENCE, now).unwrap();
    let mut table = Table { referee, now };
    table.wait(30 * SECOND);
    assert_eq!(table.clocks(), [10_000, 10_000]);
    table.referee.arrive(0, table.now);
    table.wait(SECOND);
    assert_eq!(table.clocks(), [9_000, 10_000]);
}

#[test]
fn a_win_is_claimed_only_after_the_absence_and_a_bot_claims_by_itself() {
    let mut table = Table::new("finkel", "none", &[]).get_under_way();
    table.referee.depart(1, true, table.now);
    table.wait(ABSENCE - SECOND);
    assert_eq!(table.referee.moment(Some(0), table.now).claim_in, Some(1_000));
    assert_eq!(table.obey(0, Command::Claim), Err(Code::Conflict));
    table.wait(SECOND);
    assert_eq!(
        (table.obey(0, Command::Claim), table.ending()),
        (Ok(()), Some((Reason::Absence, vec![Verdict::Win, Verdict::Loss])))
    );

    let mut table = Table::new("finkel", "none", &[0]).get_under_way();
    table.referee.depart(1, false, table.now);
    table.wait(ABSENCE);
    assert_eq!(table.ending(), Some((Reason::Absence, vec![Verdict::Win, Verdict::Loss])));
}

#[test]
fn a_game_that_is_left_before_each_side_has_moved_or_by_everyone_is_void() {
    let void = Some((Reason::Void, vec![]));
    let mut table = Table::new("othello", "60+0", &[]);
    table.play();
    table.referee.depart(1, false, table.now);
    assert_eq!(table.ending(), None);
    table.wait(60 * SECOND);
    assert!(table.ending() == void && !table.referee.is_rated());

    let mut table = Table::new("othello", "none", &[]);
    table.referee.depart(0, true, table.now);
    assert_eq!(table.ending(), void);

    let mut table = Table::new("othello", "none", &[]).get_under_way();
    (0..2).for_each(|seat| table.referee.depart(seat, false, table.now));
    table.wait(11 * ABSENCE);
    assert_eq!(table.ending(), None);
    table.wait(ABSENCE);
    assert_eq!(table.ending(), void);
}

#[test]
fn a_takeback_needs_the_other_players_word_keeps_the_roll_and_unrates_the_game() {
    let mut table = Table::new("finkel", "none", &[]).get_under_way();
    let index = table.game().last_choice(0).unwrap();
    let roll = table.game().session.plays()[index].roll;
    let after = table.offer(0, Offer::Takeback).unwrap();
    assert_eq!(table.obey(0, Command::Accept { after }), Err(Code::Forbidden));
    table.obey(1, Command::Accept { after }).unwrap();
    assert_eq!(
        (table.game().session.plays().len(), table.game().session.roll()),
        (index, Some(roll))
    );
    assert_eq!(table.obey(1, Command::Accept { after }), Err(Code::Stale));
    let mut table = table.get_under_way();
    table.obey(1, Command::Resign).unwrap();
    assert!(!table.referee.is_rated() && table.game().check_dice().is_ok());

    let mut table = Table::new("finkel", "none", &[1]).get_under_way();
    table.offer(0, Offer::Takeback).unwrap();
    assert_eq!(
        table.referee.events.last(),
        Some(&Event::Declined { seat: 1, offer: Offer::Takeback })
    );
    assert_eq!(table.offer(0, Offer::Takeback), Err(Code::Conflict));
}

#[test]
fn an_offer_of_a_draw_stands_until_the_other_player_moves_and_its_record_is_a_draw() {
    let mut table = Table::new("checkers", "none", &[]).get_under_way();
    let after = table.offer(0, Offer::Draw).unwrap();
    (0..2).for_each(|_| table.play());
    assert_eq!(table.obey(1, Command::Accept { after }), Err(Code::Stale));

    for rules in ["checkers", "finkel"] {
        let mut table = Table::new(rules, "none", &[]).get_under_way();
        let seat = table.game().mover().unwrap();
        let after = table.offer(seat, Offer::Draw).unwrap();
        table.play();
        table.obey(1 - seat, Command::Accept { after }).unwrap();
        assert_eq!(table.ending(), Some((Reason::Agreement, vec![Verdict::Draw; 2])));
        let (read, _) = parse_game(&Form::Json.write(&table.game().saved(None)), None).unwrap();
        assert_eq!(read.outcome(), Some(Outcome::Drawn));
    }
}

#[test]
fn ludo_goes_on_without_one_who_resigns_and_that_seat_cannot_win() {
    let mut table = Table::new("ludo:4", "60+0", &[3]).get_under_way();
    table.obey(1, Command::Resign).unwrap();
    assert_eq!((table.ending(), table.obey(1, Command::Resign)), (None, Err(Code::Forbidden)));
    while table.ending().is_none() {
        table.play();
    }
    assert_eq!(
        table.ending().map(|(reason, results)| (reason, results[1])),
        Some((Reason::Board, Verdict::Loss))
    );
    assert_eq!(table.game().check_dice(), Ok(()));
}
