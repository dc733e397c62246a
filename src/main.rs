//! The `stepsize` program.

mod cli;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::run().unwrap_or_else(|error| {
        eprintln!("stepsize: {error}");
        std::process::ExitCode::FAILURE
    })
}
