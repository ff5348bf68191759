//! Reads each PDF in a process of its own.
//!
//! A few kilobytes of PDF can unpack to gigabytes, or place forms within forms without end. No thread can be stopped
//! in the middle of that, and one that runs out of memory or stack takes its whole process with it.

use std::alloc::{GlobalAlloc, Layout as Allocation};
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Child, Command, ExitCode, Stdio};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};
use std::time::Duration;

use nix::libc;
use nix::sys::resource::{Resource, setrlimit};

use super::{Layout, PdfError, lay_out_here};
use crate::cancellation::checkpoint;
use crate::underway;

/// The most that reading one PDF can allocate, the file itself included.
pub const MAX_MEMORY: usize = 512 << 20;

/// The program's only argument when it is to read a PDF. Its standard input is then a socket to its parent.
const ARGUMENT: &str = "--read-pdf-from-parent";
const OUT_OF_MEMORY: i32 = 3;
/// For each page that it has read, the child writes the number of pages. Then it writes this, and its answer.
const END_OF_PAGES: [u8; 2] = [0, 0];
/// How often the parent looks whether anyone still waits for the answer.
const CHECK_INTERVAL: Duration = Duration::from_millis(50);

static PROGRAM: OnceLock<PathBuf> = OnceLock::new();
static IS_LIMITED: AtomicBool = AtomicBool::new(false);
static ALLOCATED: AtomicIsize = AtomicIsize::new(0);

/// Processor time, so that a busy machine refuses no file that an idle one reads.
fn max_seconds(file_bytes: usize) -> u64 {
    5 + (file_bytes as u64 >> 21)
}

/// For the start of `main`, in a program whose allocator is a [`LimitedAllocator`]. If the program was started to
/// read a PDF, this does so and gives the code to exit with. If not, it will be started so for each PDF from now on.
pub fn isolate_pdfs() -> Option<ExitCode> {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == ARGUMENT) {
        return Some(answer_parent().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS));
    }
    // On Linux this link still leads to the running program after an upgrade has replaced its file.
    let link = cfg!(target_os = "linux").then(|| PathBuf::from("/proc/self/exe"));
    PROGRAM.get_or_init(|| link.unwrap_or_else(|| std::env::current_exe().unwrap_or_default()));
    None
}

pub(super) fn lay_out(file: &[u8]) -> Result<Layout, PdfError> {
    match PROGRAM.get() {
        Some(program) => ask_child(program, file).unwrap_or_else(|error| Err(PdfError::NoProcess(error.to_string()))),
        None => lay_out_here(file.to_vec(), drop),
    }
}

/// Ends the child, also where the wait for it is cancelled.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn ask_child(program: &PathBuf, file: &[u8]) -> io::Result<Result<Layout, PdfError>> {
    // Unlike a pipe, a socket can be read with a timeout.
    let (mut socket, far_end) = UnixStream::pair()?;
    socket.set_read_timeout(Some(CHECK_INTERVAL))?;
    // In a group of its own it misses the terminal's Ctrl-C, which would pass for a fault of the file.
    let mut command = Command::new(program);
    command.arg(ARGUMENT).process_group(0).stdin(OwnedFd::from(far_end)).stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = Running(command.spawn()?);
    // It holds the far end too, which would hide the child's death.
    drop(command);
    // The child reads all before it writes. If it dies first, its status says why.
    let _ = socket.write_all(&(file.len() as u64).to_le_bytes()).and_then(|()| socket.write_all(file));
    let answer = receive(&socket);
    let status = child.0.wait()?;
    Ok(match (status.code(), status.signal()) {
        (Some(0), _) => postcard::from_bytes(&answer?).map_err(io::Error::other)?,
        (Some(OUT_OF_MEMORY), _) => Err(PdfError::TooMuchMemory),
        (_, Some(libc::SIGXCPU)) => Err(PdfError::TooSlow(max_seconds(file.len()))),
        (_, Some(libc::SIGKILL | libc::SIGTERM)) => return Err(io::Error::other("it was killed")),
        _ => Err(PdfError::Damaged),
    })
}

/// Reads from the child for as long as the work is not cancelled.
struct Cancellable<'a>(&'a UnixStream);

impl Read for Cancellable<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            checkpoint();
            match self.0.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                result => return result,
            }
        }
    }
}

fn receive(socket: &UnixStream) -> io::Result<Vec<u8>> {
    let (mut child, mut pages, mut progress, mut answer) = (Cancellable(socket), END_OF_PAGES, None, Vec::new());
    while child.read_exact(&mut pages).map(|()| pages != END_OF_PAGES)? {
        progress.get_or_insert_with(|| underway::PAGES.start(u16::from_le_bytes(pages).into())).advance();
    }
    child.read_to_end(&mut answer).map(|_| answer)
}

fn answer_parent() -> io::Result<()> {
    IS_LIMITED.store(true, Relaxed);
    let (mut parent, mut length) = (UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?), [0; 8]);
    parent.read_exact(&mut length)?;
    let mut file = vec![0; u64::from_le_bytes(length) as usize];
    parent.read_exact(&mut file)?;
    let seconds = max_seconds(file.len());
    setrlimit(Resource::RLIMIT_CORE, 0, 0)?;
    // This fails only where the limit is lower already.
    let _ = setrlimit(Resource::RLIMIT_CPU, seconds, seconds + 1);
    let layout = lay_out_here(file, |pages| {
        // The parent has ended.
        if parent.write_all(&pages.to_le_bytes()).is_err() {
            std::process::exit(1);
        }
    });
    parent.write_all(&postcard::to_extend(&layout, END_OF_PAGES.to_vec()).map_err(io::Error::other)?)
}

/// Ends a process that is reading a PDF before it passes [`MAX_MEMORY`]. In any other it counts nothing.
///
/// The system's own limits are of address space, of which allocators reserve far more than they use, and macOS does
/// not enforce them.
pub struct LimitedAllocator<A>(pub A);

#[expect(unsafe_code)]
#[inline]
fn count(bytes: isize) {
    if !IS_LIMITED.load(Relaxed) {
        return;
    }
    // That process has one thread, so it is spared the cost of an atomic sum.
    let allocated = ALLOCATED.load(Relaxed).saturating_add(bytes);
    ALLOCATED.store(allocated, Relaxed);
    if allocated > MAX_MEMORY as isize {
        // SAFETY: `_exit` takes a plain integer, and runs no handler that could allocate.
        unsafe { libc::_exit(OUT_OF_MEMORY) }
    }
}

// SAFETY: every call goes on to the inner allocator with the caller's own arguments.
#[expect(unsafe_code)]
unsafe impl<A: GlobalAlloc> GlobalAlloc for LimitedAllocator<A> {
    unsafe fn alloc(&self, allocation: Allocation) -> *mut u8 {
        count(allocation.size() as isize);
        // SAFETY: as above.
        unsafe { self.0.alloc(allocation) }
    }

    unsafe fn alloc_zeroed(&self, allocation: Allocation) -> *mut u8 {
        count(allocation.size() as isize);
        // SAFETY: as above.
        unsafe { self.0.alloc_zeroed(allocation) }
    }

    unsafe fn realloc(&self, start: *mut u8, allocation: Allocation, size: usize) -> *mut u8 {
        // Both blocks are held while the one is copied to the other.
        count(size as isize);
        count(-(allocation.size() as isize));
        // SAFETY: as above.
        unsafe { self.0.realloc(start, allocation, size) }
    }

    unsafe fn dealloc(&self, start: *mut u8, allocation: Allocation) {
        count(-(allocation.size() as isize));
        // SAFETY: as above.
        unsafe { self.0.dealloc(start, allocation) }
    }
}
