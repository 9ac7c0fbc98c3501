//! Kills, stops, a full disk, backups and stored databases.

use std::{fs, path::Path, time::Duration};

use serde_json::json;

use super::{
    Server, Shell,
    crowd::{self, Crowd},
    raw::{Raw, Table},
    until,
};
use crate::engines::signal;

#[test]
fn kills_under_load_lose_no_move_and_apply_no_rating_twice() {
    let mut server = Server::start(crowd::FLAGS);
    crowd::run(async {
        let mut crowd = Crowd::new(&server, Duration::from_millis(10));
        crowd.grow_to(24).await;
        for round in 0..6 {
            crowd.survive_a_kill(&mut server, round).await;
        }
        crowd.until_all_have_moved(45).await;
        crowd.audit(&server);
        assert!(crowd.findings.checked.get() > 0 && !crowd.findings.delays.borrow().is_empty());
    });
}

#[test]
fn two_agents_play_on_through_a_kill_and_a_clean_stop() {
    let (mut server, shell) = (Server::start(""), Shell::new());
    let both = [(); 2]
        .map(|()| shell.join(&server.url(), "--agent random --room r --games 30 --clock 60+0"));
    until(|| server.metric("moves_total") > 100.0);
    server.restart();
    until(|| server.metric("moves_total") > 100.0);
    signal(&server.process, libc::SIGTERM);
    assert!(
        server.process.wait().unwrap().success()
            && !server.home.path().join("server.sqlite-wal").exists()
    );
    server.restart();
    let [ours, theirs] = both.map(|player| player.games());
    assert!(
        ours.len() == 30
            && ours
                .iter()
                .zip(&theirs)
                .all(|(ours, theirs)| ours["id"] == theirs["id"] && ours["dice"] == "verified")
    );
    assert_eq!(server.get("/api/leaderboards/finkel")["players"][0]["games"], 30);
}

#[test]
fn a_slow_game_outlasts_many_quick_ones_and_the_journal_stays_short() {
    let (mut server, shell) = (Server::start("--patience 1000"), Shell::new());
    let mut table = Table::new(&server, "slow");
    table.play();
    let quick =
        [(); 2].map(|()| shell.join(&server.url(), "--agent random --room quick --games 30"));
    quick.into_iter().for_each(|player| _ = player.games());
    assert!(server.metric("commits_total") > 2_000.0);
    let db = rusqlite::Connection::open(server.database()).unwrap();
    until(|| db.query_row("SELECT count(*) < 1100 FROM journal", [], |row| row.get(0)).unwrap());
    table.play();
    assert_eq!(
        server.get(&format!("/api/games/{}", table.id.as_str().unwrap()))["line"]["moves"],
        "1 2"
    );
    server.restart();
    table.come_back(&server);
    table.finish();
}

fn limit_files_to(server: &Server, bytes: u64) {
    rlimit::prlimit(
        server.process.id().cast_signed(),
        rlimit::Resource::FSIZE,
        Some((bytes, rlimit::INFINITY)),
        None,
    )
    .unwrap();
}

#[test]
fn on_a_full_disk_no_move_is_told_of_and_the_game_goes_on_once_there_is_room() {
    let server = Server::start("");
    let mut table = Table::new(&server, "r");
    table.play();
    limit_files_to(&server, 1);
    let refused = table.the_move("2");
    table.players[1].send(refused);
    for player in &mut table.players {
        assert_eq!(player.read().map(|message| message["code"].clone()), Some(json!("storage")));
    }
    let (status, body) = server.request("/healthz", "");
    assert!(status == 503 && body.contains("cannot save"), "{body}");
    limit_files_to(&server, rlimit::INFINITY);
    table.come_back(&server);
    table.finish();
    assert_eq!(server.request("/healthz", "").0, 200);
}

#[test]
fn on_a_disk_that_is_nearly_full_games_go_on_and_none_begins() {
    let mut server = Server::start("");
    let mut table = Table::new(&server, "r");
    server.flags = format!("--disk-reserve {}", u32::MAX);
    server.restart();
    table.come_back(&server);
    assert_eq!(Raw::signed_in(&server, "late").refused(json!({"type": "join"})), "storage");
    table.finish();
}

fn serve_a_copy(database: &Path) -> Server {
    let home = tempfile::tempdir().unwrap();
    fs::copy(database, home.path().join("server.sqlite")).unwrap();
    Server::start_in(home, &format!("--token-days {}", u32::MAX))
}

#[test]
fn a_backup_of_a_running_server_holds_its_games_under_way_and_replaces_nothing() {
    let (server, shell) = (Server::start(""), Shell::new());
    let mut table = Table::new(&server, "r");
    table.play();
    shell.operate(&server, "backup copy.sqlite");
    shell.fails(
        &format!("serve backup copy.sqlite --database {}", server.database().display()),
        2,
        "is there already",
    );
    let restored = serve_a_copy(&shell.path("copy.sqlite"));
    table.come_back(&restored);
    table.finish();

    rusqlite::Connection::open(shell.path("copy.sqlite"))
        .unwrap()
        .pragma_update(None, "user_version", 99)
        .unwrap();
    shell.fails(
        "serve --listen 127.0.0.1:0 --database copy.sqlite",
        2,
        "format 99, which is newer",
    );
}

#[test]
fn a_database_and_a_player_of_the_first_format_open_whole() {
    let formats = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/server-1");
    let (server, shell) = (serve_a_copy(&formats.join("server.sqlite")), Shell::new());
    let player = fs::read_to_string(formats.join("ada.player.ron"))
        .unwrap()
        .replace("http://127.0.0.1:4500", &server.url());
    shell.write("data/online/ada.player.ron", player);
    let ada = shell.json(&format!("account {}", server.url()));
    assert_eq!(
        [&ada["name"], &ada["games"], &ada["ratings"][0]["games"]],
        [&json!("Ada"), &json!(1), &json!(1)]
    );
    assert_eq!(shell.json(&format!("fetch {} --out games", server.url()))["games"], 3);
    for record in fs::read_dir(shell.path("games")).unwrap() {
        assert!(
            shell.json(&format!("replay {}", record.unwrap().path().display()))["winner"]
                .is_string()
        );
    }
    assert!(server.get("/api/arena/finkel")["agents"][0]["rating"].is_number());
    let finished = shell
        .command(&format!("join {} --json", server.url()))
        .write_stdin("resign\n")
        .assert()
        .success();
    assert!(crate::stdout(&finished).contains(r#""result":"loss","dice":"verified""#));
    let elsewhere = Shell::new();
    elsewhere
        .command(&format!("account {} --name ada", server.url()))
        .env("UR_PASSWORD", "open sesame")
        .assert()
        .success();
}
