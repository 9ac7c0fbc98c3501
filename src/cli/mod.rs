//! The command line: one file a command. Each parses, calls and prints.

mod agents;
mod analyse;
pub mod board;
mod book;
pub mod context;
mod data;
mod dataset;
pub mod duel;
mod engine;
mod evolve;
pub mod failure;
pub mod grade;
mod grade_by_solver;
mod methods;
mod online;
mod output;
mod perft;
mod play;
mod rate;
pub mod records;
mod replay;
mod report;
mod review;
pub mod series;
mod serve;
mod solve;
mod tournament;
mod train;
mod trials;
mod window;

use std::{ffi::OsString, io::Write, net::SocketAddr, process::ExitCode};

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand, error::ErrorKind};

use self::context::{Common, Context};
use crate::terminal;

const AFTER_HELP: &str = "\
An AGENT is a name from `ur agents`, or the path of an agent file. One that values positions can search: champion@depth=5, td@nodes=5000, distil@ms=50. A character can play at a rung's strength: lion@scribe. A program of your own is ugi:COMMAND, or in Othello gtp:COMMAND.
A POSITION is light's hand/squares/home, the same for dark, then l or d for the side to move: \"3/3,10,14/1 1/2,6,7,14/2 l\". In the other games it is the moves that lead there, which may follow a FEN in Checkers or a board of 64 squares in Othello.

A URL is a server's address, such as http://192.168.1.20:4500. UR_PASSWORD gives it your password, if you have one.

UR_HOME replaces the data folder, which holds the settings, your games and agents, the tables and the log.
The exit status is 0 when done, 2 for bad arguments or input, and 1 for any other failure.";

/// The Royal Game of Ur, with opponents bred by genetic algorithms.
///
/// With no command, opens the game in a window.
#[derive(Parser)]
#[command(name = "ur", version, after_help = AFTER_HELP, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Where a server that you host from the window listens
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "0.0.0.0:4500", value_parser = serve::listening_address)]
    host_at: SocketAddr,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Arguments),
    Agents(agents::Arguments),
    Perft(perft::Arguments),
    Analyse(analyse::Arguments),
    Match(duel::Arguments),
    Tournament(tournament::Arguments),
    Evolve(evolve::Arguments),
    Train(train::Arguments),
    Dataset(dataset::Arguments),
    Methods(methods::Arguments),
    Report(report::Arguments),
    Solve(solve::Arguments),
    Book(book::Arguments),
    Grade(grade::Arguments),
    Rate(rate::Arguments),
    Replay(replay::Arguments),
    Review(review::Arguments),
    Trials(trials::Arguments),
    Data(data::Arguments),
    Engine(engine::Arguments),
    Serve(serve::Arguments),
    Join(online::join::Arguments),
    Lobby(online::lobby::Arguments),
    Account(online::account::Arguments),
    Arena(online::arena::Arguments),
    Fetch(online::fetch::Arguments),
}

/// Clap's message quotes what was typed, so it keeps its styles only if that is all printable.
fn refuse(error: &clap::Error, words: &[OsString]) -> ExitCode {
    let is_printable = |word: &OsString| !word.to_string_lossy().contains(char::is_control);
    if !error.use_stderr() || words.iter().all(is_printable) {
        error.exit();
    }
    let _ = write!(terminal::stderr(), "{}", error.render());
    ExitCode::from(2)
}

fn parse(words: &[OsString]) -> Result<Arguments, clap::Error> {
    let arguments = Arguments::try_parse_from(words.iter().cloned().map(records::shield_board))?;
    if arguments.common.has_two_times() && !matches!(arguments.command, Some(Command::Join(_))) {
        let conflict =
            "the argument '--movetime <MS>' cannot be used with '--clock <SECONDS+INCREMENT>'";
        return Err(Arguments::command().error(ErrorKind::ArgumentConflict, conflict));
    }
    Ok(arguments)
}

/// `words` begin with the program's name.
pub fn run(words: &[OsString]) -> ExitCode {
    let Arguments { command, host_at, common } = match parse(words) {
        Ok(arguments) => arguments,
        Err(error) => return refuse(&error, words),
    };
    let context = match Context::start(common, words) {
        Ok(context) => context,
        Err(error) => return failure::exit_status(Err(error)),
    };
    failure::listen_for_signals();
    failure::exit_status(failure::catch_panic(|| match command {
        Some(command) => dispatch(command, &context),
        None => window::run(&context, host_at),
    }))
}

/// Runs a command for a caller in this process, and returns its JSON.
#[cfg(feature = "python")]
pub fn call(words: &[OsString]) -> Result<serde_json::Value> {
    let (command, mut context) = prepare(words)?;
    let Some(command) =
        command.filter(|command| !matches!(command, Command::Play(_) | Command::Engine(_)))
    else {
        return Err(failure::bad_input("that needs a terminal; run it as `python -m urlab`"));
    };
    failure::catch_panic(|| dispatch(command, context.keeping_result()))?;
    Ok(context.into_result())
}

/// The context that some flags make, for a caller in this process.
#[cfg(feature = "python")]
pub fn context_of(words: &[OsString]) -> Result<Context> {
    Ok(prepare(words)?.1)
}

#[cfg(feature = "python")]
fn prepare(words: &[OsString]) -> Result<(Option<Command>, Context)> {
    let refusal = |error: clap::Error| {
        let text = error.to_string();
        let cause =
            text.split("\n\nUsage:").next().and_then(|text| text.split("\n\nFor more").next());
        failure::bad_input(cause.unwrap_or_default().trim_start_matches("error: "))
    };
    let Arguments { command, common, .. } = parse(words).map_err(refusal)?;
    Ok((command, Context::start(common, words)?))
}

fn dispatch(command: Command, context: &Context) -> Result<()> {
    match command {
        Command::Data(arguments) => arguments.run(context),
        Command::Dataset(arguments) => arguments.run(context),
        Command::Engine(arguments) => arguments.run(context),
        Command::Perft(arguments) => arguments.run(context),
        Command::Solve(_) if context.rules.ur().is_none() => Err(context.only_for_ur("`ur solve`")),
        Command::Trials(_) if context.rules.ur().is_none() => {
            Err(context.only_for_ur("`ur trials`"))
        }
        Command::Play(arguments) => arguments.run(context),
        Command::Agents(arguments) => arguments.run(context),
        Command::Analyse(arguments) => arguments.run(context),
        Command::Match(arguments) => arguments.run(context),
        Command::Tournament(arguments) => arguments.run(context),
        Command::Evolve(arguments) => arguments.run(context),
        Command::Train(arguments) => arguments.run(context),
        Command::Methods(arguments) => arguments.run(context),
        Command::Report(arguments) => arguments.run(context),
        Command::Replay(arguments) => arguments.run(context),
        Command::Solve(arguments) => arguments.run(context),
        Command::Book(arguments) => arguments.run(context),
        Command::Grade(arguments) => arguments.run(context),
        Command::Rate(arguments) => arguments.run(context),
        Command::Review(arguments) => arguments.run(context),
        Command::Trials(arguments) => arguments.run(context),
        Command::Serve(arguments) => arguments.run(context),
        Command::Join(arguments) => arguments.run(context),
        Command::Lobby(arguments) => arguments.run(context),
        Command::Account(arguments) => arguments.run(context),
        Command::Arena(arguments) => arguments.run(context),
        Command::Fetch(arguments) => arguments.run(context),
    }
}
