//! The real window under Xvfb.
#![cfg(target_os = "linux")]

mod desktop;

use std::{fs, path::Path, process::Command};

use self::desktop::{Display, Window};

fn has_setting(home: &Path, text: &str) -> bool {
    fs::read_to_string(home.join("settings.ron")).is_ok_and(|settings| settings.contains(text))
}

#[test]
fn a_newcomer_picks_an_opponent_plays_a_game_and_evolves_the_next_opponent() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let home = folder.path();
    let mut window = Window::open(&display, display.game(home).args(["--seed", "1"]));

    window.click("2@", |_| has_setting(home, "finkel:2"));
    window.click("Instant", |_| has_setting(home, "Instant"));
    window.click("Dark", |window| window.has("greedy"));
    window.click("greedy", |_| has_setting(home, "dark: \"greedy\""));
    window.click("Play", |window| window.has("Roll"));
    let play =
        |window: &Window| ["Roll", "move "].into_iter().for_each(|name| window.try_click(name));
    window.repeat_until(play, |window| window.has("Rematch"));
    assert!(window.logged("played").pop().unwrap().contains("0/-/2"));

    window.click("Change players", |window| window.has("Evolve"));
    window.click("Evolve", |window| window.has("Start"));
    window.click("Step", |window| window.has("Save"));
    window.click("Resume", |window| !window.has("Resume"));
    window.until(|window| !window.logged("the simulation is over generations=300").is_empty());
    window.click("Save", |_| home.join("agents/my-champion.agent.ron").exists());
    window.click("Play against it", |window| window.has("Roll"));
    assert!(window.logged("seated").pop().unwrap().contains("simulation/champion"));
    assert_eq!(window.logged("a game has begun").len(), 2);
    assert_eq!([window.logged("WARN"), window.logged("ERROR")].concat(), [""; 0]);
}

#[test]
fn at_scale_factor_2_a_broken_agent_is_reported_and_the_keys_play() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let home = folder.path();
    fs::write(home.join("bad.agent.ron"), "(format: 2)").unwrap();
    fs::write(home.join("settings.ron"), "(rules: \"aseb:1\", pace: Instant)").unwrap();
    let mut window = Window::open(&display, display.game(home).env("WINIT_X11_SCALE_FACTOR", "2"));

    window.until(|window| window.has("notice"));
    assert_eq!(window.logged("bad.agent.ron, line 1").len(), 1);
    window.click("notice", |window| !window.has("notice"));
    window.click("Play", |window| window.has("Roll"));
    window.repeat_until(|window| window.press("space"), |window| window.logged("played").len() > 5);
}

fn assert_refuses(game: &mut Command, cause: &str) {
    let result = game.output().unwrap();
    let said = String::from_utf8_lossy(&result.stderr);
    assert_eq!(result.status.code(), Some(1), "{said}");
    assert!(
        said.contains(cause) && said.contains("`ur play`") && !said.contains("panic"),
        "{said}"
    );
}

#[test]
fn a_dead_display_or_no_graphics_adapter_gets_a_plain_message() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let (home, nothing) = (folder.path(), folder.path().join("nothing.json"));
    assert_refuses(display.game(home).env("DISPLAY", "nonsense"), "nonsense does not answer");
    let no_driver = [("VK_ICD_FILENAMES", &nothing), ("VK_DRIVER_FILES", &nothing)];
    assert_refuses(display.game(home).envs(no_driver), "no usable graphics adapter");
}
