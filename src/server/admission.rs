//! Who gets time and memory.
//!
//! A request is first tried where it arrived, and most are done there, since handing one to a thread
//! costs more than answering it. One whose estimate outgrows that starts again in the short queue,
//! or in the long one. Each queue has threads of its own, so a long job delays no short one.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::Config;
use crate::budget::{Cost, Host, Limits};
use crate::error::{Code, Error, Result};

/// The most estimated work that is done in place, and in the short queue.
const IN_PLACE_NANOSECONDS: f64 = 2e6;
const SHORT_NANOSECONDS: f64 = 250e6;
/// Once a request has had this much time, starting again is dear, so its estimate may reach twice its queue's.
const WELL_BEGUN: Duration = Duration::from_millis(20);
const IN_PLACE_BYTES: f64 = 4e6;
/// A reply that grows past this in place, whatever was estimated, starts again where it can be sent in parts.
pub const IN_PLACE_REPLY_BYTES: usize = 2 << 20;
/// The buffers of a reply that is being sent in parts.
const STREAMING_BYTES: f64 = 7e6;

pub fn overloaded(what: &str) -> Error {
    Code::Overloaded.because(format!("The server is busy: {what}. Try again in a few seconds."))
}

/// A place among those who wait, which is given up also when the client leaves.
struct Place<'a>(&'a AtomicUsize);

impl Drop for Place<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

/// Memory that is lent by the KiB.
pub struct Pool {
    free: Arc<Semaphore>,
    kib: usize,
    waiting: AtomicUsize,
}

impl Pool {
    fn new(bytes: usize) -> Self {
        let kib = bytes.div_ceil(1024).min(u32::MAX as usize);
        Self { free: Arc::new(Semaphore::new(kib)), kib, waiting: 0.into() }
    }

    fn kib_for(&self, bytes: usize) -> usize {
        bytes.div_ceil(1024).min(self.kib)
    }

    /// Makes a loan cover `bytes`, or the whole pool if that is less. Says whether it could.
    pub fn grow(&self, loan: &mut Option<OwnedSemaphorePermit>, bytes: usize) -> bool {
        let lacking = self.kib_for(bytes).saturating_sub(loan.as_ref().map_or(0, OwnedSemaphorePermit::num_permits));
        let Ok(more) = self.free.clone().try_acquire_many_owned(lacking as u32) else { return false };
        match loan {
            Some(loan) => loan.merge(more),
            None => *loan = Some(more),
        }
        true
    }

    pub fn is_waited_for(&self) -> bool {
        self.waiting.load(Relaxed) > 0
    }

    /// A loan of `bytes`, once others have given enough back.
    async fn wait_for(&self, bytes: usize, patience: Duration) -> Option<OwnedSemaphorePermit> {
        self.waiting.fetch_add(1, Relaxed);
        let _place = Place(&self.waiting);
        let loan = self.free.clone().acquire_many_owned(self.kib_for(bytes) as u32);
        tokio::time::timeout(patience, loan).await.ok()?.ok()
    }

    pub fn bytes_lent(&self) -> usize {
        (self.kib - self.free.available_permits()) * 1024
    }
}

pub struct Queue {
    workers: Arc<Semaphore>,
    worker_count: usize,
    waiting: AtomicUsize,
    most_waiting: usize,
    most_nanoseconds: f64,
}

impl Queue {
    fn new(worker_count: usize, most_waiting: usize, most_nanoseconds: f64) -> Self {
        Self {
            workers: Arc::new(Semaphore::new(worker_count)),
            worker_count,
            waiting: 0.into(),
            most_waiting,
            most_nanoseconds,
        }
    }

    pub fn running(&self) -> usize {
        self.worker_count - self.workers.available_permits()
    }

    pub fn waiting(&self) -> usize {
        self.waiting.load(Relaxed)
    }

    pub async fn enter(&self, patience: Duration) -> Result<OwnedSemaphorePermit> {
        if let Ok(worker) = self.workers.clone().try_acquire_owned() {
            return Ok(worker);
        }
        let (ahead, _place) = (self.waiting.fetch_add(1, Relaxed), Place(&self.waiting));
        if ahead >= self.most_waiting {
            return Err(overloaded("its queue for large requests is full"));
        }
        let worker = tokio::time::timeout(patience, self.workers.clone().acquire_owned()).await;
        worker.ok().and_then(Result::ok).ok_or_else(|| overloaded("no worker came free in time"))
    }
}

pub struct Admission {
    pub short: Queue,
    pub long: Queue,
    pub bodies: Pool,
    pub work: Pool,
    pub patience: Duration,
    long_threads: OnceLock<Option<ThreadPool>>,
}

impl Admission {
    pub fn new(config: &Config, limits: &Limits) -> Self {
        let workers = config.workers.or(std::thread::available_parallelism().ok()).map_or(1, usize::from).min(1 << 16);
        let bytes = |mib: std::num::NonZero<u16>| usize::from(mib.get()) << 20;
        Self {
            short: Queue::new(workers, config.queue.saturating_mul(8), SHORT_NANOSECONDS),
            long: Queue::new(workers, config.queue, f64::INFINITY),
            bodies: Pool::new(bytes(config.body_memory_mib).max(limits.body_bytes)),
            work: Pool::new(bytes(config.work_memory_mib)),
            patience: config.queue_timeout,
            long_threads: OnceLock::new(),
        }
    }

    pub fn queue_for(&self, nanoseconds: f64) -> &Queue {
        if nanoseconds <= SHORT_NANOSECONDS { &self.short } else { &self.long }
    }

    /// Does the work, with its parallel parts on the threads of the queue that its estimate belongs to.
    pub fn on_threads_for<R: Send>(&self, nanoseconds: f64, work: impl FnOnce() -> R + Send) -> R {
        let own = || self.long_threads.get_or_init(|| ThreadPoolBuilder::new().build().ok()).as_ref();
        match (nanoseconds > SHORT_NANOSECONDS).then(own).flatten() {
            Some(threads) => threads.install(work),
            None => work(),
        }
    }
}

/// One try at a request, in place or in a queue.
pub struct Attempt {
    /// `None` in place.
    worker: Option<Worker>,
    cancelled: AtomicBool,
    /// The estimate, once it has outgrown this try.
    outgrown: AtomicU64,
}

struct Worker {
    server: Arc<super::Server>,
    runtime: Handle,
    most_nanoseconds: f64,
    began: Instant,
    loan: Mutex<Option<OwnedSemaphorePermit>>,
}

impl Attempt {
    pub fn in_place() -> Self {
        Self { worker: None, cancelled: false.into(), outgrown: 0.into() }
    }

    pub fn queued(server: &Arc<super::Server>, queue: &Queue) -> Self {
        let worker = Worker {
            server: server.clone(),
            runtime: Handle::current(),
            most_nanoseconds: queue.most_nanoseconds,
            began: Instant::now(),
            loan: None.into(),
        };
        Self { worker: Some(worker), ..Self::in_place() }
    }

    /// The estimate in nanoseconds, if the request must start again elsewhere.
    pub fn outgrown(&self) -> Option<f64> {
        Some(self.outgrown.load(Relaxed)).filter(|estimate| *estimate > 0).map(|estimate| estimate as f64)
    }
}

impl Worker {
    fn takes(&self, nanoseconds: f64) -> bool {
        nanoseconds <= self.most_nanoseconds * if self.began.elapsed() < WELL_BEGUN { 1.0 } else { 2.0 }
    }

    fn borrow(&self, bytes: usize) -> Result<()> {
        let (admission, mut loan) = (&self.server.admission, self.loan.lock().unwrap_or_else(PoisonError::into_inner));
        if admission.work.grow(&mut loan, bytes) {
            return Ok(());
        }
        // Two requests that each waited while holding a part would wait for each other.
        *loan = None;
        *loan = self.runtime.block_on(admission.work.wait_for(bytes, admission.patience));
        if loan.is_some() { Ok(()) } else { Err(overloaded("its memory is in use")) }
    }
}

impl Host for Attempt {
    fn admit(&self, total: Cost) -> Result<()> {
        match &self.worker {
            None if total.nanoseconds <= IN_PLACE_NANOSECONDS && total.peak_bytes() <= IN_PLACE_BYTES => Ok(()),
            Some(worker) if worker.takes(total.nanoseconds) => {
                worker.borrow((total.peak_bytes() + STREAMING_BYTES.min(24.0 * total.numbers)) as usize)
            }
            _ => {
                self.outgrown.fetch_max(total.nanoseconds as u64 + 1, Relaxed);
                Err(overloaded("the request must wait its turn"))
            }
        }
    }

    fn cancelled(&self) -> &AtomicBool {
        &self.cancelled
    }

    fn lends_cores(&self) -> bool {
        self.worker.is_some()
    }
}
