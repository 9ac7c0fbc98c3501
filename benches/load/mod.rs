//! The four measurements of the server.

mod echo;

use std::{env, fmt, fs, process::Command, time::Duration};

use tokio::time::sleep;

use crate::{
    crowd::{self, Crowd},
    server::Server,
};

const GAMES: usize = 5_000;
const SECOND: Duration = Duration::from_secs(1);
const GOAL_MILLISECONDS: f64 = 50.0;

pub fn main() {
    let files = rlimit::increase_nofile_limit(u64::MAX).unwrap();
    if env::var_os(echo::AS_ECHO).is_some() {
        return crowd::run(echo::serve());
    }
    let chosen: Vec<_> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_chosen = |name: &str| chosen.is_empty() || chosen.iter().any(|word| word == name);
    if is_chosen("latency") {
        crowd::run(latency());
    }
    if is_chosen("most") {
        crowd::run(most((files as usize - 200).min(28_000) / 2));
    }
    if is_chosen("memory") {
        crowd::run(memory());
    }
    if is_chosen("kills") {
        crowd::run(kills());
    }
}

fn megabytes(process: u32, field: &str) -> f64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    status.split_once(field).unwrap().1.split_whitespace().next().unwrap().parse::<f64>().unwrap()
        * 1024.0
        / 1e6
}

/// Of its threads that do not give way, so that the arena's spare time is not counted.
fn processor_seconds(process: u32) -> f64 {
    let thread = |entry: fs::DirEntry| {
        let stat = fs::read_to_string(entry.path().join("stat")).ok()?;
        let fields: Vec<f64> = stat
            .rsplit_once(')')?
            .1
            .split_whitespace()
            .map(|field| field.parse().unwrap_or(0.0))
            .collect();
        (fields[16] < 19.0).then_some((fields[11] + fields[12]) / 100.0)
    };
    fs::read_dir(format!("/proc/{process}/task")).unwrap().flatten().filter_map(thread).sum()
}

pub struct Sample {
    a_second: f64,
    /// The median, the 99th percentile and the longest, in milliseconds.
    delays: [f64; 3],
    cores: f64,
    megabytes: f64,
}

impl Sample {
    fn new(mut delays: Vec<Duration>, time: Duration, process: u32, seconds_before: f64) -> Self {
        delays.sort_unstable();
        let at =
            |share: f64| 1e3 * delays[(share * (delays.len() - 1) as f64) as usize].as_secs_f64();
        Self {
            a_second: delays.len() as f64 / time.as_secs_f64(),
            delays: [0.5, 0.99, 1.0].map(at),
            cores: (processor_seconds(process) - seconds_before) / time.as_secs_f64(),
            megabytes: megabytes(process, "VmRSS:"),
        }
    }

    async fn of(crowd: &Crowd, server: &Server, time: Duration) -> Self {
        let before = (crowd.findings.delays.take(), processor_seconds(server.process.id())).1;
        sleep(time).await;
        assert_eq!(*crowd.findings.faults.borrow(), [""; 0]);
        Self::new(crowd.findings.delays.take(), time, server.process.id(), before)
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { a_second, delays: [median, high, longest], cores, megabytes } = self;
        write!(
            f,
            "{a_second:.0} a second; median {median:.1} ms, 99% in {high:.1} ms, longest {longest:.0} ms; {cores:.2} cores, {megabytes:.0} MB"
        )
    }
}

async fn loaded(games: usize, period: Duration) -> (Server, Crowd) {
    let server = Server::start(crowd::FLAGS);
    let mut crowd = Crowd::new(&server, period);
    crowd.grow_to(games).await;
    (server, crowd)
}

/// Gives the arena some minutes of searching to do.
fn enter_agents(server: &Server) {
    for number in 1..=6 {
        let (file, mind) = (
            server.home.path().join("deep.agent.ron"),
            format!(
                "Weights(material((pieces: 0.9, mobility: 0.{number}, development: 0.3, crossover: Average)))"
            ),
        );
        fs::write(
            &file,
            format!(
                "(format: 1, name: \"deep {number}\", mind: Search((depth: 20, around: {mind})))"
            ),
        )
        .unwrap();
        let mut send = Command::new(env!("CARGO_BIN_EXE_ur"));
        send.args(["arena", &server.url(), "--game", "checkers", "--name", "breeder", "--send"])
            .arg(file);
        assert!(send.env("UR_HOME", server.home.path()).output().unwrap().status.success());
    }
}

async fn latency() {
    let bare = echo::measure(GAMES, 30 * SECOND).await;
    println!("A bare echo, {} connections: {bare}", 2 * GAMES);
    let (server, crowd) = loaded(GAMES, SECOND).await;
    let ours = Sample::of(&crowd, &server, 60 * SECOND).await;
    println!("{GAMES} games: {ours}");
    let [median, high, _] = std::array::from_fn(|index| ours.delays[index] / bare.delays[index]);
    println!(
        "Over the echo: {median:.1} times its median, {high:.1} times its 99%, {:.1} times its processor time",
        ours.cores / bare.cores
    );
    enter_agents(&server);
    sleep(2 * SECOND).await;
    println!(
        "With matches waiting in the arena: {}",
        Sample::of(&crowd, &server, 30 * SECOND).await
    );
    drop((crowd, server));

    // Under this load the arena does not wait.
    let (server, crowd) = loaded(200, SECOND).await;
    println!("200 games: {}", Sample::of(&crowd, &server, 20 * SECOND).await);
    enter_agents(&server);
    println!("With the arena at work: {}", Sample::of(&crowd, &server, 20 * SECOND).await);
}

/// Adds games as far as the open files allow, and then has them move faster.
async fn most(most_games: usize) {
    let (server, mut crowd) = loaded(GAMES, SECOND).await;
    for wanted in (GAMES + 2_500..).step_by(2_500) {
        let games = wanted.min(most_games);
        crowd.period.set(SECOND.mul_f64(games as f64 / wanted as f64));
        crowd.grow_to(games).await;
        let sample = Sample::of(&crowd, &server, 20 * SECOND).await;
        println!("{games} games, for {wanted} moves a second: {sample}");
        if sample.delays[1] > GOAL_MILLISECONDS || sample.a_second < 0.95 * wanted as f64 {
            break;
        }
    }
}

async fn memory() {
    let (server, crowd) = loaded(GAMES, SECOND).await;
    for minute in 1..=10 {
        let sample = Sample::of(&crowd, &server, 60 * SECOND).await;
        println!(
            "Minute {minute}, {} games finished: {sample}",
            crowd.findings.finished.borrow().len()
        );
    }
    println!("At most {:.0} MB", megabytes(server.process.id(), "VmHWM:"));
    crowd.audit(&server);
}

async fn kills() {
    const KILLS: u64 = 200;
    let (mut server, crowd) = loaded(500, SECOND / 10).await;
    for round in 0..KILLS {
        crowd.survive_a_kill(&mut server, round).await;
    }
    crowd.audit(&server);
    let findings = &crowd.findings;
    println!(
        "{KILLS} kills under 500 games of ten moves a second: {} moves, {} games finished, {} events found again, none lost, and every rating applied once",
        findings.delays.borrow().len(),
        findings.finished.borrow().len(),
        findings.checked.get(),
    );
}
