//! The examination of a package from start to end. `audit` only reports it, and `harden` adds the tests that it finds.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::bench::Bench;
use super::chosen::Chosen;
use super::data::{self, Limit, Seen, Trial};
use super::settings::{Purpose, Settings};
use super::stamp::Stamp;
use super::strays::Sanitized;
use super::subtasks::Subtask;
use super::summary::{self, GroupReport, Lacks};
use super::telling::Telling;
use super::vote::Voters;
use super::{large, quarrels, small, subtasks};
use crate::core::base::text::units::show_duration;
use crate::core::model::input::Input;
use crate::core::solve::Engine;
use crate::host::run::Options;
use crate::host::sys::shell_word;
use crate::search::Grade;
use crate::workflow::audit::{Check, Finding, probe_programs};
use crate::workflow::package::{Loaded, NewTest};

/// The seconds for running the accepted submissions on the data, the rejected ones, and all narrower groups.
const ACCEPTED: u64 = 22;
const REJECTED: u64 = 10;
const SUBTASKS: u64 = 16;

/// No step that searches goes on past this many seconds from the start, whatever the earlier ones have left it.
const SEARCHING: u64 = 130;

#[derive(Default)]
pub struct Report {
    /// Those that matter most are first.
    pub findings: Vec<Finding>,
    /// The tests that the package had.
    pub tests: usize,
    /// After `harden`, these count the new tests too.
    pub groups: Vec<GroupReport>,
    pub new_tests: Vec<NewTest>,
    /// How the tests that it had do against the mutants of an accepted submission, and how many of them were tried.
    pub grade: Option<(Grade, usize)>,
    pub time_limit: Option<Duration>,
    pub notes: Vec<String>,
}

pub fn examine(loaded: &Loaded, engine: Engine, options: &Options, settings: Settings) -> Result<Report> {
    let started = Instant::now();
    let contents = &loaded.package.contents;
    ensure!(
        settings.purpose == Purpose::Audit || loaded.validators.broken.is_empty(),
        "{}\nNo test is added that a validator has not passed. Mend it, or move it out of the package",
        loaded.validators.broken.join("\n")
    );
    let mut report = Report { tests: contents.tests.len(), notes: loaded.notes.clone(), ..Report::default() };
    if contents.validators.is_empty() {
        report.notes.push(format!(
            "the package has no validator, so an input is taken for legal if it keeps all that its tests keep and the \
             bounds in its statement; `gridsmith infer {}` shows those",
            shell_word(&loaded.package.path)
        ));
    }

    let mut bench = Bench::new(loaded, engine, options, &mut report.notes)?;
    let seen = data::inspect(&bench, &mut report.findings)?;
    let trial = data::try_accepted(&bench, &seen, settings.seconds(ACCEPTED), &mut report.findings)?;
    if let Some(guide) = best_guide(&bench, &trial) {
        bench.choose_guide(guide, engine);
    }
    let limit = Limit::of(contents, &trial);
    report.time_limit = limit.is_known.then_some(limit.time);
    if !trial.is_complete {
        report
            .notes
            .push("there was no time to run every accepted submission on every test; --effort 3 gives more".to_owned());
    }
    if settings.purpose == Purpose::Audit {
        report.findings.extend(probe(&bench, &seen)?);
    }

    let stamp = Stamp::new(loaded, &seen, settings.seed, settings.effort)?;
    let is_hardened = settings.purpose == Purpose::Harden && stamp.is_whole_in(&contents.tests);
    let searches = !is_hardened && !settings.effort.is_none();
    let sanitized = if searches { Sanitized::new(&bench, &seen)? } else { Sanitized::default() };
    let voters = Voters { bench: &bench, limit, usual: trial.slowest.clone(), sanitized, quarrels: Mutex::default() };
    let mut chosen = Chosen::new(&voters, &seen);
    let mut lacks = Lacks::default();
    if is_hardened {
        report
            .notes
            .push("the package has not changed since it was hardened; --seed 1 starts another search".to_owned());
    } else if searches {
        let left = settings.seconds(SEARCHING).saturating_sub(settings.spent + started.elapsed());
        let search = || find_lacks(&voters, &seen, settings, &mut chosen, &mut lacks, &mut report);
        if bench.within(left, search)?.is_none() {
            report.notes.push("the search ran out of time; --effort 2 gives it twice as much".to_owned());
        }
        report.findings.extend(quarrels::settle(&voters, &mut chosen)?);
    }
    if let Some(time) = chosen.raising {
        report.notes.push(format!(
            "a test on which an accepted submission takes {} is left out, as the judge would then raise the limit of {}, \
             and slow submissions might pass; state the time limit in the package to get it",
            show_duration(time),
            show_duration(limit.time)
        ));
    }

    for name in lacks.survivors.iter().map(|&index| &bench.rejected[index].name) {
        let is_failed = chosen.choices.iter().any(|choice| choice.fails.as_ref() == Some(name));
        if settings.purpose == Purpose::Audit || !is_failed {
            report.findings.push(Finding::of_suite(Check::Survives, format!("{name} passes every test here")));
        }
    }
    for group in contents.secret_groups() {
        let old = contents.tests_counting_in(group).into_iter().map(|test| (&seen[test], trial.passes[test] > 1));
        let new = chosen.counting_in(group).filter(|_| settings.purpose == Purpose::Harden);
        let tests: Vec<(&Seen, bool)> =
            old.chain(new.map(|choice| (&choice.seen, choice.agreed.supporters.len() > 1))).collect();
        let (summary, findings) = summary::of_group(loaded, group, &tests, &seen, &lacks);
        report.groups.push(summary);
        report.findings.extend(findings);
    }
    report.findings.sort_by_key(|finding| finding.check);
    report.new_tests = chosen.choices.into_iter().map(|choice| choice.test).collect();
    report.new_tests.sort_by_key(|test| test.group);
    stamp.put_on(&mut report.new_tests);
    Ok(report)
}

/// Of the accepted submissions that pass the data and are in the best language for mutants, the quickest.
fn best_guide(bench: &Bench, trial: &Trial) -> Option<usize> {
    let sound = (0..bench.accepted.len()).filter(|&index| trial.merit[index].is_some());
    // Times of a few milliseconds are noise, and must not change the choice from run to run.
    const GRAIN_MILLISECONDS: u128 = 200;
    let speed = |index: usize| trial.merit[index].map(|time| time.as_millis() / GRAIN_MILLISECONDS);
    sound.min_by_key(|&index| (bench.accepted[index].rank_as_guide(), speed(index)))
}

/// What probing shows of the package's checker and validators.
fn probe(bench: &Bench, seen: &[Seen]) -> Result<Vec<Finding>> {
    let loaded = bench.loaded;
    let contents = &loaded.package.contents;
    let mut tests = Vec::new();
    for index in contents.smallest_first().into_iter().filter(|&index| seen[index].input.is_some()) {
        let test = &contents.tests[index];
        if let Some(answer) = test.read_answer()? {
            tests.push((String::from_utf8_lossy(&test.read_input()?).into_owned(), answer));
        }
    }
    let accepts = |input: &str| loaded.validators.accept(contents.widest_group(), input);
    probe_programs(&bench.judge, &tests, if loaded.validators.can_vouch() { Some(&accepts) } else { None })
}

fn find_lacks<'a>(
    voters: &'a Voters<'a>,
    seen: &[Seen],
    settings: Settings,
    chosen: &mut Chosen,
    lacks: &mut Lacks,
    report: &mut Report,
) -> Result<()> {
    let bench = voters.bench;
    let contents = &bench.loaded.package.contents;
    let widest = contents.widest_group();
    let survivors = data::survivors(bench, voters.limit, settings.seconds(REJECTED), &mut report.notes)?;
    lacks.survivors.clone_from(&survivors);
    let found = small::search(voters, seen, &survivors, settings, chosen, &mut report.notes)?;
    report.grade = found.grade;

    let seeds: Vec<&Input> = found.pool.iter().map(|(input, _)| input).collect();
    let all: Vec<&Seen> = seen.iter().collect();
    lacks.widest = Some(large::cross(voters, &all, &seeds, &survivors, settings, chosen)?);

    let narrower: Vec<usize> = contents.secret_groups().filter(|&group| group != widest).collect();
    if !bench.loaded.validators.can_vouch() {
        lacks
            .subtasks
            .extend(narrower.iter().map(|&group| (group, Subtask::Untouched("no validator tells what belongs in it"))));
        return Ok(());
    }
    if narrower.is_empty() {
        return Ok(());
    }
    let prepare = || bench.partial().and_then(|_| Telling::new(bench.loaded, &found.pool, chosen));
    let Some(telling) = bench.within(settings.seconds(SUBTASKS), prepare)? else { return Ok(()) };
    let end = Instant::now() + settings.seconds(SUBTASKS);
    for (done, &group) in narrower.iter().enumerate() {
        bench.options.progress.begin("looking at the narrower groups", 0);
        let share = end.saturating_duration_since(Instant::now()) / (narrower.len() - done) as u32;
        let subtask = bench.within(share, || subtasks::harden(voters, group, seen, &telling, settings.seed, chosen))?;
        lacks.subtasks.extend(subtask.map(|subtask| (group, subtask)));
    }
    Ok(())
}
