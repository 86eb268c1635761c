//! A picture as SVG: one path for each colour, made of runs of cells. Only the title holds text from the user, and
//! that is escaped.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::drawing::Picture;
use super::pixel::{Numbering, Pixel};
use crate::core::model::grid::Kind;
use crate::core::model::input::{Role, Symbol};

/// The most pixels along the side of one cell, so that a tiny board is not drawn huge.
const LARGEST_CELL: usize = 40;

impl Picture<'_> {
    fn colour(&self, pixel: Pixel) -> &'static str {
        const ISLANDS: [&str; 7] = ["#8fd694", "#f4c57a", "#9cc9f0", "#e7a6c9", "#c9b8f0", "#f0e68c", "#8fdcd4"];
        const DISTANCES: [&str; 10] = [
            "#f6f2df", "#e6efd0", "#d2e9c4", "#bde2be", "#a7dabd", "#93d0c1", "#84c4c7", "#7db7cc", "#80a8cd",
            "#8b98c9",
        ];
        const ITEMS: [&str; 6] = ["#e4572e", "#17a398", "#c9a227", "#d65db1", "#6a994e", "#7b6cf6"];
        let alphabet = self.spec.alphabet();
        let class = |variant| &alphabet.classes()[alphabet.class_of(Symbol { kind: Kind::Open, variant })];
        match pixel {
            Pixel::Gap | Pixel::Idle => "#ffffff",
            Pixel::Wall(_) => "#2b3a55",
            Pixel::Open(0) => "#f1ecd8",
            // Heights borrow the colours of distances, all but the first.
            Pixel::Open(variant) => {
                DISTANCES[1 + (9 * u128::from(variant) / u128::from(class(variant).symbols)) as usize]
            }
            Pixel::Item(variant) => ITEMS[alphabet.class_of(class(variant).first) % ITEMS.len()],
            Pixel::Point(index) => match self.spec.points[usize::from(index)].role {
                Role::Marks(Kind::Source) => self.colour(Pixel::Source(0)),
                Role::Marks(_) => self.colour(Pixel::Target(0)),
                _ => ITEMS[usize::from(index) % ITEMS.len()],
            },
            Pixel::Numbered(number) if self.numbering == Some(Numbering::Islands) => {
                ISLANDS[usize::from(number) % ISLANDS.len()]
            }
            Pixel::Numbered(number) => DISTANCES[usize::from(number) % DISTANCES.len()],
            Pixel::Source(_) => "#1f8ac0",
            Pixel::Target(_) => "#9b4fc2",
            Pixel::Stranded => "#d9939a",
            Pixel::Path => "#f5a524",
            Pixel::Breach => "#a8650a",
            Pixel::Start => "#138a4b",
            Pixel::End => "#d62839",
        }
    }

    /// The picture, about `longest` pixels along its longer side.
    pub fn svg(&self, longest: usize) -> String {
        let mut paths: BTreeMap<&str, String> = BTreeMap::new();
        for (row, pixels) in self.rows().enumerate() {
            let mut col = 0;
            for run in pixels.chunk_by(|a, b| a == b) {
                if run[0] != Pixel::Open(0) {
                    let _ = write!(paths.entry(self.colour(run[0])).or_default(), "M{col} {row}.5h{}", run.len());
                }
                col += run.len();
            }
        }
        let (rows, cols) = (self.size.rows, self.size.cols);
        let scale = (longest / rows.max(cols)).clamp(1, LARGEST_CELL);
        let mut title = self.caption.clone();
        if let Some(framing) = &self.framing {
            title = format!("{title} {framing}");
        }
        let title = title.replace('&', "&amp;").replace('<', "&lt;");
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" \
             viewBox=\"0 0 {cols} {rows}\" shape-rendering=\"crispEdges\" role=\"img\">\n",
            cols * scale,
            rows * scale
        );
        let _ = writeln!(
            svg,
            "<title>{title}</title>\n<rect width=\"{cols}\" height=\"{rows}\" fill=\"{}\"/>",
            self.colour(Pixel::Open(0))
        );
        for (colour, path) in &paths {
            let _ = writeln!(svg, "<path stroke=\"{colour}\" d=\"{path}\"/>");
        }
        svg + "</svg>\n"
    }
}
