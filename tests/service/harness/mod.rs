mod edgar;
mod filing;
mod hub;
pub mod process;
mod seed;
mod server;
mod worker;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use sqlx::Connection;
use tempfile::TempDir;

pub use edgar::{Edgar, THROTTLED};
pub use filing::{CLIMATE, Filing, PLAIN, WATER};
pub use hub::{Hub, Mishap};
pub use seed::{Seeder, disclosure, model, on_theme, pledge};
pub use server::{Reply, Server};
pub use worker::Background;

pub const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/example-10k-2024.htm");

/// A working folder, with a data folder inside it.
pub struct Sandbox {
    root: TempDir,
    /// Relative to the working folder.
    pub data_dir: PathBuf,
}

pub struct Run {
    pub succeeded: bool,
    pub out: String,
    pub log: String,
}

impl Sandbox {
    /// Closed to other users, as `mktemp -d` makes it.
    pub fn new() -> Self {
        let private = std::os::unix::fs::PermissionsExt::from_mode(0o700);
        Self { root: tempfile::Builder::new().permissions(private).tempdir().unwrap(), data_dir: "data".into() }
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.root.path().join(name)
    }

    /// The embedded cluster's folder.
    pub fn cluster(&self) -> PathBuf {
        self.path(&self.data_dir).join("postgres")
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    /// With none of the settings of whoever runs the tests. So it has no User-Agent, and cannot ask the SEC anything.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sdglens"));
        let names = std::env::vars_os().filter_map(|(name, _)| name.into_string().ok());
        for name in
            names.filter(|name| name.starts_with("SDGLENS_") || name.starts_with("PG") || name == "DATABASE_URL")
        {
            command.env_remove(name);
        }
        // Scores that a test has seeded must stay.
        command.env("SDGLENS_NO_RESCORE", "true");
        // Few tests search by meaning, and its model takes time to load.
        command.env("SDGLENS_NO_VECTORS", "true");
        command.args(args).current_dir(self.root.path()).env("SDGLENS_DATA_DIR", &self.data_dir).stdin(Stdio::null());
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        Run::of(&mut self.command(args))
    }

    /// The output of a command that must succeed.
    #[track_caller]
    pub fn ok(&self, args: &[&str]) -> String {
        self.run(args).ok()
    }

    /// With `standard` loading or loaded.
    pub fn serve(&self) -> Server {
        self.serve_with(&[])
    }

    pub fn serve_with(&self, args: &[&str]) -> Server {
        Server::start(self.command(&["serve", "--load", "standard"]).args(args))
    }

    /// Reaches the embedded cluster while some command keeps it running.
    pub fn database_url(&self) -> String {
        format!("postgres://sdglens@localhost:5432/postgres?sslmode=disable&host={}", self.cluster().display())
    }

    /// The first column, which must be text.
    pub fn sql(&self, query: &'static str) -> Vec<String> {
        block_on(async {
            let mut connection = sqlx::PgConnection::connect(&self.database_url()).await.unwrap();
            sqlx::query_scalar(query).fetch_all(&mut connection).await.unwrap()
        })
    }

    /// The embedded server's process id, unless it was shut down.
    pub fn postgres_pid(&self) -> Option<i32> {
        std::fs::read_to_string(self.cluster().join("data/postmaster.pid")).ok()?.lines().next()?.parse().ok()
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { succeeded: output.status.success(), out: text(output.stdout), log: text(output.stderr) }
    }

    #[track_caller]
    pub fn ok(self) -> String {
        assert!(self.succeeded, "{}{}", self.out, self.log);
        self.out
    }

    #[track_caller]
    pub fn assert_fails_with(&self, cause: &str) {
        assert!(!self.succeeded && (self.out.contains(cause) || self.log.contains(cause)), "{}{}", self.out, self.log);
    }
}

pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    static RUNTIME: std::sync::LazyLock<tokio::runtime::Runtime> =
        std::sync::LazyLock::new(|| tokio::runtime::Runtime::new().unwrap());
    RUNTIME.block_on(future)
}

/// Serves the routes on loopback, and returns their address.
pub fn stand_in(routes: axum::Router) -> String {
    block_on(async {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        tokio::spawn(axum::serve(listener, routes).into_future());
        url
    })
}

/// Long enough for a first download of the model.
#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(600);
    while !holds() {
        assert!(Instant::now() < deadline, "waited in vain");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// The value at `pointer` in each element of a list.
#[track_caller]
pub fn pluck(list: &Value, pointer: &str) -> Value {
    list.as_array().unwrap().iter().map(|element| element.pointer(pointer).unwrap().clone()).collect()
}
