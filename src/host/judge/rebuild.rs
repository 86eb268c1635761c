//! Whether a failure comes and goes with the way that the solution is compiled or run. Its author may not be able to repeat it.

use super::{Judge, Judgement, setter};
use crate::core::base::text::excerpt;
use crate::core::base::text::units::show_duration;
use crate::host::run::{Options, Program, Solution, Verdict};

/// The bytes of an input that a build with no optimisation can be expected to finish.
const SMALL: usize = 1000;

impl Judge {
    /// Notes on how `program`, which got `verdict` on `input`, does there when it is built in other ways.
    pub fn try_other_builds(&self, program: &Program, input: &[u8], expected: &str, verdict: Verdict) -> Vec<String> {
        // A build that cannot be made or run has nothing to say.
        let run_as = |options: &Options| {
            let source = Solution::File(program.compiled.as_ref()?.path.clone());
            let other = source.build(setter::limits(&self.problem), options).ok()?;
            self.run(&other, input, expected).ok()
        };
        if verdict == Verdict::Tle {
            return Vec::from_iter(self.try_other_runtime(program, run_as));
        }
        if !matches!(verdict, Verdict::Wa | Verdict::Re) {
            return Vec::new();
        }
        let Some(compiled) = &program.compiled else { return Vec::new() };
        let rebuilt = |standard, sanitize| {
            let language = Some(compiled.language.clone());
            let options =
                Options { language, standard, sanitize, is_hurried: input.len() <= SMALL, ..self.options.clone() };
            run_as(&options)
        };
        let (with_other_standard, sanitized) = rayon::join(
            || compiled.other_standard.and_then(|year| Some((year, rebuilt(Some(year), self.options.sanitize)?))),
            || if compiled.can_sanitize { rebuilt(compiled.standard, true) } else { None },
        );
        let name = &program.name;
        let mut notes = Vec::new();
        if let Some(used) = compiled.standard
            && let Some((year, other)) = with_other_standard
            && other.verdict != verdict
        {
            let finding =
                format!("{name} was built as C++{used}; as C++{year} it gets {} on this input", other.verdict);
            notes.push(format!("{finding}. Choose your judge's standard, as in --std {year}"));
        }
        if let Some(other) = sanitized {
            if let Some(line) = other.run.sanitizer_report() {
                notes.push(format!("with --sanitize, {name} stops on this input: {}", excerpt(line, 1, 160)));
            } else if other.verdict == Verdict::Ac {
                notes.push(format!("with --sanitize, {name} passes this input; look for a variable that is never set"));
            }
        }
        notes
    }

    /// A note, if `program` is quick enough under the runtime that some judges have in place of ours.
    fn try_other_runtime(&self, program: &Program, run_as: impl Fn(&Options) -> Option<Judgement>) -> Option<String> {
        let compiled = program.compiled.as_ref()?;
        let runtime = compiled.other_runtime.as_ref()?;
        let options = Options { language: Some(runtime.clone()), ..self.options.clone() };
        let judgement = run_as(&options).filter(|judgement| judgement.verdict == Verdict::Ac)?;
        let name = &program.name;
        let used = &compiled.language;
        let time = show_duration(judgement.run.time);
        let finding = format!("{name} was run as {used}; as {runtime} it gets AC on this input, in {time}");
        Some(format!("{finding}. If your judge runs that, pass --language {runtime}"))
    }
}
