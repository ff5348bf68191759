use std::path::PathBuf;

/// Why the embedded database cannot start, where the user can do something about it.
#[derive(Debug, thiserror::Error)]
pub enum ClusterError {
    #[error("cannot use the data folder {}", .0.display())]
    DataFolder(PathBuf),
    #[error(
        "the embedded database was made by PostgreSQL {major}, whose programs are not here (versions found: \
         {found:?}), and was left untouched"
    )]
    OtherVersion { major: u32, found: Vec<u32> },
    #[error("{} has no `postgres` of version {oldest} or later", folder.display())]
    NoPrograms { folder: PathBuf, oldest: u32 },
    #[error("PostgreSQL is not installed, and fetching it failed")]
    NotFetched,
    #[error("{} cannot run on this machine{}: {output}", program.display(), lack(output))]
    Broken { program: PathBuf, output: String },
    #[error(
        "PostgreSQL does not run as root, and user {user} cannot reach {}; let others enter its folders (chmod o+x), \
         or install PostgreSQL for all users",
        program.display()
    )]
    OutOfReach { user: u32, program: PathBuf },
}

/// What the words of the system's loader, or of PostgreSQL, show to be missing.
fn lack(output: &str) -> &'static str {
    const SIGNS: [(&str, &str); 6] = [
        ("libxml2", ", which lacks libxml2.so.2 (the package libxml2 or, where that is newer, its legacy package)"),
        ("opt/openssl", ", which lacks Homebrew's OpenSSL (brew install openssl@3)"),
        ("\"TimeZone\"", ", which lacks time-zone files (the package tzdata)"),
        ("zoneinfo", ", which lacks time-zone files (the package tzdata)"),
        ("GLIBC_", ", whose C library is too old for it"),
        ("shared librar", ", which lacks a library that it needs"),
    ];
    SIGNS.into_iter().find(|(sign, _)| output.contains(sign)).map_or("", |(_, lack)| lack)
}
