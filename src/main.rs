use mimalloc::MiMalloc;
use sdglens::document::{LimitedAllocator, isolate_pdfs};

// Reading a filing makes many small allocations on many threads, which the system allocator is slow at.
#[global_allocator]
static ALLOCATOR: LimitedAllocator<MiMalloc> = LimitedAllocator(MiMalloc);

#[expect(unsafe_code)]
fn main() -> std::process::ExitCode {
    // Candle would otherwise split large element-wise ops over a spinning pool of its own, behind one lock, while our
    // threads fill the cores already. It takes this setting in no other way.
    // SAFETY: no other thread exists yet.
    unsafe { std::env::set_var("CANDLE_NUM_THREADS", "1") };
    isolate_pdfs().unwrap_or_else(sdglens::cli::main)
}
