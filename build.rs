use std::path::{Path, PathBuf};
use std::{env, fs, io};

const DASHBOARD: &str = "web/src";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=migrations");
    // The query macros would otherwise ask whatever database the builder's DATABASE_URL names.
    // scripts/prepare-queries is the one build that should.
    println!("cargo::rerun-if-env-changed=SDGLENS_PREPARE_QUERIES");
    println!("cargo::rustc-env=SQLX_OFFLINE={}", env::var_os("SDGLENS_PREPARE_QUERIES").is_none());
    embed_dashboard()
}

/// Writes the dashboard's files as an array of `(path, text)`.
fn embed_dashboard() -> io::Result<()> {
    println!("cargo::rerun-if-changed={DASHBOARD}");
    let mut paths = files_under(Path::new(DASHBOARD))?;
    paths.retain(|path| path.extension().is_some_and(|ending| ["js", "css", "svg"].iter().any(|ours| ending == *ours)));
    paths.sort();
    let entries = paths.iter().filter_map(|path| {
        let name = path.strip_prefix(DASHBOARD).ok()?;
        Some(format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))),\n"))
    });
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    fs::write(folder.join("dashboard.rs"), format!("[{}]", entries.collect::<String>()))
}

fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        files.extend(if path.is_dir() { files_under(&path)? } else { vec![path] });
    }
    Ok(files)
}
