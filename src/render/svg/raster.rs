//! A grid of colours: as rectangles while they are few, and otherwise as a PNG of bounded size.

use base64::Engine;

use super::canvas::{Canvas, Outline, Rect};
use super::palette::Colour;
use crate::budget::{Budget, Cost};
use crate::error::{Code, Result};

/// Even noise of this many columns and rows takes under 420 KB.
const MOST_PIXELS: (usize, usize) = (600, 512);
const MOST_RECTANGLES: usize = 4000;
/// The index of a cell that is left unpainted.
pub const CLEAR: u8 = u8::MAX;

fn png(pixels: &[u8], (columns, rows): (usize, usize), colours: &[Colour]) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, columns as u32, rows as u32);
    let colour = |index: usize| colours.get(index).map_or([0; 3], |colour| colour.channels());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette((0..256).flat_map(colour).collect::<Vec<u8>>());
    encoder.set_trns((0..=u8::MAX).map(|index| if index == CLEAR { 0 } else { u8::MAX }).collect::<Vec<u8>>());
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(bytes)
}

/// Paints a grid over `area`. `index` gives the place in `colours` for a column and a row, with row 0 at the bottom.
pub fn paint(
    canvas: &mut Canvas,
    area: Rect,
    (columns, rows): (usize, usize),
    colours: &[Colour],
    index: impl Fn(usize, usize) -> u8,
    budget: &Budget,
) -> Result<()> {
    let (across, down) = (columns.min(MOST_PIXELS.0), rows.min(MOST_PIXELS.1));
    budget.spend((Cost::time(120.0) + Cost::memory(6.0)) * (across * down) as f64)?;
    let middle = |pixel: usize, pixels: usize, cells: usize| (2 * pixel + 1) * cells / (2 * pixels);
    let pixel =
        |place: usize| index(middle(place % across, across, columns), rows - 1 - middle(place / across, down, rows));
    let pixels: Vec<u8> = (0..across * down).map(pixel).collect();
    let stretches = |row| <[u8]>::chunk_by(row, u8::eq);
    if pixels.chunks(across).flat_map(stretches).count() > MOST_RECTANGLES {
        let png = png(&pixels, (across, down), colours).map_err(|error| Code::Internal.because(error.to_string()))?;
        canvas.raw(format_args!(
            r#"<image {area} preserveAspectRatio="none" image-rendering="optimizeSpeed" style="image-rendering:pixelated" href="data:image/png;base64,{}"/>"#,
            base64::engine::general_purpose::STANDARD.encode(png)
        ));
        return Ok(());
    }
    let mut outlines: Vec<Outline> = colours.iter().map(|_| Outline::default()).collect();
    let x = |column: usize| area.left + area.width() * column as f64 / across as f64;
    for (row, pixels) in pixels.chunks(across).enumerate() {
        let [top, bottom] = [row, row + 1].map(|row| area.top + area.height() * row as f64 / down as f64);
        let mut column = 0;
        for stretch in stretches(pixels) {
            let (left, right) = (x(column), x(column + stretch.len()));
            if let Some(outline) = outlines.get_mut(usize::from(stretch[0])) {
                outline.add([[left, top], [right, top], [right, bottom], [left, bottom]]);
            }
            column += stretch.len();
        }
    }
    canvas.raw(format_args!(r#"<g shape-rendering="crispEdges">"#));
    outlines.iter().zip(colours).for_each(|(outline, colour)| canvas.fill(outline, *colour, None));
    canvas.raw(format_args!("</g>"));
    Ok(())
}
