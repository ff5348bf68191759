use std::env;

fn main() {
    println!("cargo::rerun-if-changed=migrations");
    // The compiler knows only of the files that are embedded already, and would miss a new one.
    println!("cargo::rerun-if-changed=web/src");
    // The query macros would otherwise ask whatever database the builder's DATABASE_URL names.
    // scripts/prepare-queries is the one build that should.
    println!("cargo::rerun-if-env-changed=SDGLENS_PREPARE_QUERIES");
    println!("cargo::rustc-env=SQLX_OFFLINE={}", env::var_os("SDGLENS_PREPARE_QUERIES").is_none());
}
