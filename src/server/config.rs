//! The server's settings.

use std::num::NonZero;
use std::time::Duration;

use axum::http::HeaderValue;
use clap::{Args, ValueEnum};

use crate::homework::grade::Reveal;
use crate::request::{Input, read};

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (1e-3..1e7).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| "give seconds above zero, such as 30".into())
}

fn route(text: &str) -> Result<String, String> {
    let path = format!("/{}", text.trim().trim_start_matches('/'));
    if super::known_paths().any(|known| known == path) {
        Ok(path)
    } else {
        Err(format!("the routes are {}", super::known_paths().collect::<Vec<_>>().join(", ")))
    }
}

fn reveal(text: &str) -> Result<Reveal, String> {
    read(&Input::Text(text.trim().into())).map_err(|_| "give score, hint or solution".into())
}

fn origin(text: &str) -> Result<HeaderValue, String> {
    let origin = text.trim().trim_end_matches('/').to_lowercase();
    let is_origin = origin == "*"
        || origin.split_once("://").is_some_and(|(_, host)| !host.is_empty() && !host.contains(['/', '*']));
    origin
        .parse()
        .ok()
        .filter(|_| is_origin)
        .ok_or_else(|| "give a scheme and a host, such as https://course.example".into())
}

fn key(text: &str) -> Result<String, String> {
    if text.trim().is_empty() {
        Err("the key is empty; leave it unset for none".into())
    } else {
        Ok(text.trim().into())
    }
}

#[derive(Clone, Args)]
#[command(next_help_heading = "Serving")]
pub struct Config {
    /// The address and port to listen on
    #[arg(long, env = "STEPSIZE_LISTEN", global = true, value_name = "ADDR", default_value = "127.0.0.1:8080")]
    pub listen: String,
    /// Makes computing routes and /metrics need `Authorization: Bearer KEY`
    #[arg(long, env = "STEPSIZE_API_KEY", global = true, value_name = "KEY", hide_env_values = true, value_parser = key)]
    pub api_key: Option<String>,
    /// A route that needs no key; repeat it, or separate routes by commas
    #[arg(long, env = "STEPSIZE_PUBLIC", global = true, value_name = "ROUTE", value_delimiter = ',', value_parser = route)]
    pub public: Vec<String>,
    /// The most that grading shows a caller without the key: score, hint or solution
    #[arg(long, env = "STEPSIZE_PUBLIC_REVEAL", global = true, value_name = "LEVEL", default_value = "hint", value_parser = reveal)]
    pub public_reveal: Reveal,
    /// An origin that browsers may call from; repeat it, or separate origins by commas [default: any]
    #[arg(long, env = "STEPSIZE_CORS_ORIGIN", global = true, value_name = "ORIGIN", value_delimiter = ',', value_parser = origin)]
    pub cors_origin: Vec<HeaderValue>,
    /// The form of the log, whose level RUST_LOG sets
    #[arg(long, env = "STEPSIZE_LOG_FORMAT", global = true, value_name = "FORMAT", default_value = "text")]
    pub log_format: LogFormat,
    /// Large requests that are worked on at once, in each of the two queues [default: the number of cores]
    #[arg(long, env = "STEPSIZE_WORKERS", global = true, value_name = "N")]
    pub workers: Option<NonZero<usize>>,
    /// Large requests that may wait for a worker; short ones may wait in eight times the number
    #[arg(long, env = "STEPSIZE_QUEUE", global = true, value_name = "N", default_value_t = 32)]
    pub queue: usize,
    /// MiB shared by the requests being worked on. A request that needs more runs alone
    #[arg(long, env = "STEPSIZE_WORK_MEMORY_MIB", global = true, value_name = "N", default_value = "128")]
    pub work_memory_mib: NonZero<u16>,
    /// MiB shared by the bodies in flight, and at least enough for one of the largest
    #[arg(long, env = "STEPSIZE_BODY_MEMORY_MIB", global = true, value_name = "N", default_value = "48")]
    pub body_memory_mib: NonZero<u16>,
    /// Seconds for a request's headers to arrive, then for its body, and for an idle connection to be used
    #[arg(long, env = "STEPSIZE_READ_TIMEOUT", global = true, value_name = "SECONDS", default_value = "25", value_parser = seconds)]
    pub read_timeout: Duration,
    /// Seconds that a client may leave a reply unread
    #[arg(long, env = "STEPSIZE_WRITE_TIMEOUT", global = true, value_name = "SECONDS", default_value = "25", value_parser = seconds)]
    pub write_timeout: Duration,
    /// Seconds that a request may wait for a worker
    #[arg(long, env = "STEPSIZE_QUEUE_TIMEOUT", global = true, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub queue_timeout: Duration,
    /// Seconds after which work is stopped [default: four times --max-work-seconds]
    #[arg(long, env = "STEPSIZE_WORK_TIMEOUT", global = true, value_name = "SECONDS", value_parser = seconds)]
    pub work_timeout: Option<Duration>,
}

impl Config {
    pub(super) fn work_timeout(&self, limits: &crate::budget::Limits) -> Duration {
        self.work_timeout.unwrap_or(Duration::from_secs_f64((4.0 * limits.work_seconds).clamp(1.0, 1e7)))
    }

    /// The defaults, and what `STEPSIZE_*` variables and these flags change.
    pub fn from_flags<'a>(
        flags: impl IntoIterator<Item = &'a str>,
    ) -> Result<(Self, crate::budget::Limits), clap::Error> {
        #[derive(clap::Parser)]
        #[command(no_binary_name = true)]
        struct Flags {
            #[command(flatten)]
            config: Config,
            #[command(flatten)]
            limits: crate::budget::Limits,
        }
        <Flags as clap::Parser>::try_parse_from(flags).map(|flags| (flags.config, flags.limits))
    }
}
