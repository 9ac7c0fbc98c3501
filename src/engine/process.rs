//! A running engine: lines to it and from it, each by a deadline.

use std::{
    io::{self, BufRead, Read},
    path::Path,
    process::{Command, Stdio},
    sync::{
        atomic::{AtomicU64, Ordering},
        mpsc,
    },
    time::{Duration, Instant},
};

use async_io::Timer;
pub use async_io::block_on;
use async_process::{Child, ChildStdin, ChildStdout};
use bevy_tasks::futures_lite::{
    AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, FutureExt, io::BufReader,
};

use super::{
    command::EngineCommand,
    fault::{Fault, MOST_MEGABYTES},
    log::DialogueLog,
    process_group::ProcessGroup,
};
use crate::{storage::label::Label, suggest::excerpt};

/// How long an engine that is ending is waited for.
const LAST_WAIT: Duration = Duration::from_millis(200);
/// The log keeps this much of what comes before one answer, so that a flood cannot fill the disk.
const LOGGED_BYTES: u64 = 64 << 10;
const LOGGED_ERROR_BYTES: u64 = 1 << 20;

/// A log, and what it calls this process.
#[derive(Clone)]
struct Logged(Option<DialogueLog>, String);

impl Logged {
    fn add(&self, mark: char, line: &str) {
        self.0.iter().for_each(|log| log.add(&self.1, mark, line));
    }
}

pub struct Process {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    /// Gives the last line of its standard error, once that closes.
    last_error: mpsc::Receiver<String>,
    logged: Logged,
    /// Lines that need no answer, and go with the next that do.
    unsent: String,
    /// Whether it owes no answer, and so can be asked to quit.
    is_at_rest: bool,
    _group: ProcessGroup,
}

impl Process {
    /// With a `folder`, it runs there. The log calls it by `title`.
    pub fn start(
        command: &EngineCommand,
        folder: Option<&Path>,
        title: &str,
        log: Option<DialogueLog>,
    ) -> io::Result<Self> {
        static STARTED: AtomicU64 = AtomicU64::new(1);

        let number = STARTED.fetch_add(1, Ordering::Relaxed);
        // Each process takes several files, and macOS allows only 256 unless it is asked.
        #[cfg(unix)]
        if number == 1 {
            let _ = rlimit::increase_nofile_limit(8_192);
        }

        let (name, arguments) = (&command.words[0], &command.words[1..]);
        let beside = folder.filter(|_| name.contains(['/', '\\'])).map(|folder| folder.join(name));
        let mut program = Command::new(beside.map_or(Ok(name.into()), std::path::absolute)?);
        // Python holds back what it prints into a pipe, which would make a first bot seem dead.
        program.args(arguments).env("PYTHONUNBUFFERED", "1");
        program.envs(command.is_among_others.then_some(("PYTHONSAFEPATH", "1")));
        folder.map(|folder| program.current_dir(folder));
        let (group, (errors, to_errors)) = (ProcessGroup::new(&mut program)?, io::pipe()?);
        let mut program = async_process::Command::from(program);
        let mut child = program
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(to_errors)
            .kill_on_drop(true)
            .spawn()
            .map_err(|error| explain(error, name, folder))?;
        group.adopt(&child)?;
        let logged = Logged(log, format!("{title}#{number}"));
        let (input, output) =
            child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let last_error = drain(errors, logged.clone())?;
        Ok(Self {
            child,
            input,
            output: BufReader::new(output),
            last_error,
            logged,
            unsent: String::new(),
            is_at_rest: false,
            _group: group,
        })
    }

    pub fn tell(&mut self, lines: &str) {
        self.unsent += lines;
    }

    /// Sends whole lines, and then shows `answer` each line that comes back until it gives a value.
    pub async fn ask<T>(
        &mut self,
        lines: &str,
        allowed: Duration,
        answer: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Fault> {
        let (deadline, mut written) = (Instant::now() + allowed, [Vec::new(), Vec::new()]);
        let late = async {
            Timer::at(deadline).await;
            None
        };
        self.is_at_rest = false;
        let answered =
            async { Some(self.exchange(lines, answer, &mut written).await) }.or(late).await;
        let answered = answered.unwrap_or_else(|| {
            let question = lines.lines().next_back().and_then(|last| last.split(' ').next());
            let instead =
                written.iter().map(|line| line.trim_ascii()).find(|line| !line.is_empty());
            let instead = instead.map(|line| excerpt(&String::from_utf8_lossy(line)));
            Err(Fault::Late { question: question.unwrap_or_default().into(), allowed, instead })
        });
        self.is_at_rest = matches!(answered, Ok(Some(_)));
        match answered? {
            Some(answer) => Ok(answer),
            None => Err(Fault::Exited(self.how_it_ended().await)),
        }
    }

    /// `None` if a pipe has closed. The buffers hold the line that is being read, and the one before.
    async fn exchange<T>(
        &mut self,
        lines: &str,
        mut answer: impl FnMut(&str) -> Option<T>,
        [bytes, previous]: &mut [Vec<u8>; 2],
    ) -> Result<Option<T>, Fault> {
        let lines = std::mem::take(&mut self.unsent) + lines;
        lines.lines().for_each(|line| self.logged.add('>', line));
        if self.input.write_all(lines.as_bytes()).await.is_err()
            || self.input.flush().await.is_err()
        {
            return Ok(None);
        }
        let mut output = (&mut self.output).take(MOST_MEGABYTES << 20);
        while let Ok(1..) = output.read_until(b'\n', bytes).await {
            if output.limit() == 0 {
                return Err(Fault::Flood);
            }
            let line = String::from_utf8_lossy(bytes);
            let line = line.trim_start_matches('\u{feff}').trim();
            let found = answer(line);
            if found.is_some() || (MOST_MEGABYTES << 20) - output.limit() < LOGGED_BYTES {
                self.logged.add('<', line);
            }
            if found.is_some() {
                return Ok(found);
            }
            std::mem::swap(bytes, previous);
            bytes.clear();
        }
        Ok(None)
    }

    /// Waits a moment for it to end, and gives its exit code if it has one.
    async fn wait(&mut self) -> Option<i32> {
        let ended = async { self.child.status().await.ok()?.code() };
        let late = async {
            Timer::after(LAST_WAIT).await;
            None
        };
        ended.or(late).await
    }

    async fn how_it_ended(&mut self) -> String {
        let status = self.wait().await.map(|code| format!(" with status {code}"));
        let words = self.last_error.recv_timeout(LAST_WAIT).ok().filter(|words| !words.is_empty());
        status.into_iter().chain(words.map(|words| format!(", saying `{words}`"))).collect()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        block_on(async {
            if self.is_at_rest {
                let _ = self.ask("quit\n", LAST_WAIT, |_| None::<()>).await;
            }
            let _ = self.child.kill();
            self.wait().await;
        });
    }
}

/// The system says that a file is missing in two cases where it is there.
fn explain(error: io::Error, program: &str, folder: Option<&Path>) -> io::Error {
    if error.kind() != io::ErrorKind::NotFound
        || !folder.unwrap_or(Path::new(".")).join(program).is_file()
    {
        return error;
    }
    io::Error::other(match program.contains(['/', '\\']) {
        true => "its first line names a program that is missing, or has a Windows line end".into(),
        false => {
            format!("a file in this folder is run as ./{program}, or a script as python3 {program}")
        }
    })
}

/// Reads an engine's standard error, which would otherwise fill and block it.
fn drain(errors: io::PipeReader, logged: Logged) -> io::Result<mpsc::Receiver<String>> {
    const LONGEST_LINE: u64 = 4 << 10;

    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().name("engine errors".into()).spawn(move || {
        let (mut errors, mut total) = (io::BufReader::new(errors), 0);
        let (mut line, mut last) = (Vec::new(), Vec::new());
        while let Ok(length @ 1..) = (&mut errors).take(LONGEST_LINE).read_until(b'\n', &mut line) {
            total += length as u64;
            if total < LOGGED_ERROR_BYTES {
                logged.add('!', String::from_utf8_lossy(&line).trim_end());
            }
            if !line.trim_ascii().is_empty() {
                std::mem::swap(&mut last, &mut line);
            }
            line.clear();
        }
        let words = String::from_utf8_lossy(&last).replace(char::is_control, " ");
        let _ = sender.send(Label::<0, 160>::trimmed(words.trim()).into());
    })?;
    Ok(receiver)
}
