//! A database behind a real PgBouncer, which also stands in for a server with TLS.

use std::fs::{self, Permissions};
use std::net::TcpListener;
use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use sqlx::Connection;
use tempfile::TempDir;

use crate::harness::{Background, Filing, Run, Sandbox, Seeder, Server, block_on, eventually};

/// A cluster, and the settings of a PgBouncer in front of it, with its defaults but for logins and TLS.
struct Pooler {
    _cluster: Seeder,
    host: Sandbox,
    folder: TempDir,
    port: u16,
}

impl Pooler {
    fn new() -> Self {
        let host = Sandbox::new();
        // PgBouncer runs as the cluster's owner, who under root is another user.
        fs::set_permissions(host.path(""), Permissions::from_mode(0o755)).unwrap();
        let (cluster, folder) = (Seeder::new(&host), tempfile::tempdir().unwrap());
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let socket = host.cluster().display().to_string();
        let settings = format!(
            "[databases]\n\
             by_session = host={socket} dbname=postgres\n\
             by_transaction = host={socket} dbname=postgres pool_mode=transaction\n\
             by_statement = host={socket} dbname=postgres pool_mode=statement\n\
             dropped = host={socket} dbname=dropped\n\
             down = host={socket} port=1 dbname=postgres\n\
             [pgbouncer]\n\
             listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n\
             auth_type = scram-sha-256\nauth_file = users.txt\n\
             client_tls_sslmode = allow\nclient_tls_key_file = key.pem\nclient_tls_cert_file = cert.pem\n"
        );
        fs::write(folder.path().join("pgbouncer.ini"), settings).unwrap();
        fs::write(folder.path().join("users.txt"), "\"sdglens\" \"hunter2\"\n").unwrap();
        let certify = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=localhost \
                       -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
        let pooler = Self { _cluster: cluster, host, folder, port };
        Run::of(pooler.command("openssl").args(certify.split_whitespace())).ok();
        pooler
    }

    fn command(&self, program: impl AsRef<Path>) -> Command {
        let owner = std::os::unix::fs::MetadataExt::uid(&self.host.cluster().metadata().unwrap());
        chown(self.folder.path(), Some(owner), None).unwrap();
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.folder.path()).uid(owner);
        command
    }

    fn start(&self) -> Background {
        let debians = Some(Path::new("/usr/sbin/pgbouncer")).filter(|path| path.exists());
        Background::start(self.command(debians.unwrap_or("pgbouncer".as_ref())).arg("pgbouncer.ini"), "process up")
    }

    /// `rest` is the database's name, with any query.
    fn serve(&self, login: &str, rest: &str) -> Command {
        let mut command = self.host.command(&["serve", "--load", "standard", "--listen", "127.0.0.1:0"]);
        command.env("DATABASE_URL", format!("postgres://{login}@127.0.0.1:{}/{rest}", self.port));
        command
    }
}

const LOGIN: &str = "sdglens:hunter2";

#[test]
#[ignore = "needs pgbouncer and openssl"]
fn pgbouncer_in_session_mode_works_with_its_defaults_and_a_known_certificate() {
    let pooler = Pooler::new();
    let _running = pooler.start();
    let trusting = format!("by_session?sslmode=verify-full&sslrootcert={}/cert.pem", pooler.folder.path().display());
    let server = Server::start(&mut pooler.serve(LOGIN, &trusting)).loaded();
    let job = server.submit("/filings", Filing::new(1, "2020-12-31").submission());
    assert_eq!(server.ended(&job)["status"], "done");
}

#[test]
#[ignore = "needs pgbouncer and openssl"]
fn what_pgbouncer_will_always_refuse_ends_the_server_with_the_cause() {
    let pooler = Pooler::new();
    let _running = pooler.start();
    for (login, rest, cause) in [
        ("sdglens:wrong", "by_session", "authentication failed"),
        ("stranger:hunter2", "by_session", "authentication failed"),
        (LOGIN, "unknown", "no such database: unknown"),
        (LOGIN, "dropped", "database \"dropped\" does not exist"),
        (LOGIN, "by_session?sslmode=verify-full", "UnknownIssuer"),
        (LOGIN, "by_session?sslmode=verify-full&sslrootcert=gone.pem", "cannot read a certificate"),
        (LOGIN, "by_transaction", "pool_mode = session"),
        (LOGIN, "by_statement", "pool_mode = session"),
    ] {
        let run = Run::of(&mut pooler.serve(login, rest));
        run.assert_fails_with(cause);
        assert!(run.log.contains("DATABASE_URL") && !run.log.contains("hunter2"), "{}", run.log);
    }
    assert!(pooler.host.sql("select mode from pg_locks where locktype = 'advisory'").is_empty());
}

#[test]
#[ignore = "needs pgbouncer and openssl"]
fn a_server_waits_for_a_pgbouncer_or_database_that_is_down_but_not_past_a_refusal() {
    let pooler = Pooler::new();
    let mut refused = Server::start(&mut pooler.serve("sdglens:wrong", "by_session"));
    let _running = pooler.start();
    assert!(!refused.wait().success());
    eventually(|| refused.log().contains("authentication failed"));

    let waiting = Server::start(&mut pooler.serve(LOGIN, "down"));
    waiting.get("/years").assert_problem(503, "database is not available");
}

#[test]
fn a_migration_lock_that_is_never_let_go_ends_a_command_with_the_cause() {
    let sandbox = Sandbox::new();
    let _cluster = Seeder::new(&sandbox);
    let _holder = block_on(async {
        let mut connection = sqlx::PgConnection::connect(&sandbox.database_url()).await.unwrap();
        sqlx::migrate::Migrate::lock(&mut connection).await.unwrap();
        connection
    });
    sandbox.run(&["export", "panel"]).assert_fails_with("another connection holds a lock");
}

#[test]
fn a_server_without_the_tls_that_is_required_ends_the_program() {
    let sandbox = Sandbox::new();
    let _cluster = Seeder::new(&sandbox);
    let url = sandbox.database_url().replace("sslmode=disable", "sslmode=require");
    let mut serve = sandbox.command(&["serve", "--load", "standard", "--listen", "127.0.0.1:0"]);
    Run::of(serve.env("DATABASE_URL", url)).assert_fails_with("server does not support TLS");
}
