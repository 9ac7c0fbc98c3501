//! Two windows and a server that one of them hosts.

use std::{
    io::{Read, Write},
    net::{Shutdown, SocketAddr, TcpListener, TcpStream},
    sync::{Arc, Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

use super::Bare;
use crate::{
    agents::{AgentFile, library::HUMAN},
    app::{
        Archive, Intent, Phase, Replay, Roster, Screen,
        online::{Connecting, Cue, Online, OnlineIntent, SignIn},
    },
    archive::settings::Pace,
    games::Rules,
    online::{
        followed::Followed,
        protocol::{Command, Join, Offer, Query, Reason, Title},
    },
    rules::chance::{Draw, Seed, Stream},
    session::record::Fairness,
    storage::document::Document,
    testing::reference,
};

impl Bare {
    fn online(&mut self, intent: OnlineIntent) {
        self.send(Intent::from(intent));
    }

    /// Without an address, it hosts.
    fn signed_in(name: &str, server: Option<String>) -> Self {
        let mut game = Self::new();
        game.configure(|settings| settings.pace = Pace::Instant);
        game.sign_in(name, server);
        game
    }

    fn sign_in(&mut self, name: &str, server: Option<String>) {
        self.online(OnlineIntent::Connect(SignIn { server, name: name.into(), password: None }));
        self.until(|game| !game.get::<Connecting>().is_under_way(game.get()));
    }

    fn address(&self) -> String {
        self.get::<Online>().public_address.as_ref().unwrap().to_string()
    }

    fn followed(&self) -> &Followed {
        self.get::<Online>().followed().unwrap()
    }

    fn is_at_result(&self) -> bool {
        self.current().cue() == Some(Cue::Over) && self.phase() == Some(Phase::Over)
    }

    /// One frame, with a random move if one is due. Returns whether the board took one.
    fn move_if_due(&mut self, noise: &mut Stream) -> bool {
        let (moves, before) = (self.session().moves(), self.plays().len());
        if self.current().is_online() && self.awaits_choice() {
            self.make(moves[noise.below(moves.len())]);
            return self.plays().len() > before;
        }
        self.frames(1);
        false
    }
}

fn join(rules: &str) -> Join {
    Join { rules: rules.parse().ok(), ..Join::default() }
}

/// Both in one game, and with their first moves made.
fn paired(rules: &str) -> [Bare; 2] {
    let host = Bare::signed_in("Ada", None);
    let guest = Bare::signed_in("Bob", Some(host.address()));
    let mut both = [host, guest];
    both.iter_mut().for_each(|game| game.online(OnlineIntent::Join(join(rules))));
    play_until(&mut both, |game| {
        game.current().is_online() && game.followed().game.has_everyone_moved()
    });
    both
}

#[track_caller]
fn play_until(games: &mut [Bare], is_reached: impl Fn(&Bare) -> bool) {
    let mut noise = Seed(1).stream();
    run_until(games, |game| _ = game.move_if_due(&mut noise), is_reached);
}

#[track_caller]
fn run_until(
    games: &mut [Bare],
    mut step: impl FnMut(&mut Bare),
    is_reached: impl Fn(&Bare) -> bool,
) {
    // Only so that a test which would hang fails instead.
    let deadline = Instant::now() + Duration::from_secs(180);
    while !games.iter().all(&is_reached) {
        assert!(
            Instant::now() < deadline,
            "stuck at {:?}",
            games.iter().map(|game| (game.phase(), game.current().cue())).collect::<Vec<_>>()
        );
        games.iter_mut().for_each(&mut step);
        thread::sleep(Duration::from_micros(200));
    }
}

#[track_caller]
fn wait_until(games: &mut [Bare], is_reached: impl Fn(&Bare) -> bool) {
    run_until(games, |game| game.frames(1), is_reached);
}

#[test]
fn every_game_is_played_between_two_windows_kept_and_reviewed() {
    for rules in ["finkel:2", "connect4", "ludo", "checkers", "othello", "amazons"] {
        let mut both = paired(rules);
        play_until(&mut both, Bare::is_at_result);
        assert!(both[0].session().is_over() && both[0].plays() == both[1].plays());
        for game in &mut both {
            game.rest();
            game.shown();
            let entry = &game.get::<Archive>().history.games[0];
            assert!(entry.is_online() && entry.path.exists() && game.problems().is_empty());
            assert_eq!(entry.game.lone_person(), game.followed().seat);
            assert_eq!(
                entry.game.record().check_dice().unwrap() == Fairness::Verified,
                rules.contains(['f', 'u'])
            );
        }
        if rules == "finkel:2" {
            let [game, _] = &mut both;
            game.ask(Intent::OpenReplay(game.get::<Online>().kept.clone().unwrap()));
            assert!(game.get::<Replay>().review.is_some());
            game.ask(Intent::CloseReplay);
            assert!(game.is_at_result());
        }
    }
}

#[test]
fn a_takeback_a_draw_and_a_rematch_reach_both_boards() {
    let mut both = paired("connect4");
    let is_settled = |game: &Bare| game.session().plays() == game.followed().game.session.plays();
    for offer in [Offer::Takeback, Offer::Draw] {
        let last = both.iter().map(|game| game.plays().len()).max().unwrap();
        wait_until(&mut both, |game| {
            is_settled(game) && (offer == Offer::Draw || game.plays().len() == last)
        });
        let command = both[0].followed().offering(offer).unwrap();
        both[0].online(OnlineIntent::Command(command));
        wait_until(&mut both[1..], |game| game.followed().offer_to_us().is_some());
        let after = both[1].followed().offer_to_us().unwrap().number;
        both[1].online(OnlineIntent::Command(Command::Accept { after }));
        wait_until(&mut both, |game| game.followed().game.last > after && is_settled(game));
        assert!(offer == Offer::Draw || both.iter().all(|game| game.plays().len() < last));
    }
    wait_until(&mut both, Bare::is_at_result);
    let (first, seat) = (both[0].followed().game.clone(), both[0].followed().seat);
    assert!(
        first
            .end
            .as_ref()
            .is_some_and(|end| end.reason == Reason::Agreement && end.ratings.is_empty())
    );

    both.iter_mut().for_each(|game| game.online(OnlineIntent::Command(Command::Rematch)));
    wait_until(&mut both, |game| {
        game.current().following().is_some_and(|following| following.game != first.id)
    });
    assert_eq!(both[1].followed().seat, seat);
}

#[test]
fn a_player_cannot_reach_the_coach_and_goes_on_after_a_relaunch() {
    let [host, mut guest] = paired("othello");
    let position = guest.session().clone();
    guest.seat(0, HUMAN);
    for intent in [
        Intent::Hint,
        Intent::Undo,
        Intent::Pause,
        Intent::Analyse(position.into()),
        Intent::NewGame,
        Intent::OpenMenu,
    ] {
        guest.send(intent);
        guest.frames(3);
        assert!(guest.current().is_online() && guest.screen() == Screen::Playing);
    }
    let (id, mut guest) = (guest.followed().game.id.clone(), guest.relaunch());
    let mut host = [host];
    wait_until(&mut host, |game| !game.followed().moment.away.is_empty());
    let Connecting { address, name, .. } = guest.get();
    let (name, address) = (name.clone(), address.clone());
    guest.sign_in(&name, Some(address));
    let ([host], is_back) =
        (host, |game: &Bare| game.is_at_result() && game.followed().game.id == id);
    play_until(&mut [host, guest], is_back);
}

#[test]
fn a_link_leads_into_a_private_room_where_bots_take_the_empty_seats_and_a_watcher_sees_it_all() {
    let mut host = Bare::signed_in("Ada", None);
    host.online(OnlineIntent::Join(Join { private: true, ..join("ludo:3") }));
    let room = |game: &Bare| game.get::<Online>().client.as_ref().unwrap().room.clone();
    host.until(|game| room(game).is_some());
    let link =
        host.get::<Online>().public_address.as_ref().unwrap().link_to(&room(&host).unwrap().name);
    let (guest, mut watcher) =
        (Bare::signed_in("Bob", Some(link)), Bare::signed_in("Cy", Some(host.address())));
    host.until(|game| room(game).unwrap().players.len() == 2);
    host.online(OnlineIntent::Fill(Title::trimmed("greedy")));
    host.until(|game| game.current().is_online());
    watcher.online(OnlineIntent::Watch(host.followed().game.id.clone()));
    let mut all = [host, guest, watcher];
    play_until(&mut all, Bare::is_at_result);
    assert!(all[2].plays() == all[0].plays() && all[2].get::<Archive>().history.games.is_empty());
}

#[test]
fn a_taken_name_and_a_dead_address_are_explained_and_leave_no_identity_behind() {
    let host = Bare::signed_in("Ada", None);
    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    for (name, server, cause) in [
        ("ADA", host.address(), "`Ada` is taken"),
        ("Bob", closed.to_string(), "no server is listening"),
    ] {
        let mut guest = Bare::signed_in(name, Some(server));
        assert!(guest.get::<Connecting>().problem.as_ref().unwrap().contains(cause));
        guest.until(|game| game.folder().storage().list(&game.folder().online()).is_empty());
    }
}

#[test]
fn an_agent_is_sent_before_there_is_a_server_ranked_challenged_and_downloaded() {
    let (mut game, rules) = (Bare::new(), "finkel:2".parse::<Rules>().unwrap());
    let file = AgentFile::parse(&reference("sample.agent.ron")).unwrap();
    game.online(OnlineIntent::Enter(file.clone().into(), rules));
    game.sign_in("Ada", None);
    let ranked = |game: &Bare| {
        game.get::<Online>()
            .arena
            .as_ref()?
            .agents
            .first()
            .cloned()
            .filter(|agent| agent.rating.is_some())
    };
    game.until(|game| ranked(game).is_some());
    let name = ranked(&game).unwrap().name;
    game.online(OnlineIntent::Query(Query::Download { rules, name: name.clone() }));
    game.until(|game| game.get::<Roster>().own_for(rules).any(|own| own.file.mind == file.mind));
    game.online(OnlineIntent::Join(Join { bots: vec![name], ..join("finkel:2") }));
    play_until(&mut [game], Bare::is_at_result);
}

/// Passes bytes on after a delay each way, and loses those on their way when it is cut.
struct BadLine {
    address: SocketAddr,
    open: Arc<Mutex<Vec<TcpStream>>>,
}

impl BadLine {
    const DELAY: Duration = Duration::from_millis(150);

    fn to(server: SocketAddr) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let line = Self { address: listener.local_addr().unwrap(), open: Arc::default() };
        let open = Arc::clone(&line.open);
        thread::spawn(move || {
            for (near, far) in listener
                .incoming()
                .flatten()
                .filter_map(|near| Some((near, TcpStream::connect(server).ok()?)))
            {
                Self::carry(near.try_clone().unwrap(), far.try_clone().unwrap());
                Self::carry(far.try_clone().unwrap(), near.try_clone().unwrap());
                open.lock().unwrap().extend([near, far]);
            }
        });
        line
    }

    fn carry(mut from: TcpStream, mut to: TcpStream) {
        let (sent, arriving) = mpsc::channel();
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = from.read(&mut bytes) {
                let _ = sent.send((Instant::now() + Self::DELAY, bytes[..length].to_vec()));
            }
        });
        thread::spawn(move || {
            arriving.iter().try_for_each(|(due, bytes): (Instant, Vec<u8>)| {
                thread::sleep(due.saturating_duration_since(Instant::now()));
                to.write_all(&bytes)
            })
        });
    }

    fn cut(&self) {
        self.open.lock().unwrap().drain(..).for_each(|stream| _ = stream.shutdown(Shutdown::Both));
    }
}

#[test]
fn over_a_slow_line_that_keeps_dropping_a_move_is_shown_at_once_and_played_once() {
    let host = Bare::signed_in("Ada", None);
    let line = BadLine::to(host.address().trim_start_matches("http://").parse().unwrap());
    let mut game = [Bare::signed_in("Bob", Some(line.address.to_string()))];
    game[0].online(OnlineIntent::Join(Join {
        bots: vec![Title::trimmed("shepherd")],
        ..join("finkel:2")
    }));
    let (mut noise, mut chosen, mut cut_at, mut outages) = (Seed(1).stream(), Vec::new(), None, 0);
    let step = |game: &mut Bare| {
        if game.move_if_due(&mut noise) {
            // The server cannot have it yet.
            assert!(game.plays().len() > game.followed().game.session.plays().len());
            chosen.push(game.plays().pop().unwrap());
            // The move is lost on its way there, or its answer is on the way back, or neither.
            cut_at = [Some(0), Some(220), None][chosen.len() % 3]
                .filter(|_| chosen.len() < 9)
                .map(|wait| Instant::now() + Duration::from_millis(wait));
        }
        if cut_at.take_if(|due| *due <= Instant::now()).is_some() {
            line.cut();
            game.until(|game| game.get::<Online>().client.as_ref().unwrap().outage.is_some());
            outages += 1;
        }
    };
    run_until(&mut game, step, Bare::is_at_result);
    let (followed, rules) = (game[0].followed(), game[0].current().rules());
    let own = followed.game.session.plays().iter().filter(|play| {
        Some(play.seat) == followed.seat && !crate::rules::Game::is_pass(&rules, play.chosen)
    });
    assert_eq!(own.map(|play| (play.roll, play.chosen)).collect::<Vec<_>>(), chosen);
    assert!(outages > 0 && followed.breach.is_none() && game[0].problems().is_empty());
}
