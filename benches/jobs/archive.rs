//! The peak memory of reading a made-up `submissions.zip` with as many entries as the SEC's.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::time::{Duration, Instant};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::harness::{Edgar, Filing, Sandbox, process};

const ENTRIES: i64 = 900_000;
/// One filer in this many has eight annual reports. The others have one other form.
const COMPANY_ODDS: i64 = 25;

pub fn run() {
    let sandbox = Sandbox::new();
    let mut archive = ZipWriter::new_stream(BufWriter::new(File::create(sandbox.path("submissions.zip")).unwrap()));
    let other = Edgar::front(1, &[Filing { form: "4", ..Filing::new(1, "2020-12-31") }]).to_string();
    for cik in 1..=ENTRIES {
        let own = (cik % COMPANY_ODDS == 0).then(|| Edgar::front(cik, &Filing::series(cik, 2013..=2020)).to_string());
        let method = if own.is_some() { CompressionMethod::Deflated } else { CompressionMethod::Stored };
        archive
            .start_file(format!("CIK{cik:010}.json"), SimpleFileOptions::default().compression_method(method))
            .unwrap();
        archive.write_all(own.as_ref().unwrap_or(&other).as_bytes()).unwrap();
    }
    archive.finish().unwrap().flush().unwrap();

    let start = Instant::now();
    let mut sync =
        sandbox.command(&["sync", "--all", "--dry-run", "--submissions", "submissions.zip"]).spawn().unwrap();
    let mut peak = 0.0;
    while let Some(so_far) = process::megabytes(sync.id(), "VmHWM") {
        peak = so_far;
        std::thread::sleep(Duration::from_millis(10));
    }
    assert!(sync.wait().unwrap().success());
    println!("{ENTRIES} entries: {:.1} s, at most {peak:.0} MB resident", start.elapsed().as_secs_f64());
}
