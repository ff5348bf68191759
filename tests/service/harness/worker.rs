use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

/// A command that runs beside the test.
pub struct Background(Child);

impl Background {
    /// Returns once it has logged `words`.
    pub fn start(command: &mut Command, words: &str) -> Self {
        let mut process = Self(command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
        let lines = BufReader::new(process.0.stderr.take().unwrap()).lines().map_while(Result::ok);
        let mut lines = lines.inspect(|line| eprintln!("{line}"));
        assert!(lines.any(|line| line.contains(words)), "it ended before it logged {words:?}");
        std::thread::spawn(move || lines.for_each(drop));
        process
    }

    pub fn pid(&self) -> u32 {
        self.0.id()
    }

    pub fn stop(&mut self, signal: Signal) {
        if self.0.try_wait().unwrap().is_none() {
            kill(Pid::from_raw(self.pid() as i32), signal).unwrap();
        }
        self.0.wait().unwrap();
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.stop(Signal::SIGTERM);
    }
}
