use std::time::Duration;

use super::*;

const MARKDOWN: &str = r"# Ponds

Time Limit: 2.5 sec / Memory Limit: 512 MB

Count the ponds.

## Constraints

- $1<H,W \leq 2 \times 10^5$
- $S _ {i,j}$ is `.` or `~`. One of them is `~`.

## Input

> $H$ $W$
>
> $S_{1,1} \ldots S_{1,W}$

## Output

Print the number.

```input1
1 2
~.
```

```output1
1
```

The pond is on the left.
";

const PAGE: &str = r#"<!DOCTYPE html><html><head><title>x</title><script>if (a<b) c();</script></head><body>
<p>Time Limit: 2.5 sec / Memory Limit: 512 MiB</p>
<span class="lang-ja"><h3>制約</h3><ul><li><var>H \leq 3</var></li></ul></span>
<span class="lang-en"><p>Count the ponds.</p><h3>Constraints</h3><ul>
<li><span class="katex"><span class="katex-mathml"><math><semantics><mrow><mn>1</mn></mrow><annotation>1&lt;H,W \leq 2 \times 10^5</annotation></semantics></math></span><span class="katex-html"><span>1</span></span></span></li>
<li>S<sub>i,j</sub> is <code>.</code> or <code>~</code>. One of them is <code>~</code>.</li></ul>
<h3>Input</h3><pre><var>H</var> <var>W</var>
<var>S_{1,1}</var> <var>\ldots</var> <var>S_{1,W}</var>
</pre><h3>Output</h3><p>Print the number.</p>
<h3>Sample Input 1 <span class="btn btn-copy">Copy</span></h3><pre>1 2
~.
</pre><h3>Sample Output 1</h3><pre>1
</pre><p>The pond is on the left.</p></span></body></html>"#;

const COPIED: &str = "Time Limit: 2.5 sec / Memory Limit: 512 MB\r\nCount the ponds.\r\nConstraints\r\n1<H,W≤2×10 \r\n5\r\n \r\n\
    S \r\ni,j\r\n\u{200b}\r\n  is '.' or '~'. One of them is “~”.\r\nInput\r\nH W\r\nS_{1,1} … S_{1,W}\r\nOutput\r\nPrint the number.\r\n\
    Sample Input 1\r\nCopy\r\n1 2\r\n~.\r\nSample Output 1\r\nCopy\r\n1\r\n\r\nThe pond is on the left.\r\n";

fn part(statement: &Statement, part: Part) -> Vec<String> {
    let of_part = statement.sentences.iter().filter(|sentence| sentence.part == part);
    of_part.map(|sentence| sentence.text.replace([' ', '{', '}'], "")).collect()
}

#[test]
fn markdown_a_page_and_copied_text_are_read_alike() {
    for text in [MARKDOWN, PAGE, COPIED] {
        let statement = Statement::read(text);
        assert_eq!(part(&statement, Part::Constraints), ["1<H,W<=2*10^5", "S_i,jis`.`or`~`.", "Oneofthemis`~`."]);
        assert_eq!(part(&statement, Part::Input), ["HW", "S_1,1…S_1,W"]);
        let examples: Vec<_> =
            statement.examples.iter().map(|found| (found.input.trim(), found.output.trim())).collect();
        assert_eq!(examples, [("1 2\n~.", "1")]);
        assert_eq!((statement.time_limit, statement.megabytes), (Some(Duration::from_millis(2500)), Some(512)));
        assert_eq!(statement.comparison, Some(Comparison::Tokens));
    }
}

#[test]
fn headings_and_limits_are_read_in_korean_and_japanese() {
    for text in [
        "| 시간 제한 | 메모리 제한 |\n| --- | --- |\n| 3 초 | 128 MB |\n## 입력\nN이 주어진다.\n## 예제 입력 1\n<pre>7\n</pre>\n## 예제 출력 1\n<pre>8</pre>",
        "実行時間制限: 3 sec / メモリ制限: 128 MB\n入力\nNが与えられる。\n入力例 1\n7\n出力例 1\n8\n",
        "time limit per test\n3 seconds\nmemory limit per test\n128 megabytes\nInput\nN is given.\nExamples\ninputCopy\n7\noutputCopy\n8\nNote\nSeven.",
    ] {
        let statement = Statement::read(text);
        assert_eq!((statement.time_limit, statement.megabytes), (Some(Duration::from_secs(3)), Some(128)), "{text}");
        assert_eq!(part(&statement, Part::Input).len(), 1, "{text}");
        assert_eq!((statement.examples[0].input.trim(), statement.examples[0].output.trim()), ("7", "8"));
    }
}

#[test]
fn the_output_section_says_how_outputs_are_compared() {
    for (sentence, wanted) in [
        ("If there are several routes, print any of them.", Comparison::YesNo),
        ("답이 여러 가지라면 아무거나 출력한다.", Comparison::YesNo),
        ("답이 여러 가지라면 사전순으로 앞서는 것을 출력한다.", Comparison::Tokens),
        ("An absolute or relative error of $10^{-4}$ is accepted.", Comparison::Within(1e-4)),
        ("절대 오차는 10<sup>-9</sup>까지 허용한다.", Comparison::Within(1e-9)),
        ("You may print each letter in any case.", Comparison::AnyCase),
    ] {
        assert_eq!(Statement::read(&format!("Output\n{sentence}")).comparison, Some(wanted), "{sentence}");
    }
}
