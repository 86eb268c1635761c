use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

pub const GRIDSMITH: &str = env!("CARGO_BIN_EXE_gridsmith");

pub const SAMPLE: &str = "5 7\nWLLWWWL\nLLLWLLL\nLWLWLWW\nLWLWLLL\nWLLWLWW\n";

pub const CATALOGUE: [&str; 8] = [
    "treasure-island",
    "baby-shark-2",
    "maze-master",
    "darker-and-darker",
    "maze-search",
    "tomato",
    "counting-rooms",
    "easy-shortest-distance",
];

/// Leaves the test, saying so, if one of these programs is missing. In CI that is a failure.
macro_rules! needs {
    ($($tool:expr),+) => {
        if !$crate::support::has(&[$($tool),+]) {
            return;
        }
    };
}
pub(crate) use needs;

pub fn has(tools: &[&str]) -> bool {
    let works = |tool: &str| match tool {
        "bwrap" => Command::new(tool)
            .args(["--unshare-all", "--ro-bind", "/", "/", "true"])
            .output()
            .is_ok_and(|run| run.status.success()),
        _ => which::which(tool).is_ok(),
    };
    let Some(missing) = tools.iter().find(|tool| !works(tool)) else { return true };
    assert!(std::env::var_os("CI").is_none(), "{missing} is missing, and CI may skip nothing");
    // The test harness hides `eprintln!`, but not this.
    let notice = format!("skipped {}: it needs {missing}\n", std::thread::current().name().unwrap_or("a test"));
    std::io::stderr().write_all(notice.as_bytes()).unwrap();
    false
}

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The file of a built-in problem, with only its input.
pub fn without_goal(id: &str) -> String {
    let file = Work::new().run(&format!("problems {id}")).exits(0).stdout;
    file.split("[goal]").next().unwrap().split("[limits]").next().unwrap().to_owned()
}

/// Treasure Island's input, for a reference to answer.
pub fn land_and_water() -> String {
    edited(&without_goal("treasure-island"), &[("implied = \"adjacent\"\n", "")]) + "[goal]\nkind = \"external\"\n"
}

pub fn source(path: &str) -> String {
    fs::read_to_string(project(path)).unwrap()
}

/// `text` with each change made, all of which must apply.
pub fn edited(text: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(text.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "nothing matches {old}");
        text.replacen(old, new, 1)
    })
}

pub fn pin(name: &str, text: &str) {
    insta::with_settings!({ snapshot_path => "../../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

pub fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(60), "still waiting until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!stderr.contains("panicked at src"), "{stderr}");
        // These come by the clock, so no test may depend on them.
        let stderr = stderr.split_inclusive('\n').filter(|line| !line.starts_with("progress: ")).collect();
        Self { code: output.status.code().unwrap_or(-1), stdout, stderr }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(
            self.stdout.contains(words) || self.stderr.contains(words),
            "no `{words}` in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:?}"))
    }
}

/// A folder to work in, with a temporary folder of its own beside it and no config.
pub struct Work(tempfile::TempDir);

impl Work {
    pub fn new() -> Self {
        let work = Self(tempfile::tempdir().unwrap());
        ["here", "tmp"].iter().for_each(|name| fs::create_dir(work.0.path().join(name)).unwrap());
        work
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("here").join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(self.read(name).trim_start_matches('\u{feff}')).unwrap()
    }

    /// Copies the files under a folder of the project to `to`.
    pub fn copy(&self, folder: &str, to: &str) -> &Self {
        files_under(&project(folder))
            .into_iter()
            .for_each(|(name, bytes)| _ = self.write(&format!("{to}/{name}"), bytes));
        self
    }

    /// Saves a changed copy of one of `tests/solutions`.
    pub fn solution(&self, name: &str, original: &str, changes: &[(&str, &str)]) -> &Self {
        self.write(name, edited(&source(&format!("tests/solutions/{original}")), changes))
    }

    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        files_under(&self.path(folder))
    }

    /// The files of a built folder, with a manifest that does not say what it was built from.
    pub fn suite(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let (mut files, mut manifest) = (self.files(folder), self.json(&format!("{folder}/manifest.json")));
        manifest.as_object_mut().unwrap().retain(|key, _| key != "sources" && key != "sha256");
        files.insert("manifest.json".to_owned(), manifest.to_string().into_bytes());
        files
    }

    pub fn leftovers(&self) -> usize {
        fs::read_dir(self.0.path().join("tmp")).unwrap().count()
    }

    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let path = format!("{}:{}", Path::new(GRIDSMITH).parent().unwrap().display(), std::env::var("PATH").unwrap());
        let mut command = Command::new(program);
        command.current_dir(self.path("")).env("PATH", path).env("TMPDIR", self.0.path().join("tmp"));
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")).env("XDG_CONFIG_HOME", self.0.path());
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// The search for strong tests takes seconds, so it runs only where a test asks for an `--effort`.
    pub fn command(&self, line: &str) -> Command {
        let mut command = self.program(GRIDSMITH);
        command.args(shlex::split(line).unwrap());
        if (line.starts_with("build ") || line.starts_with("audit ")) && !line.contains("--effort") {
            command.args(["--effort", "0"]);
        }
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        Ran::of(self.command(line).spawn().unwrap())
    }

    pub fn shell(&self, script: &str) -> Ran {
        Ran::of(self.program("/bin/sh").args(["-c", script]).spawn().unwrap())
    }

    /// The commands with all that they print, as a terminal would show them.
    pub fn transcript(&self, lines: &[&str]) -> String {
        let show = |line: &&str| {
            let ran = self.shell(&format!("gridsmith {line} 2>&1"));
            format!("$ gridsmith {line}\n{}[exit {}]\n\n", ran.stdout, ran.code)
        };
        lines.iter().map(show).collect()
    }
}

fn files_under(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    files
        .map(|file| {
            (file.path().strip_prefix(folder).unwrap().to_str().unwrap().to_owned(), fs::read(file.path()).unwrap())
        })
        .collect()
}

pub fn signal(child: &Child, signal: rustix::process::Signal) {
    rustix::process::kill_process(rustix::process::Pid::from_child(child), signal).unwrap();
}
