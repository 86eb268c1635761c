//! A map of distances as text, from a table of words. A formatter would take longer than the search.

use std::hint::select_unpredictable;

use super::answer::UNREACHED;
use crate::core::model::grid::Grid;

/// A greater number is put together from two entries of the table.
const TABLED: u32 = 10_000;

/// The bytes of an entry, which is copied whole: a word, the blank after it, and at the end their length.
const ROOM: usize = 8;

/// `words` are those for a wall and for land out of reach. `extra` is added to each distance.
pub fn write(map: &[u32], land: &Grid, words: [&str; 2], extra: u32) -> String {
    if words.iter().all(|word| word.len() + 2 <= ROOM) {
        return write_short(map, land, words, extra);
    }
    let mut text = String::new();
    for symbol in write_short(map, land, ["W", "U"], extra).chars() {
        match symbol {
            'W' => text.push_str(words[0]),
            'U' => text.push_str(words[1]),
            _ => text.push(symbol),
        }
    }
    text
}

fn entry(word: &str) -> [u8; ROOM] {
    let mut entry = [b' '; ROOM];
    entry[..word.len()].copy_from_slice(word.as_bytes());
    entry[ROOM - 1] = word.len() as u8 + 1;
    entry
}

fn write_short(map: &[u32], land: &Grid, words: [&str; 2], extra: u32) -> String {
    let greatest = map.iter().map(|steps| steps.wrapping_add(1)).max().unwrap_or(0) + extra;
    let numbers = (0..greatest.min(TABLED)).map(|number| entry(&number.to_string()));
    let table: Vec<_> = words.map(entry).into_iter().chain(numbers).collect();
    let (cols, widest) = (land.size().cols, words[0].len().max(words[1].len()).max(greatest.to_string().len()) + 1);
    let (mut text, mut line) = (Vec::with_capacity(map.len() * widest), vec![0; cols * widest + ROOM]);
    for (row, distances) in map.chunks(cols).enumerate() {
        let mut length = 0;
        for (index, &steps) in (row * cols..).zip(distances) {
            let number = steps.wrapping_add(extra);
            let is_tabled = steps.wrapping_add(1) <= TABLED - extra;
            // Walls come at random, so a branch on them would often be foreseen wrongly.
            let place = select_unpredictable(steps == UNREACHED, usize::from(land.at(index)), 2 + number as usize);
            let entry = &table[if is_tabled { place } else { 2 + (number / TABLED) as usize }];
            line[length..length + ROOM].copy_from_slice(entry);
            length += usize::from(entry[ROOM - 1]);
            if !is_tabled {
                let [a, b, c, d] = [1000, 100, 10, 1].map(|unit| b'0' + (number / unit % 10) as u8);
                line[length - 1..length + 4].copy_from_slice(&[a, b, c, d, b' ']);
                length += 4;
            }
        }
        line[length - 1] = b'\n';
        text.extend_from_slice(&line[..length]);
    }
    String::from_utf8(text).expect("it is made of whole strings")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::base::rng::StableRng;
    use crate::core::model::grid::Size;

    /// The same text, a word at a time.
    fn write_plainly(map: &[u32], land: &Grid, [wall, far]: [&str; 2], extra: u32) -> String {
        let mut text = String::new();
        for (index, &steps) in map.iter().enumerate() {
            match steps {
                UNREACHED if land.at(index) => text += far,
                UNREACHED => text += wall,
                _ => text += &(steps + extra).to_string(),
            }
            let ends_row = (index + 1) % land.size().cols == 0;
            text.push(if ends_row { '\n' } else { ' ' });
        }
        text
    }

    #[test]
    fn the_table_gives_what_a_formatter_does() {
        let mut rng = StableRng::new(1, "maps");
        let words = ["0", "-1", "#", "999999", "unreachable"];
        for _ in 0..300 {
            let size = Size::new(rng.between(1, 9), rng.between(1, 9));
            let land = Grid::from_fn(size, |_| rng.below(4) > 0);
            let base = *rng.pick(&[0, 90, 9_990, 19_990, 99_990, 9_999_990]);
            let mut map = vec![UNREACHED; size.area()];
            for index in land.indices() {
                if rng.below(5) > 0 {
                    map[index] = base + rng.below(20) as u32;
                }
            }
            let chosen = [*rng.pick(&words), *rng.pick(&words)];
            let extra = u32::from(rng.flip());
            assert_eq!(write(&map, &land, chosen, extra), write_plainly(&map, &land, chosen, extra));
        }
    }

    #[test]
    fn numbers_on_both_sides_of_the_table_and_any_words_are_written() {
        let map = [0, 9_998, 9_999, UNREACHED, 10_000, 100_029, 67_108_863, UNREACHED];
        let land = Grid::from_fn(Size::new(2, 4), |cell| (cell.row, cell.col) != (0, 3));
        assert_eq!(write(&map, &land, ["#", "-1"], 1), "1 9999 10000 #\n10001 100030 67108864 -1\n");
        assert_eq!(write(&map, &land, ["0", "닿지않음"], 0), "0 9998 9999 0\n10000 100029 67108863 닿지않음\n");
    }

    #[test]
    fn words_of_any_length_are_written_whole() {
        let land = Grid::from_fn(Size::new(1, 4), |cell| cell.col != 1);
        for length in 1..80 {
            let (wall, far) = ("U".repeat(length), "W".repeat(length / 2 + 1));
            let text = write(&[0, UNREACHED, UNREACHED, UNREACHED], &land, [&wall, &far], 0);
            assert_eq!(text, format!("0 {wall} {far} {far}\n"));
        }
    }
}
