//! `ur serve` as a process on the loopback address. The benchmark uses this too.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{SocketAddr, TcpStream},
    os::unix::process::CommandExt,
    path::PathBuf,
    process::{Child, Command, Stdio},
    time::Duration,
};

use serde_json::Value;
use tempfile::TempDir;

/// Only so that a test which would hang fails instead.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub struct Server {
    pub home: TempDir,
    pub address: SocketAddr,
    pub flags: String,
    pub process: Child,
}

fn spawn(home: &TempDir, address: SocketAddr, flags: &str) -> (Child, SocketAddr) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ur"));
    command
        .args(["serve", "--json", "--listen", &address.to_string()])
        .args(flags.split_whitespace());
    command.env("UR_HOME", home.path()).stdout(Stdio::piped()).stderr(Stdio::null());
    // A limit on the size of files then makes a write fail, as a full disk does.
    let survive_limit = || {
        // SAFETY: `signal` may be called between a fork and its exec.
        unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
        Ok(())
    };
    // SAFETY: as above.
    let mut process = unsafe { command.pre_exec(survive_limit) }.spawn().unwrap();
    let line = BufReader::new(process.stdout.take().unwrap())
        .lines()
        .next()
        .expect("the server has not started")
        .unwrap();
    let url = serde_json::from_str::<Value>(&line).unwrap()["url"].as_str().unwrap().to_owned();
    (process, url.strip_prefix("http://").unwrap().parse().unwrap())
}

impl Server {
    pub fn start(flags: &str) -> Self {
        Self::start_in(tempfile::tempdir().unwrap(), flags)
    }

    pub fn start_in(home: TempDir, flags: &str) -> Self {
        // An address of its own, where no other socket can take its port while it restarts.
        let name = home.path().file_name().unwrap().as_encoded_bytes();
        let own = [127, name[name.len() - 3], name[name.len() - 2], name[name.len() - 1]];
        let (process, address) = spawn(&home, (own, 0).into(), flags);
        Self { home, address, flags: flags.into(), process }
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    pub fn database(&self) -> PathBuf {
        self.home.path().join("server.sqlite")
    }

    pub fn kill(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }

    pub fn restart(&mut self) {
        self.kill();
        self.process = spawn(&self.home, self.address, &self.flags).0;
    }

    /// The status and the body. `headers` are whole lines.
    pub fn request(&self, path: &str, headers: &str) -> (u16, String) {
        let (mut stream, mut reply) = (TcpStream::connect(self.address).unwrap(), String::new());
        write!(
            stream,
            "GET {path} HTTP/1.1\r\nHost: {}\r\nConnection: close\r\n{headers}\r\n",
            self.address
        )
        .unwrap();
        stream
            .set_read_timeout(Some(PATIENCE))
            .and_then(|()| stream.read_to_string(&mut reply))
            .unwrap();
        (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.into())
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        let (status, body) = self.request(path, "");
        assert_eq!(status, 200, "{path}: {body}");
        serde_json::from_str(&body).unwrap()
    }

    pub fn metric(&self, name: &str) -> f64 {
        let all = self.request("/metrics", "").1;
        all.lines()
            .find_map(|line| line.strip_prefix(&format!("ur_{name} "))?.parse().ok())
            .unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}
