//! From the bytes that people save to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::Mistake;

const SAVE_AS_UTF8: &str = "save it as UTF-8";

/// The country whose encoding is taken where several would fit, as they do for a short comment.
const LIKELIEST_COUNTRY: &[u8] = b"kr";

/// Decodes UTF-8, or what a byte-order mark announces, and drops the mark. Bad bytes become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(bytes).0
}

/// Decodes a program's source, which an editor may have saved in its country's own encoding, such as CP949.
pub fn decode_source(bytes: &[u8]) -> Result<Cow<'_, str>, Mistake> {
    let (text, encoding, is_malformed) = encoding_of_source(bytes).decode(bytes);
    if is_malformed {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        return Err(Mistake::at(&text, offset, format!("the file is not valid {}", encoding.name()), SAVE_AS_UTF8));
    }
    ensure_text(&text)?;
    Ok(text)
}

fn encoding_of_source(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(LIKELIEST_COUNTRY), Utf8Detection::Allow)
}

/// `text`, which has LF line ends, with the encoding, the mark and the line ends of the source that was `saved`.
pub fn encode_like(saved: &[u8], text: &str) -> Vec<u8> {
    let mark = if saved.starts_with("\u{feff}".as_bytes()) { "\u{feff}" } else { "" };
    let line_end = if memchr::memmem::find(saved, b"\r\n").is_some() { "\r\n" } else { "\n" };
    encoding_of_source(saved).encode(&format!("{mark}{}", text.replace('\n', line_end))).0.into_owned()
}

/// Refuses what was decoded from a file that is no text in that encoding.
pub fn ensure_text(decoded: &str) -> Result<(), Mistake> {
    const CAUSE: &str = "the file has a zero byte, so it is binary, or UTF-16 without a byte-order mark";
    match memchr::memchr(0, decoded.as_bytes()) {
        Some(offset) => Err(Mistake::at(decoded, offset, CAUSE, SAVE_AS_UTF8)),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn a_source_is_read_in_its_countrys_encoding() {
        let comments = [
            (UTF_8, "보물"),
            (EUC_KR, "벽"),
            (EUC_KR, "똠"),
            (EUC_KR, "상하좌우 탐색"),
            (SHIFT_JIS, "幅優先探索で最短距離を求める表"),
            (WINDOWS_1251, "поиск в ширину от каждой клетки"),
            (WINDOWS_1252, "café"),
        ];
        for (encoding, comment) in comments {
            let text = format!("int n; // {comment}\n");
            assert_eq!(decode_source(&encoding.encode(&text).0).unwrap(), text, "{}", encoding.name());
        }
    }

    /// Most text in GBK is valid CP949 too. Its comments are then misread, which does not change the program.
    #[test]
    fn a_source_that_could_be_korean_is_taken_to_be() {
        let bytes = GBK.encode("int n; // 广度优先搜索，计算每个格子的最短距离\nint m;").0;
        let text = decode_source(&bytes).unwrap();
        assert_eq!(text, EUC_KR.decode(&bytes).0);
        assert!(text.starts_with("int n; // ") && text.ends_with("\nint m;"));
    }

    #[test]
    fn utf_16_needs_its_mark_and_says_so() {
        let wide = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_be_bytes));
        let marked = wide("\u{feff}int 큐;");
        assert_eq!(decode_source(&marked).unwrap(), "int 큐;");
        assert_eq!(decode(&marked), "int 큐;");
        assert_eq!(decode_source(&marked[..5]).unwrap_err().cause, "the file is not valid UTF-16BE");
        assert!(decode_source(&wide("int n;")).unwrap_err().cause.contains("UTF-16 without a byte-order mark"));
    }
}
