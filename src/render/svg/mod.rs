//! Replies as charts.
//!
//! A `Figure` has a caption, a legend and cells. A `Plot` puts axes in a cell and marks on them, and the
//! `Canvas` beneath it writes elements. The other files each draw one kind of panel or chart.

mod canvas;
mod diagnosis;
mod figure;
mod fit;
mod gradient;
mod grids;
mod history;
mod lines;
mod palette;
mod path;
mod plot;
mod raster;
mod runs;
mod sweep;
mod terrain;
mod track;
mod typeset;
mod window;
mod zones;

pub use diagnosis::diagnosis;
pub use gradient::derivatives;
pub use grids::{landscape, phase_map};
pub use runs::{comparison, trajectory};
pub use sweep::sweep;
pub use zones::{bound, classification};
