//! The real window on a display of its own, worked by the mouse and the keys.
//!
//! At the `trace` level the game logs where its controls are, and that is how they are found.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    sync::{Arc, Mutex},
    thread::{self, sleep},
    time::{Duration, Instant},
};

/// Only so that a test which would hang fails instead.
const PATIENCE: Duration = Duration::from_secs(180);
const MOMENT: Duration = Duration::from_millis(120);
const INSTALL: &str = "Xvfb and xdotool are needed; scripts/test installs them";

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub struct Display {
    pub name: String,
    _server: Running,
}

impl Display {
    pub fn start() -> Self {
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", "2560x1440x24", "-nolisten", "tcp"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect(INSTALL);
        let mut number = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self { name: format!(":{}", number.trim()), _server: Running(server) }
    }

    pub fn game(&self, home: &Path) -> Command {
        let mut game = Command::new(env!("CARGO_BIN_EXE_ur"));
        game.env("DISPLAY", &self.name).env("UR_HOME", home).env("NO_COLOR", "1");
        game.env("WINIT_X11_SCALE_FACTOR", "1").env_remove("WAYLAND_DISPLAY").current_dir(home);
        game
    }

    fn xdotool(&self, line: &str) {
        let mut command = Command::new("xdotool");
        let status = command.args(line.split(' ')).env("DISPLAY", &self.name).status();
        assert!(status.expect(INSTALL).success(), "xdotool {line}");
    }
}

pub struct Window<'a> {
    display: &'a Display,
    game: Running,
    log: Arc<Mutex<Vec<String>>>,
}

impl<'a> Window<'a> {
    /// Returns once a menu is showing.
    pub fn open(display: &'a Display, game: &mut Command) -> Self {
        let mut game = game.args(["--log", "trace"]).stderr(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(game.stderr.take().unwrap()).lines().map_while(Result::ok);
        let log = Arc::new(Mutex::new(Vec::new()));
        let kept = Arc::clone(&log);
        thread::spawn(move || lines.for_each(|line| kept.lock().unwrap().push(line)));
        let mut window = Self { display, game: Running(game), log };
        // Only a menu's first control is in sight at every text size.
        window.until(|window| ["Play", "Continue", "‹ Back"].iter().any(|name| window.has(name)));
        // There is no window manager to place it, or to give it the keyboard.
        display.xdotool("search --class ^ur$ windowmove 0 0 windowfocus");
        window
    }

    /// The lines of the log that have these words.
    pub fn logged(&self, words: &str) -> Vec<String> {
        self.log.lock().unwrap().iter().filter(|line| line.contains(words)).cloned().collect()
    }

    /// The first control whose name starts with `name`, as `x y`.
    pub fn find(&self, name: &str) -> Option<String> {
        let latest = self.logged("controls").pop()?;
        let control = latest.split('|').skip(1).find(|control| control.starts_with(name))?;
        Some(control.rsplit_once('@')?.1.replace(',', " "))
    }

    pub fn count(&self, words: &str) -> usize {
        self.logged(words).len()
    }

    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    #[track_caller]
    pub fn until(&mut self, is_reached: impl Fn(&Self) -> bool) {
        self.repeat_until(|_| {}, is_reached);
    }

    #[track_caller]
    pub fn repeat_until(&mut self, action: impl Fn(&Self), is_reached: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !is_reached(self) {
            let is_alive = self.game.0.try_wait().unwrap().is_none();
            assert!(is_alive && Instant::now() < deadline, "{}", self.logged("").join("\n"));
            action(self);
            sleep(MOMENT);
        }
    }

    /// Does nothing where the control is missing, or still sliding into place.
    pub fn try_click(&self, name: &str) {
        let Some(place) = self.find(name) else { return };
        self.display.xdotool(&format!("mousemove {place}"));
        sleep(MOMENT);
        if self.find(name) == Some(place) {
            self.display.xdotool("mousedown 1 sleep 0.1 mouseup 1");
            sleep(3 * MOMENT);
        }
    }

    /// Clicks a control, and again if a slow machine has missed it, until that has had its effect.
    #[track_caller]
    pub fn click(&mut self, name: &str, has_worked: impl Fn(&Self) -> bool) {
        self.patiently(|window| window.try_click(name), has_worked);
    }

    /// Drags from one control to another, which need appear only once the drag has begun.
    #[track_caller]
    pub fn drag(&mut self, from: &str, to: &str, has_worked: impl Fn(&Self) -> bool) {
        let place = self.find(from).unwrap();
        self.display.xdotool(&format!(
            "mousemove {place} sleep 0.3 mousedown 1 sleep 0.3 mousemove_relative 15 0"
        ));
        self.until(|window| window.has(to));
        self.display.xdotool(&format!("mousemove {} sleep 0.3 mouseup 1", self.find(to).unwrap()));
        self.until(has_worked);
    }

    #[track_caller]
    fn patiently(&mut self, action: impl Fn(&Self), has_worked: impl Fn(&Self) -> bool) {
        let act_and_wait = |window: &Self| {
            action(window);
            let acted = Instant::now();
            while !has_worked(window) && acted.elapsed() < 25 * MOMENT {
                sleep(MOMENT);
            }
        };
        self.repeat_until(act_and_wait, &has_worked);
    }

    /// Returns once the window has stopped drawing.
    #[track_caller]
    pub fn until_at_rest(&mut self) {
        let last = |window: &Self| {
            window.logged("").into_iter().rfind(|line| !line.contains("microseconds a frame"))
        };
        self.until(|window| last(window).is_some_and(|last| last.ends_with("at rest")));
    }

    pub fn resize(&self, width: u32, height: u32) {
        self.display.xdotool(&format!("search --class ^ur$ windowsize {width} {height}"));
    }

    pub fn click_at(&self, place: &str) {
        self.display
            .xdotool(&format!("mousemove {place} sleep 0.2 mousedown 1 sleep 0.1 mouseup 1"));
    }

    /// Presses a key, and again if a slow machine has missed it, until that has had its effect.
    #[track_caller]
    pub fn press_until(&mut self, key: &str, has_worked: impl Fn(&Self) -> bool) {
        self.patiently(|window| window.press(key), has_worked);
    }

    /// Types into a text field.
    #[track_caller]
    pub fn fill(&mut self, field: &str, text: &str) {
        self.click(field, |window| window.count(&format!("focus on {field}")) > 0);
        self.display.xdotool(&format!("type --delay 30 {text}"));
        self.until_at_rest();
    }

    pub fn process(&self) -> u32 {
        self.game.0.id()
    }

    pub fn press(&self, key: &str) {
        self.display.xdotool(&format!("key {key}"));
    }
}
