//! TensorBoard's event files: records with checksums, each holding an `Event` protocol buffer.

use prost::Message;

use super::series::Collection;

const HEADER: usize = 12;
const FOOTER: usize = 4;
/// A longer record is a graph or a picture, and is passed over without being decoded.
const LONGEST_DECODED: usize = 1 << 20;
const FLOAT: i32 = 1;
const DOUBLE: i32 = 2;

// The fields that hold scalars, from TensorFlow's event.proto, summary.proto and tensor.proto.

#[derive(Message)]
struct Event {
    #[prost(int64, tag = "2")]
    step: i64,
    #[prost(message, optional, tag = "5")]
    summary: Option<Summary>,
}

#[derive(Message)]
struct Summary {
    /// Each is a [`Value`]. They are decoded one at a time, as an empty one is far larger in memory than in the file.
    #[prost(bytes = "vec", repeated, tag = "1")]
    values: Vec<Vec<u8>>,
}

#[derive(Message)]
struct Value {
    #[prost(string, tag = "1")]
    tag: String,
    #[prost(float, optional, tag = "2")]
    simple_value: Option<f32>,
    #[prost(message, optional, tag = "8")]
    tensor: Option<Tensor>,
}

#[derive(Message)]
struct Tensor {
    #[prost(int32, tag = "1")]
    dtype: i32,
    #[prost(bytes = "vec", tag = "4")]
    content: Vec<u8>,
    #[prost(float, repeated, tag = "5")]
    floats: Vec<f32>,
    #[prost(double, repeated, tag = "6")]
    doubles: Vec<f64>,
}

impl Value {
    fn scalar(&self) -> Option<f64> {
        let Some(tensor) = &self.tensor else { return self.simple_value.map(f64::from) };
        match (tensor.dtype, tensor.floats.as_slice(), tensor.doubles.as_slice()) {
            (FLOAT, [only], _) => Some(f64::from(*only)),
            (DOUBLE, _, [only]) => Some(*only),
            (FLOAT, ..) => Some(f32::from_le_bytes(tensor.content.as_slice().try_into().ok()?).into()),
            (DOUBLE, ..) => Some(f64::from_le_bytes(tensor.content.as_slice().try_into().ok()?)),
            _ => None,
        }
    }
}

fn has_checksum(data: &[u8], checksum: &[u8]) -> bool {
    crc32c::crc32c(data).rotate_right(15).wrapping_add(0xa282_ead8).to_le_bytes() == checksum
}

/// Whether the bytes start as a record does, with a length and its checksum.
pub fn is_event_file(bytes: &[u8]) -> bool {
    bytes.len() >= HEADER && has_checksum(&bytes[..8], &bytes[8..HEADER])
}

/// Splits off the first record's data, or says what is wrong with it.
fn next_record<'a>(rest: &mut &'a [u8]) -> Result<&'a [u8], &'static str> {
    let (length, after) = rest.split_first_chunk::<8>().ok_or("cut short")?;
    let (checksum, after) = after.split_at_checked(FOOTER).ok_or("cut short")?;
    if !has_checksum(length, checksum) {
        return Err("damaged");
    }
    let length = usize::try_from(u64::from_le_bytes(*length)).unwrap_or(usize::MAX);
    let (data, after) = after.split_at_checked(length).ok_or("cut short")?;
    let (checksum, after) = after.split_at_checked(FOOTER).ok_or("cut short")?;
    if !has_checksum(data, checksum) {
        return Err("damaged");
    }
    *rest = after;
    Ok(data)
}

/// The scalars, with a row for each step.
pub fn read(bytes: &[u8]) -> Collection {
    let mut collection = Collection::default();
    let (mut rest, mut row, mut step) = (bytes, 0, None);
    while !rest.is_empty() {
        let data = match next_record(&mut rest) {
            Ok(data) => data,
            Err(fault) => {
                let at = bytes.len() - rest.len();
                collection
                    .notes
                    .push(format!("The event file is {fault} after byte {at}. What comes before was read."));
                break;
            }
        };
        let Some(event) = (data.len() <= LONGEST_DECODED).then(|| Event::decode(data).ok()).flatten() else { continue };
        let values = event.summary.iter().flat_map(|summary| &summary.values);
        for value in values.filter_map(|value| Value::decode(value.as_slice()).ok()) {
            let Some(scalar) = value.scalar() else { continue };
            let is_repeat =
                collection.named(&value.tag).is_some_and(|series| series.rows.last() == Some(&(row as u32)));
            if step.replace(event.step) != Some(event.step) || is_repeat {
                row += 1;
                collection.file("step", row, event.step as f64);
            }
            collection.file(&value.tag, row, scalar);
        }
    }
    collection
}
