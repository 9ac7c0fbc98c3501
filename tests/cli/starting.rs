use crate::{Shell, stderr};

#[cfg(any(target_os = "linux", not(feature = "gui")))]
#[test]
fn without_a_display_it_names_the_cause_and_what_still_works() {
    let cause = if cfg!(feature = "gui") { "there is no display" } else { "`gui` feature" };
    for expected in [cause, "`ur play` plays in the terminal"] {
        Shell::new().fails("", 1, expected);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_display_a_terminal_is_offered_the_terminal_game() {
    let shell = Shell::new();
    // `script` gives the command a terminal.
    let result = assert_cmd::Command::new("script")
        .args(["--quiet", "--return", "--command", "exec \"$UR\" --seed 1", "/dev/null"])
        .envs([("UR", env!("CARGO_BIN_EXE_ur").into()), ("UR_HOME", shell.path("data"))])
        .env("SHELL", "/bin/sh")
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .write_stdin("y\nq\n")
        .assert()
        .success();
    let screen = crate::stdout(&result);
    assert!(
        screen.contains("Play in the terminal now?") && screen.contains("you rolled"),
        "{screen}"
    );
}

#[test]
fn a_data_folder_that_cannot_be_written_is_reported_and_stops_nothing() {
    let shell = Shell::new();
    shell.write("data", "");
    let result = shell.command("match rush pack --games 2").assert().success();
    assert!(stderr(&result).contains("going on without a log file: cannot write"));
}

#[test]
fn the_console_logs_by_level_in_colour_and_the_file_in_plain_text() {
    let shell = Shell::new();
    shell.command("agents").assert().success().stderr("");
    let told = stderr(&shell.command("agents --log info").env("CLICOLOR_FORCE", "1").assert());
    assert!(told.contains("\u{1b}[32m INFO") && told.contains("started"), "{told:?}");
    shell.fails("match gredy rush", 2, "gredy");

    let log = shell.read("data/ur.log");
    assert_eq!((log.matches(" INFO ").count(), log.matches("ERROR ").count()), (3, 1), "{log}");
    assert!(!log.contains('\u{1b}'));
}
