use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use reqwest::header::HeaderMap;
use reqwest::{Client, Method};
use serde_json::Value;

use super::{block_on, eventually};

pub struct Server {
    process: Child,
    client: Client,
    pub url: String,
    /// What it logged before it listened.
    pub start_log: String,
}

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Server {
    /// Returns once it listens, on a port of the system's choice.
    pub fn start(command: &mut Command) -> Self {
        let mut process = command.env("SDGLENS_LISTEN", "127.0.0.1:0").stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stderr.take().unwrap()).lines().map_while(Result::ok);
        let client = Client::builder().no_proxy().build().unwrap();
        let mut server = Self { process, client, url: String::new(), start_log: String::new() };
        while server.url.is_empty() {
            let line = lines.next().unwrap_or_else(|| panic!("the server ended:\n{}", server.start_log));
            server.url = line.split_once("listening on ").map_or("", |(_, url)| url).to_owned();
            server.start_log += &format!("{line}\n");
        }
        std::thread::spawn(move || lines.for_each(|line| eprintln!("{line}")));
        server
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
            kill(Pid::from_raw(self.process.id() as i32), signal).unwrap();
        }
        self.process.wait().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop(Signal::SIGTERM);
    }
}

impl Reply {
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
