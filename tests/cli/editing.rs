//! Samples where contestants' tools keep them, and the edit loop.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;

use serde_json::json;

use crate::support::*;

const SAMPLES: [(&str, &str); 2] = [("2 3\n#..\n.#.\n", "2\n"), ("3 2\n..\n#.\n..\n", "1\n")];
const RIGHT: &str = "print(open(0).read().count('#'))\n";
const WRONG: &str = "print(min(2, open(0).read().count('#')))\n";
const STRESS: &str = "--reference right.py --cases 300 --json";

fn programs() -> Work {
    let work = Work::new();
    work.write("a.py", WRONG).write("right.py", RIGHT);
    work
}

fn message() -> serde_json::Value {
    let tests = SAMPLES.map(|(input, output)| json!({ "input": input, "output": output }));
    json!({ "name": "../../A", "url": "https://judge.example/a", "timeLimit": 1500, "memoryLimit": 64, "tests": tests })
}

fn write_pairs(work: &Work, [input, output]: [&str; 2]) {
    for (number, texts) in (1..).zip(SAMPLES) {
        work.write(&input.replace('#', &number.to_string()), texts.0);
        work.write(&output.replace('#', &number.to_string()), texts.1);
    }
}

/// The failure must be found from the samples in `place`, be saved there, and then be a sample itself.
#[track_caller]
fn find_and_save(work: &Work, problem: &str, place: &str) {
    let first = work.run(&format!("stress {problem} a.py {STRESS} --save-to {place}")).exits(1);
    assert_eq!(first.stderr.contains("the samples are those in"), problem.is_empty(), "{}", first.stderr);
    let again = work.run(&format!("stress {place} a.py {STRESS} --records other")).exits(1).json();
    assert_eq!(again["failure"]["origin"], "sample 3", "{place}");
    assert_eq!(again["failure"]["input"], first.json()["failure"]["input"]);
}

#[test]
fn each_tools_samples_are_found_beside_the_source_and_added_to() {
    needs!("python3");
    for (names, place, added) in [
        (["in_#.txt", "out_#.txt"], ".", "out_3.txt"),
        (["in#.txt", "ans#.txt"], ".", "ans3.txt"),
        (["a_input#.txt", "a_output#.txt"], ".", "a_output3.txt"),
        (["test/I.#", "test/O.#"], "test", "test/O.3"),
    ] {
        let work = programs();
        write_pairs(&work, names);
        work.write("b_input1.txt", "7\n");
        find_and_save(&work, "", place);
        assert_eq!(work.read(added), "3\n");
    }
    let work = programs();
    work.write(".cph/.a.py_0f.prob", message().to_string()).write(".cph/.b.py_0f.prob", "{}");
    work.run("infer .cph").exits(2).says("several sources (a.py, b.py)");
    find_and_save(&work, "", ".cph");
}

#[test]
fn a_zip_and_a_saved_message_are_samples() {
    needs!("python3");
    let work = programs();
    work.write("message.json", message().to_string());
    find_and_save(&work, "message.json", "message.json");
    write_pairs(&work, ["data/#.in", "data/#.ans"]);
    work.shell("python3 -m zipfile -c samples.zip data").exits(0);
    find_and_save(&work, "samples.zip", "samples.zip");
}

#[test]
fn infer_takes_each_input_with_its_answer_and_nothing_else() {
    let work = Work::new();
    write_pairs(&work, ["dir/in_#.txt", "dir/out_#.txt"]);
    work.write("dir/main.py", RIGHT).write("dir/metadata.json", "{}");
    let file = work.run("infer dir").exits(0).stdout;
    assert_eq!(file.matches("\noutput = ").count(), 2);
    assert_eq!(work.shell("gridsmith infer dir/*").exits(0).stdout, file);
    work.run("infer dir/in_1.txt").exits(0).says("\noutput = ");
}

#[test]
fn a_source_with_no_samples_beside_it_is_told_so() {
    programs().run("stress a.py").exits(2).says("no tool has left samples beside a.py");
    programs().run("stress treasure-island").exits(2).says("name a solution");
}

#[test]
fn watching_runs_again_after_a_save_with_the_record_first() {
    needs!("python3");
    let work = programs();
    write_pairs(&work, ["test/#.in", "test/#.out"]);
    let mut child =
        work.command("stress a.py --reference right.py --cases 150 --watch").stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut until = |start: &str| lines.find(|line| line.starts_with(start)).unwrap();
    until("found with: ");
    work.write("a.py", format!("{WRONG}# the same\n"));
    let origin = until("found with: ");
    work.write("a.py", RIGHT);
    until("AC: ");
    signal(&child, rustix::process::Signal::TERM);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(origin.contains("the record"), "{origin}");
}

#[test]
fn listen_takes_one_problem_and_only_from_an_extension() {
    let work = Work::new();
    let mut child = work.command("listen --port 0").stderr(Stdio::piped()).spawn().unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let port: u16 = notes.next().unwrap().split([' ', ';']).find_map(|word| word.parse().ok()).unwrap();
    let body = message().to_string();
    let good = format!(
        "POST / HTTP/1.1\r\nHost: localhost:{port}\r\nOrigin: chrome-extension://abc\r\nContent-Type: application/json\r\n\
         Content-Length: {}\r\n\r\n{body}",
        body.len()
    );
    let send = |request: &str| {
        let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut reply = [0; 12];
        stream.read_exact(&mut reply).map(|()| reply)
    };
    for (from, to, why) in [
        ("chrome-extension://abc", "https://judge.example", "a web page"),
        ("chrome-extension://abc", "null", "a web page"),
        ("Host: localhost", "Host: judge.example", "a web page"),
        ("application/json", "text/plain", "no POST of JSON"),
        ("Length: ", "Length: 99999", "over the limit of 8 MB"),
        ("\"tests\"", "\"tasts\"", "missing field"),
        ("POST /", "\0", "not HTTP"),
    ] {
        assert!(!send(&good.replace(from, to)).is_ok_and(|reply| reply.ends_with(b"200")));
        assert!(notes.next().unwrap().contains(why), "{to}");
        assert!(!work.path("test").exists());
    }
    assert_eq!(&send(&good).unwrap(), b"HTTP/1.1 200");
    assert!(child.wait().unwrap().success());
    let names = ["sample-1.in", "sample-1.out", "sample-2.in", "sample-2.out"];
    assert_eq!(Vec::from_iter(work.files("test").into_keys().filter(|name| !name.starts_with('.'))), names);
    work.run("infer test").exits(0).says("time = \"1500ms\"").says("memory = \"64MB\"");
    work.run("listen --port 0").exits(2).says("not an empty folder");
}
