//! Starting the program, and speaking HTTP to it over a bare socket.

use std::io::{BufRead, BufReader, PipeReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_stepsize");
pub const SMALL: &str = r#"{"loss": "w^2", "learning_rate": 0.3}"#;
/// Hours of work, for a server started with [`NO_LIMIT`].
pub const ENDLESS: &str = r#"{"loss": "sin(w)", "learning_rate": 3, "steps": 1e12, "max_points": 2}"#;
pub const NO_LIMIT: [&str; 4] = ["--max-steps", "1000000000000", "--max-work-seconds", "1e6"];

/// No test waits this long unless it is about to fail.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Reply {
    pub status: u16,
    head: String,
    pub body: Vec<u8>,
}

impl Reply {
    /// Reads until the server closes the connection. A chunked body is left as it came.
    pub fn read(mut stream: impl Read) -> Self {
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let end = bytes.windows(4).position(|window| window == b"\r\n\r\n").expect("a reply");
        let head = String::from_utf8(bytes[..end].to_vec()).unwrap();
        assert!(head.starts_with("HTTP/1.1 "), "{head}");
        Self { status: head[9..12].parse().unwrap(), head, body: bytes[end + 4..].to_vec() }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.body).unwrap()
    }
}

pub struct Program {
    pub child: Child,
    pub address: String,
    log: Mutex<Receiver<String>>,
}

impl Program {
    pub fn start(flags: &[&str]) -> Self {
        Self::start_with(flags, &[])
    }

    pub fn start_with(flags: &[&str], variables: &[(&str, &str)]) -> Self {
        let (mut program, errors) = Self::unheard(flags, variables);
        let (sender, log) = channel();
        std::thread::spawn(move || errors.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        program.log = log.into();
        program
    }

    /// The program, and its output after the first line, which nobody reads.
    pub fn unheard(flags: &[&str], variables: &[(&str, &str)]) -> (Self, BufReader<PipeReader>) {
        let mut command = Command::new(PROGRAM);
        command
            .args(["serve", "--listen", "127.0.0.1:0"])
            .args(flags)
            .env_remove("RUST_LOG")
            .envs(variables.iter().copied());
        let (reader, writer) = std::io::pipe().unwrap();
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        drop(command);
        let (mut errors, mut greeting) = (BufReader::new(reader), String::new());
        errors.read_line(&mut greeting).unwrap();
        let address = greeting.split_once("http://").expect(&greeting).1.split(['"', '\n']).next().unwrap().to_string();
        (Self { child, address, log: channel().1.into() }, errors)
    }

    #[cfg(unix)]
    pub fn terminate(&self) {
        let killing = Command::new("sh").args(["-c", &format!("kill -TERM {}", self.child.id())]).status();
        assert!(killing.unwrap().success());
    }

    pub fn next_log_line(&self) -> String {
        self.log.lock().unwrap().recv_timeout(PATIENCE).unwrap()
    }

    pub fn connect(&self, first_bytes: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(first_bytes.as_bytes()).unwrap();
        stream
    }

    /// Sends a request such as `POST /sweep`, and leaves its reply unread.
    pub fn begin(&self, line: &str, headers: &[&str], body: &str) -> TcpStream {
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        self.connect(&format!(
            "{line} HTTP/1.1\r\nhost: test\r\nconnection: close\r\n{headers}content-length: {}\r\n\r\n{body}",
            body.len()
        ))
    }

    pub fn send(&self, line: &str, headers: &[&str], body: &str) -> Reply {
        Reply::read(self.begin(line, headers, body))
    }

    pub fn metric(&self, name: &str) -> f64 {
        let page = self.send("GET /metrics", &[], "");
        page.text()
            .lines()
            .find_map(|line| line.strip_prefix("stepsize_")?.strip_prefix(name)?.trim().parse().ok())
            .expect(name)
    }

    #[track_caller]
    pub fn wait_for(&self, name: &str, holds: impl Fn(f64) -> bool) {
        let began = Instant::now();
        while !holds(self.metric(name)) {
            assert!(began.elapsed() < PATIENCE, "{name} stays at {}", self.metric(name));
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
