//! The arena, from the command line.

use serde_json::json;

use super::{Server, Shell, raw::Raw, until};
use crate::{repository_file, sample_agent};

#[test]
fn agents_are_sent_ranked_challenged_downloaded_and_withdrawn() {
    let (server, ada, bob) = (Server::start(""), Shell::new(), Shell::new());
    let arena = format!("arena {} --rules finkel:3", server.url());
    ada.json(
        "evolve --rules finkel:3 --method cma --genome rich --generations 30 --seed 1 --out run",
    );
    let strong = ada.json(&format!("{arena} --send run/champion.agent.ron --name ada"))["name"]
        .as_str()
        .unwrap()
        .to_owned();
    bob.write("weak.agent.ron", sample_agent().replace("Sample", "Slow Coach"));
    assert_eq!(
        bob.json(&format!("{arena} --send weak.agent.ron --name Bob"))["name"],
        "slow-coach@Bob"
    );

    until(|| {
        server.get("/api/arena/finkel:3")["agents"]
            .as_array()
            .unwrap()
            .iter()
            .all(|agent| agent["games"] == 4_000)
    });
    let agents = bob.json(&arena)["agents"].clone();
    let figure = |place: usize, name: &str| agents[place][name].as_f64().unwrap();
    assert!(
        agents[0]["name"] == strong
            && figure(0, "rating") - figure(0, "margin")
                > figure(1, "rating") + figure(1, "margin"),
        "{agents}"
    );

    let game = bob
        .join(&server.url(), &format!("--rules finkel:3 --agent greedy --bot {strong}"))
        .games()
        .remove(0);
    assert!(
        game["players"].as_array().unwrap().contains(&json!(strong))
            && game["dice"] == "verified"
            && game["rating"].is_null()
    );

    let download = format!("{arena} --download {strong} --out theirs.agent.ron");
    bob.json(&download);
    bob.fails(&download, 2, "is there already");
    assert_eq!(bob.read("theirs.agent.ron"), ada.read("run/champion.agent.ron"));
    bob.fails(&format!("{arena} --withdraw {strong}"), 2, "is not yours");
    ada.json(&format!("{arena} --withdraw {strong}"));
    assert_eq!(bob.json(&arena)["agents"].as_array().unwrap().len(), 1);
}

#[test]
fn only_an_agent_of_ones_own_within_the_limits_gets_in() {
    let (server, shell) = (Server::start("--agent-size 40 --agents-per-player 1"), Shell::new());
    let mut raw = Raw::signed_in(&server, "ada");
    let upload = |rules, file: &str| json!({"type": "query", "kind": "upload", "rules": rules, "file": file});
    for mind in ["Engine(\"ugi:sh\")", "Perfect", "Search((depth: 3, around: Distilled))"] {
        assert_eq!(
            raw.refused(upload("finkel", &format!("(format: 1, name: \"x\", mind: {mind})"))),
            "bad_agent"
        );
    }
    assert_eq!(
        raw.refused(upload("finkel", &repository_file("agents/sage.agent.ron"))),
        "bad_agent"
    );
    assert_eq!(raw.refused(upload("othello", &sample_agent())), "bad_agent");
    assert_eq!(raw.refused(upload("finkel", &(sample_agent() + &" ".repeat(41_000)))), "too_large");
    shell.fails(&format!("arena {} --send q", server.url()), 2, "over this arena's limit of 40 kB");
    (0..2).for_each(|_| _ = raw.ask(upload("finkel", &sample_agent()), "answer"));
    assert_eq!(raw.refused(upload("blitz", &sample_agent())), "too_many");
}

#[test]
fn an_endless_search_is_cut_short() {
    let (server, shell) = (Server::start("--bot-movetime 2"), Shell::new());
    let mind = "Search((depth: 64, proof: 100000000, around: Weights(material((pieces: 0.9, mobility: 0.1, development: 0.3, crossover: Average)))))";
    shell.write("deep.agent.ron", format!("(format: 1, name: \"deep\", mind: {mind})"));
    shell.json(&format!("arena {} --game checkers --send deep.agent.ron --name ada", server.url()));
    assert_eq!(
        shell.join(&server.url(), "--game checkers --agent random --bot deep@ada").games()[0]["reason"],
        "board"
    );
}
