//! Names, passwords, and the operator's commands.

use std::{fs, os::unix::fs::PermissionsExt};

use serde_json::json;

use super::{
    Server, Shell,
    raw::{Raw, Table, hello},
};

#[test]
fn a_name_stays_with_its_device_until_a_password_lets_it_travel() {
    let (server, home, away) = (Server::start(""), Shell::new(), Shell::new());
    let account = format!("account {} --name Ada", server.url());
    let with = |shell: &Shell, password, flags| {
        shell.command(&format!("{account} {flags}")).env("UR_PASSWORD", password).assert()
    };
    home.fails(&account, 2, "there is no player `Ada`");
    let join = format!("join {} --name Ada --bot potter", server.url());
    home.command(&join).write_stdin("resign\n").assert().success();
    home.fails(&format!("{join} --agent greedy"), 2, "has played as a person");
    assert_eq!(home.json(&format!("account {}", server.url()))["bot"], false);
    away.fails(&account, 2, "is taken; choose another");
    with(&home, "short", "--set-password").code(2);
    with(&home, "sésame ouvre", "--set-password").success();
    away.fails(&account, 2, "give its password in UR_PASSWORD");
    with(&away, "wrong guess", "").code(2);
    with(&away, "se\u{301}same ouvre", "").success();
    assert_eq!(away.json(&format!("account {}", server.url()))["name"], "Ada");
    with(&away, "another one", "--set-password").success();
    home.fails(&account, 2, "give its password");

    let player = fs::read_dir(away.path("data/online"))
        .unwrap()
        .flatten()
        .find(|file| file.path().extension().unwrap() == "ron");
    let token = fs::read_to_string(player.unwrap().path())
        .unwrap()
        .split('"')
        .nth_back(1)
        .unwrap()
        .to_owned();
    home.operate(&server, "backup copy.sqlite");
    let stored = String::from_utf8_lossy(&fs::read(home.path("copy.sqlite")).unwrap()).into_owned();
    assert!(
        token.len() == 32
            && stored.contains("Ada")
            && !stored.contains(&token)
            && !stored.contains("another one")
    );
    for private in [away.path("data/online"), server.database(), home.path("copy.sqlite")] {
        assert_eq!(private.metadata().unwrap().permissions().mode() & 0o77, 0);
    }

    away.json(&format!("{account} --delete"));
    assert_eq!(server.request("/api/players/Ada", "").0, 404);
    with(&home, "a fresh start", "--set-password").success();
    assert_eq!(home.json(&account)["games"], 0);

    home.operate(&server, "rename Ada Adeline");
    assert_eq!(home.json(&format!("account {} --name Adeline", server.url()))["name"], "Adeline");
}

#[test]
fn the_operator_renames_bans_and_deletes_while_the_server_runs() {
    let (server, shell) = (Server::start(""), Shell::new());
    let table = Table::new(&server, "r");
    let (id, [winner, loser]) = (table.id.as_str().unwrap().to_owned(), table.names.clone());
    table.finish();
    let players = || server.get(&format!("/api/games/{id}"))["players"].clone();
    let mut connected = Raw::signed_in(&server, &winner);

    shell.operate(&server, &format!("rename '{winner}' Ada"));
    assert_eq!(connected.parting(), "reconnect");
    let mut connected = Raw::open(&server);
    assert_eq!(
        [&connected.ask(hello(&winner), "welcome")["name"], &players()[0]["name"]],
        ["Ada"; 2]
    );
    shell.fails(
        &format!("serve rename '{loser}' ADA --database {}", server.database().display()),
        2,
        "is taken",
    );

    shell.operate(&server, "ban ada");
    assert_eq!([connected.parting(), Raw::turned_away(&server, hello(&winner))], ["banned"; 2]);
    assert_eq!(server.get("/api/leaderboards/connect4")["players"][0]["name"], loser);
    assert_eq!(
        shell.operate(&server, "players")["players"][0],
        json!({"name": "Ada", "games": 1, "bot": false, "password": false, "banned": true})
    );
    shell.operate(&server, "unban ada");

    let mut connected = Raw::signed_in(&server, &winner);
    shell.operate(&server, "delete ada");
    assert_eq!(connected.parting(), "bad_token");
    assert_eq!([&players()[0]["name"], &players()[1]["name"]], ["deleted", &loser]);
    assert_eq!(server.request("/api/players/ada", "").0, 404);
}
