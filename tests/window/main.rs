//! The real window under Xvfb.
#![cfg(target_os = "linux")]

#[allow(dead_code, reason = "the benchmarks use the rest")]
mod desktop;
mod online;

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

    window.click("The game", |window| window.has("Game options"));
    window.click("Game options", |window| window.has("2@"));
    window.click("2@", |_| has_setting(home, "finkel:2"));
    window.click("‹ Back", |window| window.has("Game options"));
    window.click("‹ Back", |window| window.has("More"));
    window.click("More", |window| window.has("Settings"));
    window.click("Settings", |window| window.has("Instant"));
    window.click("Instant", |_| has_setting(home, "Instant"));
    window.click("‹ Back", |window| window.has("Past games"));
    window.click("‹ Back", |window| window.has("Opponent"));
    window.click("Opponent", |window| window.has("potter"));
    window.click("Styles", |window| window.has("lion"));
    window.click("strength", |window| window.has("pick Scribe"));
    window.click("pick Scribe", |window| window.has("lion@scribe"));
    window.click("lion", |_| has_setting(home, "dark: \"lion@scribe\""));
    window.until_at_rest();
    window.click("Play", |window| window.has("Roll"));
    window.until_at_rest();
    let play =
        |window: &Window| ["Roll", "move "].into_iter().for_each(|name| window.try_click(name));
    window.repeat_until(play, |window| window.has("Rematch"));
    assert!(window.logged("played").pop().unwrap().contains("0/-/2"));

    window.until_at_rest();
    window.click("Review", |window| window.has("turning point"));
    window.click("Back", |window| window.has("Rematch"));
    window.click("Replay", |window| window.has("scrubber"));
    window.press_until("ctrl+c", |window| window.has("notice"));
    window.press_until("ctrl+v", |window| window.count("a replay has begun") > 2);
    window.click("Back", |window| window.has("The lab"));
    window.click("The lab", |window| window.has("Breed a strong"));
    window.click("Settings", |window| window.has("Start"));
    window.click("Step", |window| window.has("Save"));
    window.until_at_rest();
    window.click("Resume", |window| !window.has("Resume"));
    window.until(|window| !window.logged("the simulation is over generations=300").is_empty());
    window.until_at_rest();
    window.click("Save", |_| home.join("agents/my-champion.agent.ron").exists());
    window.click("Compare", |window| window.has("Play the tournament"));
    window.click("Play the tournament", |window| window.count("a tournament is over") > 0);
    window.click("Train", |window| window.has("TD"));
    window.click("Start", |window| window.has("Play against it"));
    window.click("Stop", |window| window.count("a training is at rest") > 0);
    window.click("Editor", |window| window.has("gene capture"));
    window.click("gene capture", |window| window.has("Reset"));
    window.click("Cross@", |window| window.has("Undo"));
    window.until_at_rest();
    window.click("Evolve", |window| window.has("Kept runs (1)"));
    window.click("Play against it", |window| window.has("Roll"));
    assert!(window.logged("seated").pop().unwrap().contains("my-champion"));
    assert_eq!(window.logged("a game has begun").len(), 2);
    window.press_until("w", |window| window.has("Close"));
    window.repeat_until(play, |window| window.has("reason"));
    window.press_until("m", |window| !window.has("reason"));
    assert!(window.has("Close"));
    assert_eq!([window.logged("WARN"), window.logged("ERROR")].concat(), [""; 0]);
}

#[test]
fn at_double_text_a_style_is_picked_from_the_map_played_renamed_and_there_at_the_next_launch() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let home = folder.path();
    fs::write(home.join("settings.ron"), "(text_scale: 200, reduce_motion: true)").unwrap();
    let mut window = Window::open(&display, display.game(home).args(["--seed", "1"]));
    window.resize(1280, 1300);
    window.until(|_| has_setting(home, "(1280, 1300)"));
    window.click("The lab", |window| window.has("Breed a map"));
    window.click("Breed a map", |window| window.has("‹ Controls"));
    window.click("‹ Controls", |window| window.has("Stop"));
    window.until(|window| window.has("Kept runs (1)"));
    window.click("Results", |window| window.has("cell"));
    window.click("‹ Controls", |window| window.has("Stop"));
    window.click("Stop", |window| !window.has("Stop"));
    window.click("Results", |window| window.has("cell"));
    window.until_at_rest();
    window.click("cell", |window| window.has("chosen cell"));
    window.click("Play against it", |window| window.has("Roll"));
    window.until(|_| has_setting(home, "dark: \"style-"));
    drop(window);

    let mut window = Window::open(&display, &mut display.game(home));
    // In a window of the usual size it would be out of sight.
    window.until(|window| window.has("More"));
    window.click("Opponent", |window| window.has("Rename…"));
    window.click("Rename…", |window| window.has("new name"));
    ["R", "e", "x", "Return"].into_iter().for_each(|key| window.press(key));
    let agent = fs::read_dir(home.join("agents")).unwrap().next().unwrap().unwrap().path();
    window.until(|_| fs::read_to_string(&agent).unwrap().contains("name: \"Rex\""));
    window.until_at_rest();
    window.click("Delete…", |window| window.has("Delete it"));
    window.click("Delete it", |_| !agent.exists());
    assert_eq!([window.logged("WARN"), window.logged("ERROR")].concat(), [""; 0]);
}

#[test]
fn a_name_in_a_script_that_our_fonts_lack_borrows_a_font_from_the_system() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    fs::write(folder.path().join("settings.ron"), "(light_name: \"ليلى\")").unwrap();
    let mut window = Window::open(&display, &mut display.game(folder.path()));
    window.until_at_rest();
    assert_eq!(window.count("borrowed a font"), 0);
    window.click("Play", |window| window.has("Roll"));
    window.until(|window| window.count("borrowed a font") == 1);
}

#[test]
fn at_scale_factor_2_and_through_a_resize_in_mid_move_clicks_land_where_they_look() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let home = folder.path();
    fs::write(home.join("bad.agent.ron"), "(format: 2)").unwrap();
    fs::write(home.join("settings.ron"), "(rules: \"aseb\", dark: \"human\", pace: Quick)")
        .unwrap();
    let mut game = display.game(home);
    let mut window =
        Window::open(&display, game.env("WINIT_X11_SCALE_FACTOR", "2").args(["--seed", "1"]));
    window.resize(1600, 1200);

    window.until(|window| window.has("notice"));
    assert_eq!(window.count("bad.agent.ron, line 1"), 1);
    window.click("notice", |window| !window.has("notice"));
    window.click("Play", |window| window.has("Roll"));
    for (moves, (width, height)) in (1..).zip([(1300, 1400), (2000, 1000), (1600, 1200)]) {
        window.click("Roll", |window| window.has("move "));
        window.click("move ", |window| !window.has("move "));
        window.resize(width, height);
        window.until(|window| window.count("played") == moves);
    }
}

#[test]
fn a_click_on_a_menu_over_the_board_stays_there_and_a_killed_game_continues() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let home = folder.path();
    // At this text size the panel covers the whole board.
    fs::write(home.join("settings.ron"), "(text_scale: 200, reduce_motion: true)").unwrap();
    let open = || {
        let window = Window::open(&display, display.game(home).args(["--seed", "1"]));
        window.resize(900, 600);
        window
    };
    let mut window = open();
    window.click("Play", |window| window.has("Roll"));
    window.click("Roll", |window| window.has("move hand"));
    let counter = window.find("move hand").unwrap();
    window.click("Moves", |window| window.has("Close"));
    window.click_at(&counter);
    window.click("Close", |window| window.has("move hand"));
    assert_eq!(window.count("played"), 0);
    window.click_at(&counter);
    window.until(|window| window.has("Roll") && window.count("played") > 0);
    window.click("Roll", |window| window.has("move "));
    let played = window.logged("played").pop().unwrap();
    drop(window);

    let mut window = open();
    window.click("Continue", |window| window.has("move "));
    let position = played.split_once("position=").unwrap().1;
    assert_eq!(window.count(&format!("a game goes on position={position} roll=")), 1);
}

#[test]
fn the_keys_alone_take_a_newcomer_through_the_tutorial_and_a_game() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let home = folder.path();
    fs::write(home.join("settings.ron"), "(pace: Instant, auto_roll: true, reduce_motion: true)")
        .unwrap();
    let mut window = Window::open(&display, display.game(home).args(["--seed", "1"]));
    window.resize(800, 600);

    window.press_until("Down", |window| window.count("focus on New to Ur") > 0);
    window.press_until("Return", |window| window.count("a lesson has begun") > 0);
    window.repeat_until(
        |window| window.press("space"),
        |window| window.count("a game has begun") > 0,
    );
    assert_eq!(window.count("a lesson has begun"), 7);

    let before = window.count("played");
    window
        .repeat_until(|window| window.press("space"), |window| window.count("played") > before + 8);
    window.press_until("u", |window| window.has("Play on unaided"));
    window.press_until("Escape", |window| !window.has("Play on unaided"));
    assert!(window.count("intent=Undo") == 0 && !window.has("Assisted") && !window.has("Resume"));
    window.press_until("u", |window| window.has("Play on unaided"));
    window
        .press_until("Return", |window| window.count("intent=Undo") > 0 && window.has("Assisted"));
    window.press_until("Escape", |window| window.has("Resume"));
    window.press_until("Tab", |window| window.count("focus on Resign") > 0);
    window.press_until("space", |window| window.has("Yes, resign"));
    window.press_until("Tab", |window| window.count("focus on Yes, resign") > 0);
    window.press_until("Return", |window| window.has("Rematch"));
    window.press_until("Return", |window| window.count("a game has begun") > 1);
}

#[test]
fn perfect_is_solved_with_consent_and_the_coach_hints_reviews_and_analyses() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let home = folder.path();
    let settings = "(rules: \"finkel:2\", pace: Instant, auto_roll: true, chance_bar: true, reduce_motion: true)";
    fs::write(home.join("settings.ron"), settings).unwrap();
    let mut window = Window::open(&display, display.game(home).args(["--seed", "1"]));
    window.resize(1280, 1400);
    window.click("Opponent", |window| window.has("perfect"));
    window.click("perfect", |window| window.has("Solve@"));
    assert!(!home.join("tables").exists());
    window.click("Solve@", |window| window.count("a table is open") > 0);
    window.click("Play", |window| window.has("Hint"));
    window.try_click("Hint");
    window.repeat_until(|window| window.try_click("move "), |window| window.has("Review"));
    window.click("Review", |window| window.has("turning point"));
    window.click("slip", |window| window.has("Try again"));
    window.click("Analyse", |window| window.has("line"));
    window.click("Play from here", |window| window.count("a game has begun") > 1);
    assert_eq!([window.logged("WARN"), window.logged("ERROR")].concat(), [""; 0]);
}

#[test]
fn a_participant_goes_through_a_blind_trial_and_no_name_is_shown_before_its_end() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let home = folder.path();
    fs::write(home.join("settings.ron"), "(reduce_motion: true)").unwrap();
    let mut window = Window::open(&display, &mut display.game(home));
    window.click("More", |window| window.has("Blind trial"));
    window.click("Blind trial", |window| window.has("Never"));
    window.click("Never", |window| window.has("Begin"));
    window.click("Begin", |window| window.has("Roll"));
    for (onwards, next) in
        [("Next opponent", "Roll"), ("Next opponent", "Roll"), ("Reveal", "Finish")]
    {
        window.click("Menu", |window| window.has("Resign"));
        assert!(["Opponent", "Undo", "Risks"].iter().all(|control| !window.has(control)));
        window.click("Resign", |window| window.has("Yes"));
        window.click("Yes", |window| window.has("hard"));
        let rate = |window: &Window| {
            ["hard", "fun", "frustrating", "human"]
                .into_iter()
                .for_each(|scale| window.try_click(scale))
        };
        window.repeat_until(rate, |window| window.has(onwards));
        window.click(onwards, |window| window.has(next));
    }
    assert!(["aggressive", "bespoke", "evolved"].iter().all(|name| window.count(name) == 0));
    window.click("Finish", |window| window.has("The lab"));
    let summary = display.game(home).args(["trials", "--json"]).output().unwrap().stdout;
    assert!(String::from_utf8(summary).unwrap().starts_with("{\"participants\":1,\"under_way\":0"));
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

#[test]
fn another_game_is_played_by_mouse_and_by_keys_reviewed_and_goes_on_after_a_relaunch() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let home = folder.path();
    fs::write(home.join("settings.ron"), "(pace: Instant)").unwrap();
    let mut window = Window::open(&display, display.game(home).args(["--seed", "1"]));
    window.click("The game", |window| window.has("Amazons"));
    window.click("Amazons", |window| window.has("Black"));
    window.click("Black", |window| window.has("territory"));
    window.click("territory", |window| window.has("Black"));
    window.click("‹ Back", |window| window.has("Play@"));
    window.click("Play@", |window| window.has("move d1"));
    window.drag("move d1", "move d7", |window| window.has("move h7"));
    window.click("move h7", |window| window.count("played") == 2);
    assert!(window.logged("played")[0].contains("d1-d7/h7"));
    window.press_until("Return", |window| window.count("played") >= 4);
    window.until_at_rest();
    drop(window);

    let mut window = Window::open(&display, &mut display.game(home));
    window.until(|window| window.has("Continue"));
    window.click("More", |window| window.has("Past games"));
    window.click("Past games", |window| window.has("game 0"));
    window.press_until("Escape", |window| window.has("The lab"));
    window.click("The lab", |window| window.has("Breed a strong"));
    window.click("Settings", |window| window.has("Influence"));
    window.click("game@", |window| window.has("pick Connect Four"));
    window.click("pick Connect Four", |window| window.has("Lines"));
    window.click("Step", |window| window.has("Play against it"));
    window.click("Play against it", |window| window.has("move 4"));
    window.repeat_until(|window| window.try_click("move "), |window| window.has("Rematch"));
    window.click("Review", |window| window.has("turning point"));
    window.click("turning point", |window| window.has("Try again"));
    window.click("Try again", |window| window.has("Hint"));
    assert_eq!([window.logged("WARN"), window.logged("ERROR")].concat(), [""; 0]);
}

#[test]
fn an_engine_is_chosen_from_the_menu_plays_and_is_removed() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let (home, bot) =
        (folder.path(), concat!(env!("CARGO_MANIFEST_DIR"), "/examples/starter_bot.py"));
    let list = format!(
        "(format: 1, opponents: [(name: \"Mine\", game: \"connect4\", command: \"ugi:python3 '{bot}'\")])"
    );
    fs::write(home.join("engines.ron"), list).unwrap();
    let log = home.join("engine.log");
    let mut window = Window::open(
        &display,
        display
            .game(home)
            .args(["--game", "connect4", "--movetime", "60000", "--engine-log"])
            .arg(&log),
    );

    window.click("Opponent", |window| window.has("Yours"));
    window.click("Yours", |window| window.has("engine:Mine"));
    window.click("engine:Mine", |_| has_setting(home, "engine:Mine"));
    window.until_at_rest();
    window.click("Play", |window| window.has("move "));
    window.repeat_until(
        |window| window.try_click("move "),
        |_| fs::read_to_string(&log).unwrap().contains("< bestmove"),
    );
    window.click("Menu", |window| window.has("Opponent"));
    window.click("Opponent", |window| window.has("Remove…"));
    window.click("Remove…", |window| window.has("Remove it"));
    window.click("Remove it", |_| {
        !fs::read_to_string(home.join("engines.ron")).unwrap().contains("Mine")
    });
}
