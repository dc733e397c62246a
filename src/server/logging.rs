//! The log. Whoever reads standard error may stall or leave, so lines are dropped rather than waited for.

use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::LevelFilter;

use super::config::LogFormat;

const MOST_LINES_WAITING: usize = 8192;
const BATCH_BYTES: usize = 32 << 10;
/// Lines gather for this long, so that a busy server does not wake the log's thread for each.
const PAUSE: Duration = Duration::from_millis(2);

// There is one log for the process, however many servers it has.
static NO_ROOM: OnceLock<ErrorCounter> = OnceLock::new();
static NOT_WRITTEN: AtomicUsize = AtomicUsize::new(0);

pub fn dropped_lines() -> usize {
    NO_ROOM.get().map_or(0, ErrorCounter::dropped_lines) + NOT_WRITTEN.load(Relaxed)
}

/// Standard error, written in batches.
#[derive(Default)]
struct Batches(Vec<u8>);

impl Batches {
    fn send(&mut self) {
        if io::stderr().write_all(&self.0).is_err() {
            NOT_WRITTEN.fetch_add(self.0.iter().filter(|&&byte| byte == b'\n').count(), Relaxed);
        }
        self.0.clear();
    }
}

impl Write for Batches {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.0.extend_from_slice(line);
        if self.0.len() >= BATCH_BYTES {
            self.send();
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.send();
        std::thread::sleep(PAUSE);
        Ok(())
    }
}

/// Dropping it gives the last lines a second to be written.
pub struct Log(Option<WorkerGuard>);

impl Drop for Log {
    fn drop(&mut self) {
        // A guard that gives up says so on standard output, which may be the very pipe that is full.
        let (guard, (done, finished)) = (self.0.take(), std::sync::mpsc::channel::<()>());
        drop(std::thread::Builder::new().spawn(move || drop((guard, done))));
        finished.recv_timeout(Duration::from_secs(1)).ok();
    }
}

pub fn start(format: LogFormat) -> Log {
    let builder = NonBlockingBuilder::default().lossy(true).buffered_lines_limit(MOST_LINES_WAITING);
    let (writer, guard) = builder.finish(Batches::default());
    let no_room = writer.error_counter();
    let filter = EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).from_env_lossy();
    let logger = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_target(false)
        .with_writer(writer)
        .log_internal_errors(false)
        .with_ansi(io::stderr().is_terminal());
    let started =
        if format == LogFormat::Json { logger.json().flatten_event(true).try_init() } else { logger.try_init() };
    // A program that embeds the server may have a logger already.
    if started.is_ok() {
        NO_ROOM.get_or_init(|| no_room);
        // The usual hook waits for standard error. A panic's message may quote the request, so only its place is logged.
        std::panic::set_hook(Box::new(|panic| {
            tracing::error!(at = panic.location().map(ToString::to_string), "panicked")
        }));
    }
    Log(Some(guard))
}
