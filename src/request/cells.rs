//! A list of numbers, or of rows of them, read straight into one flat buffer.

use std::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, SeqAccess, Visitor};
use serde::ser::{Serialize, Serializer};

use crate::error::{At, Code, Result};
use crate::formula::Formula;
use crate::number::{Number, Scalar};

#[derive(Clone, Debug, Default)]
pub struct Cells {
    /// Row by row. NaN stands for null, and for the cells in `texts`.
    pub numbers: Vec<f64>,
    pub texts: Vec<(usize, String)>,
    pub width: usize,
    /// The first row that is not as long as the first, and its length.
    ragged: Option<(usize, usize)>,
    rows: usize,
}

impl Cells {
    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn refuse_ragged(&self) -> Result<()> {
        self.ragged.map_or(Ok(()), |(row, length)| {
            let detail = format!(
                "Row {} has a length of {length}, and row 1 of {}. Make all rows equally long.",
                row + 1,
                self.width
            );
            Err(Code::DimensionMismatch.because(detail).at(row))
        })
    }

    /// The cells that were written as formulas, by their place.
    pub fn spelled(&self) -> Result<Vec<(usize, Number)>> {
        let number = |text: &str| Number::from_digits(text.trim()).map_or_else(|| Formula::constant(text), Ok);
        let texts = self.texts.iter().filter(|(_, text)| !matches!(text.trim(), "" | "NA" | "NaN" | "nan" | "null"));
        texts
            .map(|(place, text)| {
                Ok((
                    *place,
                    number(text).map_err(|error| Code::InvalidValue.because(error.detail())).at(place / self.width)?,
                ))
            })
            .collect()
    }

    /// As a square matrix with no gaps.
    pub fn square(&mut self) -> Result<Vec<Vec<Number>>> {
        self.refuse_ragged()?;
        if self.width != self.rows {
            return Err(
                Code::DimensionMismatch.because(format!("This is {} by {}. It must be square.", self.rows, self.width))
            );
        }
        let mut matrix: Vec<Vec<Number>> =
            self.numbers.chunks(self.width).map(|row| row.iter().copied().map(Number::typed).collect()).collect();
        for (place, number) in self.spelled()? {
            self.numbers[place] = number.value();
            matrix[place / self.width][place % self.width] = number;
        }
        match self.numbers.iter().position(|number| number.is_nan()) {
            Some(place) => {
                Err(Code::InvalidValue.because("An entry is missing. Write 0 for none.").at(place / self.width))
            }
            None => Ok(matrix),
        }
    }
}

/// Appends one cell or, at the top, one row.
struct Append<'a> {
    cells: &'a mut Cells,
    may_be_row: bool,
}

impl<'de> DeserializeSeed<'de> for Append<'_> {
    type Value = ();

    #[inline(always)]
    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<(), D::Error> {
        reader.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Append<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(if self.may_be_row { "a number, or a row of numbers" } else { "a number" })
    }

    #[inline]
    fn visit_f64<E>(self, value: f64) -> Result<(), E> {
        self.cells.numbers.push(value);
        Ok(())
    }

    fn visit_bool<E: serde::de::Error>(self, value: bool) -> Result<(), E> {
        self.visit_f64(value.into())
    }

    fn visit_unit<E: serde::de::Error>(self) -> Result<(), E> {
        self.visit_f64(f64::NAN)
    }

    fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<(), E> {
        self.cells.texts.push((self.cells.numbers.len(), text.into()));
        self.visit_f64(f64::NAN)
    }

    #[inline]
    fn visit_seq<A: SeqAccess<'de>>(self, mut row: A) -> Result<(), A::Error> {
        if !self.may_be_row {
            return Err(serde::de::Error::invalid_type(serde::de::Unexpected::Seq, &self));
        }
        while row.next_element_seed(Append { cells: self.cells, may_be_row: false })?.is_some() {}
        Ok(())
    }
}

impl<'de> Deserialize<'de> for Cells {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        struct Rows;

        impl<'de> Visitor<'de> for Rows {
            type Value = Cells;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str("a list of numbers, or of rows of numbers")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<Cells, A::Error> {
                let (mut cells, mut filled) = (Cells::default(), 0);
                while rows.next_element_seed(Append { cells: &mut cells, may_be_row: true })?.is_some() {
                    let length = cells.numbers.len() - std::mem::replace(&mut filled, cells.numbers.len());
                    if cells.rows == 0 {
                        cells.width = length;
                        cells.numbers.reserve_exact((length * rows.size_hint().unwrap_or(0)).min(1 << 24));
                    } else if length != cells.width {
                        cells.ragged.get_or_insert((cells.rows, length));
                    }
                    cells.rows += 1;
                }
                Ok(cells)
            }
        }

        reader.deserialize_seq(Rows)
    }
}

impl Serialize for Cells {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.numbers.chunks(self.width.max(1)))
    }
}
