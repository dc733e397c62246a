//! The stored form of a run that is to go on. Every later version must still read each earlier one.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use super::setup::Setup;
use crate::descent::{DrawsSoFar, Overflow, Snapshot};
use crate::error::{Code, Error, Result, invalid};

const VERSION: u32 = 1;
/// The fields of a request that may change from one piece of a run to the next.
const FREE_FIELDS: [&str; 3] = ["steps", "max_points", "stop"];

/// A run that can go on. Send it back whole as `resume`, with the same problem.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
pub struct Checkpoint {
    /// Of this format.
    #[schema(examples(1))]
    version: u32,
    /// The updates made so far.
    #[schema(examples(50))]
    step: usize,
    /// A digest of the problem that it belongs to.
    #[schema(examples("Sx9kQ2VfJ1o"))]
    problem: String,
    /// The point, the rule's memory and the noise's place, with a checksum.
    #[schema(examples("AAAAAAAA8D8"))]
    state: String,
}

fn digest(bytes: &[u8]) -> u64 {
    Sha256::digest(bytes).first_chunk().map_or(0, |first| u64::from_le_bytes(*first))
}

fn fingerprint(setup: &Setup) -> String {
    let mut request = serde_json::to_value(&setup.understood).unwrap_or_default();
    if let Some(fields) = request.as_object_mut() {
        fields.retain(|name, _| !FREE_FIELDS.contains(&name.as_str()));
    }
    request.sort_all_objects();
    let mut bytes = request.to_string().into_bytes();
    let cells = setup.problem.loss.table().into_iter().flat_map(|table| table.features.iter().chain([&table.target]));
    bytes.extend(cells.flatten().flat_map(|cell| cell.to_le_bytes()));
    format!("p{:016x}", digest(&bytes))
}

fn damaged() -> Error {
    invalid("state", "The checkpoint is damaged. Send it back exactly as it was given.")
}

impl Checkpoint {
    /// The state is 64-bit words: nine single numbers, five lists that each begin with their length, and a checksum.
    pub fn new(setup: &Setup, snapshot: &Snapshot) -> Self {
        let Snapshot { step, rate, step_rate, halvings, draws, overflow, .. } = snapshot;
        let step_word = |step: Option<usize>| step.map_or(u64::MAX, |step| step as u64);
        let mut words = vec![
            *step as u64,
            rate.to_bits(),
            step_rate.to_bits(),
            *halvings as u64,
            draws.position,
            draws.used as u64,
        ];
        words.extend([overflow.float32_step, overflow.loss_step, overflow.parameter_step].map(step_word));
        for list in [&snapshot.point, &snapshot.previous, &snapshot.counters, &snapshot.memory] {
            words.push(list.len() as u64);
            words.extend(list.iter().map(|number| number.to_bits()));
        }
        words.push(draws.order.len() as u64);
        words.extend(draws.order.iter().map(|row| u64::from(*row)));
        let mut bytes: Vec<u8> = words.into_iter().flat_map(u64::to_le_bytes).collect();
        bytes.extend(digest(&bytes).to_le_bytes());
        Self { version: VERSION, step: *step, problem: fingerprint(setup), state: format!("s{}", BASE64.encode(bytes)) }
    }

    fn decode(&self) -> Option<Snapshot> {
        let bytes = BASE64.decode(self.state.strip_prefix('s')?).ok()?;
        let (body, checksum) = bytes.split_last_chunk().filter(|(body, _)| body.len() % 8 == 0)?;
        let mut words = body.as_chunks().0.iter().map(|word| u64::from_le_bytes(*word));
        let singles: Vec<u64> = words.by_ref().take(9).collect();
        let [step, rate, step_rate, halvings, position, used, float32_step, loss_step, _] = singles[..] else {
            return None;
        };
        let mut list = || {
            let length = usize::try_from(words.next()?).ok().filter(|length| *length <= words.len())?;
            Some(words.by_ref().take(length).collect::<Vec<u64>>())
        };
        let mut numbers = || Some(list()?.into_iter().map(f64::from_bits).collect::<Vec<f64>>());
        let (point, previous, counters, memory) = (numbers()?, numbers()?, numbers()?, numbers()?);
        let order = list()?.into_iter().map(|row| u32::try_from(row).ok()).collect::<Option<_>>()?;
        let step_of = |word: u64| (word != u64::MAX).then_some(word as usize);
        (digest(body) == u64::from_le_bytes(*checksum) && step == self.step as u64).then_some(Snapshot {
            step: self.step,
            point,
            previous,
            rate: f64::from_bits(rate),
            step_rate: f64::from_bits(step_rate),
            halvings: halvings as usize,
            counters,
            memory,
            draws: DrawsSoFar { position, order, used: used as usize },
            overflow: Overflow {
                float32_step: step_of(float32_step),
                loss_step: step_of(loss_step),
                parameter_step: None,
            },
        })
    }

    /// The run that it holds, if that is one of this problem.
    pub fn open(&self, setup: &Setup) -> Result<Snapshot> {
        if self.version != VERSION {
            let detail = format!("This checkpoint is of version {}, and the newest known is {VERSION}.", self.version);
            return Err(Code::Unsupported.because(detail).at("version"));
        }
        let snapshot = self.decode().ok_or_else(damaged)?;
        if self.problem != fingerprint(setup) {
            let detail = "The checkpoint is from another problem. Only `steps`, `max_points`, `stop` and what is asked of the reply may change.";
            return Err(invalid("problem", detail));
        }
        if setup.problem.schedule.as_ref().is_some_and(|schedule| schedule.ends_run()) {
            let detail =
                "The schedule's length is that of each request. To run in pieces, give the schedule its own `steps`.";
            return Err(Code::Ambiguous.because(detail));
        }
        if setup.problem.fits(&snapshot) { Ok(snapshot) } else { Err(damaged()) }
    }
}
