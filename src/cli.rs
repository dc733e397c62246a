//! The command line.

use std::error::Error;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use axum::body::Body;
use axum::http::{Method, Request, header};
use clap::{Parser, Subcommand};
use http_body_util::BodyExt;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use stepsize::api::{Route, openapi};
use stepsize::budget::Limits;
use stepsize::server::{Config, Server, serve};
use tokio::runtime;
use tower::ServiceExt;

type Outcome = Result<ExitCode, Box<dyn Error>>;

/// Shows what a learning rate does to gradient descent.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    config: Config,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Subcommand)]
enum Command {
    /// Serve HTTP (the default)
    Serve,
    /// Answer one request with no server; exits with 1 on an error
    Call {
        /// The route, which may carry a query: '/classify?learning_rate=0.1'
        route: String,
        /// The body: JSON, a table or a log [default: standard input]
        file: Option<PathBuf>,
    },
    /// Print the OpenAPI description
    Openapi,
    /// Exit with 0 if a server answers at --listen, as a container's health check
    Health,
}

/// A reader that closes the pipe early, as `head` does, has had all that it wants.
fn print(bytes: &[u8]) -> io::Result<bool> {
    match io::stdout().write_all(bytes) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true),
    }
}

/// One byte past the limit is enough to have it refused.
fn read_body(file: Option<&Path>, limit: usize) -> Result<Vec<u8>, String> {
    let (mut body, most) = (Vec::new(), (limit as u64).saturating_add(1));
    match file.filter(|file| *file != "-") {
        Some(file) => File::open(file)
            .and_then(|opened| opened.take(most).read_to_end(&mut body))
            .map_err(|error| format!("cannot read {}: {error}", file.display())),
        None if io::stdin().is_terminal() && file.is_none() => Ok(0),
        None => io::stdin()
            .take(most)
            .read_to_end(&mut body)
            .map_err(|error| format!("cannot read standard input: {error}")),
    }?;
    Ok(body)
}

/// A body is a table unless its file's name, or its first character, says that it is JSON.
fn media_type(file: Option<&Path>, body: &[u8]) -> &'static str {
    let is_named_json = file.and_then(Path::extension).is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
    let opening = stepsize::table::decode(&body[..body.len().min(256)]);
    let opens_as_json = opening.trim_start().chars().next().is_none_or(|first| matches!(first, '{' | '['));
    if is_named_json || opens_as_json { "application/json" } else { "text/csv" }
}

async fn call(route: &str, file: Option<&Path>, config: Config, limits: Limits) -> Outcome {
    const NOT_IN_A_URL: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'#').add(b'<').add(b'>').add(b'`');
    let target = format!("/{}", utf8_percent_encode(route.trim_start_matches('/'), NOT_IN_A_URL));
    let computes = target.split('?').next().and_then(Route::at).is_some_and(|known| known.computes);
    let body = if computes { read_body(file, limits.body_bytes)? } else { Vec::new() };
    let request = Request::builder().method(if computes { Method::POST } else { Method::GET }).uri(target);
    let request = request.header(header::CONTENT_TYPE, media_type(file, &body)).body(Body::from(body))?;
    let response = Server::new(Config { api_key: None, ..config }, limits).router().oneshot(request).await?;
    let (status, mut body) = (response.status(), response.into_body());
    while let Some(frame) = body.frame().await {
        if !frame?.data_ref().map_or(Ok(true), |bytes| print(bytes))? {
            break;
        }
    }
    io::stdout().flush().ok();
    if status.is_success() { Ok(ExitCode::SUCCESS) } else { Err(format!("the request failed with {status}").into()) }
}

fn check_health(listen: &str) -> Outcome {
    let address = listen.replace("0.0.0.0", "127.0.0.1").replace("[::]", "[::1]");
    let mut stream = TcpStream::connect(&address).map_err(|error| format!("no server at {address}: {error}"))?;
    stream.set_read_timeout(Some(Duration::from_secs(3)))?;
    stream.write_all(b"GET /health HTTP/1.1\r\nHost: stepsize\r\nConnection: close\r\n\r\n")?;
    let mut reply = String::new();
    stream.take(4096).read_to_string(&mut reply)?;
    if reply.starts_with("HTTP/1.1 200") {
        Ok(ExitCode::SUCCESS)
    } else {
        Err(format!("the server at {address} is not healthy").into())
    }
}

pub fn run() -> Outcome {
    let Arguments { command, config, limits } = Arguments::parse();
    let has_spare_cores = std::thread::available_parallelism().is_ok_and(|cores| cores.get() > 1);
    let mut builder = match command {
        None | Some(Command::Serve) if has_spare_cores => runtime::Builder::new_multi_thread(),
        _ => runtime::Builder::new_current_thread(),
    };
    let runtime = builder.enable_all().build()?;
    let outcome = match command.unwrap_or(Command::Serve) {
        Command::Serve => {
            runtime.block_on(serve(Server::new(config, limits))).map(|()| ExitCode::SUCCESS).map_err(Into::into)
        }
        Command::Call { route, file } => runtime.block_on(call(&route, file.as_deref(), config, limits)),
        Command::Openapi => print(openapi::yaml().as_bytes()).map(|_| ExitCode::SUCCESS).map_err(Into::into),
        Command::Health => check_health(&config.listen),
    };
    runtime.shutdown_background();
    outcome
}
