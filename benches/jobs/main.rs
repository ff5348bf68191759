//! `cargo bench --bench jobs -- workers` or `-- archive`, on Linux, against the tests' stand-in for EDGAR.

mod archive;
#[allow(dead_code, unused_imports)]
#[path = "../../tests/service/harness/mod.rs"]
mod harness;
mod workers;

fn main() {
    let names: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    for (name, run) in [("workers", workers::run as fn()), ("archive", archive::run)] {
        if names.is_empty() || names.iter().any(|wanted| wanted == name) {
            run();
        }
    }
}
