//! Reading a large file of one case through a small buffer.
//!
//! Copying such a file into fresh memory takes longer than parsing it. Mapping it is quick, but kills the process if
//! another program cuts the file short.

use std::io::Read;

use super::cell_writer::CellWriter;
use super::read::Reader;
use super::{Case, Cases, Cells, Input, InputSpec, Line};

/// How much is read at a time. It stays in the processor's cache while it is parsed.
const WINDOW: usize = 128 << 10;

/// The part of a file that is being parsed.
struct Window<R> {
    source: R,
    /// The bytes that the file is expected to have.
    length: usize,
    buffer: Vec<u8>,
    /// The part of the buffer that has been read and not yet parsed.
    start: usize,
    end: usize,
    is_finished: bool,
}

impl<R: Read> Window<R> {
    /// Reads on, into a larger buffer if this one is full. Nothing if the file fails, or is longer than expected.
    fn read_more(&mut self) -> Option<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        self.end -= self.start;
        self.start = 0;
        if self.end > self.length {
            return None;
        }
        if self.end == self.buffer.len() {
            self.buffer.resize((2 * self.end).min(self.length + 1), 0);
        }
        let read = self.source.read(&mut self.buffer[self.end..]).ok()?;
        self.end += read;
        self.is_finished = read == 0;
        Some(())
    }

    /// Gives `parse` a reader of the next whole lines, and drops those that it takes. Nothing at the end of the file.
    fn parse<T>(&mut self, spec: &InputSpec, parse: impl FnOnce(&mut Reader) -> Option<T>) -> Option<T> {
        let length = loop {
            let unparsed = &self.buffer[self.start..self.end];
            if self.is_finished {
                break unparsed.len();
            }
            match memchr::memrchr2(b'\n', b'\r', unparsed) {
                Some(last) => break last + 1,
                None => self.read_more()?,
            }
        };
        let lines = self.buffer[self.start..][..length].as_ref();
        let text = encoding_rs::UTF_8.decode_without_bom_handling_and_without_replacement(lines)?;
        if text.is_empty() {
            return None;
        }
        let mut reader = Reader::new(spec, &text, None);
        let parsed = parse(&mut reader)?;
        self.start += length - reader.lines.bytes_left();
        Some(parsed)
    }

    /// Passes over blank lines, up to another line or the end of the file.
    fn skip_blank_lines(&mut self, spec: &InputSpec) {
        while self.parse(spec, |reader| reader.skip_blank_rest().then_some(())).is_some() {}
    }

    fn grid(&mut self, spec: &InputSpec, index: usize, case: &Case) -> Option<Cells> {
        let grid = &spec.grids[index];
        let shape = grid.shape(case).ok()?;
        let size = shape.stacked();
        let mut writer = CellWriter::new(grid, size.area().min(self.length));
        let mut rows_left = size.rows;
        while rows_left > 0 {
            self.parse(spec, |reader| {
                while rows_left > 0
                    && let Some(row) = reader.lines.next()
                {
                    if reader.row(&grid.alphabet, row, &mut writer).ok()? != size.cols {
                        return None;
                    }
                    rows_left -= 1;
                }
                Some(())
            })?;
        }
        // A file that has grown may have had more cells than there was room for.
        if size.area() > self.length {
            return None;
        }
        Some(writer.finish(shape))
    }
}

impl InputSpec {
    /// What [`Self::read`] gives for the `length` bytes of `source`, where they are one faultless case in UTF-8.
    /// For any other file it gives nothing, and the caller then has [`Self::read`] say why.
    pub fn read_stream(&self, source: impl Read, length: usize) -> Option<Input> {
        self.read_through(source, length, WINDOW)
    }

    pub(super) fn read_through(&self, source: impl Read, length: usize, window: usize) -> Option<Input> {
        if self.cases != Cases::One || self.is_of_calls() {
            return None;
        }
        let mut window = Window { source, length, buffer: vec![0; window], start: 0, end: 0, is_finished: false };
        let mut case = self.blank_case();
        for line in &self.lines {
            match *line {
                Line::Blank => {}
                Line::Fields { .. } => return None,
                Line::Grid(index) if self.grids[index].alphabet.has_blank() => return None,
                Line::Grid(index) => {
                    let cells = window.grid(self, index, &case)?;
                    case.grids.push(cells);
                }
                Line::List(index) if case.value(&self.lists[index].length, 0) == 0 => {}
                Line::List(_) => {
                    while !window.is_finished {
                        window.read_more()?;
                    }
                    window.parse(self, |reader| reader.line(line, &mut case).ok())?;
                }
                Line::Integers(_) | Line::IntegersAndList(..) | Line::Word(_) => {
                    window.skip_blank_lines(self);
                    window.parse(self, |reader| reader.line(line, &mut case).ok())?;
                }
            }
        }
        case.shape = self.grids[0].shape(&case).ok()?;
        window.skip_blank_lines(self);
        let is_all_parsed = window.is_finished && window.start == window.end;
        if is_all_parsed { Some(case.into()) } else { None }
    }
}
