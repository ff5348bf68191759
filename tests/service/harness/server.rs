use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use reqwest::header::HeaderMap;
use reqwest::{Client, Method};
use serde_json::Value;

use super::{block_on, eventually, process};

pub struct Server {
    process: Child,
    client: Client,
    pub url: String,
    log: Arc<Mutex<String>>,
}

/// A connection that a test writes to by hand.
pub struct Raw(pub TcpStream);

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Server {
    /// Returns once it listens, on a port of the system's choice.
    pub fn start(command: &mut Command) -> Self {
        let mut server = Self::start_unheard(command);
        let lines = BufReader::new(server.process.stderr.take().unwrap()).lines().map_while(Result::ok);
        let (lines, log) = (lines.inspect(|line| eprintln!("{line}")), server.log.clone());
        std::thread::spawn(move || lines.for_each(|line| *log.lock().unwrap() += &format!("{line}\n")));
        server
    }

    /// As `start`, and the rest of its log is left unread.
    pub fn start_unheard(command: &mut Command) -> Self {
        let process = command.env("SDGLENS_LISTEN", "127.0.0.1:0").stderr(Stdio::piped()).spawn().unwrap();
        let client = Client::builder().no_proxy().build().unwrap();
        let mut server = Self { process, client, url: String::new(), log: Arc::default() };
        // With no buffer to speak of, so that no later line is taken too.
        let mut lines = BufReader::with_capacity(1, server.process.stderr.as_mut().unwrap()).lines();
        while server.url.is_empty() {
            let mut log = server.log.lock().unwrap();
            let line = lines.next().unwrap_or_else(|| panic!("the server ended:\n{log}")).unwrap();
            let url = line.split_once("listening on ").and_then(|(_, url)| url.split('"').next());
            server.url = url.unwrap_or_default().to_owned();
            *log += &format!("{line}\n");
        }
        server
    }

    /// So far.
    pub fn log(&self) -> String {
        self.log.lock().unwrap().clone()
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    /// The most resident memory so far. Linux only.
    pub fn peak_megabytes(&self) -> f64 {
        process::megabytes(self.pid(), "VmHWM").expect("the server is running")
    }

    /// The value of a series, given with its labels; 0 if it has not begun.
    pub fn metric(&self, series: &str) -> f64 {
        let text = self.get("/metrics").text;
        text.lines().find_map(|line| line.strip_prefix(series)?.strip_prefix(' ')?.parse().ok()).unwrap_or_default()
    }

    pub fn connect(&self) -> Raw {
        Raw(TcpStream::connect(self.url.trim_start_matches("http://")).unwrap())
    }

    /// Sends the head of a request, such as `POST /classify`, whose body is to have that length.
    pub fn begin(&self, request: &str, length: usize) -> Raw {
        let head =
            format!("{request} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n");
        self.connect().send(head)
    }

    /// Waits until no method is loading.
    pub fn loaded(self) -> Self {
        eventually(|| !self.get("/methods").text.contains(r#""status":"loading""#));
        self
    }

    pub fn send(&self, method: Method, path: &str, headers: &[(&str, &str)], body: impl Into<reqwest::Body>) -> Reply {
        let request = self.client.request(method, format!("{}{path}", self.url)).body(body);
        let request = headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        block_on(async {
            let response = request.send().await.unwrap();
            let (status, headers) = (response.status().as_u16(), response.headers().clone());
            Reply { status, headers, text: response.text().await.unwrap() }
        })
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send(Method::GET, path, &[], "")
    }

    /// As a bare `curl -d` does.
    pub fn post(&self, path: &str, body: impl ToString) -> Reply {
        self.send(Method::POST, path, &[("content-type", "application/x-www-form-urlencoded")], body.to_string())
    }

    pub fn patch(&self, path: &str, facts: Value) -> Reply {
        self.send(Method::PATCH, path, &[("content-type", "application/json")], facts.to_string())
    }

    /// Uploads a file, and returns its filing's address once it is scored.
    #[track_caller]
    pub fn upload(&self, query: &str, file: impl ToString) -> String {
        let accepted = self.post(&format!("/filings?{query}"), file).json();
        assert_eq!(self.ended(&format!("/jobs/{}", accepted["job"]))["status"], "done");
        format!("/filings/{}", accepted["filing"])
    }

    #[track_caller]
    pub fn json(&self, path: &str) -> Value {
        self.get(path).json()
    }

    /// Posts, and returns the job's address.
    #[track_caller]
    pub fn submit(&self, path: &str, body: impl ToString) -> String {
        let reply = self.post(path, body);
        assert_eq!(reply.status, 202, "{}", reply.text);
        format!("/jobs/{}", reply.json()["job"])
    }

    /// The job, once it has ended.
    #[track_caller]
    pub fn ended(&self, job: &str) -> Value {
        eventually(|| !self.json(job)["finished_at"].is_null());
        self.json(job)
    }

    pub fn stop(&mut self, signal: Signal) -> ExitStatus {
        if self.process.try_wait().unwrap().is_none() {
            kill(Pid::from_raw(self.pid() as i32), signal).unwrap();
        }
        self.wait()
    }

    pub fn wait(&mut self) -> ExitStatus {
        self.process.wait().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop(Signal::SIGTERM);
    }
}

impl Raw {
    pub fn send(mut self, bytes: impl AsRef<[u8]>) -> Self {
        self.0.write_all(bytes.as_ref()).unwrap();
        self
    }

    /// All that the server sends before it hangs up.
    pub fn answer(mut self) -> String {
        let mut answer = String::new();
        self.0.read_to_string(&mut answer).unwrap();
        answer
    }

    #[track_caller]
    pub fn assert_status(self, status: u16) {
        let answer = self.answer();
        assert!(answer.starts_with(&format!("HTTP/1.1 {status} ")), "{answer}");
    }
}

impl Reply {
    /// `code` is the end of the problem's type.
    #[track_caller]
    pub fn assert_type(&self, status: u16, code: &str) {
        self.assert_problem(status, "");
        assert_eq!(
            serde_json::from_str::<Value>(&self.text).unwrap()["type"],
            format!("/problems/{code}"),
            "{}",
            self.text
        );
    }

    /// The body of a success.
    #[track_caller]
    pub fn json(&self) -> Value {
        assert!(self.status < 300, "{}: {}", self.status, self.text);
        serde_json::from_str(&self.text).unwrap()
    }

    #[track_caller]
    pub fn assert_problem(&self, status: u16, cause: &str) {
        assert_eq!(self.status, status, "{}", self.text);
        assert_eq!(self.headers["content-type"], "application/problem+json");
        let problem: Value = serde_json::from_str(&self.text).unwrap();
        assert_eq!(problem["status"], status);
        assert!(problem["detail"].as_str().unwrap().contains(cause), "{}", self.text);
    }
}
