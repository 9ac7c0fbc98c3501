//! `ur` with no command: the window, or what is left without one.

use std::{
    io::{self, IsTerminal, Write},
    net::SocketAddr,
};

use anyhow::{Result, bail};

use super::{context::Context, play};

const WITHOUT_A_WINDOW: &str =
    "`ur play` plays in the terminal, and `ur --help` lists what else works without a window.";

/// `listen` is for a server that is hosted from the window.
pub fn run(context: &Context, listen: SocketAddr) -> Result<()> {
    let Some(cause) = open(context, listen)? else {
        return Ok(());
    };
    if !(io::stdin().is_terminal() && io::stderr().is_terminal()) {
        bail!("cannot open a window: {cause}.\n{WITHOUT_A_WINDOW}");
    }
    write!(
        io::stderr(),
        "Cannot open a window: {cause}.\n{WITHOUT_A_WINDOW}\nPlay in the terminal now? [Y/n] "
    )?;
    let mut answer = String::new();
    let answered = io::stdin().read_line(&mut answer)? > 0;
    if answered && matches!(answer.trim().to_lowercase().as_str(), "" | "y" | "yes") {
        play::Arguments::default().run(context)?;
    }
    Ok(())
}

/// Runs the window until it is closed, or returns why there can be none.
#[cfg(feature = "gui")]
fn open(context: &Context, listen: SocketAddr) -> Result<Option<String>> {
    use super::failure::{Panicked, catch_panic, on_stop};
    use crate::{app::Launch, view::desktop as view};

    if let Some(cause) = view::missing_requirement() {
        return Ok(Some(cause));
    }
    let launch = Launch {
        folder: context.folder.clone(),
        rules: context.chosen_rules,
        game: context.chosen_game,
        seed: context.seed,
        is_seed_chosen: context.is_seed_chosen,
        listen,
    };
    // Bevy panics where it cannot reach the display or the graphics adapter.
    catch_panic(|| view::run(launch, on_stop)).map(|()| None).or_else(|error| {
        let cause = error.downcast_ref().and_then(|Panicked(message)| view::explain_panic(message));
        cause.map(Some).ok_or(error)
    })
}

#[cfg(not(feature = "gui"))]
fn open(_: &Context, _: SocketAddr) -> Result<Option<String>> {
    Ok(Some("this copy of ur was built without its `gui` feature".into()))
}
