//! A connection that gives up on a client who does not read, and can tell whether its client is still there.

use std::io::{self, IoSlice};
use std::mem::MaybeUninit;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Instant, Sleep, sleep};

use super::Server;

/// How long a client may take nothing of a reply while other requests wait for memory.
const PATIENCE_IN_NEED: Duration = Duration::from_secs(2);
/// How often a stalled write is tried again, and a waiting client looked for.
const TICK: Duration = Duration::from_millis(100);
/// What every response starts with.
const FIRST_BYTE: &[u8] = b"H";

/// A handle on a socket: one is hyper's, and a request's handler may hold another.
#[derive(Clone)]
pub struct Connection(Arc<Mutex<Socket>>);

struct Socket {
    stream: TcpStream,
    server: Arc<Server>,
    /// When a write first could not go on, and the timer for trying it again.
    stalled: Option<(Instant, Pin<Box<Sleep>>)>,
    /// Whether the next response's first byte has gone ahead of it.
    has_probed: bool,
}

impl Connection {
    pub fn new(stream: TcpStream, server: Arc<Server>) -> Self {
        Self(Arc::new(Mutex::new(Socket { stream, server, stalled: None, has_probed: false })))
    }

    fn socket(&self) -> MutexGuard<'_, Socket> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Ends when the client has gone. To be awaited only before the response has begun.
    pub async fn abandoned(&self) {
        loop {
            sleep(TICK).await;
            if self.socket().probe().is_err_and(|error| error.kind() != io::ErrorKind::WouldBlock) {
                return;
            }
        }
    }
}

impl Socket {
    /// A client that has only finished sending looks the same as one that has left, until it is sent something:
    /// one that has left answers with a reset.
    fn probe(&mut self) -> io::Result<()> {
        let socket = SockRef::from(&self.stream);
        socket.take_error()?.map_or(Ok(()), Err)?;
        let has_finished_sending = socket.peek(&mut [MaybeUninit::uninit()])? == 0;
        // A stall means that an earlier response is still on its way.
        if has_finished_sending && !self.has_probed && self.stalled.is_none() {
            self.has_probed = socket.send(FIRST_BYTE)? > 0;
        }
        Ok(())
    }

    fn write(&mut self, context: &mut Context<'_>, slices: &[IoSlice<'_>]) -> Poll<io::Result<usize>> {
        if std::mem::take(&mut self.has_probed) {
            return Poll::Ready(Ok(FIRST_BYTE.len()));
        }
        let written = match Pin::new(&mut self.stream).poll_write_vectored(context, slices) {
            Poll::Ready(written) => written,
            Poll::Pending => ready!(self.wait(context, slices)),
        };
        self.stalled = None;
        Poll::Ready(written)
    }

    /// The system reports room only once megabytes are free, so a slow reader is told from a stopped one by trying.
    fn wait(&mut self, context: &mut Context<'_>, slices: &[IoSlice<'_>]) -> Poll<io::Result<usize>> {
        let (since, timer) = self.stalled.get_or_insert_with(|| (Instant::now(), Box::pin(sleep(TICK))));
        loop {
            ready!(timer.as_mut().poll(context));
            match SockRef::from(&self.stream).send_vectored(slices) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                written => return Poll::Ready(written),
            }
            let is_in_the_way = since.elapsed() >= PATIENCE_IN_NEED && self.server.admission.work.is_waited_for();
            if is_in_the_way || since.elapsed() >= self.server.config.write_timeout {
                return Poll::Ready(Err(io::ErrorKind::TimedOut.into()));
            }
            timer.as_mut().reset(Instant::now() + TICK);
        }
    }
}

impl AsyncRead for Connection {
    fn poll_read(self: Pin<&mut Self>, context: &mut Context<'_>, buffer: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket().stream).poll_read(context, buffer)
    }
}

impl AsyncWrite for Connection {
    fn poll_write(self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        self.socket().write(context, slices)
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket().stream).poll_flush(context)
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket().stream).poll_shutdown(context)
    }
}
