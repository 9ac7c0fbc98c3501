//! `ur join`, and the routes that tell of its games.

use serde_json::{Value, json};

use super::{Server, Shell, raw::Raw, until};
use crate::{stderr, stdout};

fn results(games: &[Value]) -> Vec<&str> {
    games.iter().map(|game| game["result"].as_str().unwrap()).collect()
}

#[test]
fn two_agents_meet_in_a_room_and_the_routes_tell_of_it() {
    let (server, shell) = (Server::start(""), Shell::new());
    assert_eq!(server.request("/healthz", "").0, 200);
    let first =
        shell.join(&server.url(), "--room Class --name Zoë --agent greedy --games 4 --rules blitz");
    until(|| server.metric("rooms") == 1.0);
    let room = &server.get("/api/rooms")["rooms"][0];
    assert_eq!(
        [&room["name"], &room["rules"], &room["players"]],
        [&json!("Class"), &json!("blitz"), &json!(["Zoë"])]
    );
    shell.fails(
        &format!("join {} --room class --agent random --game othello", server.url()),
        2,
        "plays on other terms: Blitz",
    );

    let (theirs, ours) =
        (shell.join(&server.url(), "--room class --agent random --games 4").games(), first.games());
    assert!(ours.windows(2).all(|pair| pair[0]["seat"] != pair[1]["seat"]));
    for (ours, theirs) in ours.iter().zip(&theirs) {
        assert!(
            ours["id"] == theirs["id"]
                && ours["seat"] != theirs["seat"]
                && ours["result"] != theirs["result"]
        );
        assert_eq!([&ours["dice"], &theirs["dice"]], ["verified"; 2]);
    }
    let profile = server.get("/api/players/zo%C3%AB");
    assert_eq!(
        [&profile["name"], &profile["games"], &profile["bot"]],
        [&json!("Zoë"), &json!(4), &json!(true)]
    );
    assert_eq!(
        [&profile["ratings"][0]["rules"], &profile["ratings"][0]["points"]],
        [&json!("blitz"), &ours[3]["rating"]["points"]]
    );
    assert_eq!(
        shell.json(&format!("lobby {} --leaderboard --rules blitz", server.url()))["players"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
    assert!(
        shell
            .text(&format!("lobby {} --player zoë", server.url()))
            .contains("has finished 4 games")
    );

    let record = server.request(&format!("/api/games/{}", ours[0]["id"].as_str().unwrap()), "").1;
    shell.write("game.json", &record);
    assert_eq!(shell.json("replay game.json")["dice"], "verified");
    let numbers = serde_json::from_str::<Value>(&record).unwrap()["metadata"]["PlayerNumbers"]
        .as_str()
        .unwrap()
        .to_owned();
    shell.write("forged.json", record.replace(&numbers[..32], &"0".repeat(32)));
    shell.fails("replay forged.json", 2, "the server's secret and the players' numbers");
    for path in
        ["/api/games/0123456789abcdef", "/api/games/..%2f", "/api/players/nobody", "/api/nothing"]
    {
        assert_eq!(server.request(path, "").0, 404, "{path}");
    }
}

#[test]
fn every_game_is_played_against_the_servers_bots_and_replayed() {
    let (server, shell) = (Server::start(""), Shell::new());
    for (rules, bot) in [
        ("aseb:3", "queen"),
        ("connect4", "adept"),
        ("ludo:4", "champion"),
        ("checkers", "evolved"),
        ("othello", "q"),
        ("amazons", "territory"),
    ] {
        let game = shell
            .join(
                &server.url(),
                &format!("--rules {rules} --agent random --bot {bot} --record games"),
            )
            .games()
            .remove(0);
        let replayed = shell.json(&format!("replay games/{}.json", game["id"].as_str().unwrap()));
        assert!(
            replayed["rules"] == rules
                && replayed["winner"].is_string()
                && replayed["dice"] == game["dice"],
            "{replayed}"
        );
    }
    assert_eq!(shell.json(&format!("fetch {} --game ludo --out ludo", server.url()))["games"], 1);
    let perfect = format!("join {} --agent random --bot perfect --rules finkel:2", server.url());
    shell.fails(&perfect, 2, "`ur solve --rules finkel:2`");
    shell.fails(
        &format!("join {} --agent random --bot quen", server.url()),
        2,
        "did you mean `queen`?",
    );

    let solver = Shell::new();
    solver.text("solve --rules finkel:2");
    let home = tempfile::tempdir().unwrap();
    std::fs::rename(solver.path("data/tables"), home.path().join("tables")).unwrap();
    let server = Server::start_in(home, "");
    let games = shell.join(&server.url(), "--agent random --bot perfect --rules finkel:2").games();
    assert!(games[0]["players"].as_array().unwrap().contains(&json!("perfect@server")));
}

#[test]
fn quick_pairing_matches_only_those_who_want_the_same_and_fills_four_seats() {
    let (server, shell) = (Server::start(""), Shell::new());
    let _waiting = shell.join(
        &server.url(),
        "--agent greedy --game ludo --seats 4 --clock 30+1 --casual --name other",
    );
    until(|| server.metric("rooms") == 1.0);
    let four =
        [(); 4].map(|()| shell.join(&server.url(), "--agent greedy --rules ludo:4 --clock 60+1"));
    let games = four.map(|player| player.games().remove(0));
    let mut results = results(&games);
    results.sort_unstable();
    assert!(
        results == ["loss", "loss", "loss", "win"]
            && games.iter().all(|game| game["id"] == games[0]["id"])
    );
    assert_eq!(server.get("/api/rooms")["rooms"][0]["players"], json!(["other"]));
}

#[test]
fn many_quick_games_are_no_flood() {
    let (server, shell) = (Server::start("--messages-per-second 1"), Shell::new());
    let [one, other] = [(); 2]
        .map(|()| shell.join(&server.url(), "--agent random --game connect4 --room r --games 40"));
    let ((_, json, said), _) = (one.wait(), other.games());
    assert!(json["games"].as_array().unwrap().len() == 40 && !said.contains("lost:"), "{said}");
}

#[test]
fn a_private_room_is_found_only_by_its_code_and_its_games_are_not_listed() {
    let (server, shell) = (Server::start(""), Shell::new());
    let mut host = Raw::signed_in(&server, "host");
    let code =
        host.ask(json!({"type": "join", "private": true, "rules": "connect4"}), "waiting")["name"]
            .as_str()
            .unwrap()
            .to_owned();
    assert_eq!(server.get("/api/rooms")["rooms"], json!([]));
    let guest =
        shell.join(&format!("{}/?room={code}", server.url()), "--agent greedy --name guest");
    let id = host.until(|message| message["type"] == "game")["game"].clone();
    assert_eq!(server.get("/api/rooms")["games"], json!([]));
    host.send(json!({"type": "command", "game": id, "kind": "resign"}));
    assert_eq!(results(&guest.games()), ["win"]);
    assert_eq!(
        [&server.get("/api/games")["games"], &server.get("/api/games?player=host")["games"]],
        [&json!([]); 2]
    );
    let code = host.ask(json!({"type": "join", "private": true}), "waiting")["name"]
        .as_str()
        .unwrap()
        .replace('-', "");
    Raw::signed_in(&server, "hasty").ask(json!({"type": "join", "room": code}), "game");
    assert_eq!(
        host.ask(json!({"type": "query", "kind": "games", "player": "host"}), "answer")["games"][0]
            ["id"],
        id
    );
}

#[test]
fn a_person_types_moves_is_refused_the_coach_and_finds_the_game_afterwards() {
    let (server, shell) = (Server::start(""), Shell::new());
    let line = format!("join {} --game connect4 --bot greedy --casual --name Ada", server.url());
    let played = shell
        .command(&line)
        .write_stdin("9\nhint\n4\nsay 2\nundo\ndraw\n3\nresign\n")
        .assert()
        .success();
    for words in [
        "`9` is not a legal move",
        "The coach is off",
        "Ada: Good luck!",
        "Ada resigned",
        "0 won, 0 drawn, 1 lost",
    ] {
        assert!(stdout(&played).contains(words), "{words}: {}{}", stdout(&played), stderr(&played));
    }
    let saved = std::fs::read_dir(shell.path("data/games/connect4"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    assert!(shell.json(&format!("review {}", saved.display()))["moves"].is_array());

    let left = stdout(&shell.command(&line).write_stdin("4\n4\nq\n").assert().success());
    assert!(left.contains("The game goes on without you"), "{left}");
    let back = stdout(
        &shell
            .command(&format!("join {}", server.url()))
            .write_stdin("resign\n")
            .assert()
            .success(),
    );
    assert!(
        back.contains("a game under way") && back.contains("Ada: 0 won, 0 drawn, 1 lost"),
        "{back}"
    );
}

#[test]
fn an_engine_is_told_the_servers_clock_and_an_endless_search_keeps_to_it() {
    let (server, shell) = (Server::start(""), Shell::new());
    let bot = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/starter_bot.py");
    let engine = shell.join(
        &server.url(),
        &format!(
            "--room r --game connect4 --agent 'ugi:python3 \"{bot}\"' --engine-log engine.log"
        ),
    );
    let searcher = shell.join(
        &server.url(),
        "--room r --game connect4 --agent champion@depth=64 --clock 30+0 --movetime 60000",
    );
    assert!([searcher.games(), engine.games()].iter().all(|games| games[0]["reason"] == "board"));
    let log = shell.read("engine.log");
    assert!(log.contains("time 29") && log.contains("p2inc 0"), "{log}");
}

#[test]
fn an_agent_wins_on_time_and_claims_against_one_who_has_left() {
    let (server, shell) = (Server::start("--absence 1"), Shell::new());
    for (clock, reason) in [("2+0", "time"), ("none", "absence")] {
        let mut rival = Raw::signed_in(&server, "rival");
        rival.ask(
            json!({"type": "join", "room": "r", "rules": "othello", "clock": clock}),
            "waiting",
        );
        let agent = shell.join(&server.url(), "--room r --game othello --agent greedy");
        let update = rival.until(|message| message["choice"].is_object());
        rival.send(json!({"type": "command", "game": update["game"], "kind": "move", "after": update["choice"]["after"], "move": update["choice"]["moves"][0]}));
        rival.until(|message| message["choice"].is_object());
        drop(rival);
        let game = agent.games().remove(0);
        assert_eq!([&game["result"], &game["reason"]], ["win", reason]);
    }
}

#[test]
fn a_players_games_are_fetched_page_by_page_and_imitated_in_ur_and_amazons() {
    let (server, shell) = (Server::start(""), Shell::new());
    for (game, agent, games) in [("ur", "rush", 60), ("amazons", "territory", 3)] {
        let flags = format!("--game {game} --games {games} --room {game} --agent");
        let rival = shell.join(&server.url(), &format!("{flags} greedy --name rival"));
        shell.join(&server.url(), &format!("{flags} {agent} --name ada")).games();
        rival.games();
        let fetch = format!("fetch {} --game {game} --player ada --out {game}", server.url());
        let (first, again) = (shell.json(&fetch), shell.json(&fetch));
        assert_eq!([&first["games"], &first["new"], &again["new"]], [games, games, 0]);
        assert_eq!(shell.json(&format!("{fetch} --after {}", first["after"]))["games"], 0);
        shell.json(&format!("train --method imitate --game {game} --from {game} --player ada --rounds 6 --seed 1 --out {game}.agent.ron"));
        let copy = shell
            .json(&format!("match {game}.agent.ron random --game {game} --games 200 --seed 1"));
        assert!(copy["interval"][0].as_f64().unwrap() > 0.5, "{copy}");
    }
    assert_eq!(shell.json(&format!("fetch {} --out all", server.url()))["games"], 63);
}

#[test]
fn what_cannot_be_joined_or_served_is_explained() {
    let (mut server, shell) = (Server::start(""), Shell::new());
    shell.fails("join ftp://somewhere", 2, "is not a server's address");
    shell.fails(&format!("join {} --name <b>", server.url()), 2, "cannot hold '<'");
    shell.fails(
        &format!("join {} --room 1234-5678 --agent greedy", server.url()),
        2,
        "no room `1234-5678` is open",
    );
    shell.fails(&format!("serve --listen {}", server.address), 1, "choose another port");
    shell.fails(
        &format!("serve --listen 127.0.0.1:0 --database {}", server.database().display()),
        1,
        "another server is using",
    );
    shell.write(
        "notes.txt",
        "These are my notes, and they are longer than a database's header would be.".repeat(9),
    );
    shell.fails(
        "serve --listen 127.0.0.1:0 --database notes.txt",
        2,
        "is not the database of an ur server",
    );
    shell.fails("serve players --database none.sqlite", 2, "there is no server's database");
    server.kill();
    shell.fails(
        &format!("join {} --agent greedy", server.url()),
        1,
        "no server is listening there",
    );
}
