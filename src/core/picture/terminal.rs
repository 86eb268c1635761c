//! A picture as text, in the problem's own symbols. Colour only adds to the characters, so it may be stripped.

use std::collections::BTreeSet;
use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::drawing::{Picture, is_free};
use super::pixel::{Numbering, Pixel};
use crate::core::base::text::{count, printable};
use crate::core::model::grid::Size;
use crate::core::model::input::Input;
use crate::core::model::problem::Problem;

/// A picture of up to this many columns has a blank between them, and still fits a terminal of 80.
const MOST_SPACED_COLUMNS: usize = 40;

/// The pictures of the first `most` cases of `input`, each in `room`.
pub fn draw_cases(problem: &Problem, input: &Input, room: Size, most: usize) -> String {
    let mut text = String::new();
    let cases = input.cases.len();
    if !problem.spec.has_board() {
        return text;
    }
    for (number, case) in (1..).zip(&input.cases).take(most) {
        if cases > 1 {
            let _ = writeln!(text, "{}case {number} of {cases}:", if number > 1 { "\n" } else { "" });
        }
        text += &Picture::new(problem, case, room).terminal();
    }
    if cases > most {
        let _ = writeln!(text, "\n... ({} not drawn)", count(cases - most, "more case"));
    }
    text
}

impl Picture<'_> {
    /// The first of `choices` that is not a symbol of the problem.
    fn free(&self, choices: &str) -> char {
        choices.chars().find(|&glyph| is_free(self.spec, glyph)).unwrap_or('□')
    }

    /// A glyph for each point: its initial if nothing else uses that, or else some other that is unused.
    fn point_glyphs(&self) -> Vec<char> {
        let mut glyphs: Vec<char> = Vec::new();
        for point in &self.spec.points {
            let initial = point.name.chars().take(1).filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_uppercase());
            let is_unused =
                |glyph: &char| is_free(self.spec, *glyph) && !glyphs.contains(glyph) && !self.ends.contains(glyph);
            glyphs.push(initial.chain("@$&%=~PQRUVXYZ".chars()).find(is_unused).unwrap_or('◆'));
        }
        glyphs
    }

    fn glyph(&self, pixel: Pixel, points: &[char]) -> String {
        let glyph = match pixel {
            Pixel::Numbered(number) => {
                char::from(if self.numbering == Some(Numbering::Islands) { b'a' } else { b'0' } + number)
            }
            // A digit would be taken for a distance.
            Pixel::Wall(_) if self.numbering == Some(Numbering::Distances) => '#',
            Pixel::Point(index) => points[usize::from(index)],
            Pixel::Idle => self.free("·_"),
            Pixel::Stranded => self.free("?!¿"),
            Pixel::Path => self.free("*+o•"),
            Pixel::Breach => self.free("%X¤"),
            Pixel::Start => self.ends[0],
            Pixel::End => self.ends[1],
            _ => return pixel.symbol().map_or(" ".to_owned(), |symbol| printable(&self.spec.alphabet().text(symbol))),
        };
        glyph.to_string()
    }

    /// The picture with its legend and caption, and with colour codes.
    pub fn terminal(&self) -> String {
        let mut text = String::new();
        let points = self.point_glyphs();
        let present: BTreeSet<Pixel> = self.pixels.iter().copied().collect();
        let width = present.iter().map(|&pixel| self.glyph(pixel, &points).width()).max().unwrap_or(1);
        let gap = if self.size.cols <= MOST_SPACED_COLUMNS || width > 1 { " " } else { "" };
        for row in self.rows() {
            let place = |&pixel: &Pixel| {
                let glyph = self.glyph(pixel, &points);
                let style = style(pixel);
                format!("{}{style}{glyph}{style:#}", " ".repeat(width - glyph.width()))
            };
            let _ = writeln!(text, "{}", row.iter().map(place).collect::<Vec<_>>().join(gap).trim_end());
        }
        let lines = [Some(self.legend(&present, &points)), self.framing.clone(), Some(self.caption.clone())];
        for line in lines.into_iter().flatten().filter(|line| !line.is_empty()) {
            let _ = writeln!(text, "{line}");
        }
        text
    }

    fn legend(&self, present: &BTreeSet<Pixel>, points: &[char]) -> String {
        let alphabet = self.spec.alphabet();
        let mut entries = Vec::new();
        for &pixel in present {
            let glyph = self.glyph(pixel, points);
            let class = pixel.symbol().map(|symbol| &alphabet.classes()[alphabet.class_of(symbol)]);
            entries.push(match (pixel, class) {
                (_, Some(class)) if class.symbols == 1 => format!("{glyph} {}", class.name),
                (_, Some(class)) => format!("{} {}", class.describe().replace('`', ""), class.name),
                (Pixel::Numbered(_), _) if self.numbering == Some(Numbering::Islands) => "a-z islands".to_owned(),
                (Pixel::Numbered(_), _) => "0-9 the distance's last digit".to_owned(),
                (Pixel::Point(index), _) => {
                    let point = &self.spec.points[usize::from(index)];
                    format!("{glyph} {} ({})", point.name, self.spec.show_place(&point.place))
                }
                (Pixel::Idle, _) => format!("{glyph} makes no difference"),
                (Pixel::Stranded, _) => format!("{glyph} out of reach"),
                (Pixel::Path, _) => format!("{glyph} path"),
                (Pixel::Breach, _) => format!("{glyph} wall on the path"),
                _ => continue,
            });
        }
        entries.dedup();
        printable(&entries.join("   "))
    }
}

fn style(pixel: Pixel) -> Style {
    const BANDS: [AnsiColor; 4] = [AnsiColor::Green, AnsiColor::Cyan, AnsiColor::Magenta, AnsiColor::Blue];
    match pixel {
        Pixel::Gap | Pixel::Open(_) => Style::new(),
        Pixel::Idle | Pixel::Wall(_) => Style::new().dimmed(),
        Pixel::Numbered(number) => BANDS[usize::from(number) % BANDS.len()].on_default(),
        Pixel::Item(_) => AnsiColor::Green.on_default(),
        Pixel::Source(_) | Pixel::Point(_) => AnsiColor::Cyan.on_default().bold(),
        Pixel::Target(_) => AnsiColor::Magenta.on_default().bold(),
        Pixel::Stranded => AnsiColor::Red.on_default(),
        Pixel::Path | Pixel::Breach => AnsiColor::Yellow.on_default().bold(),
        Pixel::Start | Pixel::End => AnsiColor::Red.on_default().bold(),
    }
}
