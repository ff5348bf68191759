//! PostgreSQL's programs on systems that need more of them, or lack what they need.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::harness::{Run, Sandbox};

/// Where the cluster's user can read, which it cannot in a sandbox under root.
fn open_folder() -> TempDir {
    tempfile::Builder::new().permissions(Permissions::from_mode(0o755)).tempdir().unwrap()
}

/// The real programs, each after a line of shell.
fn programs_after(line: &str) -> TempDir {
    let sandbox = Sandbox::new();
    sandbox.ok(&["export", "panel"]);
    let options = fs::read_to_string(sandbox.cluster().join("data/postmaster.opts")).unwrap();
    let real = Path::new(options.split(" \"").next().unwrap());
    let folder = open_folder();
    for name in ["postgres", "initdb"] {
        let script = format!("#!/bin/sh\n{line}\nexec '{}' \"$@\"\n", real.with_file_name(name).display());
        // Written by another process, as a file cannot be run while a child of this one still holds it open.
        let write = ["-c", "printf %s \"$1\" > \"$0\" && chmod 755 \"$0\""];
        Run::of(Command::new("sh").args(write).arg(folder.path().join(name)).arg(script)).ok();
    }
    folder
}

fn start_with(programs: &TempDir) -> Run {
    let sandbox = Sandbox::new();
    Run::of(sandbox.command(&["export", "panel"]).env("SDGLENS_POSTGRES_BIN", programs.path()).env_remove("LC_ALL"))
}

#[test]
fn the_programs_are_given_a_locale_as_homebrews_abort_without_one() {
    start_with(&programs_after(r#"[ "$LC_ALL" = C ] || { echo postmaster became multithreaded >&2; exit 1; }"#)).ok();
}

#[test]
fn programs_that_cannot_run_are_refused_with_what_the_system_lacks() {
    let fail = |words: &str| format!("echo '{words}' >&2; exit 127");
    let no_zones =
        r#"case "$*" in *TimeZone=UTC*) set -- -C TimeZone --TimeZone=Gone --config-file=/dev/null -D /; esac"#;
    for (line, remedy) in [
        (fail("error while loading shared libraries: libxml2.so.2: cannot open shared object file"), "package libxml2"),
        (fail("dyld: Library not loaded: /opt/homebrew/opt/openssl@3/lib/libssl.3.dylib"), "brew install openssl@3"),
        (no_zones.to_owned(), "package tzdata"),
    ] {
        let run = start_with(&programs_after(&line));
        for words in ["cannot run on this machine", remedy, "name a server in DATABASE_URL"] {
            run.assert_fails_with(words);
        }
    }
}
