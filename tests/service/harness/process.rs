//! What Linux says of a process, unless it has ended.

pub fn status_field(pid: u32, name: &str) -> Option<String> {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    status.lines().find_map(|line| Some(line.strip_prefix(name)?.strip_prefix(':')?.trim().to_owned()))
}

/// `VmRSS` is the resident memory, and `VmHWM` its peak so far.
pub fn megabytes(pid: u32, field: &str) -> Option<f64> {
    Some(status_field(pid, field)?.strip_suffix(" kB")?.parse::<f64>().ok()? * 1024.0 / 1e6)
}
