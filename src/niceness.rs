//! Which threads the system prefers when the cores are full.

use nix::libc::{c_int, nice};

const HEAVY: c_int = 5;
const BULK: c_int = 10;

/// Lets the threads that answer cheap requests go ahead of this one. Only Linux gives each thread a niceness of its own.
pub fn mark_heavy_thread() {
    if cfg!(target_os = "linux") {
        raise_to(HEAVY);
    }
}

/// Lets everything else on the machine go ahead of this thread and those that it starts.
pub fn mark_bulk_work() {
    raise_to(BULK);
}

/// Only a privileged process could lower it again.
#[expect(unsafe_code)]
fn raise_to(niceness: c_int) {
    // SAFETY: `nice` takes and returns plain integers. If it fails, the niceness stays as it was.
    unsafe { nice((niceness - nice(0)).max(0)) };
}
