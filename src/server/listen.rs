//! Accepting connections, until a signal says to finish what is running and stop.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::http::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use tokio::net::{TcpListener, TcpSocket};
use tower::ServiceExt;

use super::connection::Connection;
use super::{Server, layers, logging};

/// Connections that the system holds until they are accepted: a lecture hall arrives all at once.
const BACKLOG: u32 = 4096;
/// The most that is buffered for one connection, which also bounds a request's headers.
const BUFFER_BYTES: usize = 256 << 10;

async fn bind(address: &str) -> io::Result<TcpListener> {
    let address = tokio::net::lookup_host(address).await?.next().ok_or(io::ErrorKind::AddrNotAvailable)?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Registers for SIGTERM at once, since as a container's first process it would otherwise be ignored.
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    #[cfg(windows)]
    let mut terminate = tokio::signal::windows::ctrl_close()?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = tokio::signal::ctrl_c() => {}
        }
    })
}

pub async fn serve(server: Arc<Server>) -> io::Result<()> {
    let config = &server.config;
    let _log = logging::start(config.log_format);
    // The usual soft limit of 1,024 open files is less than a lecture hall.
    drop(rlimit::increase_nofile_limit(1 << 16));
    let mut stop = std::pin::pin!(stop_signal()?);
    let listener = bind(&config.listen).await.map_err(|error| {
        io::Error::new(
            error.kind(),
            format!(
                "cannot listen on {}: {error}. Choose another address, such as --listen 127.0.0.1:8081",
                config.listen
            ),
        )
    })?;
    tracing::info!("listening on http://{}", listener.local_addr()?);
    let service = layers::wrap(&server, server.router());
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(config.read_timeout).max_buf_size(BUFFER_BYTES).half_close(true);
    let connections = GracefulShutdown::new();
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            () = &mut stop => break,
        };
        match accepted {
            Ok((stream, _)) => {
                drop(stream.set_nodelay(true));
                let connection = Connection::new(stream, server.clone());
                let (service, handle) = (service.clone(), connection.clone());
                let service = hyper::service::service_fn(move |mut request: Request<Incoming>| {
                    request.extensions_mut().insert(handle.clone());
                    service.clone().oneshot(request.map(Body::new))
                });
                tokio::spawn(connections.watch(http.serve_connection(TokioIo::new(connection), service)));
            }
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
        }
    }
    drop(listener);
    tracing::info!("finishing the requests in flight");
    let patience = config.queue_timeout + config.work_timeout(&server.limits);
    tokio::select! {
        () = connections.shutdown() => {}
        () = tokio::time::sleep(patience) => tracing::warn!("gave up on the requests in flight"),
        () = stop_signal()? => {}
    }
    Ok(())
}
