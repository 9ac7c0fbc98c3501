//! Two real windows, and the server that one of them hosts.

use std::fs;

use super::desktop::{Display, Window};

#[test]
fn one_window_hosts_and_another_joins_by_its_link_for_a_whole_game_and_its_review() {
    let displays = [Display::start(), Display::start()];
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let [mut host, mut guest] = [0, 1].map(|index| {
        let (display, home) = (&displays[index], folders[index].path());
        let settings =
            "(rules: \"finkel:1\", pace: Instant, reduce_motion: true, window: (800, 600))";
        fs::write(home.join("settings.ron"), settings).unwrap();
        let mut window =
            Window::open(display, display.game(home).args(["--host-at", "127.0.0.1:0"]));
        window.click("Play online", |window| window.has("your name"));
        window.fill("your name", ["Ada", "Bob"][index]);
        window
    });
    host.click("Host on", |window| window.has("Invite a friend"));
    host.click("Invite a friend", |window| window.has("waiting in"));
    let controls = host.logged("waiting in").pop().unwrap();
    let code = &controls.split_once("waiting in ").unwrap().1[..9];
    let listening = host.logged("the server is listening").pop().unwrap();
    let address = listening.split_once("address=").unwrap().1.split(' ').next().unwrap();
    guest.fill("address", &format!("http://{address}/?room={code}"));
    guest.click("Connect", |window| window.has("Say"));

    guest.click("Say", |window| window.has("Good luck!"));
    guest.click("Good luck!", |window| window.has("notice"));
    host.until(|window| window.has("notice"));
    guest.click("Offer a draw", |window| window.has("banner You have offered"));
    host.click("Decline", |window| {
        !window.has("banner") && guest.count("banner You") > 0 && !guest.has("banner")
    });
    guest.click("Close", |window| !window.has("Close"));
    let play =
        |host: &Window| [host, &guest].into_iter().for_each(|window| window.try_click("move "));
    host.repeat_until(play, |host| host.has("Rematch") && guest.has("Rematch"));
    for window in [&host, &guest] {
        assert!(window.logged("an online game is over").pop().unwrap().contains("breach=None"));
    }
    assert_eq!(
        host.logged("played").pop().unwrap().split_once("played").unwrap().1,
        guest.logged("played").pop().unwrap().split_once("played").unwrap().1
    );

    guest.click("Review", |window| window.has("scrubber"));
    guest.click("Back", |window| window.has("Lobby"));
    guest.click("Lobby", |window| window.has("Ranks"));
    guest.click("Ranks", |window| window.has("rank Ada") && window.has("rank Bob"));
    guest.click("rank Ada", |window| window.has("‹ Back") && !window.has("Ranks"));
    host.until(|window| !window.has("Rematch"));
    host.until_at_rest();
    for window in [&host, &guest] {
        assert_eq!([window.logged("WARN"), window.logged("ERROR")].concat(), [""; 0]);
    }
}
