//! The words by which a sentence looks like a promise, or like a mere description.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::core::base::text::regex;
use crate::core::statement::Part;

/// These make a promise even in the story.
const GUARANTEES: [&str; 3] = [
    r"guarantee|(?:may|can) assume|there (?:is|was|exists) (?:exactly|a unique)|always .* only|(?:corners?|border|top-left).* (?:is|are) (?:always )?(?:empty|free|open|walls?)",
    "보장|가정해도|가정할 수|(?:있|존재한|가능하)다고 가정[한하]|경우만|항상 .*에만|경우는 없|주어지지 않|가장자리에는|테두리는",
    "保証",
];

/// These make one in the section on the input, and among the constraints.
const PROMISES: [&str; 7] = [
    r"distinct|different|unique|exactly|at least|at most|or more|fewer than|always|never|neither|\bno\b|\bonce\b|implies|there is one",
    r"connected|reach|permutation|symmetric|sorted|(?:in|de)creasing|surrounded|border|every (?:row|column)",
    r"\bodd\b|\beven\b|divid|divisible|multiple of|power of|(?:first|last|top-left|bottom-right) (?:cell|square|character)",
    "항상|반드시|서로 다|중복|없다|않는다|이상|적어도|모든|홀수|짝수|배수|약수|오름차순|가장자리|연결되어|대칭|도달할 수 있|(?:시작|도착|첫) 칸",
    "[은는] 하나씩|하나[만이다]|[0-9한두] ?(?:개|마리)(?:[만씩가이 ]|$)|번[만씩]|[개명번리][을를] 넘지",
    "異な|ちょうど|空でない|であるとき|必ず|存在|奇数|偶数|倍数|連結",
    // A comparison that was not read.
    "<=|>=",
];

/// A constraint with one of these, and no word of a promise, says only what an input is made of.
const DESCRIPTIONS: [&str; 3] = [
    r"integer|string|consist|character|letter|digit|one of|format|`,? or |^\|.*\| ?=",
    "정수|자연수|문자열|이루어",
    "整数|文字列|からなる|いずれか|または",
];

/// These have the words of a promise, but deny one, or are about blanks, the end of the input or an answer modulo a prime.
const BOILERPLATE: [&str; 4] = [
    "보장[이은] 없|(?:not|no) guarantee",
    r"공백[은이]? ?(?:주어지지 않는다|없다)|no (?:blanks|spaces)",
    "마지막 줄에는 0이? ?[하한두세네1-9][^,]*",
    r".*\b(?:coprime integers|irreducible fraction).*",
];

fn any_of(words: &[&str]) -> Regex {
    regex(&format!("(?i){}", words.join("|")))
}

/// Whether `prose`, which is a sentence of this `part` without its formulas, promises something.
pub fn is_a_promise(prose: &str, part: Part) -> bool {
    static GUARANTEE: LazyLock<Regex> = LazyLock::new(|| any_of(&GUARANTEES));
    static PROMISE: LazyLock<Regex> = LazyLock::new(|| any_of(&PROMISES));
    static IDLE: LazyLock<Regex> = LazyLock::new(|| any_of(&BOILERPLATE));
    let has_a_cue = |text: &str| GUARANTEE.is_match(text) || (part != Part::Story && PROMISE.is_match(text));
    has_a_cue(prose) && has_a_cue(&IDLE.replace_all(prose, ""))
}

/// The clauses of `sentence`, each with the word that joins it to the next.
pub fn clauses(sentence: &str) -> Vec<&str> {
    static JOINT: LazyLock<Regex> = LazyLock::new(|| regex("[고며], |며 |, (?:and|but) "));
    let mut clauses = Vec::new();
    let mut start = 0;
    for joint in JOINT.find_iter(sentence) {
        clauses.push(&sentence[start..joint.end()]);
        start = joint.end();
    }
    clauses.push(&sentence[start..]);
    clauses
}

pub fn is_a_description(sentence: &str) -> bool {
    static DESCRIPTION: LazyLock<Regex> = LazyLock::new(|| any_of(&DESCRIPTIONS));
    DESCRIPTION.is_match(sentence)
}
